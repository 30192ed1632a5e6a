//! Hundreds of games end in one turn: the journal spreads their filing, and loses none.

use std::net::Ipv4Addr;
use std::time::Duration;

use switch_protocol::{ClientMessage, Hello, Order, Query, Request, Secret, Wish};
use switch_server::Config;
use switch_server::hall::{ConnId, Hall};
use switch_server::journal::Journal;
use tempfile::TempDir;

const GAMES: u32 = 400;

struct Host {
    hall: Hall,
    journal: Journal,
}

impl Host {
    fn start(folder: &TempDir) -> Self {
        let config = Config { seed: Some(1), rounds: Some(0), ..Config::default() };
        let mut hall = Hall::new(config, Secret::from_os().unwrap());
        let mut journal = Journal::open(folder.path()).unwrap();
        journal.resume(&mut hall);
        Self { hall, journal }
    }

    fn after_a_burst(folder: &TempDir) -> Self {
        let mut host = Self::start(folder);
        for player in 0..GAMES {
            let token = Secret::seeded(player.into());
            let (name, commitment) = (format!("P{player}"), token.digest());
            let hello = Hello { name, token, commitment, wish: Wish::Lobby, seen: None };
            host.receive(player, ClientMessage::Hello(Box::new(hello)));
            for request in
                [Request::New(Order::default()), Request::Bot, Request::Start { after: 0 }]
            {
                host.receive(player, ClientMessage::Request(request));
            }
        }
        host.journal.commit(&mut host.hall, Duration::ZERO);
        assert!((1..GAMES).contains(&host.filed()), "{} were filed at once", host.filed());
        host
    }

    fn receive(&mut self, player: u32, message: ClientMessage) {
        self.hall.receive(
            ConnId(player.into()),
            Ipv4Addr::LOCALHOST.into(),
            message,
            Duration::ZERO,
        );
    }

    fn catch_up(&mut self) {
        while let Some(due) = self.journal.deadline() {
            self.journal.commit(&mut self.hall, due);
        }
    }

    fn filed(&self) -> u32 {
        let db = rusqlite::Connection::open(self.journal.path()).unwrap();
        db.query_one("SELECT count(*) FROM games", [], |row| row.get(0)).unwrap()
    }
}

#[test]
fn the_rest_are_filed_without_another_move() {
    let folder = TempDir::new().unwrap();
    let mut host = Host::after_a_burst(&folder);
    host.catch_up();
    assert_eq!(host.filed(), GAMES);
}

#[test]
fn a_query_finds_every_game() {
    let folder = TempDir::new().unwrap();
    let mut host = Host::after_a_burst(&folder);
    host.receive(0, ClientMessage::Request(Request::Query(Query::Top)));
    host.journal.commit(&mut host.hall, Duration::ZERO);
    assert_eq!(host.filed(), GAMES);
}

#[test]
fn a_clean_stop_files_the_rest() {
    let folder = TempDir::new().unwrap();
    let host = Host::after_a_burst(&folder);
    host.journal.close(&host.hall);
    std::fs::remove_file(folder.path().join("journal.tail")).unwrap();
    assert_eq!(Host::start(&folder).filed(), GAMES);
}

#[test]
fn after_any_number_of_crashes_each_game_counts_once() {
    let folder = TempDir::new().unwrap();
    drop(Host::after_a_burst(&folder));
    drop(Host::start(&folder));
    for _ in 0..2 {
        let mut host = Host::start(&folder);
        host.catch_up();
        assert_eq!(host.filed(), GAMES);
    }
}

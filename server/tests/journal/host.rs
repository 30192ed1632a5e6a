//! A hall and its journal, driven a turn at a time.

use std::collections::BTreeMap;
use std::fs;
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use switch_games::{ClientMessage, Event, Kind, Options, Order, Request, ServerMessage};
use switch_protocol::frame::Decoder;
use switch_protocol::{Dial, Digest, Hello, Secret, Serial, TableId, TableRef, Wish};
use switch_server::Config;
use switch_server::hall::{ConnId, Hall};
use switch_server::journal::{JOURNAL_FILE, Journal, JournalError, inquire};
use tempfile::TempDir;

pub const START: Request = Request::Start { after: None, table: None };

/// In memory if it can be, since making or salvaging a journal waits for the disk.
pub fn folder() -> TempDir {
    TempDir::new_in("/dev/shm").or_else(|_| TempDir::new()).unwrap()
}

fn database(folder: &Path) -> rusqlite::Connection {
    let access = rusqlite::OpenFlags::SQLITE_OPEN_READ_ONLY;
    rusqlite::Connection::open_with_flags(folder.join(JOURNAL_FILE), access).unwrap()
}

pub fn count(folder: &Path, select: &str) -> u32 {
    database(folder).query_one(select, [], |row| row.get(0)).unwrap()
}

/// The contents of every file under `folder`.
pub fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).into_iter().flatten().map(|file| file.unwrap().path()) {
        found.extend(files(&path));
        found.extend(fs::read(&path).map(|bytes| (path, bytes)));
    }
    found
}

pub fn empty_hall() -> Hall {
    let config = Config { pace: Duration::ZERO, turn_time: None, ..Config::default() };
    Hall::new(config, Secret::from_os().unwrap())
}

/// Dropping it is a crash.
pub struct Host {
    pub hall: Hall,
    pub journal: Journal,
    pub now: Duration,
    connections: u64,
    serial: Serial,
}

impl Host {
    pub fn start(folder: &Path) -> Result<Self, JournalError> {
        let mut hall = empty_hall();
        let mut journal = Journal::open(folder)?;
        journal.resume(&mut hall);
        Ok(Self { hall, journal, now: Duration::ZERO, connections: 0, serial: 0 })
    }

    pub fn greet(&mut self, name: &str, wish: Wish) -> ConnId {
        self.connections += 1;
        let token = Secret(Digest::of(name.as_bytes()).0);
        let hello = Hello {
            name: name.into(),
            token,
            device: token,
            dial: Dial { run: rand::random(), attempt: 1, sent: 0 },
            commitment: None,
            wish,
            seen: None,
        };
        let conn = ConnId(self.connections);
        self.receive(conn, ClientMessage::Hello(Box::new(hello)));
        conn
    }

    pub fn receive(&mut self, conn: ConnId, message: ClientMessage) {
        self.hall.receive(conn, Ipv4Addr::LOCALHOST.into(), message, self.now);
    }

    pub fn ask(&mut self, conn: ConnId, request: Request) {
        self.serial += 1;
        self.receive(conn, ClientMessage::Request(self.serial, request));
    }

    /// Seats `name` at a new table with a bot, and starts the game. Classic plays itself out, and
    /// sets waits for them.
    pub fn open_table(&mut self, name: &str, kind: Kind, rounds: u16) -> ConnId {
        let conn = self.greet(name, Wish::Lobby);
        let options = Options { rounds: Some(rounds), ..Options::default() };
        self.ask(conn, Request::New(Order { kind: Some(kind), options, ..Order::default() }));
        self.ask(conn, Request::Bot { table: None });
        self.ask(conn, START);
        conn
    }

    /// Lets a second pass, and does all that is due. Returns what each connection is told.
    pub fn turn(&mut self) -> Vec<(ConnId, ServerMessage)> {
        self.now += Duration::from_secs(1);
        let mut plain = BTreeMap::<u64, Vec<u8>>::new();
        loop {
            self.hall.tick(self.now);
            self.hall.pump();
            self.journal.commit(&mut self.hall, self.now);
            self.hall.outputs().take_frames(|conn, bytes, _| {
                plain.entry(conn.0).or_default().extend(bytes);
                true
            });
            let jobs = std::mem::take(&mut self.hall.outputs().jobs);
            let is_due = self.hall.deadline().is_some_and(|time| time <= self.now);
            if jobs.is_empty() && !is_due && !self.hall.has_backlog() {
                break;
            }
            for job in jobs {
                let result = job.run(|inquiry| inquire(self.journal.path(), inquiry));
                self.hall.finish(result, self.now);
            }
        }
        let mut told = Vec::new();
        for (conn, bytes) in plain {
            Decoder::default().feed(&bytes, |message| told.push((ConnId(conn), message))).unwrap();
        }
        told
    }

    /// What a spectator is shown of the running game at each of `tables` that has one.
    pub fn watch(
        &mut self,
        tables: impl Iterator<Item = TableId>,
    ) -> BTreeMap<TableId, Vec<Event>> {
        let watch = |id| {
            let name = format!("Watcher {id} {}", self.connections);
            (self.greet(&name, Wish::Watch(TableRef::Number(id))).0, id)
        };
        let watchers: BTreeMap<u64, TableId> = tables.map(watch).collect();
        let mut seen = BTreeMap::<TableId, Vec<Event>>::new();
        for (conn, message) in self.turn() {
            if let (Some(&table), ServerMessage::Event(event)) = (watchers.get(&conn.0), message) {
                seen.entry(table).or_default().push(event);
            }
        }
        seen
    }
}

//! Under a memory cap, a table plays on beside clients that misbehave in every way at once.
//!
//! `SWITCH_ABUSE_SECONDS=60` keeps them at it for that long.

use std::io::Write;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use switch_protocol::frame::{self, GREETING};
use switch_protocol::mines::Cell;
use switch_protocol::{
    Action, ClientMessage, Event, Query, Request, ServerMessage, TableRef, Wish,
};

use crate::harness::{Machine, Peer, Process, Server, hello};
use crate::network::limits::{limited, memory};
use crate::party::{Party, game_log, wide_field};

/// On all the memory that the server can write to, whether it has touched it or not.
const CAP_MIB: u64 = 256;
const ARGUMENTS: &str = "--game sets --seed 1 --rounds 10 --pace 0s --layout field";
const EACH_KIND: usize = if cfg!(debug_assertions) { 1 } else { 4 };
const MOST_LAPS: usize = 20_000;
/// Of a field that is told to each newcomer: 200 KB. Unoptimised, that takes far longer.
const ROWS: usize = if cfg!(debug_assertions) { 30 } else { 255 };
/// The table with that field.
const LARGE: TableRef = TableRef::Number(2);
/// It is refused at far greater length, and moves are never throttled.
const BAD_MOVE: Request = Request::Act(Action::Step(Cell { row: 0, col: 0 }));

fn frames(messages: &[ClientMessage], times: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    messages.iter().for_each(|message| frame::encode(message, &mut bytes));
    bytes.repeat(times)
}

/// What one kind of client does over one connection. None of them reads.
struct Abuse {
    wish: Wish,
    bytes: Vec<u8>,
    write_size: usize,
}

fn abuses() -> [Abuse; 5] {
    let flood = |wish, messages: &[ClientMessage]| Abuse {
        wish,
        bytes: frames(messages, 2000),
        write_size: 4096,
    };
    let requests =
        |requests: &[Request]| Vec::from_iter(requests.iter().cloned().map(ClientMessage::Request));
    let chat = Request::Say("x".repeat(500).into());
    [
        flood(Wish::Lobby, &[ClientMessage::Ping]),
        flood(Wish::Watch(LARGE), &requests(&[chat.clone(), BAD_MOVE, Request::Query(Query::Top)])),
        flood(Wish::Lobby, &requests(&[Request::Watch(LARGE), Request::Leave])),
        Abuse { wish: Wish::Lobby, bytes: frames(&requests(&[chat]), 1), write_size: 1 },
        Abuse { wish: Wish::Watch(LARGE), bytes: Vec::new(), write_size: 1 },
    ]
}

impl Abuse {
    /// Connects again and again while `goes_on`. Returns how many times, and the bytes written.
    fn repeat(&self, server: SocketAddr, name: &str, goes_on: impl Fn() -> bool) -> (usize, usize) {
        let (mut laps, mut written) = (0, 0);
        while laps == 0 || (laps < MOST_LAPS && goes_on()) {
            let mut peer = Peer::connect(server);
            peer.stream.set_write_timeout(Some(Duration::from_millis(100))).unwrap();
            peer.write(&GREETING);
            peer.send(&[hello(name, self.wish.clone())]);
            // The first answer shows that the server has done the work.
            peer.receive();
            for bytes in self.bytes.chunks(self.write_size).cycle().take_while(|_| goes_on()) {
                if peer.stream.write_all(bytes).is_err() {
                    break;
                }
                written += bytes.len();
                std::thread::sleep(Duration::from_millis(1));
            }
            laps += 1;
        }
        (laps, written)
    }
}

fn capped_server(machine: &Machine) -> Server {
    machine.write("field", wide_field(ROWS));
    limited(machine, &format!("--data={}", CAP_MIB << 20), ARGUMENTS)
}

/// One game at a new table, which the seed deals like every other. Returns the players.
fn play(players: Vec<Process>) -> Vec<Process> {
    let table = players[0].send("new sets").event("seated")["table"].take();
    for player in &players[1..] {
        player.send(&format!("join {table}")).event_that("seated", |seat| seat["table"] == table);
    }
    let mut party = Party::start(players);
    while !party.is_over() {
        party.make_move(|_| {});
    }
    party.players.iter().for_each(|player| drop(player.event("result")));
    party.players
}

fn open_large_field(machine: &Machine, server: &Server) -> Process {
    let owner = machine.client(server, "Owner", "--json");
    owner.send("leave").event("lobby");
    owner.send("new mines").send("start").event("opened");
    owner
}

#[test]
fn a_table_plays_on_beside_clients_that_never_read_drip_flood_and_reconnect() {
    let machine = Machine::new();
    let server = capped_server(&machine);
    let _owner = open_large_field(&machine, &server);
    let mut players = play(Party::seat(&machine, &server, &["Ann", "Bo", "Cy"]));
    let calm: Vec<_> = players.iter().map(|player| game_log(&player.lines())).collect();

    let seconds =
        std::env::var("SWITCH_ABUSE_SECONDS").map_or(2, |seconds| seconds.parse().unwrap());
    let (until, abuses, address) =
        (Instant::now() + Duration::from_secs(seconds), abuses(), server.address);
    let goes_on = || Instant::now() < until;
    let (mut games, mut slowest) = (0, Duration::ZERO);
    let totals: Vec<(usize, usize)> = std::thread::scope(|scope| {
        let pests = abuses.iter().cycle().take(abuses.len() * EACH_KIND).enumerate();
        let pests: Vec<_> = pests
            .map(|(n, abuse)| {
                scope.spawn(move || abuse.repeat(address, &format!("Pest {n}"), goes_on))
            })
            .collect();
        while games == 0 || goes_on() {
            let started = Instant::now();
            players = play(std::mem::take(&mut players));
            Peer::join(address, "Newcomer", Wish::Lobby);
            (games, slowest) = (games + 1, slowest.max(started.elapsed()));
        }
        pests.into_iter().map(|pest| pest.join().unwrap()).collect()
    });
    for (player, calm) in players.iter().zip(&calm) {
        let log = game_log(&player.lines());
        assert_eq!(log.chunks(calm.len()).collect::<Vec<_>>(), vec![&calm[..]; games + 1]);
        assert!(player.events("connection").is_empty());
    }
    let (laps, written): (Vec<_>, Vec<_>) = totals.into_iter().unzip();
    println!(
        "{games} games, the slowest in {slowest:.2?}, beside {} connections and {} MB; peak {} MiB",
        laps.iter().sum::<usize>(),
        written.iter().sum::<usize>() / 1_000_000,
        memory(&server, "VmHWM") >> 10,
    );
}

#[test]
fn a_player_who_stops_reading_is_cut_off_and_gets_the_seat_back() {
    let machine = Machine::new();
    let server = capped_server(&machine);
    let bo = machine.seat_json(&server, "Bo");
    let mut ann = Peer::join(server.address, "Ann", Wish::AnySeat);
    bo.send("start").event("dealt");
    let bad_moves = frames(&[ClientMessage::Request(BAD_MOVE)], 1000);
    assert!((0..10_000).any(|_| ann.stream.write_all(&bad_moves).is_err()));
    assert!(server.expect("connection lost").contains("it is not reading"));

    let mut ann = Peer::join(server.address, "Ann", Wish::Lobby);
    ann.send(&[ClientMessage::Unattended]);
    (0..10).for_each(|_| drop(bo.take_turn()));
    ann.expect(|message| matches!(message, ServerMessage::Event(Event::Ended(_))).then_some(()));
}

#[test]
fn asking_for_a_large_game_again_and_again_uses_up_the_allowance_for_commands() {
    let machine = Machine::new();
    let server = capped_server(&machine);
    let _owner = open_large_field(&machine, &server);
    let mut pest = Peer::join(server.address, "Pest", Wish::Lobby);
    // Counted as commands alone, these are within the allowance.
    pest.write(&frames(&[Request::Watch(LARGE), Request::Leave].map(ClientMessage::Request), 200));
    let refusal = (0..400).find_map(|_| pest.answer().err());
    assert!(refusal.unwrap().contains("too much at once"));
}

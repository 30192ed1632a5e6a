//! Under a memory cap, a table plays on beside clients that misbehave in every way at once.
//!
//! `SWITCH_ABUSE_SECONDS=60` keeps them at it for that long.

use std::io::Write;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use switch_games::mines::MinesAction;
use switch_games::{Action, ClientMessage, Denied, Event, Request, ServerMessage};
use switch_protocol::{Query, Serial, TableRef, Wish, frame};
use switch_rules::mines::Cell;

use crate::harness::{Machine, Peer, Process, Server, hello};
use crate::network::limits::{limited, memory};
use crate::party::{Party, game_log, striped_field};
use crate::storage::greed::GreedyPipe;

/// On all the memory that the server can write to, whether it has touched it or not.
const CAP_MIB: u64 = 256;
const ARGUMENTS: &str = "--game sets --seed 1 --rounds 10 --pace 0s --turn-time 1h --layout field";
const EACH_KIND: usize = if cfg!(debug_assertions) { 1 } else { 4 };
const MOST_LAPS: usize = 20_000;
/// Of a field that is told to each newcomer. Unoptimised, that takes far longer.
const ROWS: usize = if cfg!(debug_assertions) { 60 } else { 255 };
/// The table with that field.
const LARGE: TableRef = TableRef::Number(2);
/// Moves are never throttled.
const BAD_MOVE: Request =
    Request::Act { game: 0, action: Action::Mines(MinesAction::Step(Cell { row: 0, col: 0 })) };

/// So many `requests`, round and round, numbered on from `serial`. With none, pings.
fn frames(requests: &[Request], count: usize, serial: &mut Serial) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut requests = requests.iter().cloned().cycle();
    for _ in 0..count {
        *serial += 1;
        let request = requests.next().map(|request| ClientMessage::Request(*serial, request));
        frame::encode(&request.unwrap_or(ClientMessage::Ping), &mut bytes);
    }
    bytes
}

/// What one kind of client does over one connection. None of them reads.
struct Abuse {
    wish: Wish,
    requests: Vec<Request>,
    /// How many it sends at a time. With none, it hangs up at once.
    count: usize,
    write_size: usize,
}

fn abuses() -> [Abuse; 5] {
    let flood = |wish, requests| Abuse { wish, requests, count: 2000, write_size: 4096 };
    let chat = Request::Say("x".repeat(500).into());
    let top = Request::Query(Query::Top { from: 1 });
    [
        flood(Wish::Lobby, Vec::new()),
        flood(Wish::Watch(LARGE), vec![chat.clone(), BAD_MOVE, top]),
        flood(Wish::Lobby, vec![Request::Watch(LARGE), Request::Leave]),
        Abuse { wish: Wish::Lobby, requests: vec![chat], count: 1, write_size: 1 },
        Abuse { wish: Wish::Watch(LARGE), requests: Vec::new(), count: 0, write_size: 1 },
    ]
}

impl Abuse {
    /// Connects again and again while `goes_on`. Returns how many times, and the bytes written.
    fn repeat(&self, server: SocketAddr, name: &str, goes_on: impl Fn() -> bool) -> (usize, usize) {
        let (mut laps, mut written) = (0, 0);
        while laps == 0 || (laps < MOST_LAPS && goes_on()) {
            let mut peer = Peer::connect(server);
            peer.stream.set_write_timeout(Some(Duration::from_millis(100))).unwrap();
            peer.send(&[hello(name, self.wish.clone())]);
            // The first answer shows that the server has done the work.
            peer.receive();
            written += self.flood(&mut peer, &goes_on);
            laps += 1;
        }
        (laps, written)
    }

    /// Writes until the server takes no more. Returns how much.
    fn flood(&self, peer: &mut Peer, goes_on: impl Fn() -> bool) -> usize {
        let (mut serial, mut written) = (0, 0);
        while self.count > 0 && goes_on() {
            let sealed = peer.seal(&frames(&self.requests, self.count, &mut serial));
            for bytes in sealed.chunks(self.write_size) {
                if !goes_on() || peer.stream.write_all(bytes).is_err() {
                    return written;
                }
                written += bytes.len();
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        written
    }
}

fn capped_server(machine: &Machine) -> Server {
    machine.write("field", striped_field(ROWS));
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
fn a_table_plays_on_beside_clients_that_never_read_drip_flood_reconnect_and_deal_for_ever() {
    let machine = Machine::new();
    let server = capped_server(&machine);
    let _owner = open_large_field(&machine, &server);
    let enter = |name| machine.client(&server, name, "--json --lobby");
    let mut players = play(["Ann", "Bo", "Cy"].map(enter).into());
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
        for n in 0..EACH_KIND {
            let (machine, server) = (&machine, &server);
            scope.spawn(move || {
                let pipe = GreedyPipe::open(machine, server, &format!("Greedy {n}"));
                while goes_on() {
                    pipe.play();
                }
            });
        }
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
    // High serials make the refusals longer.
    let mut serial = 1 << 30;
    let is_cut_off = |_| {
        let bad_moves = ann.seal(&frames(&[BAD_MOVE], 1000, &mut serial));
        ann.stream.write_all(&bad_moves).is_err()
    };
    assert!((0..10_000).any(is_cut_off));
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
    let laps =
        (0..200).map(|_| pest.request(Request::Watch(LARGE)).and(pest.request(Request::Leave)));
    assert_eq!(laps.collect::<Result<(), _>>(), Err(Denied::TooFast));
}

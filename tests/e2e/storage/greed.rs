//! The largest games that the rules allow cost the journal, the memory and the other tables little.

use std::time::Instant;

use switch_games::mines::MinesAction;
use switch_games::{
    Action, Answer, ClientMessage, Denied, Event, Notice, Options, Order, Request, ServerMessage,
};
use switch_protocol::{Query, TableRef, Wish};
use switch_rules::mines::{Cell, Size};

use crate::harness::{Machine, Peer, Process, Server, hello};
use crate::network::limits::memory;
use crate::party::{striped_field, wide_field};
use crate::storage::journal::database;

/// Unoptimised, the largest field takes seconds to flood for each racer.
const SIDE: usize = if cfg!(debug_assertions) { 120 } else { 255 };

/// A script that races seven bots on a huge field without mines, as often as it is let.
pub struct GreedyPipe(Process);

impl GreedyPipe {
    pub fn open(machine: &Machine, server: &Server, name: &str) -> Self {
        let pipe = machine.client(server, name, "--lobby");
        pipe.send(&format!("new race rows {SIDE} cols {SIDE} mines 0"));
        for _ in 0..7 {
            pipe.send("bot");
        }
        Self(pipe)
    }

    pub fn play(&self) {
        self.0.send("again").expect("3BV");
    }
}

fn journal_bytes(machine: &Machine) -> usize {
    let size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
    database(machine).query_one(size, [], |row| row.get::<_, u32>(0)).unwrap() as usize
}

#[test]
fn a_pipe_that_deals_for_ever_adds_under_a_megabyte_a_second_even_if_it_reconnects() {
    const ALLOWED_AT_ONCE: usize = 700_000;
    let machine = Machine::new();
    let server = machine.server("--pace 0s --grace 0s");
    let started = Instant::now();
    let mut games = 0;
    while journal_bytes(&machine) < 2 * ALLOWED_AT_ONCE {
        let mut pipe = GreedyPipe::open(&machine, &server, "Greedy");
        (0..10).for_each(|_| pipe.play());
        pipe.0.finish();
        games += 10;
    }
    let bytes = journal_bytes(&machine) + server.lines().concat().len();
    assert!(bytes < ALLOWED_AT_ONCE + started.elapsed().as_micros() as usize, "{bytes} bytes");
    assert!(bytes / games < 3 * SIDE * SIDE, "a game grows with its field times its players");
}

/// As [`Peer::join`], but the answer is left to be read.
fn greet(server: &Server, name: &str) -> Peer {
    let mut peer = Peer::connect(server.address);
    peer.send(&[hello(name, Wish::AnySeat)]);
    peer
}

/// Counts the steps of a game or a replay, up to the message that `is_last`.
fn steps_until(peer: &mut Peer, is_last: impl Fn(&ServerMessage) -> bool) -> usize {
    let mut steps = 0;
    loop {
        let message = peer.receive().expect("the connection stays");
        let is_replayed = matches!(&message, ServerMessage::Answer(answer) if matches!(**answer, Answer::Replayed(Event::Step(_))));
        steps +=
            usize::from(is_replayed || matches!(message, ServerMessage::Event(Event::Step(_))));
        if is_last(&message) {
            return steps;
        }
    }
}

#[test]
fn a_game_in_which_three_have_used_up_their_flags_can_be_rejoined_and_replayed() {
    const BATCH: usize = 1000;
    let rows = if cfg!(debug_assertions) { 20 } else { 255 };
    let machine = Machine::new();
    machine.write("field", wide_field(rows));
    let server = machine.server("--game mines --players 3 --layout field --turn-time 1h");
    let names = ["Ann", "Bo", "Cy"];
    let mut players = names.map(|name| greet(&server, name));
    let game = players[0].began().lineup.key;
    let act = |action| Request::Act { game, action: Action::Mines(action) };
    let mut flags = 0;
    for seat in 0..players.len() {
        let mut refusal = None;
        while refusal.is_none() {
            let flag = |n| MinesAction::Flag { cell: Cell { row: 0, col: 1 }, set: n % 2 == 0 };
            players[seat].ask((flags..flags + BATCH).map(flag).map(act));
            for _ in 0..BATCH {
                match players[seat].answer() {
                    Ok(()) if refusal.is_none() => flags += 1,
                    answer => refusal = refusal.or(answer.err()),
                }
            }
            // The others read too, as any client does.
            players.iter_mut().for_each(|player| player.request(Request::Here).unwrap());
        }
        assert!(matches!(refusal, Some(Denied::Move(_))), "{refusal:?}");
    }
    assert_eq!(flags, 3 * (1000 + 2 * rows * 255));

    let mut back = greet(&server, "Ann");
    assert_eq!(
        steps_until(&mut back, |message| matches!(message, ServerMessage::Turn(_))),
        flags + 1
    );
    back.request(act(MinesAction::Step(Cell { row: 0, col: 0 }))).unwrap();
    let mut reader = Peer::join(server.address, "Reader", Wish::Lobby);
    reader.ask([Request::Query(Query::Replay(1))]);
    assert!(steps_until(&mut reader, |message| matches!(message, ServerMessage::Done(_))) > flags);
    assert!(!server.lines().concat().contains("not reading"));
    println!("{flags} flags; peak {} MiB", memory(&server, "VmHWM") >> 10);
}

#[test]
fn hundreds_who_watch_a_large_opening_are_all_told_of_it() {
    let watchers = if cfg!(debug_assertions) { 100 } else { 400 };
    let machine = Machine::new();
    machine.write("field", striped_field(255));
    let server = machine.server("--game mines --layout field");
    let owner = machine.seat(&server, "Owner");
    let watch = |n| Peer::join(server.address, &format!("W{n}"), Wish::Watch(TableRef::Number(1)));
    let mut watchers: Vec<Peer> = (0..watchers).map(watch).collect();
    // They are not cut off for silence while the others connect.
    watchers.iter_mut().for_each(|watcher| watcher.send(&[ClientMessage::Ping]));
    owner.send("start");
    for watcher in &mut watchers {
        assert_eq!(steps_until(watcher, |message| matches!(message, ServerMessage::Turn(_))), 1);
    }
    assert!(!server.lines().concat().contains("not reading"));
}

#[test]
fn an_easy_field_does_not_wait_for_fifty_impossible_ones() {
    let machine = Machine::new();
    let server = machine.server("--game mines");
    let ask_for = |name: &str, size| {
        let mut peer = Peer::join(server.address, name, Wish::Lobby);
        let options = Options { size, ..Options::default() };
        peer.request(Request::New(Order { options, ..Order::default() })).unwrap();
        peer
    };
    let impossible = Size::new(255, 255, 40_000).ok();
    let mut greedy: Vec<Peer> =
        (0..50).map(|n| ask_for(&format!("Greedy {n}"), impossible)).collect();
    let mut ann = ask_for("Ann", None);
    let start = Request::Start { after: None, table: None };
    greedy.iter_mut().for_each(|peer| peer.request(start.clone()).unwrap());
    ann.ask([start]);
    ann.began();

    // Had they shared a queue, all but the last few would have been refused by now.
    let was_refused = |peer: &mut Peer| {
        peer.send(&[ClientMessage::Ping]);
        peer.expect(|message| match message {
            ServerMessage::Notice(Notice::NoGame(_)) => Some(true),
            ServerMessage::Pong => Some(false),
            _ => None,
        })
    };
    let refused = greedy.iter_mut().map(was_refused).filter(|&was| was).count();
    assert!(refused < 40, "{refused} went first");
}

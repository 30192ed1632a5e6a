//! Times the rules through their public API, and prints rows for benches/features.py.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use switch_games::{Awaiting, Game, House, Kind, Lineup, Mover, Options, Seen, Series};
use switch_games::{ClientMessage, ServerMessage};
use switch_protocol::channel::{Channel, ServerKey};
use switch_protocol::{Name, Seat, Secret, Viewer, frame};
use switch_rules::cards::Deck;
use switch_rules::mines::{Cell, Layout, Minesweeper};

const RUNS: usize = 21;

/// Prints the label and the median microseconds of `work`, which `prepare` is no part of.
fn time<T>(
    label: String,
    prepare: impl Fn() -> T,
    work: impl Fn(&mut T) -> Result<()>,
) -> Result<()> {
    let run = |_| {
        let mut input = prepare();
        let began = Instant::now();
        work(black_box(&mut input)).map(|()| began.elapsed())
    };
    let mut times = (0..RUNS).map(run).collect::<Result<Vec<_>>>()?;
    times.sort_unstable();
    println!("{label}\t{}", times[RUNS / 2].as_secs_f64() * 1e6);
    Ok(())
}

fn bots(kind: Kind, seats: usize, rounds: Option<u16>) -> Result<Lineup> {
    let settings = House::default().settings(kind, &Options { rounds, ..Options::default() })?;
    let players = (0..seats).map(Name::bot).collect();
    Ok(Lineup { key: 0, settings, players, first: Seat(0), seeded: true })
}

fn time_cards(kind: Kind, seats: usize, rounds: Option<u16>) -> Result<()> {
    let lineup = bots(kind, seats, rounds)?;
    let label = format!("A game of {seats} bots, {}", lineup.settings);
    time(label, || lineup.clone(), |lineup| play(lineup.clone(), 1, |_| {}))
}

/// The longest thought in 70 games. Each is timed thrice and its quickest counts, since the
/// longest of thousands would otherwise be an interruption.
fn time_shed_moves() -> Result<()> {
    let mut longest = Duration::ZERO;
    for seed in 0..70 {
        play(bots(Kind::Shed, 2 + seed as usize % 7, None)?, seed, |seen| {
            let think = |_| {
                let began = Instant::now();
                black_box(seen.bot());
                began.elapsed()
            };
            longest = longest.max((0..3).map(think).min().unwrap_or_default());
        })?;
    }
    println!("The shed bot's longest move\t{}", longest.as_secs_f64() * 1e6);
    Ok(())
}

/// Shows `watch` what each bot knows before it moves.
fn play(lineup: Lineup, seed: i64, mut watch: impl FnMut(&Seen)) -> Result<()> {
    let mut bots: Vec<Bot> = Seat::all(lineup.players.len()).map(Bot::new).collect();
    let setup = Series::default().setup(lineup, &House::default(), 0, Secret::seeded(seed));
    let mut game = Game::begin(setup).map_err(anyhow::Error::msg)?;
    while let Some(awaiting) = game.awaiting() {
        if let Awaiting::Choices(seats) = awaiting {
            let seat = seats.iter().next().context("the game awaits nobody")?;
            bots[seat.index()].play(&mut game, &mut watch)?;
        } else {
            ensure!(game.go_on(), "the game is stuck");
        }
    }
    Ok(())
}

struct Bot {
    seat: Seat,
    seen: Option<Seen>,
    events: usize,
}

impl Bot {
    fn new(seat: Seat) -> Self {
        Self { seat, seen: None, events: 0 }
    }

    fn play(&mut self, game: &mut Game, watch: &mut impl FnMut(&Seen)) -> Result<()> {
        let viewer = Viewer::Player(self.seat);
        for event in (self.events..game.events()).filter_map(|index| game.event(index, viewer)) {
            Seen::fold(&mut self.seen, &event)?;
        }
        self.events = game.events();
        let seen = self.seen.as_ref().context("the game has not begun")?;
        watch(seen);
        let action = seen.bot().pop().context("no move")?;
        let made = game.act(Mover { seat: self.seat, automatic: true }, action, Duration::ZERO);
        ensure!(made == Ok(true), "the bot's move got {made:?}");
        Ok(())
    }
}

/// Three mines wall off a corner, so that a flood opens all the rest and the game goes on.
fn time_field(side: usize) -> Result<()> {
    let rows = [".*", "**"].into_iter().chain(std::iter::repeat("")).take(side);
    let text: String = rows.map(|row| format!("{row:.<side$}\n")).collect();
    time_reading(format!("a layout, {side}x{side}"), &text, Layout::from_text)?;
    let layout = Layout::from_text(&text)?;
    for (label, place, opens) in [("Step", 2, 1), ("Flood", side - 1, side * side - 4)] {
        let cell = Cell { row: place.try_into()?, col: place.try_into()? };
        let fresh = || Minesweeper::new(layout.clone(), Duration::ZERO);
        time(format!("{label}, {side}x{side}"), fresh, |field| {
            field.step(cell, Duration::ZERO)?;
            ensure!(field.opened() == opens, "{label} opened {} cells", field.opened());
            Ok(())
        })?;
    }
    Ok(())
}

fn time_reading<T, E>(what: String, text: &str, read: fn(&str) -> Result<T, E>) -> Result<()> {
    let work = |text: &mut &str| black_box(read(text)).ok().map(drop).context("it was refused");
    time(format!("Reading {what}"), || text, work)
}

/// The server's share of a handshake, and of a thousand moves at a table of four: it opens a
/// request, and seals a few events for each seat.
fn time_channel() -> Result<()> {
    let key = ServerKey::new(Secret([1; 32]));
    let called = || {
        let mut call = Vec::new();
        let client = Channel::<ServerMessage>::call(&mut call).expect("there is randomness");
        let mut server = Channel::<ClientMessage>::listen();
        server.feed(&mut call, drop).expect("the call is sound");
        (client, server)
    };
    time("a handshake".into(), called, |(_, server)| Ok(server.answer(&key, &mut Vec::new())?))?;
    let with_requests = || {
        let (mut client, mut server) = called();
        let mut bytes = Vec::new();
        server.answer(&key, &mut bytes).expect("it is called");
        client.feed(&mut bytes, drop).expect("the answer is sound");
        bytes.clear();
        let mut ping = Vec::new();
        frame::encode(&ClientMessage::Ping, &mut ping);
        for _ in 0..1000 {
            client.seal(&ping, &mut bytes);
        }
        (server, bytes)
    };
    time("encryption of 1,000 moves".into(), with_requests, |(server, requests)| {
        let mut sealed = Vec::new();
        for _ in 0..4 * 1000 {
            sealed.clear();
            server.seal(&[0; 24], black_box(&mut sealed));
        }
        Ok(server.feed(requests, drop)?)
    })
}

fn main() -> Result<()> {
    time_channel()?;
    time_cards(Kind::Classic, 3, Some(5))?;
    time_cards(Kind::Classic, 52, Some(1000))?;
    time_cards(Kind::Sets, 3, Some(8))?;
    time_cards(Kind::Sets, 13, Some(1000))?;
    time_cards(Kind::Shed, 2, None)?;
    time_cards(Kind::Shed, 8, None)?;
    time_shed_moves()?;
    time_reading("a deck".into(), &Deck::new().to_string(), Deck::from_text)?;
    time_reading("a name".into(), "迈克尔·乔丹 ❤️", str::parse::<Name>)?;
    time_field(4)?;
    time_field(255)
}

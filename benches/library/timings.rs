//! Times the rules through their public API, and prints rows for benches/features.py.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use switch_protocol::cards::{Deck, JavaRandom};
use switch_protocol::mines::Cell;
use switch_protocol::{Lineup, Seat, Settings};
use switch_rules::cards::choose_card;
use switch_rules::mines::{Layout, Minesweeper};
use switch_rules::{Awaiting, Fact, Follower, Game, Start};

const RUNS: usize = 21;

/// Prints the label and the median microseconds of `work`, which `prepare` is no part of.
fn time<T>(
    label: String,
    prepare: impl Fn() -> T,
    work: impl Fn(&mut T) -> Result<()>,
) -> Result<()> {
    let run = |_| {
        let (mut input, began) = (prepare(), Instant::now());
        work(black_box(&mut input)).map(|()| began.elapsed())
    };
    let mut times = (0..RUNS).map(run).collect::<Result<Vec<_>>>()?;
    times.sort_unstable();
    println!("{label}\t{}", times[RUNS / 2].as_secs_f64() * 1e6);
    Ok(())
}

fn time_cards(label: &str, seats: usize, settings: Settings) -> Result<()> {
    let players = (0..seats).map(|seat| format!("P{seat}").parse()).collect::<Result<_, _>>()?;
    let lineup = Lineup { key: 0, settings, players, first: Seat(0), seeded: true };
    time(format!("{label}, {settings}, {seats} players"), || lineup.clone(), |lineup| play(lineup))
}

fn play(lineup: &Lineup) -> Result<()> {
    let deck = Deck::shuffled(&mut JavaRandom::new(1));
    let mut game = Game::new(Start::cards(lineup.clone(), deck, None))?;
    let mut bots: Vec<_> = lineup.players.iter().map(|_| Follower::default()).collect();
    while game.ending().is_none() {
        let fact = match game.awaiting() {
            Awaiting::Choices(seats) => seats.iter().next().and_then(|seat| {
                let card = choose_card(bots[seat.index()].catch_up(&game, seat)?)?;
                Some(Fact::Chose { seat, card, automatic: true })
            }),
            _ => game.next_fact(),
        };
        game.apply(fact.context("the game is stuck")?)?;
    }
    Ok(())
}

/// Three mines wall off a corner, so that a flood opens all the rest and the game goes on.
fn time_field(side: usize) -> Result<()> {
    let rows = [".*", "**"].into_iter().chain(std::iter::repeat("")).take(side);
    let layout =
        Layout::from_text(&rows.map(|row| format!("{row:.<side$}\n")).collect::<String>())?;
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

fn main() -> Result<()> {
    time_cards("A whole game", 3, Settings::Classic { rounds: 5 })?;
    time_cards("A whole game", 52, Settings::Classic { rounds: 1000 })?;
    time_cards("A game of bots", 3, Settings::Sets { rounds: 8 })?;
    time_cards("A game of bots", 13, Settings::Sets { rounds: 1000 })?;
    [4, 255].into_iter().try_for_each(time_field)
}

//! Whole evenings on a made-up clock: the real hall, journal and client sessions, with seeded random
//! players who join, leave, drop, return, idle and cheat, and a server that crashes. The other
//! modules stage single scenes in the same room.

mod checks;
mod chronicle;
mod guest;
mod room;
mod whims;

mod control;
mod faults;
mod group;
mod links;
mod results;
mod twins;

use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use room::Room;
use switch_games::{House, Kind, Options};
use switch_rules::mines::{Placement, Size};
use switch_server::Config;

const STEPS: usize = 400;

fn evening(seed: u64) -> usize {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let options = Options {
        rounds: Some(rng.random_range(0..4)),
        size: Some(Size::new(6, 6, 5).unwrap()),
        placement: Some(Placement::Opening),
    };
    let kind = Kind::ALL[seed as usize % Kind::ALL.len()];
    let config = Config {
        house: House { kind, options, seed: rng.random_bool(0.2).then_some(7), ..House::default() },
        seats: rng.random_bool(0.4).then(|| rng.random_range(2..5)),
        pace: Duration::from_millis(rng.random_range(0..2) * 600),
        ..Config::default()
    };
    let mut room = Room::new(config, rng.random_range(2..9), seed);
    for _ in 0..STEPS {
        whims::do_something(&mut room, &mut rng);
        // Messages are sometimes left under way, to cross others or be lost with a connection.
        if rng.random_bool(0.7) {
            room.settle();
            checks::all(&room);
        }
    }
    checks::every_game_can_end(&mut room);
    checks::everything_is_freed(&mut room);
    checks::the_journal_has_every_game_once(&room);
    room.chronicle.finished.len()
}

/// `EVENINGS=A..B` plays other seeds.
#[test]
fn random_evenings_keep_every_invariant() {
    let seeds = std::env::var("EVENINGS").unwrap_or("0..60".into());
    let (first, end) = seeds.split_once("..").unwrap();
    let seeds = first.parse().unwrap()..end.parse::<u64>().unwrap();
    let play = |seed| {
        std::panic::catch_unwind(|| evening(seed))
            .unwrap_or_else(|_| panic!("run again with EVENINGS={seed}..{}", seed + 1))
    };
    let games: usize = seeds.clone().map(play).sum();
    println!("{games} games were finished");
    assert!(games >= seeds.count(), "the evenings were too dull to show anything");
}

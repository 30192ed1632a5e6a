//! Whole evenings on a made-up clock: the real hall and real client sessions, with seeded random
//! players who join, leave, drop, return, idle and misbehave, and a server that crashes.

mod checks;
mod guests;
mod racing;
mod room;
mod twins;

use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use room::Room;
use switch_protocol::mines::{Placement, Size};
use switch_protocol::{Field, Kind};
use switch_server::Config;

const STEPS: usize = 400;

fn evening(seed: u64) -> usize {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let config = Config {
        kind: Kind::ALL[seed as usize % 4],
        seats: rng.random_bool(0.4).then(|| rng.random_range(2..5)),
        rounds: Some(rng.random_range(0..4)),
        field: Field { size: Size::new(6, 6, 5).unwrap(), placement: Some(Placement::Opening) },
        seed: rng.random_bool(0.2).then_some(7),
        pace: Duration::from_millis(rng.random_range(0..2) * 600),
        host_key: Some(guests::HOST_KEY.digest()),
        ..Config::default()
    };
    let mut room = Room::new(config, rng.random_range(2..9), seed);
    for _ in 0..STEPS {
        guests::do_something(&mut room, &mut rng);
        // Messages are sometimes left under way, to cross others or be lost with a connection.
        if rng.random_bool(0.7) {
            room.settle();
            checks::all(&room);
        }
    }
    checks::every_game_can_end(&mut room);
    checks::everything_is_freed(&mut room);
    room.finished.len()
}

/// `EVENINGS=A..B` plays other seeds.
#[test]
fn random_evenings_keep_every_invariant() {
    let seeds = std::env::var("EVENINGS").unwrap_or("0..200".into());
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

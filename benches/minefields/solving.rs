//! The solver on ordinary expert fields, played from a safe corner.

use std::hint::black_box;

use switch_rules::mines::{Level, hint, probabilities};

use crate::clock::timed;
use crate::mines_support::{Player, peek, safe_corner_fields, size};

const GAMES: usize = 20_000;

/// Far from the seeds that the bot's constants were chosen on.
const FIRST_SEED: u64 = 1 << 40;

fn players() -> impl Iterator<Item = Player> {
    safe_corner_fields(Level::Expert.size(), FIRST_SEED).map(Player::new)
}

/// Each position is solved from the bare sight, with nothing kept from the one before.
pub fn probabilities_in_mid_games() {
    let safe_cells = Level::Expert.size().safe_cells();
    let mut sights = Vec::new();
    for player in players().take(500) {
        player.autoplay(|player| {
            if (safe_cells / 4..safe_cells * 3 / 4).contains(&player.game.opened()) {
                sights.push(player.sight.clone());
            }
        });
    }
    let count = sights.len() as f64;
    let (_, odds) =
        timed(|| sights.iter().for_each(|sight| drop(black_box(probabilities(sight).unwrap()))));
    let (_, hints) =
        timed(|| sights.iter().for_each(|sight| drop(black_box(hint(sight).unwrap()))));
    let stuck = Vec::from_iter(sights.iter().filter(|sight| hint(sight).unwrap().risk > 0.0));
    let (_, hard) = timed(|| stuck.iter().for_each(|sight| drop(black_box(probabilities(sight)))));
    println!("Exact probabilities: {:.4} ms, the mean of {count} mid-games", odds / count);
    println!("  in the {} with no safe cell: {:.4} ms", stuck.len(), hard / stuck.len() as f64);
    println!("Hints: {:.4} ms", hints / count);

    let lattice = peek(size(255, 255, 28_000), 0, |cell| cell.row % 2 == 1 && cell.col % 2 == 1);
    let (answer, millis) = timed(|| probabilities(&lattice).map(drop));
    println!("A 255x255 lattice of numbers: {answer:?} after {millis:.0} ms");
}

pub fn automatic_play() {
    let results = players().take(GAMES).map(|player| player.autoplay(|_| {}));
    let (wins, millis) = timed(|| results.filter(|&won| won).count());
    let (games, rate) = (GAMES as f64, wins as f64 / GAMES as f64);
    let margin = 1.96 * (rate * (1.0 - rate) / games).sqrt();
    println!(
        "Automatic play: {wins} of {GAMES} won, {:.1}% ± {:.1} (95%), {:.2} ms a game",
        100.0 * rate,
        100.0 * margin,
        millis / games
    );
}

//! How long a no-guess field takes, and how much play it holds.

use std::process::Command;

use switch_rules::mines::{Layout, Placement, Size, generate};

use crate::clock::timed;
use crate::mines_support::{seed, size};

/// Rows, columns, mines, and how many fields Tatham makes in a round.
type Case = (u64, u64, u64, u64);

const TUNED: [Case; 5] =
    [(9, 9, 10, 1000), (16, 16, 40, 200), (16, 30, 99, 80), (16, 30, 170, 10), (100, 100, 2000, 4)];
const UNTUNED: [Case; 7] = [
    (6, 7, 8, 1000),
    (12, 12, 6, 1000),
    (5, 80, 70, 80),
    (20, 20, 120, 20),
    (24, 30, 180, 20),
    (50, 60, 450, 30),
    (180, 200, 6000, 1),
];

/// The two programs take turns, so that a busy spell slows both.
const ROUNDS: u64 = 5;

/// We make this many fields for each of Tatham's, to have enough to time.
const MULTIPLE: u64 = 10;

pub fn beside_tatham() {
    println!("| Rows x columns / mines | Ours, ms | Tatham, ms | Times as fast | Our mean 3BV |");
    println!("|---|---|---|---|---|");
    for (rows, cols, mines, count) in TUNED.into_iter().chain(UNTUNED) {
        let size = size(rows, cols, mines);
        let mut ours = 0.0;
        let mut theirs = Some(0.0);
        let mut bbbv = 0;
        for round in 0..ROUNDS {
            let seeds = round * count * MULTIPLE..(round + 1) * count * MULTIPLE;
            let lay = |number| generate(size, Placement::NoGuess, seed(number)).unwrap();
            let (layouts, millis) = timed(|| Vec::from_iter(seeds.map(lay)));
            ours += millis;
            bbbv += layouts.iter().map(Layout::bbbv).sum::<usize>();
            theirs = theirs.and_then(|sum| Some(sum + tatham(size, count)?));
        }
        let fields = (ROUNDS * count * MULTIPLE) as f64;
        let (ours, bbbv) = (ours / fields, bbbv as f64 / fields);
        let theirs = match theirs.map(|sum| sum / ROUNDS as f64) {
            Some(theirs) => format!("{theirs:.3} | {:.0}", theirs / ours),
            None => "install sgt-puzzles | ".to_owned(),
        };
        println!("| {rows}x{cols}/{mines} | {ours:.4} | {theirs} | {bbbv:.1} |");
    }
}

/// Milliseconds a field, less the program's start-up. `None` if it is not installed.
fn tatham(size: Size, count: u64) -> Option<f64> {
    // Debian puts games outside the usual path.
    let path = format!("{}:/usr/games", std::env::var("PATH").unwrap_or_default());
    let run = |arguments: &[&str]| {
        let (output, millis) =
            timed(|| Command::new("sgt-mines").env("PATH", &path).args(arguments).output());
        Some((String::from_utf8_lossy(&output.ok()?.stdout).lines().count(), millis))
    };
    let shape = format!("{}x{}n{}", size.cols(), size.rows(), size.mines());
    let (_, start_up) = run(&["--version"])?;
    let (made, millis) = run(&["--generate", &count.to_string(), &shape])?;
    assert_eq!(made as u64, count, "sgt-mines did not make the {shape} fields");
    Some((millis - start_up) / count as f64)
}

/// The slowest answer, field or refusal, on the largest and the narrowest sizes at every density.
pub fn at_the_limits() {
    println!("| Rows x columns | Mine counts tried | Refused at | Slowest answer, ms |");
    println!("|---|---|---|---|");
    for (rows, cols) in [(16, 30), (255, 255), (3, 255), (2, 255)] {
        let cells = rows * cols;
        let counts =
            Vec::from_iter((0..20).map(|step| 1 + cells * step / 20).chain(cells - 5..cells));
        let mut refused = Vec::new();
        let mut slowest = 0.0f64;
        for &mines in &counts {
            let (answer, millis) =
                timed(|| generate(size(rows, cols, mines), Placement::NoGuess, seed(mines)));
            refused.extend(answer.is_err().then_some(mines));
            slowest = slowest.max(millis);
        }
        println!("| {rows}x{cols} | {} | {refused:?} | {slowest:.0} |", counts.len());
    }
}

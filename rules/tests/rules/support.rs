//! Reading worked cases, and running on a small stack.

use serde::de::DeserializeOwned;
use switch_rules::mines::{Sight, Tile};

use crate::fields::size;

/// One case a line, and no fewer than `least`.
pub fn cases<T: DeserializeOwned>(lines: &str, least: usize) -> Vec<T> {
    let cases: Vec<T> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(cases.len() >= least);
    cases
}

/// Runs `job` on a stack far too small for recursion over a large field.
pub fn on_small_stack(job: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(128 << 10).spawn(job).unwrap().join().unwrap();
}

/// Reads rows of digits, `#` (hidden) and `F` (flag).
pub fn sight(rows: &[impl AsRef<str>], mines: u64) -> Sight {
    let size = size(rows.len() as u64, rows[0].as_ref().len() as u64, mines);
    let mut sight = Sight::new(size);
    for (index, symbol) in rows.iter().flat_map(|row| row.as_ref().chars()).enumerate() {
        let tile = match symbol {
            '#' => Tile::Hidden,
            'F' => Tile::Flag,
            digit => Tile::Open(digit.to_digit(10).unwrap() as u8),
        };
        sight.set(size.cell(index), tile).unwrap();
    }
    sight
}

//! `deck` and `field`: printing what a seed gives.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::Context;
use switch_protocol::Secret;
use switch_protocol::fair::Keystream;
use switch_rules::cards::{Deck, IndexSource, JavaRandom};
use switch_rules::mines::{Level, generate};

use crate::options::FieldOptions;

/// Prints a new deck after `shuffles` shuffles: Java's for a seed, and else unpredictable ones.
pub fn deck(seed: Option<i64>, shuffles: Option<u32>) -> anyhow::Result<()> {
    let deck = match seed {
        Some(seed) => shuffled(JavaRandom::new(seed), shuffles.unwrap_or(1)),
        None => shuffled(Keystream::new(Secret::from_os()?), shuffles.unwrap_or(0)),
    };
    Ok(writeln!(io::stdout(), "{deck}")?)
}

fn shuffled(mut source: impl IndexSource, shuffles: u32) -> Deck {
    let mut deck = Deck::new();
    for _ in 0..shuffles {
        deck.shuffle(&mut source);
    }
    deck
}

/// Prints `count` layouts with an empty line between them, or writes the first to `mbf`.
pub fn fields(
    field: &FieldOptions,
    seed: Option<i64>,
    count: u64,
    mbf: Option<&Path>,
) -> anyhow::Result<()> {
    let size = field.size()?.unwrap_or(Level::Beginner.size());
    let placement = field.placement().unwrap_or_default();
    let randomness = match seed {
        Some(seed) => Secret::seeded(seed),
        None => Secret::from_os()?,
    };
    let layout = |index| generate(size, placement, randomness.derive(index).0);
    if let Some(path) = mbf {
        return std::fs::write(path, layout(0)?.to_mbf())
            .with_context(|| format!("cannot write {}", path.display()));
    }
    let mut output = BufWriter::new(io::stdout().lock());
    for index in 0..count {
        if index > 0 {
            writeln!(output)?;
        }
        writeln!(output, "{}", layout(index)?)?;
    }
    Ok(output.flush()?)
}

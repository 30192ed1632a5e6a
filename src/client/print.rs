//! `deck` and `field`: printing what a seed gives.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Context;
use switch_protocol::Secret;
use switch_protocol::cards::{Deck, JavaRandom};
use switch_protocol::fair::Keystream;
use switch_rules::mines::generate;

use crate::options::FieldOptions;

/// A new deck after `shuffles` shuffles: Java's for a seed, and otherwise unpredictable ones.
pub fn shuffled(seed: Option<i64>, shuffles: u32) -> anyhow::Result<Deck> {
    let mut deck = Deck::new();
    match seed {
        Some(seed) => {
            let mut random = JavaRandom::new(seed);
            (0..shuffles).for_each(|_| deck.shuffle(&mut random));
        }
        None => {
            let mut random = Keystream::new(Secret::from_os()?);
            (0..shuffles).for_each(|_| deck.shuffle(&mut random));
        }
    }
    Ok(deck)
}

pub fn deck(seed: Option<i64>, shuffles: Option<u32>) -> anyhow::Result<()> {
    let deck = shuffled(seed, shuffles.unwrap_or(seed.is_some().into()))?;
    Ok(writeln!(std::io::stdout(), "{deck}")?)
}

pub fn fields(
    field: &FieldOptions,
    seed: Option<i64>,
    count: u64,
    mbf: Option<&Path>,
) -> anyhow::Result<()> {
    let (size, randomness) =
        (field.size()?, seed.map(Secret::seeded).map_or_else(Secret::from_os, Ok)?);
    let layout = |index| generate(size, field.placement(), randomness.derive(index).0);
    if let Some(path) = mbf {
        return std::fs::write(path, layout(0)?.to_mbf())
            .with_context(|| format!("cannot write {}", path.display()));
    }
    let mut output = BufWriter::new(std::io::stdout().lock());
    for index in 0..count {
        writeln!(output, "{}{}", if index == 0 { "" } else { "\n" }, layout(index)?)?;
    }
    Ok(output.flush()?)
}

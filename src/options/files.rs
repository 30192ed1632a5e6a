//! The files that options name: decks and layouts.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};
use switch_rules::cards::Deck;
use switch_rules::mines::Layout;

/// A replay of a long game holds a few MiB of moves after its board.
const MOST_MIB: u64 = 16;

/// Fails with the file's name, and the line and cause if it can be read.
pub fn read_deck(path: &Path) -> anyhow::Result<Deck> {
    let deck = read(path).and_then(|bytes| Ok(Deck::from_text(&decode(&bytes))?));
    deck.with_context(|| format!("cannot use the deck {}", path.display()))
}

/// Reads an `.mbf` file as MBF and any other as text, and fails as [`read_deck`] does.
pub fn read_layout(path: &Path) -> anyhow::Result<Layout> {
    let is_mbf = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("mbf"));
    let layout = read(path).and_then(|bytes| {
        Ok(if is_mbf { Layout::from_mbf(&bytes)? } else { Layout::from_text(&decode(&bytes))? })
    });
    layout.with_context(|| format!("cannot use the layout {}", path.display()))
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let length = File::open(path)?.take((MOST_MIB << 20) + 1).read_to_end(&mut bytes)?;
    ensure!(length as u64 <= MOST_MIB << 20, "it is over the limit of {MOST_MIB} MiB");
    Ok(bytes)
}

/// UTF-8, or whatever a byte-order mark says.
fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

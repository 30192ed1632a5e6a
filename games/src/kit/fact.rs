//! A game as the journal stores it: one JSON object a line. The names here are part of its format.
//!
//! ```text
//! {"began":{"lineup":{…},"hidden":…,"secrets":null}}
//! {"dealer":…}   {"move":[SEAT,…]}   {"automatic":[SEAT,…]}   {"hint":[SEAT,…]}
//! {"handed":[SEAT,"NAME"]}
//! {"ended":{"seats":[{"score":9,"place":1,"automatic":0},…],"winners":[0]}}
//! ```

use std::fmt;

use serde::{Deserialize, Serialize};
use switch_protocol::fair::Secrets;
use switch_protocol::{Name, Outcome, Seat};

use crate::Lineup;

/// A game's first line.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Opening<H> {
    Began { lineup: Lineup, hidden: H, secrets: Option<Secrets> },
}

/// Any later line, round the game's own fact `F`.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Fact<F, N = Name, O = Outcome> {
    Dealer(F),
    Move(Seat, F),
    /// A move that the table made for the seat.
    Automatic(Seat, F),
    Hint(Seat, F),
    Handed(Seat, N),
    Ended(O),
}

/// A fact as its game remembers it, in a few bytes: an heir is an index into the transcript's, and
/// the outcome is on the game's sheet.
pub(super) type Remembered<F> = Fact<F, u16, ()>;

/// Whole lines of one game, with its secrets. They do not print, so they cannot reach a log.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Facts(Vec<u8>);

impl Facts {
    /// The lines in UTF-8, each with its newline, for the journal to store.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// As [`Facts::as_bytes`], for facts that were taken from a game.
    ///
    /// # Panics
    /// If they were made from bytes that are not UTF-8.
    pub fn into_text(self) -> String {
        String::from_utf8(self.0).expect("a game's facts are JSON")
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = &[u8]> {
        self.0.split_inclusive(|&byte| byte == b'\n')
    }

    /// With room for a usual opening, if it is to have one, and `later` usual lines.
    pub(super) fn with_room(has_opening: bool, later: usize) -> Self {
        Self(Vec::with_capacity(1024 * usize::from(has_opening) + 40 * later))
    }

    pub(super) fn push(&mut self, line: &impl Serialize) {
        serde_json::to_writer(&mut self.0, line).expect("facts are plain data");
        self.0.push(b'\n');
    }
}

/// Stored lines. [`Game::restore`](super::Game::restore) checks them.
impl From<Vec<u8>> for Facts {
    fn from(lines: Vec<u8>) -> Self {
        Self(lines)
    }
}

impl fmt::Debug for Facts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Facts({} bytes)", self.0.len())
    }
}

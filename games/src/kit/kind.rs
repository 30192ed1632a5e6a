//! How a listed game, its settings and its refusals are typed and printed.

use std::fmt;
use std::str::FromStr;

use switch_protocol::UnknownWord;

use super::{Info, Listing, Rules, prose};
use crate::{Kind, Refusal, Settings, each, with_rules};

impl Kind {
    pub fn info(self) -> &'static Info {
        with_rules!(self, R => R::INFO)
    }

    pub fn word(self) -> &'static str {
        self.info().word
    }

    /// The games of which `holds` is true, in words.
    pub fn those(holds: impl Fn(&Info) -> bool) -> String {
        prose::listed(Self::ALL.iter().filter(|kind| holds(kind.info())))
    }

    /// Says that the game is not for this many `players`.
    pub fn not_for(self, players: usize) -> String {
        let range = &self.info().players;
        format!("{self} is for {} to {} players, not {players}", range.start(), range.end())
    }
}

impl Default for Kind {
    fn default() -> Self {
        Self::ALL[0]
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.word())
    }
}

impl FromStr for Kind {
    type Err = UnknownWord;

    fn from_str(text: &str) -> Result<Self, UnknownWord> {
        let named = |kind: &Self| kind.word().eq_ignore_ascii_case(text.trim());
        Self::ALL.iter().copied().find(named).ok_or(UnknownWord(Self::WORDS))
    }
}

impl Settings {
    /// Whether a game with these settings may count for rankings.
    pub fn is_ranked(self) -> bool {
        with_rules!(self.kind(), R => R::own_settings(self).is_some_and(R::is_ranked))
    }

    /// As [`Rules::is_heavy`].
    pub fn is_heavy(self) -> bool {
        with_rules!(self.kind(), R => R::own_settings(self).is_some_and(R::is_heavy))
    }
}

/// Like `sets, 8 rounds`.
impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let details = each!(Settings, self, own => own.to_string());
        let comma = if details.is_empty() { "" } else { ", " };
        write!(f, "{}{comma}{details}", self.kind())
    }
}

/// In a terminal's words.
impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        each!(Refusal, self, own => own.fmt(f))
    }
}

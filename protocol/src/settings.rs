//! Which game a table plays.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::cards::{Card, Hand};
use crate::mines::{Level, Placement, Size};

pub const MAX_ROUNDS: u16 = 1000;

crate::keywords! {
    /// The four games.
    Kind { Classic = "classic", Sets = "sets", Mines = "mines", Race = "race" }
}

/// Why a game cannot be played as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingsError {
    #[error("{kind} is for {} to {} players, not {players}", kind.players().start(), kind.players().end())]
    Players { kind: Kind, players: usize },
    #[error("a game has 0 to {MAX_ROUNDS} rounds")]
    Rounds,
}

impl Kind {
    pub fn players(self) -> RangeInclusive<usize> {
        match self {
            Self::Classic => 2..=52,
            Self::Sets => 2..=13,
            Self::Mines | Self::Race => 1..=8,
        }
    }

    pub fn check_players(self, players: usize) -> Result<(), SettingsError> {
        let fits = self.players().contains(&players);
        if fits { Ok(()) } else { Err(SettingsError::Players { kind: self, players }) }
    }

    /// How many players a table takes: its own number of `seats`, or else the game's most.
    pub fn capacity(self, seats: Option<u8>) -> usize {
        seats.map_or(*self.players().end(), usize::from)
    }

    /// `hand` as it is shown. Classic keeps the order held, since its first card goes next.
    pub fn arrange(self, hand: &Hand) -> Vec<Card> {
        let mut cards = hand.cards().to_vec();
        if self == Self::Sets {
            cards.sort_unstable();
        }
        cards
    }

    pub fn uses_cards(self) -> bool {
        matches!(self, Self::Classic | Self::Sets)
    }

    /// What `hand` scores in this game.
    pub fn score(self, hand: &Hand) -> u32 {
        hand.points() + if self == Self::Sets { hand.bonus() } else { 0 }
    }
}

/// The minefield that a table plays on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    pub size: Size,
    /// `None` is the host's own layout.
    pub placement: Option<Placement>,
}

impl Default for Field {
    fn default() -> Self {
        Self { size: Level::Beginner.size(), placement: Some(Placement::default()) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Settings {
    Classic { rounds: u16 },
    Sets { rounds: u16 },
    Mines(Field),
    Race(Field),
}

impl Settings {
    /// Takes whichever of `rounds` and `field` the game uses.
    pub fn new(kind: Kind, rounds: Option<u16>, field: Field) -> Result<Self, SettingsError> {
        if rounds > Some(MAX_ROUNDS) {
            return Err(SettingsError::Rounds);
        }
        Ok(match kind {
            Kind::Classic => Self::Classic { rounds: rounds.unwrap_or(5) },
            Kind::Sets => Self::Sets { rounds: rounds.unwrap_or(8) },
            Kind::Mines => Self::Mines(field),
            Kind::Race => Self::Race(field),
        })
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::Classic { .. } => Kind::Classic,
            Self::Sets { .. } => Kind::Sets,
            Self::Mines(_) => Kind::Mines,
            Self::Race(_) => Kind::Race,
        }
    }

    pub fn rounds(self) -> Option<u16> {
        match self {
            Self::Classic { rounds } | Self::Sets { rounds } => Some(rounds),
            Self::Mines(_) | Self::Race(_) => None,
        }
    }

    pub fn field(self) -> Option<Field> {
        match self {
            Self::Classic { .. } | Self::Sets { .. } => None,
            Self::Mines(field) | Self::Race(field) => Some(field),
        }
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, ", self.kind())?;
        match *self {
            Self::Classic { rounds: 1 } | Self::Sets { rounds: 1 } => f.write_str("1 round"),
            Self::Classic { rounds } | Self::Sets { rounds } => write!(f, "{rounds} rounds"),
            Self::Mines(Field { size, placement }) | Self::Race(Field { size, placement }) => {
                match Level::of(size) {
                    Some(level) => write!(f, "{level}")?,
                    None => write!(f, "{size}")?,
                }
                write!(f, ", {}", placement.map_or("the host's layout", Placement::word))
            }
        }
    }
}

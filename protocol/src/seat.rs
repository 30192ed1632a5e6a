//! Places round a table.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A place in join order, counted from zero. It prints counted from one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Seat(pub u8);

impl Seat {
    /// The first `count` seats.
    pub fn all(count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..=u8::MAX).take(count).map(Self)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The seat `steps` further round a circle of `count`.
    pub fn onward(self, steps: usize, count: usize) -> Self {
        Self((self.index() + steps).checked_rem(count).unwrap_or(0) as u8)
    }

    pub fn next(self, count: usize) -> Self {
        self.onward(1, count)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (self.index() + 1).fmt(f)
    }
}

/// A set of seats. It travels as a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Seat>", into = "Vec<Seat>")]
pub struct Seats(u64);

impl Seats {
    pub const NONE: Self = Self(0);

    fn bit(seat: Seat) -> u64 {
        1u64.checked_shl(seat.0.into()).unwrap_or(0)
    }

    #[must_use]
    pub fn with(self, seat: Seat) -> Self {
        Self(self.0 | Self::bit(seat))
    }

    pub fn contains(self, seat: Seat) -> bool {
        self.0 & Self::bit(seat) != 0
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn iter(self) -> impl Iterator<Item = Seat> {
        Seat::all((u64::BITS - self.0.leading_zeros()) as usize)
            .filter(move |&seat| self.contains(seat))
    }
}

impl From<Vec<Seat>> for Seats {
    fn from(seats: Vec<Seat>) -> Self {
        seats.into_iter().collect()
    }
}

impl From<Seats> for Vec<Seat> {
    fn from(seats: Seats) -> Self {
        seats.iter().collect()
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NONE, Self::with)
    }
}

/// Whose eyes a game is seen through. The host's log is a spectator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Player(Seat),
    Spectator,
}

impl From<Option<Seat>> for Viewer {
    fn from(seat: Option<Seat>) -> Self {
        seat.map_or(Self::Spectator, Self::Player)
    }
}

impl Viewer {
    pub fn seat(self) -> Option<Seat> {
        match self {
            Self::Player(seat) => Some(seat),
            Self::Spectator => None,
        }
    }
}

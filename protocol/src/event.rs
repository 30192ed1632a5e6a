//! What a viewer is told of a game: its start, its steps, whose turn it is, and its end.

use serde::{Deserialize, Serialize};

use crate::fair::Secrets;
use crate::{Catalogue, Name, Seat, Seats};

/// Tells one game from every other. It is unrelated to the deal.
pub type GameKey = u64;

/// Everything public that is fixed before a game is dealt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Lineup<C: Catalogue> {
    pub key: GameKey,
    pub settings: C::Settings,
    /// By seat.
    pub players: Vec<Name>,
    /// Who is dealt the first card.
    pub first: Seat,
    /// The host fixed the deal, by a seed or a deck.
    pub seeded: bool,
}

/// A game's first event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Began<C: Catalogue> {
    pub lineup: Lineup<C>,
    /// `None` for a spectator.
    pub seat: Option<Seat>,
    pub dealt: C::Dealt,
}

/// How one seat did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatResult {
    pub score: u32,
    /// From 1. A shared tie gives several seats the same place.
    pub place: u8,
    /// How many of its moves the table made for it.
    pub automatic: u32,
}

/// How a game came out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub seats: Vec<SeatResult>,
    /// Several in a shared tie or a team's win, and none if the game beat everybody.
    pub winners: Vec<Seat>,
}

impl Outcome {
    /// Whether it could be that of a game with this many seats.
    pub fn fits(&self, seats: usize) -> bool {
        self.seats.len() == seats && self.winners.iter().all(|seat| seat.index() < seats)
    }
}

/// A game's last event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Ending<C: Catalogue> {
    pub outcome: Outcome,
    pub shown: C::Shown,
    /// Behind a sealed deal.
    pub secrets: Option<Secrets>,
}

/// One entry in a game's story, as one viewer may know it. There are no snapshots.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub enum Event<C: Catalogue> {
    Began(Box<Began<C>>),
    Step(C::Step),
    /// From here on the seat goes by this name.
    Handed {
        seat: Seat,
        to: Name,
    },
    Ended(Box<Ending<C>>),
}

/// Where a running game stands. It follows the events that led there, when a turn starts, when
/// a timer starts or stops, and after catching up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Turn<C: Catalogue> {
    /// The game's clock, in milliseconds.
    pub clock: u32,
    /// The seats that may move.
    pub awaited: Seats,
    /// Milliseconds until the table moves for them, or puts them out. `None` if it waits.
    pub time_left: Option<u32>,
    /// `None` for a spectator.
    pub offer: Option<C::Offer>,
}

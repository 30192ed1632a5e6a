//! What players do in a game, and what they are told of it.

use serde::{Deserialize, Serialize};

use crate::cards::{Card, Hand};
use crate::fair::Secrets;
use crate::mines::{Cell, Move};
use crate::{Name, Seat, Settings};

/// A move. Each says exactly what is meant, so within its game one that arrives late or twice is
/// harmless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    Pass { round: u16, card: Card },
    Step(Cell),
    Flag { cell: Cell, set: bool },
    Chord(Cell),
}

/// Everything public that is fixed before a game is dealt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lineup {
    /// Tells this game from every other. It is unrelated to the deal.
    pub key: u64,
    pub settings: Settings,
    pub players: Vec<Name>,
    /// Who is dealt the first card.
    pub first: Seat,
    pub seeded: bool,
}

impl Lineup {
    /// Whose card is announced after `done` switches. Classic starts after the last card dealt.
    pub fn switcher(&self, done: usize) -> Seat {
        match self.settings {
            Settings::Classic { .. } => self.first.onward(Card::COUNT + done, self.players.len()),
            _ => Seat(0).onward(done, self.players.len()),
        }
    }

    /// Who leads on `scores`: the highest, a tie going to the name first in code-point order.
    pub fn leader(&self, scores: &[u32]) -> Option<Seat> {
        Seat::leader(self.players.iter().zip(scores.iter().copied()))
    }
}

/// A game's first event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Began {
    pub lineup: Lineup,
    /// `None` for a spectator.
    pub seat: Option<Seat>,
    /// The viewer's own cards, if any.
    pub hand: Hand,
}

/// A game's last event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    /// For each seat: points, or safe cells opened.
    pub scores: Vec<u32>,
    /// One seat, or in `mines` everybody or nobody.
    pub winners: Vec<Seat>,
    pub shown: Shown,
}

/// What was hidden until the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shown {
    Hands { hands: Vec<Hand>, secrets: Option<Secrets> },
    Field { mines: Vec<Cell>, cleared: bool, millis: u64, bbbv: u32, hints: u32 },
}

/// One step of a game, as one viewer may know it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    Began(Box<Began>),
    Round(u16),
    /// Only the chooser is told the card.
    Chose {
        seat: Seat,
        card: Option<Card>,
        automatic: bool,
    },
    /// The card goes to the next seat.
    Switched {
        from: Seat,
        card: Card,
    },
    /// A move on the viewer's own field, or on the shared one.
    Moved(Box<Move>),
    /// A rival in a race opened this many more cells.
    Gained {
        seat: Seat,
        cells: u32,
    },
    /// A rival in a race is out.
    Out(Seat),
    Ended(Box<Ending>),
}

impl Event {
    /// The seat whose doing this is.
    pub fn seat(&self) -> Option<Seat> {
        match self {
            Self::Began(_) | Self::Round(_) | Self::Ended(_) => None,
            Self::Chose { seat, .. } | Self::Gained { seat, .. } | Self::Out(seat) => Some(*seat),
            Self::Switched { from, .. } => Some(*from),
            Self::Moved(made) => Some(made.seat),
        }
    }
}

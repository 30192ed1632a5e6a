//! What players of shed send and are told. Each step says how things stand after it, so a client
//! can draw the game without its rules.

use std::fmt;

use serde::{Deserialize, Serialize};
use switch_protocol::Seat;
use switch_rules::cards::{Card, Suit};

use super::words::{rank_name, suit_name};
use super::{Effect, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NoOptions {}

impl fmt::Display for NoOptions {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        Ok(())
    }
}

/// `turn` is the [`Position::turns`] that the player saw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ShedAction {
    /// An ace must `call` a suit.
    Play {
        turn: u16,
        card: Card,
        call: Option<Suit>,
    },
    Draw {
        turn: u16,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShedDealt {
    /// Empty for a spectator.
    pub hand: Vec<Card>,
    /// How many cards each player has.
    pub each: u8,
    /// How many are in the stock.
    pub stock: u8,
    /// Its top card is the one turned up.
    pub position: Position,
}

/// `left` is how many cards the seat now holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ShedStep {
    Played {
        seat: Seat,
        card: Card,
        effect: Option<Effect>,
        left: u8,
        position: Position,
        automatic: bool,
    },
    Drew {
        seat: Seat,
        /// How many were due. If `count` is less, the cards ran out and the rest is forgiven.
        due: u8,
        count: u8,
        /// Only the seat is told them.
        cards: Option<Vec<Card>>,
        /// The played cards but the top one were made into a new stock.
        reshuffled: bool,
        /// How many cards the stock now has.
        stock: u8,
        left: u8,
        position: Position,
        automatic: bool,
    },
}

impl ShedStep {
    /// The step as anybody but its seat is told it.
    pub(super) fn face_down(&self) -> Self {
        let mut step = self.clone();
        if let Self::Drew { cards, .. } = &mut step {
            *cards = None;
        }
        step
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShedOffer {
    /// For the action.
    pub turn: u16,
    /// What the hand would count against its holder.
    pub points: u32,
    /// The cards that may be played, each with what it would do. Empty out of turn.
    pub playable: Vec<(Card, Option<Effect>)>,
    /// How many cards a draw is due to take. `None` out of turn.
    pub draw: Option<u8>,
}

/// The cards that a player ends with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leftover {
    pub hand: Vec<Card>,
    pub points: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum ShedRefusal {
    #[error("it is not your turn; wait for the others")]
    NotYourTurn,
    /// The move came late, or for a second time.
    #[error("the turn that this move was for is over; choose again")]
    TurnOver,
    #[error("you do not hold {0}; `hand` shows your cards")]
    NotHeld(Card),
    #[error(
        "{card} cannot be played on {top}; play {}, {} or an ace, or `draw`",
        suit_name(*suit), rank_name(top.rank())
    )]
    NoMatch { card: Card, top: Card, suit: Suit },
    #[error(
        "{card} cannot be played while you owe {owed} cards; answer with {}, or `draw`",
        rank_name(top.rank())
    )]
    Owing { card: Card, top: Card, owed: u8 },
    #[error("an ace needs the suit that it calls, as in `play {} hearts`", .0.code())]
    NoCall(Card),
    #[error("only an ace calls a suit; type `play {}`", .0.code())]
    NeedlessCall(Card),
}

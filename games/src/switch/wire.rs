//! What players of classic and sets send and are told. The start shows a viewer their own
//! [`Holding`], and the end everybody's.

use std::fmt;

use serde::{Deserialize, Serialize};
use switch_protocol::Seat;
use switch_rules::cards::{Card, Hand};

use crate::kit::prose::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rounds {
    pub rounds: u16,
}

impl fmt::Display for Rounds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&counted(self.rounds.into(), "round"))
    }
}

/// Chooses the card to pass in that round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pass {
    pub round: u16,
    pub card: Card,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SwitchStep {
    /// From 1.
    Round(u16),
    /// Only the chooser is told the card.
    Chose { seat: Seat, card: Option<Card>, automatic: bool },
    /// The card goes to the next seat, and last in that hand.
    Switched { from: Seat, card: Card },
}

/// A hand and the sum behind its score.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Holding {
    /// In the order held.
    pub hand: Hand,
    /// What the cards count by themselves.
    pub points: u32,
    /// What pairs, threes and fours add: the first card of each, and its bonus.
    pub bonuses: Vec<(Card, u32)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SwitchOffer {
    /// The hand's score, with its bonuses.
    pub score: u32,
    /// Empty unless the seat has a card to choose.
    pub passable: Vec<Card>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum SwitchRefusal {
    #[error("in classic the cards pass by themselves; `game sets` plays one with choices")]
    NoChoices,
    #[error("round {0} is over; choose again")]
    RoundOver(u16),
    #[error("you have already chosen {0} in this round; wait for the others")]
    AlreadyChosen(Card),
    #[error("you do not hold {0}; `hand` shows your cards")]
    NotHeld(Card),
    #[error("you have just received {0}, and must keep it for a round; pass another card")]
    JustReceived(Card),
}

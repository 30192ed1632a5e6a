//! What has happened in a game, secrets included, and who may know how much of it.
//!
//! The journal stores these as JSON, so their names are part of its format.

use serde::{Deserialize, Serialize};
use switch_protocol::cards::{Card, Deck, Hand};
use switch_protocol::fair::Secrets;
use switch_protocol::mines::{Change, Move};
use switch_protocol::{Began, Ending, Event, Lineup, Seat, Viewer};

use crate::mines::Layout;

/// The hidden start of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Setup {
    Cards { hands: Vec<Hand>, secrets: Option<Secrets> },
    Field(Layout),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Start {
    pub lineup: Lineup,
    pub setup: Setup,
}

impl Start {
    /// Deals `deck`. `secrets` are the ones that it was shuffled with, to be shown at the end.
    pub fn cards(lineup: Lineup, mut deck: Deck, secrets: Option<Secrets>) -> Self {
        let hands = deck.deal_hands(lineup.settings.kind(), lineup.players.len(), lineup.first);
        Self { lineup, setup: Setup::Cards { hands, secrets } }
    }
}

/// An outcome. Replaying facts needs no rule, bot or random number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    Began(Box<Start>),
    Round(u16),
    Chose {
        seat: Seat,
        card: Card,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        automatic: bool,
    },
    Switched {
        from: Seat,
        card: Card,
    },
    /// A move on the field that everybody shares.
    Moved(Box<Move>),
    /// A move on a racer's own field.
    Raced(Box<Move>),
    Ended(Box<Ending>),
}

impl Fact {
    /// The only way from a secret to a player.
    pub fn seen_by(&self, viewer: Viewer) -> Option<Event> {
        let own = |seat: Seat| viewer == Viewer::Player(seat);
        Some(match self {
            Self::Began(start) => {
                let hand = match (&start.setup, viewer) {
                    (Setup::Cards { hands, .. }, Viewer::Player(seat)) => {
                        hands.get(seat.index()).cloned()
                    }
                    _ => None,
                };
                let (lineup, hand) = (start.lineup.clone(), hand.unwrap_or_default());
                Event::Began(Box::new(Began { lineup, seat: viewer.seat(), hand }))
            }
            Self::Round(round) => Event::Round(*round),
            &Self::Chose { seat, card, automatic } => {
                Event::Chose { seat, card: own(seat).then_some(card), automatic }
            }
            &Self::Switched { from, card } => Event::Switched { from, card },
            Self::Moved(made) => Event::Moved(made.clone()),
            Self::Raced(made) if own(made.seat) => Event::Moved(made.clone()),
            Self::Raced(made) => match &made.change {
                Change::Opening { cells, .. } | Change::Opened { cells, .. } => {
                    Event::Gained { seat: made.seat, cells: cells.len() as u32 }
                }
                Change::Exploded { .. } | Change::Retired => Event::Out(made.seat),
                Change::Flagged { .. } | Change::Hinted => return None,
            },
            Self::Ended(ending) => Event::Ended(ending.clone()),
        })
    }

    /// Whether `seat` is told what a spectator is, so that one encoding can serve both.
    pub fn is_public_to(&self, seat: Seat) -> bool {
        match self {
            Self::Began(_) => false,
            Self::Chose { seat: chooser, .. } => *chooser != seat,
            Self::Raced(made) => made.seat != seat,
            Self::Round(_) | Self::Switched { .. } | Self::Moved(_) | Self::Ended(_) => true,
        }
    }
}

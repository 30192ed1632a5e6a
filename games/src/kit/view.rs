//! A player's half of a game.

use std::fmt::Debug;

use switch_protocol::fair::Foul;
use switch_protocol::{Outcome, Seats, Wire};

use super::Chance;
use crate::Lineup;

/// An event that cannot follow the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an event does not fit the game so far")]
pub struct Inconsistent;

/// A game as one viewer knows it, folded from that viewer's steps.
///
/// The server may lie, so a view refuses any step that it, or its words, could not take: above all
/// one that names a seat which the game does not have.
pub trait View: Clone + Debug + PartialEq + Send + 'static {
    /// A move. It says exactly what is meant, so one that arrives late or twice is harmless.
    type Action: Wire + Copy;
    type Dealt: Wire;
    type Step: Wire;
    type Shown: Wire;

    fn apply(&mut self, step: &Self::Step) -> Result<(), Inconsistent>;

    fn end(&mut self, shown: &Self::Shown) -> Result<(), Inconsistent>;

    /// The seats that may move now.
    fn awaited(&self) -> Seats;

    /// As [`Rules::turn`](super::Rules::turn).
    fn turn(&self) -> u32;

    /// What a bot in this seat would do next, in order. At least the first is legal, unless the
    /// seat may not move. The same view always gives the same moves.
    fn bot(&self) -> Vec<Self::Action>;

    /// Plays a finished, sealed game again from `chance`, and compares it with what was told.
    fn verify(
        &self,
        _lineup: &Lineup,
        _chance: &Chance,
        _outcome: &Outcome,
        _shown: &Self::Shown,
    ) -> Result<(), Foul> {
        Err(Foul::NoSecrets)
    }
}

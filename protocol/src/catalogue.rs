//! What the envelope needs to know of the games that it carries: only their types.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Repeat;

/// Plain data that can cross the wire.
pub trait Wire: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + 'static {}

impl<T: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + 'static> Wire for T {}

/// The types of a list of games. Most have one variant for each game.
pub trait Catalogue: Clone + Debug + PartialEq + Send + 'static {
    /// Which game.
    type Kind: Wire + Copy;
    /// What somebody may ask of a game. Anything left out is the host's choice.
    type Options: Wire + Default;
    /// A game with all its options filled in.
    type Settings: Wire + Copy;
    /// A move.
    type Action: Wire + Copy;
    /// Why a game does not take a move, or cannot be laid.
    type Refusal: Wire;
    /// What one viewer is shown at the start.
    type Dealt: Wire;
    /// One step of a game, as one viewer may know it.
    type Step: Wire;
    /// What a seat holds, scores and may do, so that a client needs no rules.
    type Offer: Wire;
    /// What was hidden until the end.
    type Shown: Wire;

    /// What `action` does if it comes twice.
    fn repeat(action: Self::Action) -> Repeat;
}

//! What players may ask of a game, and what the host has chosen for whatever they leave out.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use switch_rules::cards::Deck;
use switch_rules::mines::{Layout, Placement, Size};

use crate::{Kind, Settings, with_rules};

use super::{Listing, Rules};

/// Every option that some game takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    pub rounds: Option<u16>,
    pub size: Option<Size>,
    pub placement: Option<Placement>,
}

/// Why a game does not take some options.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadOptions {
    #[error("a game has 0 to {} rounds", Options::MAX_ROUNDS)]
    TooManyRounds,
    #[error("only {} have rounds", Kind::those(|info| info.rounds.is_some()))]
    NoRounds,
    #[error("only {} have a field; name one of them", Kind::those(|info| info.has_field))]
    NoField,
}

impl Options {
    pub const MAX_ROUNDS: u16 = 1000;

    /// Fails if `kind` does not take one of these.
    pub fn check(&self, kind: Kind) -> Result<(), BadOptions> {
        let info = kind.info();
        if !info.has_field && (self.size.is_some() || self.placement.is_some()) {
            return Err(BadOptions::NoField);
        }
        if info.rounds.is_none() && self.rounds.is_some() {
            return Err(BadOptions::NoRounds);
        }
        if self.rounds > Some(Self::MAX_ROUNDS) {
            return Err(BadOptions::TooManyRounds);
        }
        Ok(())
    }
}

/// The host's choices.
#[derive(Clone, Debug, Default)]
pub struct House {
    /// The game of tables that players are seated at unasked.
    pub kind: Kind,
    pub options: Options,
    /// Played wherever no other field is asked for.
    pub layout: Option<Arc<Layout>>,
    /// Dealt, unshuffled, in every sealed game.
    pub deck: Option<Deck>,
    pub seed: Option<i64>,
}

impl House {
    /// The settings of a game of `kind`, with the host's options wherever `asked` has none.
    pub fn settings(&self, kind: Kind, asked: &Options) -> Result<Settings, BadOptions> {
        asked.check(kind)?;
        Ok(with_rules!(kind, R => R::any_settings(R::settings(asked, self))))
    }

    /// Whether the host has fixed what chance would decide in a game of `kind`.
    pub fn fixes(&self, kind: Kind) -> bool {
        self.seed.is_some() || (self.deck.is_some() && kind.info().is_sealed)
    }
}

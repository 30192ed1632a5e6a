//! One game's view, between the list's types and its own.

use std::fmt;

use switch_protocol::Outcome;
use switch_protocol::fair::Foul;

use super::{Chance, Hint, Inconsistent, Intent, Listing, Mistake, Report, Scene, Summary};
use super::{View, Words};
use crate::{Action, Began, Lineup, Refusal, Shown, Step};

/// A view of a game of the rules `R`. [`Seen`](super::Seen) is any of them.
pub struct Follow<R: Listing>(pub(super) R::View);

impl<R: Listing> Follow<R> {
    pub(super) fn new(Began { lineup, seat, dealt }: &Began) -> Result<Self, Inconsistent> {
        let settings = R::own_settings(lineup.settings).ok_or(Inconsistent)?;
        let dealt = R::own_dealt(dealt).ok_or(Inconsistent)?;
        Ok(Self(R::view(settings, lineup, *seat, dealt)))
    }

    pub(super) fn apply(&mut self, step: &Step) -> Result<(), Inconsistent> {
        self.0.apply(R::own_step(step).ok_or(Inconsistent)?)
    }

    pub(super) fn end(&mut self, shown: &Shown) -> Result<(), Inconsistent> {
        self.0.end(R::own_shown(shown).ok_or(Inconsistent)?)
    }

    pub(super) fn bot(&self) -> Vec<Action> {
        self.0.bot().into_iter().map(R::any_action).collect()
    }

    pub(super) fn hint(&self) -> Option<Result<Hint, Refusal>> {
        Some(R::hint(&self.0)?.map(|fact| Hint(Box::new(fact))).map_err(R::any_refusal))
    }

    pub(super) fn verify(
        &self,
        lineup: &Lineup,
        chance: &Chance,
        outcome: &Outcome,
        shown: &Shown,
    ) -> Result<(), Foul> {
        self.0.verify(lineup, chance, outcome, R::own_shown(shown).ok_or(Foul::Cards)?)
    }

    pub(super) fn parse(
        &self,
        verb: &str,
        rest: &str,
        scene: Scene,
    ) -> Option<Result<Intent<Action>, Mistake>> {
        Some(self.0.parse(verb, rest, scene)?.map(|intent| match intent {
            Intent::Act(action) => Intent::Act(R::any_action(action)),
            Intent::Hint => Intent::Hint,
            Intent::Show(report) => Intent::Show(report),
        }))
    }

    pub(super) fn narrate(&self, step: &Step, scene: Scene) -> Vec<Report> {
        R::own_step(step).map(|step| self.0.narrate(step, scene)).unwrap_or_default()
    }

    pub(super) fn narrate_end(&self, outcome: &Outcome, shown: &Shown, scene: Scene) -> Summary {
        let summary = |shown| self.0.narrate_end(outcome, shown, scene);
        R::own_shown(shown).map(summary).unwrap_or_default()
    }

    pub(super) fn redraws(&self, step: &Step) -> bool {
        R::own_step(step).is_some_and(R::View::redraws)
    }
}

// Deriving these would ask the same of `R`, which holds secrets.
impl<R: Listing> Clone for Follow<R> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<R: Listing> PartialEq for Follow<R> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<R: Listing> fmt::Debug for Follow<R> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

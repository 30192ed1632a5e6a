//! What became of the player who was dealt a seat, which decides how their result counts.
//!
//! It is stored as JSON, so the names here are part of the journal's format.

use serde::{Deserialize, Serialize};
use switch_games::Effort;
use switch_protocol::{Digest, Name};

use super::member::{Holder, Member};
use crate::hall::{Count, Credit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Fate {
    Playing,
    /// Gone without a chance to play: not heard from since the deal, or kept waiting by a pause.
    Unheard,
    Left,
    /// Kicked, or replaced while away.
    Removed,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Conduct {
    /// `None` for a bot.
    person: Option<(Digest, Name)>,
    fate: Fate,
    /// Those who have held the seat since. Nothing that they do changes the fate.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    heirs: Vec<Digest>,
    /// They have kicked a player, given a seat away, or paused until somebody left.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    has_meddled: bool,
}

impl Conduct {
    pub fn new(member: &Member) -> Self {
        let fate = match member.holder {
            Holder::Here(_) | Holder::Bot => Fate::Playing,
            Holder::Away(..) => Fate::Unheard,
            Holder::Quit(..) => Fate::Left,
            Holder::Nobody => Fate::Removed,
        };
        let person = member.identity.map(|identity| (identity, member.name.clone()));
        Self { person, fate, heirs: Vec::new(), has_meddled: false }
    }

    fn pass(&mut self, from: &[Fate], to: Fate) {
        if self.heirs.is_empty() && from.contains(&self.fate) {
            self.fate = to;
        }
    }

    pub fn excuse(&mut self) {
        self.pass(&[Fate::Playing], Fate::Unheard);
    }

    pub fn come_back(&mut self) {
        self.pass(&[Fate::Unheard, Fate::Left], Fate::Playing);
    }

    pub fn leave(&mut self) {
        self.pass(&[Fate::Playing], Fate::Left);
    }

    /// Somebody who has left stays last, so that a friend's kick cannot wipe out a loss.
    pub fn remove(&mut self) {
        self.pass(&[Fate::Playing, Fate::Unheard], Fate::Removed);
    }

    pub fn hand_to(&mut self, heir: Digest) {
        self.remove();
        self.heirs.push(heir);
    }

    pub fn meddle(&mut self) {
        self.has_meddled = true;
    }

    pub fn has_seated(&self, identity: Digest) -> bool {
        self.person.as_ref().is_some_and(|(own, _)| *own == identity)
            || self.heirs.contains(&identity)
    }

    pub fn heirs(&self) -> usize {
        self.heirs.len()
    }

    pub fn credit(&self, effort: Effort) -> Credit {
        let was_helped = effort.took_hint || effort.automatic > effort.own;
        let count = match self.fate {
            Fate::Unheard | Fate::Removed => Count::LeftOut,
            Fate::Left => Count::Last,
            Fate::Playing if was_helped && self.person.is_some() => Count::Last,
            Fate::Playing => Count::Placed,
        };
        Credit {
            person: self.person.clone(),
            heir: self.heirs.last().copied(),
            count,
            may_gain: !self.has_meddled,
        }
    }
}

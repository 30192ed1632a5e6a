//! Who may come to a table. It is stored as JSON, so the names here are part of the journal's format.

use serde::{Deserialize, Serialize};

use super::Role;
use crate::hall::bans::{Bans, Suspect};
use crate::hall::people::Tag;

/// A lock remembers this many of those who were there.
const INSIDERS: usize = 256;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Gate {
    /// While the table is locked: who was there then, and as what.
    lock: Option<Vec<(Tag, Role)>>,
    pub bans: Bans,
}

impl Gate {
    pub fn is_locked(&self) -> bool {
        self.lock.is_some()
    }

    /// Locking again keeps those who were there the first time.
    pub fn lock(&mut self, insiders: impl Iterator<Item = (Tag, Role)>) {
        self.lock.get_or_insert_with(|| insiders.take(INSIDERS).collect());
    }

    /// Makes `identity` a player whom the lock lets back in.
    pub fn let_in(&mut self, identity: Tag) {
        if let Some(insiders) = self.lock.as_mut().filter(|it| it.len() < 2 * INSIDERS) {
            insiders.push((identity, Role::Player));
        }
    }

    pub fn unlock(&mut self) {
        self.lock = None;
    }

    /// A watcher who was there may return, but not take a seat.
    pub fn locks_out(&self, suspect: Suspect, role: Role) -> bool {
        let fits = |&(tag, was): &(Tag, Role)| {
            tag == suspect.identity.into() && (was == Role::Player || role == Role::Spectator)
        };
        self.lock.as_ref().is_some_and(|insiders| !insiders.iter().any(fits))
    }
}

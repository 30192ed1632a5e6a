//! Those who have lately gone, so that coming back renews no limit and explains a lost seat.

use std::collections::HashMap;

use switch_protocol::{Digest, Name, TableRef};

use super::people::Person;

/// At least this many are remembered, and at most twice as many.
const GENERATION: usize = 512;

/// A seat that went while its player was away.
#[derive(Debug)]
pub(super) struct LostSeat {
    pub table: TableRef,
    /// Who was given it. Otherwise the grace time ran out.
    pub heir: Option<Name>,
    /// Their place in join order, which they have again if the seat was given away.
    pub ticket: Option<u32>,
}

#[derive(Debug, Default)]
pub(super) struct Departed {
    recent: HashMap<Digest, Box<Person>>,
    older: HashMap<Digest, Box<Person>>,
}

impl Departed {
    pub fn keep(&mut self, person: Person) {
        if self.recent.len() >= GENERATION {
            self.older = std::mem::take(&mut self.recent);
        }
        self.recent.insert(person.identity, Box::new(person));
    }

    pub fn take(&mut self, identity: Digest) -> Option<Person> {
        let person = self.recent.remove(&identity).or_else(|| self.older.remove(&identity))?;
        Some(*person)
    }

    pub fn people(&self) -> impl Iterator<Item = &Person> {
        self.recent.values().chain(self.older.values()).map(Box::as_ref)
    }
}

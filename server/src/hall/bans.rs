//! People who are kept from something: a table, the server, or chat.
//!
//! Bans are stored as JSON, so the names here are part of the journal's format.

use serde::{Deserialize, Serialize};
use switch_protocol::{Digest, Name, Text};

use super::people::{People, PersonId, Tag};

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Ban {
    name: Name,
    /// Not known for a ban that format 1 stored.
    identity: Option<Digest>,
    /// New names from here are taken for the same person.
    device: Option<Tag>,
    /// Those who used the device already, as in a family or a classroom.
    spared: Vec<Tag>,
}

/// Somebody to be checked against bans.
#[derive(Clone, Copy)]
pub(super) struct Suspect<'a> {
    pub name: &'a Name,
    pub identity: Digest,
    pub device: Option<Tag>,
}

impl<'a> Suspect<'a> {
    pub fn new(id: PersonId, people: &'a People) -> Self {
        let person = &people[id];
        Self { name: &person.name, identity: person.identity, device: person.device }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Bans(Vec<Ban>);

impl Bans {
    /// It keeps up to `limit` bans, forgetting the oldest, and each spares up to `limit` people.
    pub fn add(&mut self, id: PersonId, people: &People, limit: usize) {
        let Suspect { name, identity, device } = Suspect::new(id, people);
        let sharers = device.into_iter().flat_map(|device| people.sharing(device));
        let spared = sharers.filter(|&other| other != identity.into()).take(limit).collect();
        self.0.retain(|ban| ban.identity != Some(identity));
        if self.0.len() >= limit {
            self.0.remove(0);
        }
        self.0.push(Ban { name: name.clone(), identity: Some(identity), device, spared });
    }

    pub fn holds(&self, Suspect { name, identity, device }: Suspect) -> bool {
        self.0.iter().any(|ban| {
            let is_same = ban.identity == Some(identity) || ban.name.is_called(name.as_str());
            let is_new_name =
                device.is_some() && ban.device == device && !ban.spared.contains(&identity.into());
            is_same || is_new_name
        })
    }

    /// Lifts every ban under the name `typed`, and returns that name.
    pub fn lift(&mut self, typed: &Text) -> Option<Name> {
        let lifted = self.0.extract_if(.., |ban| ban.name.is_called(typed.as_str()));
        lifted.last().map(|ban| ban.name)
    }

    /// The latest last.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.0.iter().map(|ban| &ban.name)
    }
}

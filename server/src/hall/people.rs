//! Who is on the server. A person lasts while they are connected or a table keeps their place.

use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;
use std::ops::{Index, IndexMut};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use slab::Slab;
use switch_protocol::{Digest, Name, TableId, Text};

use super::ConnId;
use super::departed::{Departed, LostSeat};
use super::ledger::Ledger;
use crate::limits::{self, Allowance, PerAddress};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PersonId(u32);

/// The start of a hash: enough to tell identities, devices or names apart in a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Tag(u64);

impl From<Digest> for Tag {
    fn from(Digest([a, b, c, d, e, f, g, h, ..]): Digest) -> Self {
        Self(u64::from_be_bytes([a, b, c, d, e, f, g, h]))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Authority {
    Guest,
    /// A player who has given the host's key.
    Host,
    /// The host's console, which has no name of its own and sits nowhere.
    Console,
}

#[derive(Debug)]
pub(super) struct Person {
    pub name: Name,
    /// The hash of the token that proves who they are.
    pub identity: Digest,
    /// Unknown after a restart, until they connect.
    pub device: Option<Tag>,
    pub authority: Authority,
    pub conn: Option<ConnId>,
    pub table: Option<TableId>,
    /// The hash of their secret for the next deal.
    pub commitment: Option<Digest>,
    pub heard_at: Duration,
    /// A hint or a query of theirs is being worked on.
    pub is_busy: bool,
    pub ledger: Ledger,
    pub chat: Allowance,
    pub commands: Allowance,
    pub stored: Allowance,
    /// They have yet to be told of it.
    pub lost: Option<Box<LostSeat>>,
    /// Where they first came from; unknown after a restart.
    origin: Option<IpAddr>,
}

impl Person {
    fn new(name: Name, identity: Digest) -> Self {
        Self {
            name,
            identity,
            device: None,
            authority: Authority::Guest,
            conn: None,
            table: None,
            commitment: None,
            heard_at: Duration::ZERO,
            is_busy: false,
            ledger: Ledger::default(),
            chat: Allowance::default(),
            commands: Allowance::default(),
            stored: Allowance::default(),
            lost: None,
            origin: None,
        }
    }

    pub fn is_host(&self) -> bool {
        self.authority != Authority::Guest
    }

    pub fn is_console(&self) -> bool {
        self.authority == Authority::Console
    }
}

#[derive(Debug, Default)]
pub(super) struct People {
    all: Slab<Person>,
    by_conn: foldhash::HashMap<ConnId, PersonId>,
    by_identity: HashMap<Tag, PersonId>,
    by_likeness: HashMap<Tag, PersonId>,
    by_name: BTreeMap<Name, PersonId>,
    origins: PerAddress,
    departed: Departed,
}

impl People {
    /// Consoles do not count.
    pub fn len(&self) -> usize {
        self.by_name.len()
    }

    /// How many are connected. Consoles do not count.
    pub fn connected(&self) -> usize {
        self.by_conn.len() - (self.all.len() - self.len())
    }

    pub fn has_room_for(&self, origin: IpAddr) -> bool {
        self.len() < limits::PLAYERS && !self.origins.is_full(origin)
    }

    pub fn on(&self, conn: ConnId) -> Option<PersonId> {
        self.by_conn.get(&conn).copied()
    }

    pub fn with_identity(&self, identity: Digest) -> Option<PersonId> {
        self.by_identity.get(&identity.into()).copied().filter(|&id| self[id].identity == identity)
    }

    /// The person whose name could be taken for `name`.
    pub fn resembling(&self, name: &Name) -> Option<PersonId> {
        likeness(name).iter().find_map(|key| self.by_likeness.get(key)).copied()
    }

    /// The person whom `typed` names, and never one whose name only looks like it.
    pub fn called(&self, typed: &Text) -> Option<PersonId> {
        let name = typed.as_str().parse().or_else(|_| Name::try_from(typed.to_string())).ok()?;
        let alike = likeness(&name).map(|key| self.by_likeness.get(&key).copied());
        alike.into_iter().flatten().find(|&id| self[id].name.is_called(typed.as_str()))
    }

    /// Everybody but the consoles, in the order of their names, from `first` on.
    pub fn from(&self, first: Name) -> impl Iterator<Item = PersonId> {
        self.by_name.range(first..).map(|(_, &id)| id)
    }

    pub fn ids(&self) -> impl Iterator<Item = PersonId> {
        self.all.iter().map(|(index, _)| PersonId(index as u32))
    }

    /// Everybody at `table`, or in the lobby. It looks at every person.
    pub fn at(&self, table: Option<TableId>) -> Vec<PersonId> {
        self.ids().filter(|&id| self[id].table == table).collect()
    }

    /// The identities that are known to use `device`, those who are here first.
    pub fn sharing(&self, device: Tag) -> impl Iterator<Item = Tag> {
        let known = self.all.iter().map(|(_, person)| person).chain(self.departed.people());
        known.filter(move |person| person.device == Some(device)).map(|it| it.identity.into())
    }

    /// Somebody who has been here before takes up their limits where they left them.
    pub fn add(&mut self, name: Name, identity: Digest, origin: Option<IpAddr>) -> PersonId {
        let id = PersonId(self.all.vacant_key() as u32);
        self.by_identity.insert(identity.into(), id);
        self.by_likeness.extend(likeness(&name).map(|key| (key, id)));
        self.by_name.insert(name.clone(), id);
        if let Some(origin) = origin {
            self.origins.add(origin);
        }
        let before = self.departed.take(identity);
        let before = before.unwrap_or_else(|| Person::new(name.clone(), identity));
        self.all.insert(Person { name, origin, authority: Authority::Guest, ..before });
        id
    }

    pub fn add_console(&mut self, identity: Digest) -> PersonId {
        let console =
            Person { authority: Authority::Console, ..Person::new(Name::host(), identity) };
        PersonId(self.all.insert(console) as u32)
    }

    /// Returns the connection that the person had before.
    pub fn connect(&mut self, id: PersonId, conn: ConnId) -> Option<ConnId> {
        let old = self.disconnect(id);
        self.by_conn.insert(conn, id);
        self[id].conn = Some(conn);
        old
    }

    pub fn disconnect(&mut self, id: PersonId) -> Option<ConnId> {
        let person = &mut self[id];
        person.commitment = None;
        person.is_busy = false;
        let conn = person.conn.take()?;
        self.by_conn.remove(&conn);
        Some(conn)
    }

    /// Takes the person off their table. If they are not connected either, the name is free again.
    pub fn release(&mut self, id: PersonId) {
        self[id].table = None;
        if self[id].conn.is_some() {
            return;
        }
        let person = self.all.remove(id.0 as usize);
        if person.is_console() {
            return;
        }
        self.by_identity.remove(&person.identity.into());
        self.by_name.remove(&person.name);
        for key in likeness(&person.name) {
            self.by_likeness.remove(&key);
        }
        if let Some(origin) = person.origin {
            self.origins.remove(origin);
        }
        self.departed.keep(person);
    }
}

fn likeness(name: &Name) -> [Tag; 2] {
    name.likeness().map(|key| Digest::of(key.as_bytes()).into())
}

impl Index<PersonId> for People {
    type Output = Person;

    fn index(&self, id: PersonId) -> &Person {
        &self.all[id.0 as usize]
    }
}

impl IndexMut<PersonId> for People {
    fn index_mut(&mut self, id: PersonId) -> &mut Person {
        &mut self.all[id.0 as usize]
    }
}

//! Who is on the server. A person lasts while they are connected or a table keeps their seat.

use std::collections::HashMap;
use std::net::IpAddr;
use std::ops::{Index, IndexMut};

use slab::Slab;
use switch_protocol::{Digest, Name, TableId};

use super::ConnId;
use crate::limits::{self, Allowance, PerAddress};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PersonId(u32);

#[derive(Debug)]
pub(super) struct Person {
    pub name: Name,
    /// The hash of the token that proves who they are.
    pub token: Digest,
    pub conn: Option<ConnId>,
    pub table: Option<TableId>,
    /// The hash of their secret for the next deal.
    pub commitment: Option<Digest>,
    pub is_host: bool,
    /// A hint or a query of theirs is being worked on.
    pub is_busy: bool,
    pub chat: Allowance,
    pub commands: Allowance,
    /// Where they first came from; unknown after a restart.
    origin: Option<IpAddr>,
}

#[derive(Debug, Default)]
pub(super) struct People {
    all: Slab<Person>,
    by_conn: foldhash::HashMap<ConnId, PersonId>,
    by_likeness: HashMap<Box<str>, PersonId>,
    origins: PerAddress,
}

impl People {
    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn has_room_for(&self, origin: IpAddr) -> bool {
        self.len() < limits::PLAYERS && !self.origins.is_full(origin)
    }

    pub fn on(&self, conn: ConnId) -> Option<PersonId> {
        self.by_conn.get(&conn).copied()
    }

    /// The person whose name could be taken for `name`.
    pub fn named(&self, name: &Name) -> Option<PersonId> {
        name.likeness().iter().find_map(|key| self.by_likeness.get(key.as_str())).copied()
    }

    pub fn add(&mut self, name: Name, token: Digest, origin: Option<IpAddr>) -> PersonId {
        let id = PersonId(self.all.vacant_key() as u32);
        self.by_likeness.extend(name.likeness().map(|key| (key.into(), id)));
        origin.inspect(|&origin| self.origins.add(origin));
        self.all.insert(Person {
            name,
            token,
            conn: None,
            table: None,
            commitment: None,
            is_host: false,
            is_busy: false,
            chat: Allowance::default(),
            commands: Allowance::default(),
            origin,
        });
        id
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
        (person.commitment, person.is_busy) = (None, false);
        person.conn.take().inspect(|conn| {
            self.by_conn.remove(conn);
        })
    }

    /// Takes the person off their table. If they are not connected either, the name is free again.
    pub fn release(&mut self, id: PersonId) {
        self[id].table = None;
        if self[id].conn.is_none() {
            let person = self.all.remove(id.0 as usize);
            for key in person.name.likeness() {
                self.by_likeness.remove(key.as_str());
            }
            person.origin.inspect(|&origin| self.origins.remove(origin));
        }
    }

    /// Everybody at `table`, or in the lobby. It looks at every person.
    pub fn at(&self, table: Option<TableId>) -> Vec<PersonId> {
        let there = self.all.iter().filter(|(_, person)| person.table == table);
        there.map(|(index, _)| PersonId(index as u32)).collect()
    }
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

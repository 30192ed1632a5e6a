//! Whom records are kept for.
//!
//! Each identity that has played is a person, and so is each name in format 1, which knew no
//! identities. Ratings and times belong to a person's holder: themselves, until they are joined
//! to somebody.

use rusqlite::types::ValueRef;
use rusqlite::{Connection, Params};
use switch_protocol::{Digest, Name, Text};

use super::relation::{PEOPLE, integer};
use super::{JournalError, ranking};

pub(super) type PersonId = i64;

#[derive(Clone, Debug)]
pub(super) struct Person {
    pub id: PersonId,
    identity: Option<Digest>,
    /// As they last played. It is empty for somebody whom format 1 knew only by their token.
    pub name: String,
    pub holder: PersonId,
}

impl Person {
    pub fn get(db: &Connection, id: PersonId) -> Result<Option<Self>, JournalError> {
        Ok(Self::select(db, "SELECT * FROM people WHERE id = ?1", [id])?.pop())
    }

    pub fn with_identity(db: &Connection, identity: Digest) -> Result<Option<Self>, JournalError> {
        Ok(Self::select(db, "SELECT * FROM people WHERE identity = ?1", [identity.0])?.pop())
    }

    /// Everybody whose records `holder` holds.
    pub fn held_by(db: &Connection, holder: PersonId) -> Result<Vec<Self>, JournalError> {
        Self::select(db, "SELECT * FROM people WHERE holder = ?1", [holder])
    }

    /// The holders with this name, in any letter case. The latest to have come is the last.
    fn holders_called(db: &Connection, name: &str) -> Result<Vec<Self>, JournalError> {
        let select = "SELECT * FROM people WHERE folded = ?1 AND holder = id ORDER BY id";
        Self::select(db, select, [fold(name)])
    }

    fn select(db: &Connection, sql: &str, params: impl Params) -> Result<Vec<Self>, JournalError> {
        PEOPLE.select(db, sql, params, |row| {
            let identity = row.get::<_, Option<[u8; 32]>>(1)?.map(Digest);
            Ok(Self { id: row.get(0)?, identity, name: row.get(2)?, holder: row.get(4)? })
        })
    }

    pub fn add(
        db: &Connection,
        identity: Option<Digest>,
        name: &str,
    ) -> Result<Self, JournalError> {
        // After damage, somebody's holder may be missing.
        let next = "SELECT 1 + max(ifnull((SELECT max(id) FROM people), 0), ifnull((SELECT max(holder) FROM people), 0))";
        let id = db.prepare_cached(next)?.query_one([], |row| row.get(0))?;
        let person = Self { id, identity, name: name.to_owned(), holder: id };
        person.store(db)?;
        Ok(person)
    }

    fn store(&self, db: &Connection) -> Result<(), JournalError> {
        let identity = ValueRef::from(self.identity.as_ref().map(|identity| &identity.0[..]));
        let folded = fold(&self.name);
        let (name, folded) = (self.name.as_str().into(), folded.as_str().into());
        PEOPLE.put(db, &[integer(self.id), identity, name, folded, integer(self.holder)])
    }

    /// The person who has just played under `name`. If format 1 kept a record under that name,
    /// and nobody has it yet, it is theirs from now on.
    pub fn playing(db: &Connection, identity: Digest, name: &Name) -> Result<Self, JournalError> {
        let person = match Self::with_identity(db, identity)? {
            Some(known) if known.name == name.as_str() => return Ok(known),
            Some(known) => {
                let renamed = Self { name: name.to_string(), ..known };
                renamed.store(db)?;
                renamed
            }
            None => Self::add(db, Some(identity), name.as_str())?,
        };
        if let Some(unclaimed) = Self::unclaimed(db, name.as_str())? {
            join(db, unclaimed.id, person.holder)?;
        }
        Ok(person)
    }

    /// The record under `name` that no identity has.
    pub fn unclaimed(db: &Connection, name: &str) -> Result<Option<Self>, JournalError> {
        let select = "SELECT * FROM people AS named WHERE folded = ?1 AND holder = id AND +identity IS NULL
                      AND NOT EXISTS (SELECT 1 FROM people WHERE holder = named.id AND +identity IS NOT NULL)";
        Ok(Self::select(db, select, [fold(name)])?.pop())
    }
}

/// Joins every record under the name `from` to the latest under the name `into`, which may be the
/// same. Returns how many ratings and times changed hands.
pub(super) fn merge(db: &Connection, from: &Text, into: &Text) -> Result<u32, JournalError> {
    let holders = |name: &Text| match Person::holders_called(db, name.as_str())? {
        found if found.is_empty() || name.as_str().trim().is_empty() => {
            Err(JournalError::NoSuchRecord(name.clone()))
        }
        found => Ok(found),
    };
    let givers = holders(from)?;
    let mut moved = 0;
    if let Some(taker) = holders(into)?.pop() {
        for giver in givers.iter().filter(|giver| giver.id != taker.id) {
            moved += join(db, giver.id, taker.id)?;
        }
    }
    Ok(moved)
}

fn join(db: &Connection, giver: PersonId, taker: PersonId) -> Result<u32, JournalError> {
    for person in Person::held_by(db, giver)? {
        Person { holder: taker, ..person }.store(db)?;
    }
    ranking::hand_over(db, giver, taker)
}

fn fold(name: &str) -> String {
    name.trim().to_lowercase()
}

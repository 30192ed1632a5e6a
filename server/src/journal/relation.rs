//! The journal's SQL tables, called relations here since a table is where people play.
//!
//! SQLite does not notice a changed byte inside a value, so each row ends in a checksum.

use rusqlite::types::ValueRef;
use rusqlite::{Connection, Params, Row, params_from_iter};

use super::JournalError;

/// Format 2. With the indexes last, `VACUUM` leaves each root on the page where this puts it,
/// which is what lets a salvage replace a damaged first page.
pub(super) const SCHEMA: &str = "
CREATE TABLE turns (id INTEGER PRIMARY KEY, entries TEXT, sum INTEGER);
CREATE TABLE games (id INTEGER PRIMARY KEY, key INTEGER, ended INTEGER, private INTEGER, summary TEXT, sum INTEGER);
CREATE TABLE facts (game INTEGER PRIMARY KEY, lines TEXT, sum INTEGER);
CREATE TABLE people (id INTEGER PRIMARY KEY, identity BLOB, name TEXT, folded TEXT, holder INTEGER, sum INTEGER);
CREATE TABLE plays (span INTEGER, person INTEGER, game INTEGER, seat INTEGER, sum INTEGER, PRIMARY KEY (span, person, game)) WITHOUT ROWID;
CREATE TABLE ratings (holder INTEGER, list TEXT, rating INTEGER, skill REAL, uncertainty REAL, games INTEGER, wins INTEGER, sum INTEGER, PRIMARY KEY (holder, list)) WITHOUT ROWID;
CREATE TABLE times (holder INTEGER, list TEXT, millis INTEGER, sum INTEGER, PRIMARY KEY (holder, list)) WITHOUT ROWID;
CREATE INDEX public_games ON games (id) WHERE NOT private;
CREATE INDEX identities ON people (identity);
CREATE INDEX names ON people (folded);
CREATE INDEX holders ON people (holder);
CREATE INDEX best_ratings ON ratings (list, rating DESC);
CREATE INDEX best_times ON times (list, millis);
";

#[derive(Clone, Copy, Debug)]
pub(super) struct Relation {
    pub name: &'static str,
    /// The first column: an integer, by which the rows are ordered.
    pub key: &'static str,
    replace: &'static str,
}

macro_rules! relation {
    ($name:literal, $key:literal, $values:literal) => {
        Relation {
            name: $name,
            key: $key,
            replace: concat!("REPLACE INTO ", $name, " VALUES (", $values, ", ?)"),
        }
    };
}

pub(super) const TURNS: Relation = relation!("turns", "id", "?, ?");
pub(super) const GAMES: Relation = relation!("games", "id", "?, ?, ?, ?, ?");
pub(super) const FACTS: Relation = relation!("facts", "game", "?, ?");
pub(super) const PEOPLE: Relation = relation!("people", "id", "?, ?, ?, ?, ?");
pub(super) const PLAYS: Relation = relation!("plays", "span", "?, ?, ?, ?");
pub(super) const RATINGS: Relation = relation!("ratings", "holder", "?, ?, ?, ?, ?, ?, ?");
pub(super) const TIMES: Relation = relation!("times", "holder", "?, ?, ?");
/// Only a backup has this one.
pub(super) const FILES: Relation = relation!("files", "id", "?, ?, ?");

/// All that is kept of finished games.
pub(super) const RECORDS: [Relation; 6] = [GAMES, FACTS, PEOPLE, PLAYS, RATINGS, TIMES];

pub(super) fn integer(value: impl Into<i64>) -> ValueRef<'static> {
    ValueRef::Integer(value.into())
}

impl Relation {
    /// Writes a row, in place of any with its key. `values` are all but the checksum.
    pub fn put(self, db: &Connection, values: &[ValueRef]) -> Result<(), JournalError> {
        let sum = integer(checksum(values));
        db.prepare_cached(self.replace)?.execute(params_from_iter(values.iter().chain([&sum])))?;
        Ok(())
    }

    /// The values of a whole row, as they were given to [`Relation::put`], or else `Damaged`.
    pub fn verify<'a>(self, row: &'a Row) -> Result<Vec<ValueRef<'a>>, JournalError> {
        let columns = 0..row.as_ref().column_count();
        let mut values = columns.map(|index| row.get_ref(index)).collect::<Result<Vec<_>, _>>()?;
        if values.pop() != Some(integer(checksum(&values))) {
            return Err(JournalError::Damaged(format!("a row of {} has changed", self.name)));
        }
        Ok(values)
    }

    /// Runs `select`, which must give whole rows, and reads each one after verifying it.
    pub fn select<T>(
        self,
        db: &Connection,
        select: &str,
        params: impl Params,
        mut read: impl FnMut(&Row) -> Result<T, JournalError>,
    ) -> Result<Vec<T>, JournalError> {
        let verified = |row: &Row| {
            self.verify(row)?;
            read(row)
        };
        db.prepare_cached(select)?.query_and_then(params, verified)?.collect()
    }
}

fn checksum(values: &[ValueRef]) -> u32 {
    let mut sum = crc32fast::Hasher::new();
    for value in values {
        match value {
            ValueRef::Null => sum.update(b"n"),
            ValueRef::Integer(number) => sum.update(&number.to_le_bytes()),
            ValueRef::Real(number) => sum.update(&number.to_be_bytes()),
            ValueRef::Text(bytes) => {
                sum.update(b"t");
                sum.update(bytes);
            }
            ValueRef::Blob(bytes) => {
                sum.update(b"b");
                sum.update(bytes);
            }
        }
    }
    sum.finalize()
}

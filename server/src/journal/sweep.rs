//! Reading all that can be read of a relation, on both sides of any damaged page.

use rusqlite::{Connection, Row};

use super::JournalError;

/// Whether a reading met damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reading {
    Whole,
    Holed,
}

impl Reading {
    /// Notes damage, and passes on any other failure. Returns whether `result` is a success.
    pub fn survive(&mut self, result: Result<(), JournalError>) -> Result<bool, JournalError> {
        if let Err(JournalError::Damaged(_)) = result {
            *self = Self::Holed;
            return Ok(false);
        }
        result.map(|()| true)
    }
}

struct Sweep<'a, V> {
    db: &'a Connection,
    visit: V,
    reading: Reading,
    /// The highest key of a row that was found sound.
    reached: i64,
}

/// Shows `visit` the rows of the relation `name`, whose first column is the integer `key`.
///
/// They come in order and once each, unless there is damage. `visit` rejects a row by failing
/// with `Damaged`; any other error ends the sweep.
pub(super) fn sweep(
    db: &Connection,
    name: &str,
    key: &str,
    visit: impl FnMut(&Row) -> Result<(), JournalError>,
) -> Result<Reading, JournalError> {
    let upwards = format!("SELECT * FROM {name} WHERE {key} >= ?1 ORDER BY {key}");
    let mut sweep = Sweep { db, visit, reading: Reading::Whole, reached: -1 };
    let mut has_ended = sweep.scan(&upwards, 0)?;
    let mut leap = 1_i64;
    while !has_ended && let Some(landing) = sweep.reached.checked_add(leap) {
        // Ever longer leaps find the far side of the damage, and walking back finds its edge.
        let edge = sweep.reached;
        has_ended = sweep.scan(&upwards, landing)?;
        let has_crossed = has_ended || sweep.reached > edge;
        if has_crossed {
            let downwards = format!(
                "SELECT * FROM {name} WHERE {key} <= ?1 AND {key} > {edge} ORDER BY {key} DESC"
            );
            sweep.scan(&downwards, landing - 1)?;
            leap = 1;
        } else if let Some(longer) = leap.checked_mul(2) {
            leap = longer;
        } else {
            break;
        }
    }
    Ok(sweep.reading)
}

impl<V: FnMut(&Row) -> Result<(), JournalError>> Sweep<'_, V> {
    /// Returns whether it came to the end.
    fn scan(&mut self, select: &str, from: i64) -> Result<bool, JournalError> {
        let scanned = self.try_scan(select, from);
        self.reading.survive(scanned)
    }

    fn try_scan(&mut self, select: &str, from: i64) -> Result<(), JournalError> {
        let mut select = self.db.prepare_cached(select)?;
        let mut rows = select.query([from])?;
        while let Some(row) = rows.next()? {
            let visited = (self.visit)(row);
            if self.reading.survive(visited)? {
                self.reached = self.reached.max(row.get(0)?);
            }
        }
        Ok(())
    }
}

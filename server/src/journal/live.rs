//! What is kept of running tables: a snapshot in SQLite, and a [`Tail`] of the turns since.
//!
//! The tail can hold the end of a game that has been filed, or, after a power cut, have lost it.
//! So `filed` lists the filed games that could end again, and each of those is never filed twice.

use std::collections::HashSet;
use std::fs::File;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, params};
use switch_rules::Fact;

use super::tail::Tail;
use super::{JournalError, file};
use crate::hall::{Hall, Record};

const TAIL_FILE: &str = "journal.tail";
const RECORDS_A_ROW: usize = 128;
/// A snapshot is due when the tail has this much, and [`GROWTH`] times the last snapshot besides.
const SHORTEST_TAIL: usize = 256 << 10;
const GROWTH: usize = 8;
/// After this long a tail that is [`GROWTH`] times smaller will do, so that backups stay fresh.
const SNAPSHOT_AGE: Duration = Duration::from_secs(30);

pub(super) struct Live {
    _lock: File,
    tail: Tail,
    last_row: i64,
    snapshot_bytes: usize,
    snapshot_time: Duration,
    filed_before_start: HashSet<i64>,
}

impl Live {
    /// Also gives the records from which the tables are resumed.
    pub fn open(
        db: &Connection,
        directory: &Path,
        lock: File,
    ) -> Result<(Self, Vec<Record>), JournalError> {
        let (mut last_row, mut snapshot_bytes, mut records) = (0, 0, Vec::new());
        let mut select = db.prepare("SELECT id, records FROM live ORDER BY id")?;
        for row in select.query_map([], |row| Ok((row.get(0)?, row.get::<_, String>(1)?)))? {
            let (id, json) = row?;
            (last_row, snapshot_bytes) = (id, snapshot_bytes + json.len());
            records.extend(serde_json::from_str::<Vec<Record>>(&json)?);
        }
        let mut select = db.prepare("SELECT key FROM filed")?;
        let filed_before_start =
            select.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
        let tail = file::open_private(&directory.join(TAIL_FILE))?;
        let live = Self {
            _lock: lock,
            tail: Tail::read(tail, last_row, &mut records)?,
            last_row,
            snapshot_bytes,
            snapshot_time: Duration::ZERO,
            filed_before_start,
        };
        Ok((live, records))
    }

    pub fn was_filed(&self, key: u64) -> bool {
        self.filed_before_start.contains(&key.cast_signed())
    }

    pub fn mark_filed(&self, db: &Connection, key: u64) -> rusqlite::Result<()> {
        db.prepare_cached("INSERT INTO filed VALUES (?1)")?.execute([key.cast_signed()])?;
        Ok(())
    }

    pub fn has_tail(&self) -> bool {
        self.tail.bytes() > 0
    }

    /// A busy moment puts it off, until the tail is twice as long.
    pub fn needs_snapshot(&self, now: Duration, is_busy: bool) -> bool {
        let enough = match now < self.snapshot_time + SNAPSHOT_AGE {
            true => SHORTEST_TAIL + self.snapshot_bytes * GROWTH,
            false => self.snapshot_bytes / GROWTH,
        };
        !self.tail.can_append() || self.tail.bytes() > if is_busy { 2 * enough } else { enough }
    }

    pub fn append(&mut self, records: &[Record]) -> Result<(), JournalError> {
        Ok(self.tail.append(&(serde_json::to_string(records)? + "\n"))?)
    }

    /// Replaces the snapshot. Every finished game must be filed in the same transaction, and
    /// [`Live::restart_tail`] must follow its commit.
    pub fn write_snapshot(&mut self, db: &Connection, hall: &Hall) -> Result<(), JournalError> {
        db.execute_batch("DELETE FROM live; DELETE FROM filed")?;
        self.snapshot_bytes = 0;
        let mut insert = db.prepare_cached("INSERT INTO live VALUES (?1, ?2)")?;
        let mut records = hall.snapshot().peekable();
        // There is always a row, so that the tail has one to name.
        while self.snapshot_bytes == 0 || records.peek().is_some() {
            let row: Vec<Record> = records.by_ref().take(RECORDS_A_ROW).collect();
            for record in &row {
                if let Record::Fact(_, Fact::Began(start)) = record
                    && self.was_filed(start.lineup.key)
                {
                    self.mark_filed(db, start.lineup.key)?;
                }
            }
            let json = serde_json::to_string(&row)?;
            self.last_row += 1;
            self.snapshot_bytes += json.len();
            insert.execute(params![self.last_row, json])?;
        }
        Ok(())
    }

    pub fn restart_tail(&mut self, now: Duration) -> Result<(), JournalError> {
        self.snapshot_time = now;
        Ok(self.tail.restart(self.last_row)?)
    }
}

//! The journal: running tables and finished games, in one SQLite file.
//!
//! Each turn of the server's loop appends one row to `live`, however many tables moved. When those
//! rows have grown to several times what they describe, they are replaced by a snapshot. Finished
//! games are filed in the same transaction as their last fact, so each counts exactly once.

mod checkpointer;
mod file;
mod filing;
mod records;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::Connection;
use tracing::{error, info};

use crate::hall::{Finished, Hall, Record};
use checkpointer::Checkpointer;
pub use file::{FORMAT, JOURNAL_FILE, JournalError, host_key};
pub use records::{Reader, Records};

const SOLO_FILE: &str = "solo.sqlite3";
const SMALLEST_SNAPSHOT_GAP: usize = 1 << 20;
const SNAPSHOT_GROWTH: usize = 8;
const SNAPSHOT_ROW: usize = 4096;
const COMMITS_A_CHECKPOINT: u32 = 500;
const RETRY_EVERY: Duration = Duration::from_secs(5);
/// Finished games that are held in memory while the disk fails.
const UNFILED_LIMIT: usize = 1000;

pub struct Journal {
    db: Connection,
    path: PathBuf,
    /// The data directory's lock. Without it only finished games are kept.
    lock: Option<File>,
    resumed: Vec<Record>,
    live_bytes: usize,
    snapshot_at: usize,
    unfiled: Vec<Finished>,
    /// After a failure `live` has a gap, so the next write waits until this time and is a snapshot.
    retry_at: Option<Duration>,
    commits: u32,
    checkpointer: Option<Checkpointer>,
}

impl Journal {
    /// Opens the journal in `directory` for the one server that may use it.
    pub fn open(directory: &Path) -> Result<Self, JournalError> {
        let lock = file::lock(directory)?;
        let mut journal = Self::at(directory.join(JOURNAL_FILE), Some(lock))?;
        let mut rows = journal.db.prepare("SELECT records FROM live ORDER BY id")?;
        for row in rows.query_map([], |row| row.get::<_, String>(0))? {
            let row = row?;
            journal.live_bytes += row.len();
            journal.resumed.extend(serde_json::from_str::<Vec<Record>>(&row)?);
        }
        drop(rows);
        Ok(journal)
    }

    /// Opens the records of solo games. Any number of programs may, and nothing is resumed.
    pub fn open_solo(directory: &Path) -> Result<Self, JournalError> {
        Self::at(directory.join(SOLO_FILE), None)
    }

    fn at(path: PathBuf, lock: Option<File>) -> Result<Self, JournalError> {
        Ok(Self {
            db: file::open_for_writing(&path)?,
            path,
            lock,
            resumed: Vec::new(),
            live_bytes: 0,
            snapshot_at: SMALLEST_SNAPSHOT_GAP,
            unfiled: Vec::new(),
            retry_at: None,
            commits: 0,
            checkpointer: None,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Puts the tables that were running back into `hall`.
    pub fn resume(&mut self, hall: &mut Hall) {
        hall.restore(std::mem::take(&mut self.resumed), Duration::ZERO);
        if let (tables @ 1.., players) = hall.population() {
            info!(tables, players, "resumed from the journal");
        }
    }

    /// Stores what the hall has recorded. A failure is logged, and play goes on.
    pub fn commit(&mut self, hall: &mut Hall, now: Duration) {
        let (mut records, finished) = hall.outputs().take_for_journal();
        self.unfiled.extend(finished);
        if self.retry_at.is_some() {
            self.unfiled.truncate(UNFILED_LIMIT);
        }
        if self.lock.is_none() {
            records.clear();
        }
        let is_due = match self.retry_at {
            Some(time) => time <= now,
            None => !records.is_empty() || !self.unfiled.is_empty(),
        };
        if !is_due {
            return;
        }
        match self.write(&records, hall) {
            Ok(()) if self.retry_at.take().is_some() => {
                info!("the journal works again, and is up to date")
            }
            Ok(()) => self.checkpoint_now_and_then(),
            Err(cause) => {
                let file = self.path.display();
                error!(%cause, %file, "THE JOURNAL CANNOT BE WRITTEN: play goes on, but a crash would lose it");
                self.retry_at = Some(now + RETRY_EVERY);
            }
        }
    }

    fn write(&mut self, records: &[Record], hall: &Hall) -> Result<(), JournalError> {
        let needs_snapshot =
            self.lock.is_some() && (self.retry_at.is_some() || self.live_bytes >= self.snapshot_at);
        if !needs_snapshot && self.unfiled.is_empty() {
            self.live_bytes += append(&self.db, records)?;
            return Ok(());
        }
        let transaction =
            self.db.transaction_with_behavior(rusqlite::TransactionBehavior::Immediate)?;
        if needs_snapshot {
            transaction.execute("DELETE FROM live", [])?;
            let (mut snapshot, mut bytes) = (hall.snapshot().peekable(), 0);
            while snapshot.peek().is_some() {
                bytes += append(
                    &transaction,
                    &snapshot.by_ref().take(SNAPSHOT_ROW).collect::<Vec<_>>(),
                )?;
            }
            (self.live_bytes, self.snapshot_at) =
                (bytes, SMALLEST_SNAPSHOT_GAP + bytes * SNAPSHOT_GROWTH);
        } else {
            self.live_bytes += append(&transaction, records)?;
        }
        self.unfiled.iter().try_for_each(|game| filing::file(&transaction, game))?;
        transaction.commit()?;
        self.unfiled.clear();
        Ok(())
    }

    fn checkpoint_now_and_then(&mut self) {
        self.commits = (self.commits + 1) % COMMITS_A_CHECKPOINT;
        if self.commits == 0 {
            self.checkpointer.get_or_insert_with(|| Checkpointer::start(self.path.clone())).ask();
        }
    }

    /// When a failed write is next tried.
    pub fn retry_at(&self) -> Option<Duration> {
        self.retry_at
    }

    /// Tries once more whatever has failed. As the last connection closes, SQLite then moves
    /// everything into the one file.
    pub fn close(mut self, hall: &mut Hall) {
        if let Some(time) = self.retry_at {
            self.commit(hall, time);
        }
        self.checkpointer = None;
    }
}

/// Returns the number of bytes added.
fn append(db: &Connection, records: &[Record]) -> Result<usize, JournalError> {
    if records.is_empty() {
        return Ok(0);
    }
    let json = serde_json::to_string(records)?;
    db.prepare_cached("INSERT INTO live (records) VALUES (?1)")?.execute([&json])?;
    Ok(json.len())
}

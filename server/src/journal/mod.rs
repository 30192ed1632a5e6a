//! The journal: running tables and finished games, in SQLite.
//!
//! Each turn of the server's loop is one line of JSON, however many tables moved. Lines gather in
//! the `tail`, and move into a row of `live` when a game ends or they are many. A finished game is
//! filed in the same transaction as its last fact, so it counts exactly once. When the rows have
//! grown to several times what they describe, a snapshot replaces them.

mod checkpointer;
mod file;
mod filing;
mod records;
mod tail;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, TransactionBehavior, params};
use tracing::{error, info};

use crate::hall::{Finished, Hall, Record};
use checkpointer::Checkpointer;
pub use file::{FORMAT, JOURNAL_FILE, JournalError, host_key};
pub use records::{Reader, Records};
use tail::Tail;

const SOLO_FILE: &str = "solo.sqlite3";
const TAIL_FILE: &str = "journal.tail";
const TAIL_BYTES: usize = 64 << 10;
const SMALLEST_SNAPSHOT_GAP: usize = 1 << 20;
const SNAPSHOT_GROWTH: usize = 8;
const SNAPSHOT_ROW: usize = 512;
const COMMITS_A_CHECKPOINT: u32 = 200;
const RETRY_EVERY: Duration = Duration::from_secs(5);
/// Finished games that are held in memory while the disk fails.
const UNFILED_LIMIT: usize = 1000;

/// What is kept of running tables. Only the one server that holds the lock keeps it.
struct Live {
    _lock: File,
    tail: Tail,
    last_row: i64,
    bytes: usize,
    snapshot_at: usize,
}

pub struct Journal {
    db: Connection,
    path: PathBuf,
    live: Option<Live>,
    resumed: Vec<Record>,
    unfiled: Vec<Finished>,
    /// After a failure there is a gap, so the next write waits until this time and is a snapshot.
    retry_at: Option<Duration>,
    commits: u32,
    checkpointer: Option<Checkpointer>,
}

impl Journal {
    /// Opens the journal in `directory` for the one server that may use it.
    pub fn open(directory: &Path) -> Result<Self, JournalError> {
        let lock = file::lock(directory)?;
        let mut journal = Self::at(directory.join(JOURNAL_FILE))?;
        let (mut last_row, mut bytes) = (0, 0);
        let mut select = journal.db.prepare("SELECT id, records FROM live ORDER BY id")?;
        for row in select.query_map([], |row| Ok((row.get(0)?, row.get::<_, String>(1)?)))? {
            let (id, lines) = row?;
            (last_row, bytes) = (id, bytes + lines.len());
            for turn in serde_json::Deserializer::from_str(&lines).into_iter::<Vec<Record>>() {
                journal.resumed.extend(turn?);
            }
        }
        drop(select);
        let tail = Tail::read(
            file::open_private(&directory.join(TAIL_FILE))?,
            last_row,
            &mut journal.resumed,
        )?;

        journal.live =
            Some(Live { _lock: lock, tail, last_row, bytes, snapshot_at: SMALLEST_SNAPSHOT_GAP });
        Ok(journal)
    }

    /// Opens the records of solo games. Any number of programs may, and nothing is resumed.
    pub fn open_solo(directory: &Path) -> Result<Self, JournalError> {
        Self::at(directory.join(SOLO_FILE))
    }

    fn at(path: PathBuf) -> Result<Self, JournalError> {
        let db = file::open_for_writing(&path)?;
        Ok(Self {
            db,
            path,
            live: None,
            resumed: Vec::new(),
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
        let (records, finished) = hall.outputs().take_for_journal();
        self.unfiled.extend(finished);
        let is_due = match self.retry_at {
            Some(time) => time <= now,
            None => !self.unfiled.is_empty() || (self.live.is_some() && !records.is_empty()),
        };
        if is_due {
            let written = self.write(&records, hall);
            self.note(written, now);
        }
        self.unfiled.truncate(UNFILED_LIMIT);
    }

    fn note(&mut self, written: Result<(), JournalError>, now: Duration) {
        match written {
            Ok(()) if self.retry_at.take().is_some() => {
                info!("the journal works again, and is up to date")
            }
            Ok(()) => {}
            Err(cause) => {
                let file = self.path.display();
                error!(%cause, %file, "THE JOURNAL CANNOT BE WRITTEN: play goes on, but a crash would lose it");
                self.retry_at = Some(now + RETRY_EVERY);
            }
        }
    }

    fn write(&mut self, records: &[Record], hall: &Hall) -> Result<(), JournalError> {
        let line = if self.live.is_some() { line_of(records)? } else { String::new() };
        if let Some(Live { tail, .. }) = &mut self.live
            && self.retry_at.is_none()
            && self.unfiled.is_empty()
            && tail.can_append()
            && tail.lines().len() + line.len() <= TAIL_BYTES
        {
            return Ok(tail.append(&line)?);
        }
        self.store(&line, hall)
    }

    /// Commits the tail, `line` and the finished games to SQLite.
    fn store(&mut self, line: &str, hall: &Hall) -> Result<(), JournalError> {
        let transaction = self.db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        match &mut self.live {
            Some(live) if self.retry_at.is_some() || live.bytes >= live.snapshot_at => {
                live.replace(&transaction, hall)?
            }
            Some(live) => live.add_row(&transaction, &[live.tail.lines(), line].concat())?,
            None => {}
        }
        self.unfiled.iter().try_for_each(|game| filing::file(&transaction, game))?;
        transaction.commit()?;
        self.unfiled.clear();
        self.commits = (self.commits + 1) % COMMITS_A_CHECKPOINT;
        if self.commits == 0 {
            self.checkpointer.get_or_insert_with(|| Checkpointer::start(self.path.clone())).ask();
        }
        Ok(self.live.iter_mut().try_for_each(|live| live.tail.restart(live.last_row))?)
    }

    /// When a failed write is next tried.
    pub fn retry_at(&self) -> Option<Duration> {
        self.retry_at
    }

    /// Stores whatever SQLite does not have yet. As the last connection closes, SQLite then moves
    /// everything into the one file.
    pub fn close(mut self, hall: &Hall) {
        if self.retry_at.is_some()
            || self.live.as_ref().is_some_and(|live| !live.tail.lines().is_empty())
        {
            let stored = self.store("", hall);
            self.note(stored, Duration::ZERO);
        }
        self.checkpointer = None;
    }
}

impl Live {
    fn add_row(&mut self, db: &Connection, lines: &str) -> Result<(), JournalError> {
        (self.last_row, self.bytes) = (self.last_row + 1, self.bytes + lines.len());
        db.prepare_cached("INSERT INTO live VALUES (?1, ?2)")?
            .execute(params![self.last_row, lines])?;
        Ok(())
    }

    /// Leaves at least one row, so that the tail has one to name.
    fn replace(&mut self, db: &Connection, hall: &Hall) -> Result<(), JournalError> {
        db.execute("DELETE FROM live", [])?;
        self.bytes = 0;
        let mut snapshot = hall.snapshot().peekable();
        while self.bytes == 0 || snapshot.peek().is_some() {
            self.add_row(db, &line_of(&snapshot.by_ref().take(SNAPSHOT_ROW).collect::<Vec<_>>())?)?;
        }
        self.snapshot_at = SMALLEST_SNAPSHOT_GAP + self.bytes * SNAPSHOT_GROWTH;
        Ok(())
    }
}

fn line_of(records: &[Record]) -> serde_json::Result<String> {
    serde_json::to_string(records).map(|json| json + "\n")
}

//! The connection that stores the turns, and its hold on the files.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use rusqlite::Connection;

use super::checkpointer::Checkpointer;
use super::place::{self, Place};
use super::wal::PAGE_BYTES;
use super::{JournalError, database};

const PAGES_A_CHECKPOINT: usize = 512;
/// What a commit dirties besides the pages that it fills.
const PAGES_A_COMMIT: usize = 2;

pub(super) struct Writer {
    /// Started when first needed. Without it, SQLite's own larger checkpoints bound the log.
    checkpointer: Option<Checkpointer>,
    db: Connection,
    place: Place,
    database_id: FileId,
    wal_id: FileId,
    /// About how many have gone into the log since a checkpoint was asked for.
    pages: usize,
}

impl Writer {
    pub fn open(place: &Place) -> Result<Self, JournalError> {
        let db = database::open_to_write(place)?;
        // SQLite makes the log of a new file only when that is first read.
        db.query_row("SELECT count(*) FROM sqlite_schema", [], |_| Ok(()))?;
        Ok(Self {
            checkpointer: None,
            db,
            place: place.clone(),
            database_id: FileId::of(place.database())?,
            wal_id: FileId::of(&place.wal())?,
            pages: 0,
        })
    }

    pub fn db(&self) -> &Connection {
        &self.db
    }

    /// Commits what `work` writes, or none of it. It waits for another program's transaction for
    /// at most `patience`. `work` says about how many bytes it wrote.
    pub fn transact(
        &mut self,
        patience: Duration,
        work: impl FnOnce(&Connection) -> Result<usize, JournalError>,
    ) -> Result<(), JournalError> {
        // rusqlite's own transactions would compile these statements again for every turn.
        let run = |sql| -> Result<(), JournalError> {
            self.db.prepare_cached(sql)?.execute([])?;
            Ok(())
        };
        self.db.busy_timeout(patience)?;
        run("BEGIN IMMEDIATE")?;
        let committed = work(&self.db).and_then(|bytes| run("COMMIT").map(|()| bytes));
        if committed.is_err() {
            // After some errors SQLite has rolled back already.
            let _ = run("ROLLBACK");
        }
        self.pages += PAGES_A_COMMIT + committed? / PAGE_BYTES;
        if self.pages >= PAGES_A_CHECKPOINT {
            self.pages = 0;
            self.ask_for_checkpoint();
        }
        Ok(())
    }

    fn ask_for_checkpoint(&mut self) {
        if self.checkpointer.is_none() {
            self.checkpointer = Checkpointer::start(self.place.clone()).ok();
        }
        if let Some(checkpointer) = &self.checkpointer {
            checkpointer.ask();
        }
    }

    /// Fails unless the next start would find the database that is being written. Writes to a
    /// file that has been removed succeed, so nothing else would tell.
    pub fn check_database(&self) -> Result<(), JournalError> {
        if FileId::of(self.place.database()).ok() != Some(self.database_id) {
            let name = self.place.name();
            return Err(JournalError::Disk(format!("{name} has been removed or replaced")));
        }
        if place::length(self.place.database())? == Some(0) {
            return Err(JournalError::Damaged("it has been emptied".into()));
        }
        Ok(())
    }

    pub fn has_lost_its_wal(&self) -> bool {
        FileId::of(&self.place.wal()).ok() != Some(self.wal_id)
    }

    /// Moves every commit into the database itself, and syncs that.
    pub fn checkpoint(&mut self) -> Result<(), JournalError> {
        self.checkpointer = None;
        self.db.busy_timeout(Duration::ZERO)?;
        let is_busy = self.db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
        if is_busy {
            return Err(JournalError::Disk("another program is using the journal".into()));
        }
        Ok(())
    }

    /// Leaves everything in the one file if it can. The log keeps whatever it cannot.
    pub fn close(self) {
        drop(self.checkpointer);
        let _ = database::close(self.db);
    }
}

/// Tells a file from another that has taken its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct FileId(u64, u64);

impl FileId {
    #[cfg(unix)]
    fn of(path: &Path) -> io::Result<Self> {
        use std::os::unix::fs::MetadataExt;

        fs::metadata(path).map(|file| Self(file.dev(), file.ino()))
    }

    /// Windows lets nobody remove or replace a file that SQLite has open.
    #[cfg(not(unix))]
    fn of(path: &Path) -> io::Result<Self> {
        fs::metadata(path).map(|_| Self(0, 0))
    }
}

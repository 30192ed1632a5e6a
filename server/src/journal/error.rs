//! How the journal fails.

use std::{fmt, io};

use rusqlite::ErrorCode;
use switch_games::kit::prose::counted;
use switch_protocol::{GameId, Text};

use super::FORMAT;

/// Why a journal cannot be used. Most are worded to follow the name of the data directory.
#[derive(Debug, thiserror::Error)]
pub enum JournalError {
    /// A server holds the directory's lock.
    #[error("another server is using it; give this one its own with --data-dir DIR")]
    InUse,
    /// No server has used the directory.
    #[error("no server has kept a journal there; name its place with --data-dir DIR")]
    Absent,
    /// The database was emptied or removed. What is beside it has not been touched.
    #[error(
        "its {0} is empty or gone, and a new one would hide what was stored; put it back, restore a backup, or move the journal's files away to start afresh"
    )]
    Gone(String),
    /// The journal has this format, which came after [`FORMAT`].
    #[error(
        "its journal has format {0}, and this release reads up to {FORMAT}; upgrade, or choose another with --data-dir DIR"
    )]
    Newer(u32),
    /// The journal has to be upgraded before it can be changed.
    #[error("its journal is from an older release; start the server once, which upgrades it")]
    Older,
    /// Bytes differ from those that were written.
    #[error("its journal is damaged ({0}); a server that runs on it saves what can be read")]
    Damaged(String),
    /// So much is damaged that nothing could be saved. The files have not been touched.
    #[error(
        "its journal is damaged, and nothing in it can be read; restore a backup, or move the journal's files away to start afresh"
    )]
    Ruined,
    /// The game's summary is there, but its moves are not.
    #[error("the moves of game {0} were damaged, so it cannot be shown")]
    Unplayable(GameId),
    #[error("there is no finished game {0} that you may see; `history` lists them")]
    NoSuchGame(GameId),
    #[error("no record is kept under the name {0}")]
    NoSuchRecord(Text),
    /// The disk is full or failing, a file is not ours to use, or another program has it locked.
    #[error("{0}")]
    Disk(String),
}

impl From<io::Error> for JournalError {
    fn from(error: io::Error) -> Self {
        Self::Disk(error.to_string())
    }
}

impl From<serde_json::Error> for JournalError {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

impl From<rusqlite::types::FromSqlError> for JournalError {
    fn from(error: rusqlite::types::FromSqlError) -> Self {
        Self::Damaged(error.to_string())
    }
}

impl From<rusqlite::Error> for JournalError {
    fn from(error: rusqlite::Error) -> Self {
        // Our statements are sound, so whatever the system did not cause, the file's contents did.
        match error.sqlite_error_code() {
            Some(
                ErrorCode::SystemIoFailure
                | ErrorCode::DiskFull
                | ErrorCode::CannotOpen
                | ErrorCode::ReadOnly
                | ErrorCode::PermissionDenied
                | ErrorCode::DatabaseBusy
                | ErrorCode::DatabaseLocked
                | ErrorCode::FileLockingProtocolFailed
                | ErrorCode::OutOfMemory
                | ErrorCode::OperationInterrupted
                | ErrorCode::NoLargeFileSupport,
            ) => Self::Disk(error.to_string()),
            _ => Self::Damaged(error.to_string()),
        }
    }
}

/// What a journal could not store before it was closed.
#[derive(Debug, thiserror::Error)]
pub enum Unstored {
    /// The file is sound, but lacks this much.
    #[error("not everything was stored ({cause}): lost are {loss}")]
    Behind { loss: Loss, cause: String },
    /// The file no longer holds what was written to it.
    #[error(
        "not everything was stored ({cause}): {} and any of the finished games may be lost",
        counted(*tables, "running table")
    )]
    Spoiled { tables: usize, cause: String },
}

/// What is in memory and not on the disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loss {
    /// Finished games.
    pub games: usize,
    /// Tables whose latest changes are missing.
    pub tables: usize,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let games = counted(self.games, "finished game");
        write!(f, "{games} and the latest moves at {}", counted(self.tables, "table"))
    }
}

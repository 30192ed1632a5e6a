//! The data directory: its lock, the host's key, and the journal's file with its format.

use std::fs::{DirBuilder, File, OpenOptions, TryLockError};
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};
use switch_protocol::{GameId, Secret};

pub const JOURNAL_FILE: &str = "journal.sqlite3";

/// Step `n` takes a file from format `n` to the next. A released step never changes.
const STEPS: &[&str] = &["
    CREATE TABLE live (id INTEGER PRIMARY KEY, records TEXT NOT NULL);
    CREATE TABLE filed (key INTEGER NOT NULL);
    CREATE TABLE games (
        id INTEGER PRIMARY KEY, ended INTEGER NOT NULL, private INTEGER NOT NULL,
        summary TEXT NOT NULL, facts TEXT NOT NULL);
    CREATE INDEX public_games ON games (id) WHERE NOT private;
    CREATE TABLE readers (token BLOB NOT NULL, game INTEGER NOT NULL, PRIMARY KEY (token, game)) WITHOUT ROWID;
    CREATE TABLE ratings (
        game TEXT NOT NULL, key TEXT NOT NULL, name TEXT NOT NULL, skill REAL NOT NULL,
        uncertainty REAL NOT NULL, rating INTEGER NOT NULL, games INTEGER NOT NULL, wins INTEGER NOT NULL,
        PRIMARY KEY (game, key)) WITHOUT ROWID;
    CREATE INDEX best_ratings ON ratings (game, rating);
    CREATE TABLE times (
        level TEXT NOT NULL, key TEXT NOT NULL, name TEXT NOT NULL, millis INTEGER NOT NULL,
        PRIMARY KEY (level, key)) WITHOUT ROWID;
    CREATE INDEX best_times ON times (level, millis);
"];

pub const FORMAT: u32 = STEPS.len() as u32;

/// Writing touches little but the ends of tables.
const CACHE_KIB: i32 = 512;
/// How long a write waits for another program's. Every table waits with it.
const BUSY_TIME: Duration = Duration::from_millis(250);

#[derive(Debug, thiserror::Error)]
pub enum JournalError {
    #[error("another server is using it; give this one its own with --data-dir DIR")]
    InUse,
    #[error(
        "its journal has format {0}, and this release reads up to {FORMAT}; upgrade, or choose another with --data-dir DIR"
    )]
    Newer(u32),
    #[error(
        "its journal is damaged ({0}); restore a backup, or move {JOURNAL_FILE} away to start afresh"
    )]
    Damaged(String),
    #[error("there is no finished game {0} that you may see; `history` lists them")]
    NoSuchGame(GameId),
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

impl From<rusqlite::Error> for JournalError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            // Without a code, SQLite gave a value that is not what was stored.
            None | Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
                Self::Damaged(error.to_string())
            }
            _ => Self::Disk(error.to_string()),
        }
    }
}

/// Opens `path`, making it and its directory for this user alone if they are missing.
pub(super) fn open_private(path: &Path) -> io::Result<File> {
    let (mut directory, mut file) = (DirBuilder::new(), OpenOptions::new());
    #[cfg(unix)]
    {
        std::os::unix::fs::DirBuilderExt::mode(&mut directory, 0o700);
        std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
    }
    path.parent().map(|parent| directory.recursive(true).create(parent)).transpose()?;
    file.read(true).write(true).create(true).truncate(false).open(path)
}

/// The lock is a file of its own, never deleted, since SQLite locks the journal for other ends.
pub(super) fn lock(directory: &Path) -> Result<File, JournalError> {
    let file = open_private(&directory.join("lock"))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(JournalError::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

/// The key that proves a client to be the host's. It is made on first use.
pub fn host_key(directory: &Path) -> io::Result<Secret> {
    let (mut file, mut text) = (open_private(&directory.join("host-key"))?, String::new());
    file.lock()?;
    if file.read_to_string(&mut text)? == 0 {
        text = Secret::from_os().map_err(io::Error::other)?.to_hex();
        writeln!(file, "{text}")?;
    }
    text.parse()
        .map_err(|_| io::Error::other("the file host-key is damaged; delete it to get a new key"))
}

fn format_of(db: &Connection) -> Result<u32, JournalError> {
    match db.pragma_query_value(None, "user_version", |row| row.get(0))? {
        format @ ..=FORMAT => Ok(format),
        newer => {
            // Closing would otherwise write to a file that this release does not understand.
            db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
            Err(JournalError::Newer(newer))
        }
    }
}

pub(super) fn open_for_reading(path: &Path) -> Result<Connection, JournalError> {
    let db = Connection::open_with_flags(
        path,
        OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX,
    )?;
    format_of(&db).map(|_| db)
}

pub(super) fn open_for_writing(path: &Path) -> Result<Connection, JournalError> {
    // SQLite gives its other files the permissions of this one.
    drop(open_private(path)?);
    let mut db = Connection::open(path)?;
    let format = format_of(&db)?;
    if format == 0 {
        // An empty file has nothing to lose, and syncing would be most of the time to start.
        db.execute_batch("PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL")?;
    }
    if format < FORMAT {
        let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        STEPS[format_of(&transaction)? as usize..]
            .iter()
            .try_for_each(|step| transaction.execute_batch(step))?;
        transaction.pragma_update(None, "user_version", FORMAT)?;
        transaction.commit()?;
    }
    // A commit then survives the death of the process, and waits for no disk. SQLite's own
    // checkpoint is left for a load so steady that the checkpoint thread never catches up.
    db.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 16384",
    )?;
    db.pragma_update(None, "cache_size", -CACHE_KIB)?;
    db.busy_timeout(BUSY_TIME)?;
    Ok(db)
}

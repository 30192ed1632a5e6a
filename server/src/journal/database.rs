//! Opening SQLite: to read, to write, or to fill a new file.

use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use super::place::{self, Place};
use super::relation::{RECORDS, SCHEMA};
use super::sweep::Reading;
use super::turns::Turns;
use super::{FORMAT, JournalError};

/// Writing touches little but the ends of relations.
const CACHE_KIB: i32 = 1024;
/// How long anybody but the server's loop waits for another program's lock.
pub(super) const PATIENCE: Duration = Duration::from_secs(5);

fn open(path: &Path, access: OpenFlags) -> Result<Connection, JournalError> {
    // With SQLite built to take URIs, a relative path such as `file:x` would be read as one.
    let path = std::path::absolute(path)?;
    let db = Connection::open_with_flags(path, access | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    // Closing must not write to a file that turns out to be damaged, or from a newer release.
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    db.busy_timeout(PATIENCE)?;
    db.set_prepared_statement_cache_capacity(32);
    db.execute_batch("PRAGMA cell_size_check = ON")?;
    Ok(db)
}

/// Also gives the format, which is at most [`FORMAT`].
pub(super) fn open_to_read(place: &Place) -> Result<(Connection, u32), JournalError> {
    place.require()?;
    let db = open(place.database(), OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    match db.pragma_query_value(None, "user_version", |row| row.get(0))? {
        format @ ..=FORMAT => Ok((db, format)),
        newer => Err(JournalError::Newer(newer)),
    }
}

/// A commit survives the death of the process, and waits for no disk.
pub(super) fn open_to_write(place: &Place) -> Result<Connection, JournalError> {
    place.require()?;
    let db = open(place.database(), OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    // SQLite's own checkpoint is for a load so steady that the checkpoint thread never catches up.
    // Without `fullfsync`, a sync on macOS stops at the drive's cache.
    db.execute_batch(
        "PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON; PRAGMA journal_mode = WAL;
         PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 16384",
    )?;
    db.pragma_update(None, "cache_size", -CACHE_KIB)?;
    Ok(db)
}

/// Closes a connection that writes. If it is the last, that leaves everything in the one file.
pub(super) fn close(db: Connection) -> Result<(), JournalError> {
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    db.close().map_err(|(_, error)| error.into())
}

/// Makes a journal at `path` with what `fill` writes. After a failure the file is worthless, and
/// after a success it has yet to be synced.
pub(super) fn build<T>(
    path: &Path,
    fill: impl FnOnce(&Connection) -> Result<T, JournalError>,
) -> Result<T, JournalError> {
    // SQLite gives its other files the permissions of this one.
    drop(place::create(path)?);
    let db = open(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    db.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN")?;
    db.execute_batch(SCHEMA)?;
    db.pragma_update(None, "user_version", FORMAT)?;
    let filled = fill(&db)?;
    db.execute_batch("COMMIT; PRAGMA journal_mode = WAL")?;
    close(db)?;
    Ok(filled)
}

/// Reads the running tables, and looks for damage wherever that takes no longer as games pile up.
pub(super) fn inspect(db: &Connection) -> Result<Turns, JournalError> {
    let mut has_definition = db.prepare("SELECT 1 FROM sqlite_schema WHERE sql = ?1")?;
    for definition in SCHEMA.trim().split_terminator(';') {
        if !has_definition.exists([definition.trim()])? {
            return Err(JournalError::Damaged("its schema has changed".into()));
        }
    }
    for relation in RECORDS {
        let last =
            format!("SELECT * FROM {} ORDER BY {} DESC LIMIT 1", relation.name, relation.key);
        relation.select(db, &last, [], |_| Ok(()))?;
    }
    check(db, "PRAGMA quick_check(turns)")?;
    let replayed = Turns::read(db)?;
    match replayed.reading {
        Reading::Whole => Ok(replayed.turns),
        Reading::Holed => Err(JournalError::Damaged("a running table has changed".into())),
    }
}

/// Runs one of SQLite's own checks, and fails with its first complaint.
pub(super) fn check(db: &Connection, pragma: &str) -> Result<(), JournalError> {
    let verdict: String = db.query_row(pragma, [], |row| row.get(0))?;
    if verdict == "ok" {
        return Ok(());
    }
    let complaint = verdict.lines().find(|line| !line.starts_with("***"));
    Err(JournalError::Damaged(complaint.unwrap_or_default().into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_writer_asks_macos_for_full_syncs() {
        let folder = tempfile::TempDir::new().unwrap();
        let place = Place::of_server(folder.path());
        build(place.database(), |_| Ok(())).unwrap();
        let db = open_to_write(&place).unwrap();
        for pragma in ["fullfsync", "checkpoint_fullfsync"] {
            assert_eq!(db.pragma_query_value(None, pragma, |row| row.get(0)), Ok(true));
        }
    }
}

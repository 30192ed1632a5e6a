//! A backup: one SQLite file with the whole journal, and the keys in a relation of their own.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use switch_protocol::{Secret, private};

use super::place::{self, HOST_KEY_FILE, LOCK_FILE, Place};
use super::relation::{FILES, integer};
use super::salvage::{self, Copied};
use super::swap::{self, Swap};
use super::turns::Turns;
use super::{JournalError, Records, database, filing, wal};
use crate::net::KEY_FILE;

const KEYS: [&str; 2] = [KEY_FILE, HOST_KEY_FILE];

/// What a backup holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contents {
    /// Finished games.
    pub games: u32,
    /// Running tables.
    pub tables: usize,
}

/// Writes all that the server keeps in `directory` to `file`, for its owner alone. It works while
/// a server runs.
///
/// Every checksum is verified on the way. If anything fails, damage included, `file` is left as it
/// was, so a good backup is never replaced by a worse one.
pub fn backup(directory: &Path, file: &Path) -> Result<Contents, JournalError> {
    let place = Place::of_server(directory);
    if place::needs_key(directory) && !place.beside(KEY_FILE).exists() {
        return Err(JournalError::Disk(format!("its file {KEY_FILE} is missing")));
    }
    let records = Records::open(place.database())?;
    if let Ok(_no_server) = place::lock(&place.beside(LOCK_FILE))
        && wal::is_damaged(&place.wal())?
    {
        return Err(JournalError::Damaged("its latest commits cannot be read".into()));
    }
    let (folder, file) = destination(&place, file)?;
    let scratch = tempfile::Builder::new().prefix(".switch-backup").tempdir_in(&folder)?;
    let draft = Place::of_server(scratch.path());
    let contents = database::build(draft.database(), |db| {
        let contents = records.flagging(copy_whole(&records.db, db))?;
        db.execute_batch(
            "CREATE TABLE files (id INTEGER PRIMARY KEY, name TEXT, contents TEXT, sum INTEGER)",
        )?;
        for (id, name) in (1..).zip(KEYS) {
            if let Some(key) = read_key(&place.beside(name))? {
                FILES.put(db, &[integer(id), name.into(), key.to_hex().as_str().into()])?;
            }
        }
        Ok(contents)
    })?;
    // In this mode, reading the backup makes no files beside it.
    let db = database::open_to_write(&draft)?;
    db.execute_batch("PRAGMA journal_mode = DELETE")?;
    database::close(db)?;
    private::open(draft.database())?.sync_all()?;
    fs::rename(draft.database(), file)?;
    swap::sync_folder(&folder);
    Ok(contents)
}

/// The folder and the path that the backup is to have, with links followed.
fn destination(place: &Place, file: &Path) -> Result<(PathBuf, PathBuf), JournalError> {
    let refuse = |reason: &str| Err(JournalError::Disk(reason.into()));
    let file = fs::canonicalize(file).or_else(|_| std::path::absolute(file))?;
    let own = place.files().into_iter().chain(KEYS.map(|name| place.beside(name)));
    let Some(folder) = file.parent().filter(|_| file.is_file() || !file.exists()) else {
        return refuse("that is not a file; name one, like switch.backup");
    };
    let Ok(folder) = fs::canonicalize(folder) else { return refuse("there is no such folder") };
    if folder == fs::canonicalize(place.beside("."))?
        && own.chain([place.beside(LOCK_FILE)]).any(|own| own.file_name() == file.file_name())
    {
        return refuse("that is one of the server's own files; choose another name");
    }
    Ok((folder, file))
}

fn read_key(path: &Path) -> Result<Option<Secret>, JournalError> {
    let damaged = || JournalError::Disk(format!("the key in {} is damaged", path.display()));
    match fs::read(path) {
        Ok(bytes) => String::from_utf8_lossy(&bytes).parse().map(Some).map_err(|_| damaged()),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error.into()),
    }
}

fn copy_whole(from: &Connection, to: &Connection) -> Result<Contents, JournalError> {
    database::check(from, "PRAGMA quick_check(1)")?;
    let Copied { holed, games, tables, .. } = salvage::copy(from, to)?;
    if holed.is_empty() {
        return Ok(Contents { games, tables });
    }
    Err(JournalError::Damaged(format!("in {}", holed.join(", "))))
}

/// Puts the backup in `file` in place in `directory`. Also returns where the files that it
/// replaced are now, if there were any.
///
/// It fails with `InUse` while a server runs, and with `Damaged` if `file` is not a sound backup.
/// Nothing is changed then. Keys that the backup lacks stay as they are.
pub fn restore(directory: &Path, file: &Path) -> Result<(Contents, Option<PathBuf>), JournalError> {
    if !fs::metadata(file).is_ok_and(|file| file.is_file() && file.len() > 0) {
        return Err(JournalError::Disk("there is no such file, or it is empty".into()));
    }
    if database::open_to_read(&Place::new(file))?.1 == 0 {
        return Err(JournalError::Damaged("it has no format".into()));
    }
    let source = Records::open(file)?;
    let place = Place::of_server(directory);
    let _lock = place::lock(&place.beside(LOCK_FILE))?;
    let swap = Swap::begin(&place)?;
    let contents = database::build(&swap.database(), |db| {
        let contents = copy_whole(&source.db, db)?;
        // Links to the tables and games that are being undone must not come to lead to others.
        if let Ok(present) = highest_numbers(&place) {
            let mut turns = Turns::read(db)?.turns;
            turns.reserve(present.highest_table(), present.highest_game());
            turns.write(db, None)?;
        }
        Ok(contents)
    })?;
    if source.db.table_exists(None, FILES.name)? {
        let read = |row: &rusqlite::Row| Ok((row.get::<_, String>(1)?, row.get::<_, String>(2)?));
        for (name, key) in FILES.select(&source.db, "SELECT * FROM files", [], read)? {
            if KEYS.contains(&name.as_str()) {
                writeln!(place::create(&swap.path(&name))?, "{key}")?;
            }
        }
    }
    // A backup of format 1 is from before the server had a key.
    if !swap.path(KEY_FILE).exists() && !place.beside(KEY_FILE).exists() {
        place::create(&swap.path(KEY_FILE))?;
        private::secret(&swap.path(KEY_FILE))?;
    }
    drop(source);
    Ok((contents, swap.commit()?))
}

fn highest_numbers(place: &Place) -> Result<Turns, JournalError> {
    let (db, _) = database::open_to_read(place)?;
    let mut turns = Turns::read(&db)?.turns;
    turns.reserve(0, filing::latest_game(&db)?);
    Ok(turns)
}

//! Copying all that is sound from one journal into a new one.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::Path;

use foldhash::HashMap;
use rusqlite::Connection;
use switch_protocol::{GameId, GameKey, TableId};
use tracing::error;

use super::entry::Change;
use super::place::{self, Place};
use super::progress::Progress;
use super::relation::{GAMES, RECORDS, TURNS};
use super::swap::Swap;
use super::sweep::{Reading, sweep};
use super::turns::Turns;
use super::wal::{self, PAGE_BYTES};
use super::{JournalError, database};

/// Where the first page gives the database's length. At zero, SQLite goes by the file's.
const PAGE_COUNT: std::ops::Range<usize> = 28..32;

/// How a copy went.
#[derive(Debug, Default)]
pub(super) struct Copied {
    /// The relations that could not be read in full.
    pub holed: Vec<&'static str>,
    /// The running tables that are known to be lost.
    pub broken: BTreeSet<TableId>,
    pub games: u32,
    pub tables: usize,
    has_anything: bool,
}

/// What to do with a journal in which nothing can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ruin {
    /// Fail with `Ruined`, and change nothing.
    Refuse,
    /// Start an empty one, since there are running tables to store.
    Replace,
}

/// Replaces the journal by all that can be read of it, and sets the damaged files aside.
///
/// The caller must hold the lock, and have no connection open.
pub(super) fn salvage(place: &Place, ruin: Ruin) -> Result<(), JournalError> {
    let swap = Swap::begin(place)?;
    let scratch = swap.scratch()?;
    let flat = flatten(place, scratch.path())?;
    renew_first_page(&flat)?;
    let (damaged, _) = database::open_to_read(&flat)?;
    let copied = database::build(&swap.database(), |db| copy(&damaged, db))?;
    drop(damaged);
    scratch.close()?;
    if ruin == Ruin::Refuse && !copied.has_anything {
        return Err(JournalError::Ruined);
    }
    let folder = swap.commit()?.unwrap_or_default();
    error!(
        set_aside = %folder.display(),
        lost_from = copied.holed.join(", "),
        "THE JOURNAL WAS DAMAGED: all that could be read is kept, and the old files are set aside"
    );
    for table in copied.broken {
        error!(table, "this table's records are damaged, so they are set aside");
    }
    Ok(())
}

/// Copies the database into `folder`, with every commit in its write-ahead log.
pub(super) fn flatten(place: &Place, folder: &Path) -> io::Result<Place> {
    let flat = Place::new(folder.join("flat"));
    let mut file = place::create(flat.database())?;
    io::copy(&mut File::open(place.database())?, &mut file)?;
    wal::replay(&place.wal(), &mut file)?;
    Ok(flat)
}

/// Every journal has the same schema and roots, so a new one's first page fits any.
fn renew_first_page(flat: &Place) -> Result<(), JournalError> {
    let model = flat.beside("model");
    database::build(&model, |_| Ok(()))?;
    let mut model = fs::read(model)?;
    model[PAGE_COUNT].fill(0);
    let mut file = place::create(flat.database())?;
    if file.metadata()?.len() < model.len() as u64 {
        // SQLite would refuse a schema whose roots are past the end.
        file.set_len(model.len() as u64)?;
    }
    file.rewind()?;
    Ok(file.write_all(&model[..PAGE_BYTES])?)
}

/// Copies every row that passes its checksum, and every running table that lacks no entry.
pub(super) fn copy(from: &Connection, to: &Connection) -> Result<Copied, JournalError> {
    let mut copied = Copied::default();
    let mut progress = Progress::new("copying the journal", "rows");
    for relation in RECORDS {
        let reading = sweep(from, relation.name, relation.key, |row| {
            relation.put(to, &relation.verify(row)?)?;
            copied.has_anything = true;
            progress.step();
            Ok(())
        })?;
        if reading == Reading::Holed {
            copied.holed.push(relation.name);
        }
    }
    // The number of somebody who is lost may be given out again, and must bring nothing with it.
    to.execute_batch(
        "DELETE FROM plays WHERE person NOT IN (SELECT id FROM people) OR game NOT IN (SELECT id FROM games);
         DELETE FROM ratings WHERE holder NOT IN (SELECT id FROM people);
         DELETE FROM times WHERE holder NOT IN (SELECT id FROM people)",
    )?;
    let mut replayed = Turns::read(from)?;
    if replayed.reading == Reading::Holed {
        copied.holed.push(TURNS.name);
    }
    close_ended(&mut replayed.turns, to, &mut replayed.broken)?;
    copied.has_anything |= replayed.turns.end() > 0;
    copied.broken = replayed.broken;
    copied.games = to.query_one("SELECT count(*) FROM games", [], |row| row.get(0))?;
    copied.tables = replayed.turns.count();
    replayed.turns.copy_to(to)?;
    Ok(copied)
}

/// A table that has lost the end of a game that is on record would play it out again.
fn close_ended(
    turns: &mut Turns,
    db: &Connection,
    broken: &mut BTreeSet<TableId>,
) -> Result<(), JournalError> {
    let running = turns.copies().filter_map(|(id, copy, _)| Some((copy.running.as_ref()?.0, id)));
    let running: HashMap<GameKey, TableId> = running.collect();
    sweep(db, GAMES.name, GAMES.key, |row| {
        turns.reserve(0, row.get::<_, GameId>(0)?);
        if let Some(&table) = running.get(&row.get::<_, i64>(1)?.cast_unsigned()) {
            turns.record(table, Change::Closed);
            broken.insert(table);
        }
        Ok(())
    })?;
    Ok(())
}

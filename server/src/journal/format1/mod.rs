//! Upgrading a journal of format 1, which release 0.1 wrote. Nothing else knows that format.
//!
//! It had a snapshot of the running tables in the relation `live`, and the turns since in a file
//! `journal.tail`. Its records went by name. Nothing in it had a checksum.

mod archive;
mod game;
mod room;
mod table;
mod tail;

use std::path::Path;

use rusqlite::Connection;
use tracing::{error, info};

use super::entry::Change;
use super::place::Place;
use super::swap::Swap;
use super::sweep::Reading;
use super::turns::Turns;
use super::{FORMAT, JournalError, database, salvage, wal};
use archive::Archive;
use room::Room;

/// Replaces the journal by one of today's format, and sets the old files aside.
///
/// The caller must hold the lock. Until the new one is whole, the old one is not touched.
pub(super) fn upgrade(place: &Place) -> Result<(), JournalError> {
    let swap = Swap::begin(place)?;
    let scratch = swap.scratch()?;
    let damaged = convert(place, scratch.path(), &swap.database())?;
    scratch.close()?;
    let folder = swap.commit()?.unwrap_or_default();
    let set_aside = folder.display();
    info!(%set_aside, "the journal has been upgraded to format {FORMAT}");
    for part in damaged {
        error!(%set_aside, "{part} IS DAMAGED: all that could be read of it is kept");
    }
    Ok(())
}

/// Makes a journal at `target` from all that can be read at `place`. Returns the damaged parts.
pub(super) fn convert(
    place: &Place,
    scratch: &Path,
    target: &Path,
) -> Result<Vec<String>, JournalError> {
    let mut damaged = Vec::new();
    let mut source = place.clone();
    if wal::is_damaged(&place.wal())? {
        damaged.push(format!("{}-wal", place.name()));
        source = salvage::flatten(place, scratch)?;
    }
    let (old, _) = database::open_to_read(&source)?;
    old.execute_batch("BEGIN")?;
    let has_schema = match old.prepare("SELECT 1 FROM sqlite_schema") {
        Ok(mut select) => select.exists([]).map_err(JournalError::from),
        Err(error) => Err(error.into()),
    };
    let has_schema = has_schema.map_err(|error| match error {
        JournalError::Damaged(_) => JournalError::Ruined,
        other => other,
    })?;
    database::build(target, |new| {
        let mut room = Room::default();
        // A kill just after its first start left release 0.1's file without relations.
        let mut reading = if has_schema { room.read_snapshot(&old)? } else { Reading::Whole };
        if tail::read(&place.tail(), &mut room)? == Reading::Holed {
            damaged.push("journal.tail".into());
        }
        let mut archive = Archive::new(new, room.keys());
        if has_schema && archive.copy(&old)? == Reading::Holed {
            reading = Reading::Holed;
        }
        if reading == Reading::Holed {
            if archive.is_empty() && room.is_empty() {
                return Err(JournalError::Ruined);
            }
            damaged.push(place.name());
        }
        carry_over(room, &mut archive, new, &mut damaged)
    })?;
    Ok(damaged)
}

/// Files the games that only the tail had, and writes the running tables.
fn carry_over(
    room: Room,
    archive: &mut Archive,
    new: &Connection,
    damaged: &mut Vec<String>,
) -> Result<(), JournalError> {
    for (facts, credit) in &room.ended {
        if !archive.file_late(facts, credit)? {
            damaged.push("a finished game".into());
        }
    }
    let mut turns = Turns::default();
    turns.reserve(room.highest_table, archive.highest_game());
    for (id, table) in room.tables {
        let mut running = None;
        let mut is_whole = table.state.is_some();
        for facts in &table.games {
            let Some(key) = facts.key() else { continue };
            if let Some(filed) = archive.number_of(key) {
                turns.record(id, Change::Filed(key, filed));
            } else if !facts.has_ended() {
                running = facts.convert_as_far_as_it_fits();
                is_whole &= running.as_ref().is_some_and(|game| game.reading == Reading::Whole);
            }
        }
        if !is_whole {
            damaged.push(format!("table {id}"));
        }
        let Some(state) = table.state else {
            turns.record(id, Change::Closed);
            continue;
        };
        turns.record(id, Change::State(&state.convert(running.as_ref().map(|game| &game.game))));
        if let Some(running) = running {
            let lines = running.lines + &state.handovers(&running.game);
            turns.record(id, Change::Facts(running.game.lineup().key, &lines));
        }
    }
    turns.write(new, None)
}

//! Making a journal ready to be written: creating, upgrading or salvaging it, as it needs.

use rusqlite::Connection;
use switch_games::Facts;
use switch_protocol::TableId;

use super::kept::Kept;
use super::place::Place;
use super::salvage::{Ruin, salvage};
use super::swap::Swap;
use super::turns::Turns;
use super::{BANS, FORMAT, JournalError, database, filing, format1, records, scrub, wal};
use crate::hall::{Saved, SavedState};

/// Returns the running tables, as the journal follows them and as the hall takes them.
///
/// The caller must hold the lock, and have no connection open.
pub(super) fn prepare(place: &Place) -> Result<(Turns, Saved), JournalError> {
    Swap::finish(place)?;
    match database::open_to_read(place).map(|(_, format)| format) {
        Err(JournalError::Absent) => {
            let swap = Swap::begin(place)?;
            database::build(&swap.database(), |_| Ok(()))?;
            swap.commit()?;
        }
        Ok(..FORMAT) => format1::upgrade(place)?,
        Ok(_) if !place.is_flagged() && !wal::is_damaged(&place.wal())? => {}
        Ok(_) | Err(JournalError::Damaged(_)) => salvage(place, Ruin::Refuse)?,
        Err(error) => return Err(error),
    }
    match load(place) {
        Err(JournalError::Damaged(_)) => {
            salvage(place, Ruin::Refuse)?;
            load(place)
        }
        loaded => loaded,
    }
}

fn load(place: &Place) -> Result<(Turns, Saved), JournalError> {
    let (db, _) = database::open_to_read(place)?;
    db.execute_batch("BEGIN")?;
    let mut turns = database::inspect(&db)?;
    if scrub::is_quick(place)? {
        scrub::scrub(&db)?;
    }
    turns.reserve(0, filing::latest_game(&db)?);
    let mut saved = Saved { last_table: turns.highest_table(), bans: None, tables: Vec::new() };
    for (table, kept) in turns.tables() {
        if table == BANS {
            saved.bans = Some(kept.state.clone());
        } else {
            saved.tables.push(saved_state(&db, table, kept)?);
        }
    }
    saved.tables.sort_unstable_by_key(|state| state.table);
    Ok((turns, saved))
}

/// A finished game that has been pruned or lost is left out.
fn saved_state(db: &Connection, table: TableId, kept: &Kept) -> Result<SavedState, JournalError> {
    let mut games = Vec::new();
    for &(_, id) in &kept.filed {
        games.extend(records::facts(db, id)?);
    }
    games.extend(kept.running.iter().map(|(_, facts)| Facts::from(facts.clone().into_bytes())));
    games.drain(..games.len().saturating_sub(2));
    Ok(SavedState { table, json: kept.state.clone(), games })
}

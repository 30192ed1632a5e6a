//! Making a journal ready to be written: creating, upgrading or salvaging it, as it needs.

use rusqlite::Connection;
use switch_games::Facts;
use switch_protocol::{GameId, GameKey};

use super::place::Place;
use super::salvage::{Ruin, salvage};
use super::swap::Swap;
use super::turns::Turns;
use super::{BANS, FORMAT, JournalError, database, filing, format1, records, scrub, wal};
use crate::hall::{Saved, SavedState, Snapshot};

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
    for (table, copy, filed) in turns.copies() {
        let json = copy.json.clone();
        if table == BANS {
            saved.bans = Some(json);
        } else {
            saved.tables.push(SavedState { table, json, games: games(&db, copy, filed)? });
        }
    }
    saved.tables.sort_unstable_by_key(|state| state.table);
    Ok((turns, saved))
}

/// A finished game that has been pruned or lost is left out.
fn games(
    db: &Connection,
    table: &Snapshot,
    filed: &[(GameKey, GameId)],
) -> Result<Vec<Facts>, JournalError> {
    let mut games = Vec::new();
    for &(_, id) in filed {
        games.extend(records::facts(db, id)?);
    }
    games.extend(table.running.iter().map(|(_, facts)| Facts::from(facts.clone().into_bytes())));
    games.drain(..games.len().saturating_sub(2));
    Ok(games)
}

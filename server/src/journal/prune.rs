//! Removing old games.

use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, Row, TransactionBehavior};
use switch_protocol::GameId;

use super::place::{self, LOCK_FILE, Place};
use super::progress::Progress;
use super::relation::GAMES;
use super::swap::Swap;
use super::{FORMAT, JournalError, database, filing, wal};

/// A running server waits for each step, so steps are short, and have gaps for its turns.
const GAMES_A_STEP: usize = 32;
const GAP: Duration = Duration::from_millis(5);

/// Removes the games that ended at least `age` ago, and returns how many. Rankings and running
/// tables stay, and no game's number is used again.
///
/// It works while a server runs, which then uses the room for new games. Otherwise the file shrinks.
pub fn prune(directory: &Path, age: Duration) -> Result<usize, JournalError> {
    let place = Place::of_server(directory);
    place.require()?;
    let lock = match place::lock(&place.beside(LOCK_FILE)) {
        Err(JournalError::InUse) => None,
        locked => Some(locked?),
    };
    if database::open_to_read(&place)?.1 < FORMAT {
        return Err(JournalError::Older);
    }
    if lock.is_some() && (Swap::is_unfinished(&place) || wal::is_damaged(&place.wal())?) {
        return Err(JournalError::Damaged("its latest commits cannot be read".into()));
    }
    let mut db = database::open_to_write(&place)?;
    let gap = if lock.is_some() { Duration::ZERO } else { GAP };
    let removed = remove_older(&mut db, age, gap);
    if let Err(error) = &removed {
        place.flag_if_damaged(error);
    }
    let removed = removed?;
    if lock.is_some() {
        db.execute_batch("VACUUM")?;
    }
    database::close(db)?;
    Ok(removed)
}

fn remove_older(db: &mut Connection, age: Duration, gap: Duration) -> Result<usize, JournalError> {
    let age = i64::try_from(age.as_secs()).unwrap_or(i64::MAX);
    let limit = jiff::Timestamp::now().as_second().saturating_sub(age);
    let select = "SELECT * FROM games WHERE ended <= ?1 ORDER BY id";
    let old = GAMES.select(db, select, [limit], |row: &Row| Ok(row.get::<_, GameId>(0)?))?;
    let mut progress = Progress::new("pruning", format!("of {} games", old.len()));
    for step in old.chunks(GAMES_A_STEP) {
        let db = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for &game in step {
            db.prepare_cached("DELETE FROM games WHERE id = ?1")?.execute([game])?;
            db.prepare_cached("DELETE FROM facts WHERE game = ?1")?.execute([game])?;
            progress.step();
        }
        let mut spans: Vec<GameId> = step.iter().map(|&game| filing::span_of(game)).collect();
        spans.dedup();
        for span in spans {
            let orphans = "DELETE FROM plays WHERE span = ?1
                           AND NOT EXISTS (SELECT 1 FROM games WHERE id = plays.game)";
            db.prepare_cached(orphans)?.execute([span])?;
        }
        db.commit()?;
        std::thread::sleep(gap);
    }
    Ok(old.len())
}

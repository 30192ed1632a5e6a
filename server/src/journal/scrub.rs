//! Looking for damage in the whole database, so that none waits until somebody needs that part.

use std::thread::JoinHandle;
use std::time::Duration;

use rusqlite::{Connection, InterruptHandle};

use super::place::{self, Place};
use super::relation::RECORDS;
use super::{JournalError, database};

/// Up to this size it takes a few milliseconds, and is part of the start.
const SMALL_BYTES: u64 = 1 << 20;

/// A scrub of a large journal, beside the running server. Dropping it cuts it short.
pub(super) struct Scrub {
    thread: JoinHandle<()>,
    interrupt: InterruptHandle,
}

/// Whether the start can afford to wait for [`scrub`].
pub(super) fn is_quick(place: &Place) -> Result<bool, JournalError> {
    Ok(place::length(place.database())? <= Some(SMALL_BYTES))
}

/// Fails with `Damaged` unless every page, index and finished game is sound.
pub(super) fn scrub(db: &Connection) -> Result<(), JournalError> {
    database::check(db, "PRAGMA integrity_check(1)")?;
    for relation in RECORDS {
        relation.select(db, &format!("SELECT * FROM {}", relation.name), [], |_| Ok(()))?;
    }
    Ok(())
}

impl Scrub {
    /// If it finds damage, it asks for a salvage as any reader does.
    pub fn start(place: Place) -> Result<Self, JournalError> {
        let (db, _) = database::open_to_read(&place)?;
        let interrupt = db.get_interrupt_handle();
        let thread = std::thread::Builder::new().name("scrub".into()).spawn(move || {
            if let Err(error) = scrub(&db) {
                place.flag_if_damaged(&error);
            }
        })?;
        Ok(Self { thread, interrupt })
    }
}

impl Drop for Scrub {
    fn drop(&mut self) {
        // An interruption that falls between two statements is forgotten.
        while !self.thread.is_finished() {
            self.interrupt.interrupt();
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

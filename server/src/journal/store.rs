//! The journal's hold on its database, through damage and whatever happens to the directory.

use std::thread::JoinHandle;

use super::JournalError;
use super::place::Place;
use super::salvage::{Ruin, salvage};
use super::scrub::{self, Scrub};
use super::swap::Swap;
use super::turns::Turns;
use super::writer::Writer;

/// Each salvage sets a whole copy aside, so a disk that keeps spoiling them must not be filled.
const MOST_SALVAGES: u32 = 3;

pub(super) struct Store {
    place: Place,
    state: State,
    salvages_left: u32,
    /// Damage that only readers meet is no reason to stop storing, once a salvage has failed.
    heeds_readers: bool,
    scrub: Option<Scrub>,
}

enum State {
    Open(Box<Writer>),
    /// It is to be salvaged.
    Damaged,
    /// That takes as long as the journal is large, so it has a thread.
    Salvaging(JoinHandle<Result<(), JournalError>>),
    /// The file is a new one, which lacks the running tables.
    Salvaged,
    /// It is to be opened again as it is.
    Closed,
}

impl Store {
    /// For a journal that no other program writes turns to, and that may thus be salvaged.
    pub fn exclusive(place: Place) -> Result<Self, JournalError> {
        let store = Self::shared(place.clone())?;
        // Without it, damage is still noticed wherever somebody reads or writes.
        let scrub = if scrub::is_quick(&place)? { None } else { Scrub::start(place).ok() };
        Ok(Self { salvages_left: MOST_SALVAGES, heeds_readers: true, scrub, ..store })
    }

    pub fn shared(place: Place) -> Result<Self, JournalError> {
        Ok(Self {
            state: State::Open(Box::new(Writer::open(&place)?)),
            place,
            salvages_left: 0,
            heeds_readers: false,
            scrub: None,
        })
    }

    pub fn place(&self) -> &Place {
        &self.place
    }

    /// Takes the next step towards having a writer, and fails if there is none yet.
    pub fn writer(&mut self, turns: &mut Turns) -> Result<&mut Writer, JournalError> {
        if matches!(&self.state, State::Salvaging(thread) if thread.is_finished()) {
            self.await_salvage()?;
        }
        match self.state {
            State::Open(_) | State::Salvaging(_) => {}
            State::Damaged => self.start_salvage()?,
            State::Salvaged => {
                let writer = Writer::open(&self.place)?;
                turns.move_to(writer.db())?;
                self.state = State::Open(Box::new(writer));
            }
            State::Closed => self.state = State::Open(Box::new(Writer::open(&self.place)?)),
        }
        let State::Open(writer) = &mut self.state else {
            return Err(JournalError::Disk("it is damaged, and is being salvaged".into()));
        };
        Ok(writer)
    }

    /// Looks for what no write would reveal: files that were removed, and damage that a reader met.
    pub fn look_round(&mut self) -> Result<(), JournalError> {
        let State::Open(writer) = &mut self.state else { return Ok(()) };
        writer.check_database()?;
        if self.heeds_readers && self.salvages_left > 0 && self.place.is_flagged() {
            return Err(JournalError::Damaged("a reader has found it so".into()));
        }
        if writer.has_lost_its_wal() {
            writer.checkpoint()?;
            self.close();
        }
        Ok(())
    }

    /// Acts on a failure of its writer.
    pub fn learn(&mut self, error: &JournalError) {
        if !matches!(error, JournalError::Damaged(_)) || !matches!(self.state, State::Open(_)) {
            return;
        }
        if self.salvages_left > 0 {
            self.scrub = None;
            self.state = State::Damaged;
        }
        // If this program does not get to salvage it, the next one will.
        self.place.flag_if_damaged(error);
    }

    fn start_salvage(&mut self) -> Result<(), JournalError> {
        let place = self.place.clone();
        let work = move || {
            // An attempt that failed after deciding its swap has only that left to do.
            if Swap::finish(&place)?.is_some() { Ok(()) } else { salvage(&place, Ruin::Replace) }
        };
        let thread = std::thread::Builder::new().name("salvage".into()).spawn(work)?;
        self.state = State::Salvaging(thread);
        Ok(())
    }

    /// Waits for a salvage that is under way.
    pub fn await_salvage(&mut self) -> Result<(), JournalError> {
        let thread = match std::mem::replace(&mut self.state, State::Closed) {
            State::Salvaging(thread) => thread,
            other @ (State::Open(_) | State::Damaged | State::Salvaged | State::Closed) => {
                self.state = other;
                return Ok(());
            }
        };
        let panicked = || JournalError::Disk("its salvage has failed".into());
        let outcome = thread.join().unwrap_or_else(|_| Err(panicked()));
        if outcome.is_ok() {
            self.salvages_left -= 1;
            self.state = State::Salvaged;
        } else if Swap::is_unfinished(&self.place) {
            self.state = State::Damaged;
        } else {
            self.heeds_readers = false;
        }
        outcome
    }

    /// Leaves everything in the one file if it can.
    pub fn close(&mut self) {
        self.scrub = None;
        if let State::Open(writer) = std::mem::replace(&mut self.state, State::Closed) {
            writer.close();
        }
    }
}

//! The journal: running tables, finished games and rankings, in one SQLite database.
//!
//! Each turn of the server's loop is one transaction. Everything stored has a checksum, and
//! whatever fails it is set aside. While the disk fails, play goes on and the journal falls behind.

mod backlog;
mod backup;
mod checkpointer;
mod database;
mod entry;
mod error;
mod filing;
mod format1;
mod kept;
mod opening;
mod person;
mod place;
mod progress;
mod prune;
mod ranking;
mod rating;
mod records;
mod relation;
mod salvage;
mod scrub;
mod store;
mod swap;
mod sweep;
mod turns;
mod wal;
mod writer;

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use switch_protocol::TableId;
use tracing::{error, info};

use crate::hall::{Hall, Record, Saved};
use backlog::Backlog;
pub use backup::{Contents, backup, restore};
use entry::Change;
pub use error::{JournalError, Loss, Unstored};
use filing::Filing;
use place::Place;
pub use place::{JOURNAL_FILE, host_key, needs_key};
pub use prune::prune;
pub use records::{Records, inquire};
use store::Store;
use turns::Turns;

/// What this release writes, as SQLite's `user_version`.
pub const FORMAT: u32 = 2;

/// The server's bans are kept as the state of this table, which cannot exist.
const BANS: TableId = 0;
const SOLO_FILE: &str = "solo.sqlite3";
const SOLO_LOCK_FILE: &str = "solo.lock";

/// A turn waits this long for a step of `prune` or `merge`. If that is not enough, no later turn
/// waits at all until the lock is free.
const TURN_PATIENCE: Duration = Duration::from_millis(10);
const LOOK_ROUND_EVERY: Duration = Duration::from_secs(1);
const FIRST_RETRY: Duration = Duration::from_millis(20);
const LONGEST_RETRY: Duration = Duration::from_secs(2);
/// A single warning would scroll away.
const REMIND_EVERY: Duration = Duration::from_secs(30);

/// Stores what a [`Hall`] records. Dropping it without [`Journal::close`] is like a crash.
pub struct Journal {
    store: Store,
    role: Role,
    turns: Turns,
    backlog: Backlog,
    /// Until the hall has taken it.
    saved: Option<Saved>,
    outage: Option<Outage>,
    next_look: Duration,
    _lock: File,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    /// The only program with the journal. It keeps running tables.
    Server,
    /// One of any number, which keep only finished games.
    Solo,
}

/// A time in which nothing can be stored.
struct Outage {
    retry_at: Duration,
    pause: Duration,
    reminds_at: Duration,
}

impl Journal {
    /// Opens the journal in `directory` for the one server that may use it. It is first made,
    /// upgraded or salvaged if it needs that.
    ///
    /// `Disk` is a failure that a server can play on without a journal. Any other needs the host.
    pub fn open(directory: &Path) -> Result<Self, JournalError> {
        let place = Place::of_server(directory);
        let lock = place::lock(&place.beside(place::LOCK_FILE))?;
        let (turns, saved) = opening::prepare(&place)?;
        let journal = Self::new(Store::exclusive(place)?, Role::Server, lock);
        Ok(Self { turns, saved: Some(saved), ..journal })
    }

    /// Opens the records of solo games. Any number of programs may, and nothing is resumed.
    pub fn open_solo(directory: &Path) -> Result<Self, JournalError> {
        let place = Place::new(directory.join(SOLO_FILE));
        let lock = place::create(&place.beside(SOLO_LOCK_FILE))?;
        // Whoever is alone with the file prepares it, and the others wait for that.
        if lock.try_lock().is_ok() {
            opening::prepare(&place)?;
            lock.unlock()?;
        }
        lock.lock_shared()?;
        Ok(Self::new(Store::shared(place)?, Role::Solo, lock))
    }

    fn new(store: Store, role: Role, lock: File) -> Self {
        Self {
            store,
            role,
            turns: Turns::default(),
            backlog: Backlog::default(),
            saved: None,
            outage: None,
            next_look: Duration::ZERO,
            _lock: lock,
        }
    }

    /// The database, for [`inquire`] and [`Records::open`].
    pub fn path(&self) -> &Path {
        self.store.place().database()
    }

    /// Puts the tables that were running back into `hall`. Any that it cannot take are set aside.
    pub fn resume(&mut self, hall: &mut Hall) {
        let Some(saved) = self.saved.take() else { return };
        let refused = hall.restore(saved, Duration::ZERO);
        for &table in &refused {
            match self.set_aside(table) {
                Ok(file) => {
                    error!(table, file = %file.display(), "this table cannot be resumed, so it is set aside");
                    self.turns.record(table, Change::Closed);
                }
                Err(cause) => error!(table, %cause, "this table cannot be resumed, nor set aside"),
            }
        }
        self.turns.lend(&refused);
        self.commit(hall, Duration::ZERO);
        if let (tables @ 1.., players) = hall.population() {
            info!(tables, players, "resumed from the journal");
        }
    }

    fn set_aside(&self, table: TableId) -> io::Result<PathBuf> {
        let path = self.store.place().set_aside(&format!("-table-{table}.jsonl"))?;
        let mut file = place::create(&path)?;
        if let Some(copy) = self.turns.copy(table) {
            writeln!(file, "{}", copy.json)?;
            file.write_all(copy.running.as_ref().map_or(&[], |(_, facts)| facts.as_bytes()))?;
        }
        file.sync_all()?;
        Ok(path)
    }

    /// Stores what the hall has recorded, in one transaction. A failure is logged, and play goes on.
    pub fn commit(&mut self, hall: &mut Hall, now: Duration) {
        self.commit_records(hall.outputs().take_records(), hall, now);
    }

    /// As [`Journal::commit`], for records that have been taken from the hall already.
    pub fn commit_records(&mut self, records: Vec<Record>, hall: &mut Hall, now: Duration) {
        for record in records {
            self.take(record);
        }
        let outcome = match &self.outage {
            Some(outage) if now < outage.retry_at => return self.fall_behind(),
            Some(_) => self.store.look_round().and_then(|()| self.catch_up(hall, Duration::ZERO)),
            None if now >= self.next_look => {
                self.next_look = now + LOOK_ROUND_EVERY;
                self.store.look_round().and_then(|()| self.write(hall, TURN_PATIENCE))
            }
            None => self.write(hall, TURN_PATIENCE),
        };
        match outcome {
            Ok(()) => self.end_outage(),
            Err(cause) => self.suffer(&cause, now),
        }
    }

    fn take(&mut self, record: Record) {
        match record {
            Record::Finished(game, facts) => {
                let keeps_tables = self.role == Role::Server;
                let id = keeps_tables.then(|| self.turns.finish(game.table, game.lineup.key));
                let ended = jiff::Timestamp::now().as_second();
                self.backlog.add(Filing { id, ended, game, facts: facts.into_text() });
            }
            _ if self.role == Role::Solo => {}
            Record::Table(table, json) => self.turns.record(table, Change::State(&json)),
            Record::Facts { table, game, facts } => {
                self.turns.record(table, Change::Facts(game, &facts.into_text()));
            }
            Record::Forgotten { table, game } => self.turns.record(table, Change::Forgotten(game)),
            Record::Closed(table) => self.turns.record(table, Change::Closed),
            Record::Bans(json) => self.turns.record(BANS, Change::State(&json)),
        }
    }

    /// As [`Journal::write`], but it fails without a writer even if there is nothing to store.
    fn catch_up(&mut self, hall: &mut Hall, patience: Duration) -> Result<(), JournalError> {
        self.store.writer(&mut self.turns)?;
        self.write(hall, patience)
    }

    fn write(&mut self, hall: &mut Hall, patience: Duration) -> Result<(), JournalError> {
        let has_turn = self.turns.has_news();
        if has_turn || !self.backlog.games().is_empty() {
            let writer = self.store.writer(&mut self.turns)?;
            writer.transact(patience, |db| {
                for game in self.backlog.games() {
                    game.file(db)?;
                }
                if has_turn {
                    self.turns.write(db, Some(hall))?;
                }
                Ok(self.turns.turn_bytes() + self.backlog.bytes_to_write())
            })?;
        }
        self.turns.advance();
        self.backlog.clear();
        Ok(())
    }

    fn fall_behind(&mut self) {
        self.turns.fall_behind();
        self.backlog.shed_excess();
    }

    fn suffer(&mut self, cause: &JournalError, now: Duration) {
        self.store.learn(cause);
        self.fall_behind();
        let mut reminds_at = self.outage.as_ref().map_or(now, |outage| outage.reminds_at);
        if reminds_at <= now {
            reminds_at = now + REMIND_EVERY;
            let file = self.path().display();
            error!(%cause, %file, "THE JOURNAL CANNOT BE WRITTEN: play goes on, but a crash would lose it");
        }
        let pause = self.outage.as_ref().map_or(FIRST_RETRY, |outage| 2 * outage.pause);
        let pause = pause.min(LONGEST_RETRY);
        self.outage = Some(Outage { retry_at: now + pause, pause, reminds_at });
    }

    fn end_outage(&mut self) {
        if self.outage.take().is_none() {
            return;
        }
        match self.backlog.lost() {
            0 => info!("the journal works again, and is up to date"),
            games => error!(games, "the journal works again, but finished games have been lost"),
        }
    }

    /// When [`Journal::commit`] next has work of its own.
    pub fn deadline(&self) -> Option<Duration> {
        self.outage.as_ref().map(|outage| outage.retry_at)
    }

    /// Stores whatever is left, and reads the file back. It succeeds only if the next start will
    /// find all that was committed, and otherwise says what will be missing.
    pub fn close(mut self, hall: &mut Hall) -> Result<(), Unstored> {
        hall.outputs().take_records().into_iter().for_each(|record| self.take(record));
        let flushed = self.flush(hall);
        self.store.close();
        let tables = self.turns.unstored();
        let loss = Loss { games: self.backlog.games().len() + self.backlog.lost(), tables };
        let is_behind = loss != Loss { games: 0, tables: 0 };
        if let Err(cause) = self.read_back() {
            let tables = self.turns.count();
            return Err(Unstored::Spoiled {
                tables,
                cause: flushed.err().unwrap_or(cause).to_string(),
            });
        }
        match flushed {
            Err(cause) if is_behind => Err(Unstored::Behind { loss, cause: cause.to_string() }),
            Ok(()) if is_behind => {
                Err(Unstored::Behind { loss, cause: "the disk failed for too long".into() })
            }
            _ => Ok(()),
        }
    }

    fn flush(&mut self, hall: &mut Hall) -> Result<(), JournalError> {
        // Enough to meet damage, start its salvage, see that fail, and store all the same.
        const TRIES: usize = 4;
        let mut outcome = Ok(());
        for _ in 0..TRIES {
            outcome = self.store.await_salvage().and_then(|()| self.store.look_round());
            outcome = outcome.and_then(|()| self.catch_up(hall, Duration::from_secs(1)));
            let Err(cause) = &outcome else { break };
            self.store.learn(cause);
            self.turns.fall_behind();
        }
        self.store.await_salvage()?;
        outcome
    }

    fn read_back(&self) -> Result<(), JournalError> {
        let (db, _) = database::open_to_read(self.store.place())?;
        let stored = database::inspect(&db)?;
        if self.role == Role::Server && stored.end() != self.turns.end() {
            return Err(JournalError::Disk("the journal is not as it was written".into()));
        }
        // Reading has made an empty log, which only a writer clears away.
        drop(db);
        let _ = database::open_to_write(self.store.place()).and_then(database::close);
        Ok(())
    }
}

//! The journal: running tables and finished games.
//!
//! Each turn of the server's loop is one line of JSON, however many tables moved. SQLite holds the
//! finished games, the rankings, and the snapshot that those lines continue.

mod backlog;
mod checkpointer;
mod file;
mod filing;
mod live;
mod records;
mod tail;

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, TransactionBehavior};
use tracing::{error, info};

use crate::hall::{Finished, Hall, Job, Record};
use backlog::Backlog;
use checkpointer::Checkpointer;
pub use file::{FORMAT, JOURNAL_FILE, JournalError, host_key};
use live::Live;
pub use records::{Reader, Records};

const SOLO_FILE: &str = "solo.sqlite3";
const COMMITS_A_CHECKPOINT: u32 = 200;
const RETRY_EVERY: Duration = Duration::from_secs(5);

pub struct Journal {
    db: Connection,
    path: PathBuf,
    /// Only the one server that holds the lock keeps running tables.
    live: Option<Live>,
    resumed: Vec<Record>,
    backlog: Backlog,
    /// After a failure there is a gap, so the next write waits until this time and is a snapshot.
    retry_at: Option<Duration>,
    commits: u32,
    checkpointer: Option<Checkpointer>,
}

impl Journal {
    /// Opens the journal in `directory` for the one server that may use it.
    pub fn open(directory: &Path) -> Result<Self, JournalError> {
        let lock = file::lock(directory)?;
        let journal = Self::at(directory.join(JOURNAL_FILE))?;
        let (live, resumed) = Live::open(&journal.db, directory, lock)?;
        Ok(Self { live: Some(live), resumed, ..journal })
    }

    /// Opens the records of solo games. Any number of programs may, and nothing is resumed.
    pub fn open_solo(directory: &Path) -> Result<Self, JournalError> {
        Self::at(directory.join(SOLO_FILE))
    }

    fn at(path: PathBuf) -> Result<Self, JournalError> {
        let db = file::open_for_writing(&path)?;
        Ok(Self {
            db,
            path,
            live: None,
            resumed: Vec::new(),
            backlog: Backlog::default(),
            retry_at: None,
            commits: 0,
            checkpointer: None,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Puts the tables that were running back into `hall`, and files the games that had yet to be.
    pub fn resume(&mut self, hall: &mut Hall) {
        hall.restore(std::mem::take(&mut self.resumed), Duration::ZERO);
        self.commit(hall, Duration::ZERO);
        if let (tables @ 1.., players) = hall.population() {
            info!(tables, players, "resumed from the journal");
        }
    }

    /// Stores what the hall has recorded. A failure is logged, and play goes on.
    pub fn commit(&mut self, hall: &mut Hall, now: Duration) {
        let (records, finished) = hall.outputs().take_for_journal();
        let is_new =
            |game: &Finished| !self.live.as_ref().is_some_and(|live| live.was_filed(game.key));
        self.backlog.add(finished.into_iter().filter(is_new));
        let written = match self.retry_at {
            None => self.write(&records, hall, now),
            Some(time) if time <= now => self.store_all(hall, now),
            Some(_) => return self.backlog.forget_excess(),
        };
        self.note(written, now);
    }

    fn note(&mut self, written: Result<(), JournalError>, now: Duration) {
        match written {
            Ok(()) if self.retry_at.take().is_some() => {
                info!("the journal works again, and is up to date")
            }
            Ok(()) => {}
            Err(cause) => {
                let file = self.path.display();
                error!(%cause, %file, "THE JOURNAL CANNOT BE WRITTEN: play goes on, but a crash would lose it");
                self.retry_at = Some(now + RETRY_EVERY);
            }
        }
    }

    fn write(
        &mut self,
        records: &[Record],
        hall: &mut Hall,
        now: Duration,
    ) -> Result<(), JournalError> {
        match &mut self.live {
            Some(_) if records.is_empty() => {}
            Some(live) if live.needs_snapshot(now, self.backlog.is_long()) => {
                return self.store_all(hall, now);
            }
            Some(live) => live.append(records)?,
            None => {}
        }
        let is_queried = hall.outputs().jobs.iter().any(|job| matches!(job, Job::Query { .. }));
        match if is_queried { self.backlog.len() } else { self.backlog.due(now) } {
            0 => Ok(()),
            games => self.store(games, None),
        }
    }

    /// Leaves nothing outside SQLite.
    fn store_all(&mut self, hall: &Hall, now: Duration) -> Result<(), JournalError> {
        self.store(self.backlog.len(), Some(hall))?;
        self.live.iter_mut().try_for_each(|live| live.restart_tail(now))
    }

    /// Commits the oldest `games` of the backlog, with a snapshot of `hall` if that is given.
    fn store(&mut self, games: usize, hall: Option<&Hall>) -> Result<(), JournalError> {
        let db = self.db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for game in self.backlog.oldest(games) {
            filing::file(&db, game)?;
            self.live.iter().try_for_each(|live| live.mark_filed(&db, game.key))?;
        }
        if let (Some(live), Some(hall)) = (&mut self.live, hall) {
            live.write_snapshot(&db, hall)?;
        }
        db.commit()?;
        self.backlog.forget_filed(games);
        self.commits = (self.commits + 1) % COMMITS_A_CHECKPOINT;
        if self.commits == 0 {
            self.checkpointer.get_or_insert_with(|| Checkpointer::start(self.path.clone())).ask();
        }
        Ok(())
    }

    /// When [`Journal::commit`] next has work of its own.
    pub fn deadline(&self) -> Option<Duration> {
        self.retry_at.or(self.backlog.deadline())
    }

    /// Stores whatever SQLite does not have yet. As the last connection closes, SQLite then moves
    /// everything into the one file.
    pub fn close(mut self, hall: &Hall) {
        if self.deadline().is_some() || self.live.as_ref().is_some_and(Live::has_tail) {
            let stored = self.store_all(hall, Duration::ZERO);
            self.note(stored, Duration::ZERO);
        }
        self.checkpointer = None;
    }
}

//! Reading finished games and rankings. Every query goes by an index.

use std::path::Path;

use rusqlite::{Connection, Row, TransactionBehavior, params};
use switch_games::{Answer, Denied, Facts, GameSummary};
use switch_protocol::{GameId, Query, Seat};
use tempfile::TempDir;

use super::filing::{self, Summary};
use super::person::{self, Person, PersonId};
use super::place::Place;
use super::relation::{FACTS, GAMES, PLAYS};
use super::swap::Swap;
use super::sweep::{Reading, sweep};
use super::{FORMAT, JournalError, database, format1, ranking};
use crate::hall::{Found, Inquiry, Reader};

const HISTORY_PAGE: usize = 20;

/// A read-only view of a journal at one moment. It works while a server writes to it.
///
/// Whenever it meets damage, it asks the server that has the journal, or the next one, to salvage.
pub struct Records {
    pub(super) db: Connection,
    place: Place,
    /// Holds the upgraded copy of an older journal.
    _scratch: Option<TempDir>,
}

/// Who asks, as the database knows them.
struct Asker {
    holder: Option<PersonId>,
    /// Every identity and old name that has been joined to theirs.
    people: Vec<PersonId>,
    /// A private game is shown only to its players, and to the host, whose file this is.
    is_host: bool,
}

/// Answers a job's inquiry from the journal at `path`. It blocks, so it belongs on a worker.
pub fn inquire(path: &Path, inquiry: Inquiry) -> Result<Found, Denied> {
    let found = match inquiry {
        Inquiry::Query(query, reader) => {
            Records::open(path).and_then(|records| records.answer(query, &reader))
        }
        Inquiry::Merge { from, into } => {
            database::open_to_write(&Place::new(path)).and_then(|mut db| {
                let db = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
                let moved = person::merge(&db, &from, &into)?;
                db.commit()?;
                Ok(Found::Answer(Answer::Merged(moved)))
            })
        }
    };
    found.map_err(|error| match error {
        JournalError::NoSuchGame(id) => Denied::NoSuchGame(id),
        JournalError::NoSuchRecord(name) => Denied::NoSuchRecord(name),
        JournalError::Damaged(_) => Denied::RecordsFailed(
            "they are damaged, and the server is saving what it can; ask again soon".into(),
        ),
        JournalError::InUse
        | JournalError::Absent
        | JournalError::Gone(_)
        | JournalError::Newer(_)
        | JournalError::Older
        | JournalError::Ruined
        | JournalError::Unplayable(_)
        | JournalError::Disk(_) => Denied::RecordsFailed(error.to_string().into()),
    })
}

impl Records {
    /// Opens the journal at `path`. One of an older format is read through a temporary copy, and
    /// is not changed.
    pub fn open(path: &Path) -> Result<Self, JournalError> {
        let place = Place::new(path);
        if Swap::is_unfinished(&place) {
            let advice = "its journal is being replaced; if no server is running, start one";
            return Err(JournalError::Disk(advice.into()));
        }
        let (mut db, format) = database::open_to_read(&place)?;
        let mut scratch = None;
        if format < FORMAT {
            let folder = scratch.insert(TempDir::new()?).path();
            let upgraded = Place::of_server(folder);
            format1::convert(&place, folder, upgraded.database())?;
            db = database::open_to_read(&upgraded)?.0;
        }
        db.execute_batch("BEGIN")?;
        Ok(Self { db, place, _scratch: scratch })
    }

    /// Fails with `NoSuchGame` alike for a game that does not exist and for one that `reader` may
    /// not see.
    pub fn answer(&self, query: Query, reader: &Reader) -> Result<Found, JournalError> {
        let found = self.asker(reader).and_then(|asker| match query {
            Query::History { before, own } => {
                let games = self.history(before.unwrap_or(GameId::MAX), own, &asker)?;
                Ok(Found::Answer(Answer::History(games)))
            }
            Query::Replay(id) => self.replay(id, &asker).map(Found::Replay),
            Query::Top { from } => {
                Ok(Found::Answer(Answer::Top(ranking::top(&self.db, from, asker.holder)?)))
            }
        });
        self.flagging(found)
    }

    /// Shows `visit` every game, the oldest first. Damage hides only the games that it touched,
    /// and is reported after all the others have been shown.
    pub fn each_game<E: From<JournalError>>(
        &self,
        mut visit: impl FnMut(GameSummary) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut shown = foldhash::HashSet::default();
        let mut failure = None;
        let reading = sweep(&self.db, GAMES.name, GAMES.key, |row| {
            GAMES.verify(row)?;
            let game = summary(row)?;
            if failure.is_none() && shown.insert(game.id) {
                failure = visit(game).err();
            }
            Ok(())
        })?;
        match (failure, reading) {
            (Some(failure), _) => Err(failure),
            (None, Reading::Whole) => Ok(()),
            (None, Reading::Holed) => {
                Ok(self.flagging(Err(JournalError::Damaged("some games cannot be read".into())))?)
            }
        }
    }

    pub(super) fn flagging<T>(&self, result: Result<T, JournalError>) -> Result<T, JournalError> {
        if let Err(error) = &result {
            self.place.flag_if_damaged(error);
        }
        result
    }

    fn asker(&self, reader: &Reader) -> Result<Asker, JournalError> {
        let person = match reader {
            Reader::Host => None,
            Reader::Player(identity) => Person::with_identity(&self.db, *identity)?,
        };
        let holder = person.map(|person| person.holder);
        let held = holder.map(|holder| Person::held_by(&self.db, holder)).transpose()?;
        let people = held.iter().flatten().map(|person| person.id).collect();
        Ok(Asker { holder, people, is_host: matches!(reader, Reader::Host) })
    }

    fn history(
        &self,
        before: GameId,
        own_only: bool,
        asker: &Asker,
    ) -> Result<Vec<GameSummary>, JournalError> {
        let select = if asker.is_host {
            "SELECT id FROM games WHERE id < ?1 ORDER BY id DESC LIMIT ?2"
        } else {
            "SELECT id FROM games INDEXED BY public_games WHERE NOT private AND id < ?1 ORDER BY id DESC LIMIT ?2"
        };
        let mut ids: Vec<GameId> = Vec::new();
        if !own_only {
            let mut select = self.db.prepare(select)?;
            let rows = select.query_map([before, HISTORY_PAGE as u32], |row| row.get(0))?;
            ids = rows.collect::<Result<_, _>>()?;
        }
        // Own games that are older than a full page of others cannot be on it.
        let oldest = ids.get(HISTORY_PAGE - 1).copied().unwrap_or(0);
        let own = self.own_games(oldest..before, asker)?;
        ids.extend(own.iter().map(|&(id, _)| id));
        ids.sort_unstable_by(|a, b| b.cmp(a));
        ids.dedup();

        let mut games = Vec::new();
        for id in ids.into_iter().take(HISTORY_PAGE) {
            let play = own.iter().find(|&&(game, _)| game == id);
            match self.flagging(self.game(id, asker.is_host || play.is_some())) {
                Ok(Some(game)) => {
                    games.push(GameSummary { own: play.and_then(|&(_, seat)| seat), ..game });
                }
                Ok(None) => {}
                Err(JournalError::Damaged(_)) => tracing::warn!("game {id} is damaged"),
                Err(error) => return Err(error),
            }
        }
        Ok(games)
    }

    /// At least the latest page of the asker's games among `ids`, with the seat if it is known.
    fn own_games(
        &self,
        ids: std::ops::Range<GameId>,
        asker: &Asker,
    ) -> Result<Vec<(GameId, Option<Seat>)>, JournalError> {
        let select =
            "SELECT * FROM plays WHERE span = ?1 AND person = ?2 AND game >= ?3 AND game < ?4";
        let read = |row: &Row| Ok((row.get(2)?, row.get::<_, Option<u8>>(3)?.map(Seat)));
        let latest = filing::latest_game(&self.db)?.min(ids.end);
        let mut games = Vec::new();
        for span in (filing::span_of(ids.start)..=filing::span_of(latest)).rev() {
            for person in &asker.people {
                let params = params![span, person, ids.start, ids.end];
                games.extend(PLAYS.select(&self.db, select, params, read)?);
            }
            if games.len() >= HISTORY_PAGE * asker.people.len() {
                break;
            }
        }
        Ok(games)
    }

    fn game(&self, id: GameId, even_private: bool) -> Result<Option<GameSummary>, JournalError> {
        let read = |row: &Row| Ok((row.get::<_, bool>(3)?, summary(row)?));
        let game = GAMES.select(&self.db, "SELECT * FROM games WHERE id = ?1", [id], read)?.pop();
        Ok(game.filter(|&(private, _)| even_private || !private).map(|(_, game)| game))
    }

    fn replay(&self, id: GameId, asker: &Asker) -> Result<Facts, JournalError> {
        let is_own = !self.own_games(id..id.saturating_add(1), asker)?.is_empty();
        self.game(id, asker.is_host || is_own)?.ok_or(JournalError::NoSuchGame(id))?;
        facts(&self.db, id)?.ok_or(JournalError::Unplayable(id))
    }
}

/// Those of a finished game.
pub(super) fn facts(db: &Connection, id: GameId) -> Result<Option<Facts>, JournalError> {
    let read = |row: &Row| Ok(Facts::from(row.get_ref(1)?.as_bytes()?.to_vec()));
    Ok(FACTS.select(db, "SELECT * FROM facts WHERE game = ?1", [id], read)?.pop())
}

fn summary(row: &Row) -> Result<GameSummary, JournalError> {
    let Summary { settings, players, outcome } = serde_json::from_str(row.get_ref(4)?.as_str()?)?;
    Ok(GameSummary { id: row.get(0)?, ended: row.get(2)?, settings, players, outcome, own: None })
}

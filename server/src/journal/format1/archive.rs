//! The finished games and rankings of format 1, on their way into the new journal.

use std::collections::{HashMap, HashSet};

use rusqlite::{Connection, Row};
use switch_games::{Contest, Game};
use switch_protocol::{Digest, GameId, GameKey, Name, Seat};

use super::game::{Converted, OldGame};
use super::room::Credit;
use crate::journal::filing::{Filed, Summary, add_play};
use crate::journal::person::{Person, PersonId};
use crate::journal::progress::Progress;
use crate::journal::rating::{Entrant, Rating, rate};
use crate::journal::sweep::{Reading, sweep};
use crate::journal::{JournalError, ranking};

pub(super) struct Archive<'a> {
    new: &'a Connection,
    /// The games that the running tables and the tail know, and their numbers once they are filed.
    numbers: HashMap<GameKey, Option<GameId>>,
    /// By name, in lower case.
    people: HashMap<String, PersonId>,
    highest_game: GameId,
}

impl<'a> Archive<'a> {
    pub fn new(new: &'a Connection, wanted: HashSet<GameKey>) -> Self {
        let numbers = wanted.into_iter().map(|key| (key, None)).collect();
        Self { new, numbers, people: HashMap::new(), highest_game: 0 }
    }

    pub fn number_of(&self, key: GameKey) -> Option<GameId> {
        *self.numbers.get(&key)?
    }

    pub fn highest_game(&self) -> GameId {
        self.highest_game
    }

    pub fn is_empty(&self) -> bool {
        self.highest_game == 0 && self.people.is_empty()
    }

    /// Copies all that can be read.
    pub fn copy(&mut self, old: &Connection) -> Result<Reading, JournalError> {
        let mut readers = HashMap::<GameId, Vec<Digest>>::new();
        let total: u32 =
            old.query_one("SELECT count(*) FROM games", [], |row| row.get(0)).unwrap_or(0);
        let mut progress = Progress::new("upgrading the journal", format!("of {total} games"));
        let readings = [
            each(
                old,
                "SELECT name, game, 0, skill, uncertainty, games, wins FROM ratings",
                |row| {
                    let holder = self.named(row.get_ref(0)?.as_str()?)?;
                    Rating::read(row)?.store(self.new, holder, row.get_ref(1)?.as_str()?)
                },
            )?,
            each(old, "SELECT name, level, millis FROM times", |row| {
                let holder = self.named(row.get_ref(0)?.as_str()?)?;
                ranking::offer_time(self.new, holder, row.get_ref(1)?.as_str()?, row.get(2)?)
            })?,
            each(old, "SELECT game, token FROM readers", |row| {
                readers.entry(row.get(0)?).or_default().push(Digest(row.get(1)?));
                Ok(())
            })?,
            sweep(old, "games", "id", |row| {
                progress.step();
                let id = row.get(0)?;
                self.highest_game = self.highest_game.max(id);
                let facts: OldGame = serde_json::from_slice(row.get_ref(4)?.as_bytes()?)?;
                let game = facts.convert().filter(|_| facts.has_ended());
                let game = game.ok_or_else(|| JournalError::Damaged(format!("game {id}")))?;
                let is_private: bool = row.get(2)?;
                let readers = is_private.then(|| readers.get(&id).map_or(&[][..], Vec::as_slice));
                self.store(id, row.get(1)?, &game, readers)
            })?,
        ];
        Ok(if readings.contains(&Reading::Holed) { Reading::Holed } else { Reading::Whole })
    }

    /// Files and rates a game that ended just before a kill, unless it has been. Returns whether
    /// it is on record now.
    pub fn file_late(&mut self, facts: &OldGame, credit: &Credit) -> Result<bool, JournalError> {
        if facts.key().and_then(|key| self.number_of(key)).is_some() {
            return Ok(true);
        }
        let Some(game) = facts.convert() else { return Ok(false) };
        self.highest_game = self.highest_game.saturating_add(1);
        let now = jiff::Timestamp::now().as_second();
        self.store(self.highest_game, now, &game, credit.readers.as_deref())?;
        self.rank(&game.game, &credit.people)?;
        Ok(true)
    }

    /// `readers` are the only ones who may see it, if it is private.
    fn store(
        &mut self,
        id: GameId,
        ended: i64,
        Converted { game, lines, .. }: &Converted,
        readers: Option<&[Digest]>,
    ) -> Result<(), JournalError> {
        let (lineup, Some(outcome)) = (game.lineup(), game.outcome().cloned()) else {
            return Ok(());
        };
        let summary =
            Summary { settings: lineup.settings, players: lineup.players.clone(), outcome };
        let private = readers.is_some();
        Filed { id, key: lineup.key, ended, private, summary, facts: lines }.store(self.new)?;
        if let Some(number) = self.numbers.get_mut(&lineup.key) {
            *number = Some(id);
        }
        // Whoever takes a name gets its record, but must not get to see its private games.
        for &token in readers.unwrap_or_default() {
            let reader = match Person::with_identity(self.new, token)? {
                Some(known) => known,
                None => Person::add(self.new, Some(token), "")?,
            };
            add_play(self.new, id, reader.id, None)?;
        }
        let is_person = |name: &Name| !name.is_bot();
        for (seat, name) in Seat::all(lineup.players.len()).zip(&lineup.players) {
            if !private && is_person(name) {
                add_play(self.new, id, self.named(name.as_str())?, Some(seat))?;
            }
        }
        Ok(())
    }

    fn rank(&mut self, game: &Game, people: &[Seat]) -> Result<(), JournalError> {
        let (lineup, Some(outcome)) = (game.lineup(), game.outcome()) else { return Ok(()) };
        let was_hinted = game.efforts().iter().any(|effort| effort.took_hint);
        if lineup.seeded || !lineup.settings.is_ranked() || was_hinted {
            return Ok(());
        }
        let mut entrants = Vec::new();
        for &seat in people {
            let Some(name) = lineup.players.get(seat.index()) else { continue };
            let holder = self.named(name.as_str())?;
            let rank = outcome.seats[seat.index()].place.into();
            let has_won = outcome.winners.contains(&seat);
            entrants.push(Entrant { holder, rank, has_won, may_gain: true });
            if let Some((fastest, level, millis)) = game.best_time()
                && fastest == seat
            {
                ranking::offer_time(self.new, holder, level, millis)?;
            }
        }
        let kind = lineup.settings.kind();
        if kind.info().contest == Contest::Skill {
            rate(self.new, kind.word(), entrants)?;
        }
        Ok(())
    }

    /// The record under `name`, which the first person to play under it will get.
    fn named(&mut self, name: &str) -> Result<PersonId, JournalError> {
        let key = name.to_lowercase();
        if let Some(&known) = self.people.get(&key) {
            return Ok(known);
        }
        let id = Person::add(self.new, None, name)?.id;
        self.people.insert(key, id);
        Ok(id)
    }
}

/// Shows `visit` the rows up to any damaged page. It rejects one by failing with `Damaged`.
fn each(
    db: &Connection,
    select: &str,
    mut visit: impl FnMut(&Row) -> Result<(), JournalError>,
) -> Result<Reading, JournalError> {
    let mut reading = Reading::Whole;
    let mut scan = || {
        let mut select = db.prepare(select)?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            reading.survive(visit(row))?;
        }
        Ok(())
    };
    let scanned = scan();
    reading.survive(scanned)?;
    Ok(reading)
}

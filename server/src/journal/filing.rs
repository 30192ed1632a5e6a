//! Filing a finished game: its facts, whose it is, and what it does to the rankings.

use rusqlite::Connection;
use rusqlite::types::ValueRef;
use serde::{Deserialize, Serialize};
use switch_games::{Contest, Settings};
use switch_protocol::{GameId, GameKey, Name, Outcome, Seat};

use super::person::{Person, PersonId};
use super::rating::{self, Entrant};
use super::relation::{FACTS, GAMES, PLAYS, integer};
use super::{JournalError, ranking};
use crate::hall::{Count, Finished};

/// A person's games are indexed within spans of this many. An index over all time would dirty a
/// page for each player of each game; with spans, every write goes to the last few pages.
const GAMES_A_SPAN: GameId = 256;

/// What `history` shows of a game, kept apart from its facts so that listing reads little.
#[derive(Serialize, Deserialize)]
pub(super) struct Summary {
    pub settings: Settings,
    pub players: Vec<Name>,
    pub outcome: Outcome,
}

/// A finished game as it is stored.
pub(super) struct Filed<'a> {
    pub id: GameId,
    pub key: GameKey,
    /// Seconds since 1970.
    pub ended: i64,
    pub private: bool,
    pub summary: Summary,
    pub facts: &'a str,
}

impl Filed<'_> {
    pub fn store(&self, db: &Connection) -> Result<(), JournalError> {
        let summary = serde_json::to_string(&self.summary)?;
        let (id, key) = (integer(self.id), integer(self.key.cast_signed()));
        let row = [id, key, integer(self.ended), integer(self.private), summary.as_str().into()];
        GAMES.put(db, &row)?;
        FACTS.put(db, &[id, self.facts.into()])
    }
}

pub(super) fn span_of(game: GameId) -> GameId {
    game / GAMES_A_SPAN
}

/// Makes `game` one of the person's own, which they may see even if it is private.
pub(super) fn add_play(
    db: &Connection,
    game: GameId,
    person: PersonId,
    seat: Option<Seat>,
) -> Result<(), JournalError> {
    let seat = seat.map_or(ValueRef::Null, |seat| integer(seat.0));
    PLAYS.put(db, &[integer(span_of(game)), integer(person), integer(game), seat])
}

/// 0 if there is none.
pub(super) fn latest_game(db: &Connection) -> Result<GameId, JournalError> {
    let mut select = db.prepare_cached("SELECT ifnull(max(id), 0) FROM games")?;
    Ok(select.query_one([], |row| row.get(0))?)
}

/// A game that has ended, on its way into the database.
pub(super) struct Filing {
    /// `None` for the next that is free, in a journal that other programs write to as well.
    pub id: Option<GameId>,
    /// Seconds since 1970.
    pub ended: i64,
    pub game: Box<Finished>,
    pub facts: String,
}

impl Filing {
    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        const BYTES_A_SEAT: usize = 256;
        size_of::<Finished>() + self.facts.capacity() + BYTES_A_SEAT * self.game.credits.len()
    }

    pub fn file(&self, db: &Connection) -> Result<(), JournalError> {
        let Self { id, ended, ref game, ref facts } = *self;
        let id = id.map_or_else(|| latest_game(db).map(|latest| latest + 1), Ok)?;
        let (lineup, outcome) = (&game.lineup, game.outcome.clone());
        let summary =
            Summary { settings: lineup.settings, players: lineup.players.clone(), outcome };
        Filed { id, key: lineup.key, ended, private: game.private, summary, facts }.store(db)?;

        let mut entrants = Vec::new();
        for (seat, credit) in Seat::all(game.credits.len()).zip(&game.credits) {
            if let (Some(heir), Some(name)) = (credit.heir, lineup.players.get(seat.index())) {
                add_play(db, id, Person::playing(db, heir, name)?.id, Some(seat))?;
            }
            let Some((identity, name)) = &credit.person else { continue };
            let person = Person::playing(db, *identity, name)?;
            add_play(db, id, person.id, Some(seat))?;
            let Some(rank) = game.rank(seat).filter(|_| game.ranked) else { continue };
            // Two who both walk out are tied, and a tie would raise a newcomer's rating.
            let is_placed = credit.count == Count::Placed;
            let may_gain = credit.may_gain && is_placed;
            let holder = person.holder;
            entrants.push(Entrant {
                holder,
                rank,
                has_won: may_gain && game.has_won(seat),
                may_gain,
            });
            if let Some((fastest, level, millis)) = game.best_time
                && fastest == seat
                && is_placed
            {
                ranking::offer_time(db, holder, level, millis)?;
            }
        }
        let kind = lineup.settings.kind();
        if kind.info().contest == Contest::Skill {
            rating::rate(db, kind.word(), entrants)?;
        }
        Ok(())
    }
}

//! Reading finished games and rankings. Every query goes by an index, so none slows as they grow.

use std::path::Path;

use rusqlite::{Connection, OptionalExtension, Row, params};
use switch_protocol::mines::Level;
use switch_protocol::{
    Answer, BestTime, Digest, GameId, GameSummary, Kind, Name, Query, Rankings, Rating, Viewer,
};
use switch_rules::Fact;

use super::filing::Summary;
use super::{JournalError, file};

const HISTORY_PAGE: u32 = 20;
const TOP: u32 = 10;

/// Who asks. A private game is shown only to its players, and to the host, whose file this is.
#[derive(Clone, Copy, Debug)]
pub enum Reader {
    Host,
    Player(Digest),
}

/// A read-only view of a journal. It works while a server writes to it.
pub struct Records(Connection);

impl Records {
    pub fn open(path: &Path) -> Result<Self, JournalError> {
        file::open_for_reading(path).map(Self)
    }

    pub fn answer(&self, query: Query, reader: Reader) -> Result<Vec<Answer>, JournalError> {
        let token = match reader {
            Reader::Host => None,
            Reader::Player(token) => Some(token.0),
        };
        match query {
            Query::History { before } => {
                Ok(vec![Answer::History(self.history(before.unwrap_or(GameId::MAX), token)?)])
            }
            Query::Replay(id) => self.replay(id, token),
            Query::Top => Ok(vec![Answer::Top(self.top()?)]),
        }
    }

    fn history(
        &self,
        before: GameId,
        token: Option<[u8; 32]>,
    ) -> Result<Vec<GameSummary>, JournalError> {
        let mut select = self.0.prepare(
            "SELECT id, ended, summary FROM games WHERE id IN (
                 SELECT * FROM (SELECT id FROM games WHERE ?2 IS NULL AND id < ?1 ORDER BY id DESC LIMIT ?3)
                 UNION SELECT * FROM (SELECT id FROM games INDEXED BY public_games
                                      WHERE NOT private AND id < ?1 ORDER BY id DESC LIMIT ?3)
                 UNION SELECT * FROM (SELECT game FROM readers WHERE token = ?2 AND game < ?1 ORDER BY game DESC LIMIT ?3)
             ) ORDER BY id DESC LIMIT ?3",
        )?;
        let summary = |row: &Row| {
            let Summary { settings, players, winners } =
                serde_json::from_str(&row.get::<_, String>(2)?)?;
            Ok(GameSummary { id: row.get(0)?, ended: row.get(1)?, settings, players, winners })
        };
        select.query_and_then(params![before, token, HISTORY_PAGE], summary)?.collect()
    }

    fn replay(&self, id: GameId, token: Option<[u8; 32]>) -> Result<Vec<Answer>, JournalError> {
        let select = "SELECT facts FROM games WHERE id = ?1
                      AND (NOT private OR ?2 IS NULL OR EXISTS (SELECT 1 FROM readers WHERE token = ?2 AND game = ?1))";
        let facts: Option<String> =
            self.0.query_row(select, params![id, token], |row| row.get(0)).optional()?;
        let facts: Vec<Fact> = serde_json::from_str(&facts.ok_or(JournalError::NoSuchGame(id))?)?;
        Ok(facts
            .iter()
            .filter_map(|fact| fact.seen_by(Viewer::Spectator))
            .map(Answer::Replayed)
            .collect())
    }

    fn top(&self) -> Result<Rankings, JournalError> {
        let name = |row: &Row| {
            Name::try_from(row.get::<_, String>(0)?)
                .map_err(|rule| JournalError::Damaged(rule.to_string()))
        };
        let mut rankings = Rankings { ratings: Vec::new(), times: Vec::new() };
        let mut select = self.0.prepare("SELECT name, rating, games, wins FROM ratings WHERE game = ?1 ORDER BY rating DESC LIMIT ?2")?;
        for &game in Kind::ALL {
            let mut rows = select.query(params![game.word(), TOP])?;
            while let Some(row) = rows.next()? {
                rankings.ratings.push(Rating {
                    game,
                    name: name(row)?,
                    rating: row.get(1)?,
                    games: row.get(2)?,
                    wins: row.get(3)?,
                });
            }
        }
        let mut select = self
            .0
            .prepare("SELECT name, millis FROM times WHERE level = ?1 ORDER BY millis LIMIT ?2")?;
        for &level in Level::ALL {
            let mut rows = select.query(params![level.word(), TOP])?;
            while let Some(row) = rows.next()? {
                rankings.times.push(BestTime {
                    level,
                    name: name(row)?,
                    millis: row.get::<_, i64>(1)?.cast_unsigned(),
                });
            }
        }
        Ok(rankings)
    }
}

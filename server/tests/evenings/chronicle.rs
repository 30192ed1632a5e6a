//! What really happened, read off the records on their way to the journal.

use std::collections::HashMap;
use std::time::Duration;

use switch_games::{Facts, Game};
use switch_protocol::{GameKey, TableId};
use switch_server::hall::{Finished, Record};

pub struct Story {
    pub facts: Vec<u8>,
    pub began: Duration,
}

#[derive(Default)]
pub struct Chronicle {
    pub games: HashMap<GameKey, Story>,
    /// The latest game of each open table, and its state.
    pub latest: HashMap<TableId, GameKey>,
    pub states: HashMap<TableId, String>,
    pub finished: Vec<Finished>,
    /// The bytes of every record.
    pub stored: usize,
}

impl Chronicle {
    pub fn note(&mut self, record: &Record, now: Duration) {
        match record {
            Record::Table(table, json) => {
                self.stored += json.len();
                self.states.insert(*table, json.clone());
            }
            Record::Facts { table, game, facts } => {
                self.stored += facts.as_bytes().len();
                self.latest.insert(*table, *game);
                let story = self.games.entry(*game).or_insert(Story { facts: vec![], began: now });
                story.facts.extend(facts.as_bytes());
            }
            Record::Finished(game, facts) => {
                assert!(
                    facts.as_bytes() == self.games[&game.lineup.key].facts,
                    "it is filed otherwise"
                );
                assert!(!self.has_ended(game.lineup.key), "a game ended twice");
                self.finished.push(Finished::clone(game));
            }
            Record::Closed(table) => {
                self.latest.remove(table);
                self.states.remove(table);
            }
            Record::Forgotten { .. } | Record::Bans(_) => {}
        }
    }

    pub fn has_ended(&self, key: GameKey) -> bool {
        self.finished.iter().any(|game| game.lineup.key == key)
    }

    pub fn game(&self, key: GameKey) -> Game {
        Game::restore(&Facts::from(self.games[&key].facts.clone())).unwrap()
    }

    /// It changes whenever the table's game moves on.
    pub fn progress(&self, table: TableId) -> Option<(GameKey, usize)> {
        self.latest.get(&table).map(|key| (*key, self.games[key].facts.len()))
    }
}

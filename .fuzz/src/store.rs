//! Stands in for the journal, in memory.

use std::collections::BTreeMap;

use switch_protocol::{GameKey, TableId};
use switch_server::hall::{Record, Saved, SavedState};

#[derive(Default)]
pub struct Store {
    last_table: TableId,
    bans: Option<String>,
    tables: BTreeMap<TableId, StoredTable>,
}

#[derive(Default)]
struct StoredTable {
    json: String,
    games: Vec<(GameKey, Vec<u8>)>,
}

impl Store {
    pub fn keep(&mut self, record: Record) {
        match record {
            Record::Table(table, json) => {
                self.last_table = self.last_table.max(table);
                self.tables.entry(table).or_default().json = json;
            }
            Record::Facts { table, game, facts } => {
                let games = &mut self.tables.entry(table).or_default().games;
                match games.iter_mut().find(|(key, _)| *key == game) {
                    Some((_, bytes)) => bytes.extend(facts.as_bytes()),
                    None => games.push((game, facts.as_bytes().to_vec())),
                }
            }
            Record::Forgotten { table, game } => {
                if let Some(table) = self.tables.get_mut(&table) {
                    table.games.retain(|(key, _)| *key != game);
                }
            }
            Record::Closed(table) => {
                self.tables.remove(&table);
            }
            Record::Bans(json) => self.bans = Some(json),
            Record::Finished(..) => {}
        }
    }

    pub fn saved(&self) -> Saved {
        let state = |(&table, stored): (_, &StoredTable)| SavedState {
            table,
            json: stored.json.clone(),
            games: stored.games.iter().map(|(_, bytes)| bytes.clone().into()).collect(),
        };
        let tables = self.tables.iter().map(state).collect();
        Saved { last_table: self.last_table, bans: self.bans.clone(), tables }
    }
}

//! The running tables of format 1, rebuilt from its records.

use std::collections::{BTreeMap, HashSet};

use rusqlite::Connection;
use serde::Deserialize;
use switch_protocol::{Digest, GameKey, Seat, TableId};

use super::game::{Fact, OldGame};
use super::table::OldTable;
use crate::journal::JournalError;
use crate::journal::sweep::{Reading, sweep};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Record {
    Table(Box<OldTable>),
    Fact(TableId, Fact),
    Finished(TableId, Credit),
    Closed(TableId),
}

/// Whose game a finished one was.
#[derive(Deserialize)]
pub(super) struct Credit {
    /// For a private table, the token hashes of those who may see the game again.
    pub readers: Option<Vec<Digest>>,
    /// Seats that one person held from start to end.
    pub people: Vec<Seat>,
}

#[derive(Default)]
pub(super) struct Running {
    pub state: Option<OldTable>,
    /// The latest two, the older first.
    pub games: Vec<OldGame>,
    /// Where in [`Room::ended`] its latest game is.
    ended: Option<usize>,
}

#[derive(Default)]
pub(super) struct Room {
    pub tables: BTreeMap<TableId, Running>,
    /// The games that end in the tail. Some may not have been filed.
    pub ended: Vec<(OldGame, Credit)>,
    pub highest_table: TableId,
    /// The snapshot's last row, which the tail that continues it names.
    pub last_row: i64,
}

/// Adds to `records` every one that can be read in `text`, which should be a JSON array of them.
pub(super) fn parse(text: &[u8], records: &mut Vec<Record>) -> Reading {
    const STARTS: [&[u8]; 4] = [b"{\"table\":", b"{\"fact\":", b"{\"finished\":", b"{\"closed\":"];
    if let Ok(all) = serde_json::from_slice::<Vec<Record>>(text) {
        records.extend(all);
        return Reading::Whole;
    }
    // No name can pass for the start of a record, since its quotes are escaped.
    for rest in (0..text.len()).map(|at| &text[at..]) {
        if STARTS.iter().any(|start| rest.starts_with(start)) {
            records.extend(Record::deserialize(&mut serde_json::Deserializer::from_slice(rest)));
        }
    }
    Reading::Holed
}

impl Room {
    pub fn read_snapshot(&mut self, db: &Connection) -> Result<Reading, JournalError> {
        let mut rows = BTreeMap::<i64, Vec<u8>>::new();
        let mut reading = sweep(db, "live", "id", |row| {
            rows.insert(row.get(0)?, row.get_ref(1)?.as_bytes()?.to_vec());
            Ok(())
        })?;
        for (id, text) in rows {
            let mut records = Vec::new();
            if parse(&text, &mut records) == Reading::Holed {
                reading = Reading::Holed;
            }
            records.into_iter().for_each(|record| self.apply(record));
            self.last_row = id;
        }
        // The snapshot's finished games were all filed before it was made.
        self.ended.clear();
        self.tables.values_mut().for_each(|table| table.ended = None);
        Ok(reading)
    }

    pub fn apply(&mut self, record: Record) {
        match record {
            Record::Table(state) => {
                let table = self.table(state.id());
                table.state = Some(*state);
            }
            Record::Fact(id, fact) => self.add_fact(id, fact),
            Record::Finished(id, credit) => {
                if let Some(index) = self.table(id).ended.take() {
                    self.ended[index].1 = credit;
                }
            }
            Record::Closed(id) => {
                self.highest_table = self.highest_table.max(id);
                self.tables.remove(&id);
            }
        }
    }

    fn table(&mut self, id: TableId) -> &mut Running {
        self.highest_table = self.highest_table.max(id);
        self.tables.entry(id).or_default()
    }

    fn add_fact(&mut self, id: TableId, fact: Fact) {
        let index = self.ended.len();
        let table = self.table(id);
        if matches!(fact, Fact::Began(_)) {
            table.games.drain(..table.games.len().saturating_sub(1));
            table.games.push(OldGame::default());
            table.ended = None;
        }
        let Some(game) = table.games.last_mut().filter(|game| !game.has_ended()) else { return };
        game.push(fact);
        if game.has_ended() {
            // This stands if the record of its credit is damaged.
            let is_public = table.state.as_ref().is_some_and(OldTable::is_public);
            let credit = Credit { readers: (!is_public).then(Vec::new), people: Vec::new() };
            let ended = (game.clone(), credit);
            table.ended = Some(index);
            self.ended.push(ended);
        }
    }

    /// Whether the table `id` has had `fact` in one of its games. `None` if there is no such table.
    pub fn has_had(&self, id: TableId, fact: &Fact) -> Option<bool> {
        Some(self.tables.get(&id)?.games.iter().any(|game| game.holds(fact)))
    }

    /// Those of all its games.
    pub fn keys(&self) -> HashSet<GameKey> {
        let kept = self.tables.values().flat_map(|table| &table.games);
        kept.chain(self.ended.iter().map(|(game, _)| game)).filter_map(OldGame::key).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.tables.is_empty() && self.ended.is_empty()
    }
}

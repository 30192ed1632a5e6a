//! What the hall leaves for the journal, and how it is rebuilt from that.
//!
//! Records are stored as JSON, so their names are part of the journal's format.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use switch_protocol::{Digest, Seat, TableId};
use switch_rules::Fact;
use tracing::error;

use super::Hall;
use super::table::{SavedTable, Table};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Record {
    /// A table's whole state outside its games. It replaces the one before.
    Table(Box<SavedTable>),
    Fact(TableId, Fact),
    /// The table's game has ended, and is to be filed.
    Finished(TableId, Box<Credit>),
    Closed(TableId),
}

/// Whose game a finished one was.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Credit {
    /// For a private table, the token hashes of those who may see the game again.
    pub readers: Option<Vec<Digest>>,
    /// Seats that one person held from start to end.
    pub people: Vec<Seat>,
}

/// A game to be filed.
#[derive(Clone, Debug)]
pub struct Finished {
    pub key: u64,
    pub facts: Vec<Fact>,
    pub credit: Credit,
}

impl Finished {
    /// The last game in `facts`.
    pub(super) fn new(facts: &[Fact], credit: Credit) -> Option<Self> {
        let (first, key) = facts.iter().enumerate().rev().find_map(|(index, fact)| match fact {
            Fact::Began(start) => Some((index, start.lineup.key)),
            _ => None,
        })?;
        // A choice adds nothing to the switch that follows it.
        let kept = facts[first..].iter().filter(|fact| !matches!(fact, Fact::Chose { .. }));
        let mut facts = Vec::with_capacity(kept.clone().count());
        facts.extend(kept.cloned());
        Some(Self { key, facts, credit })
    }
}

impl Hall {
    /// The fewest records from which [`Hall::restore`] rebuilds every table as it is now.
    pub fn snapshot(&self) -> impl Iterator<Item = Record> {
        self.tables.values().flat_map(|table| table.records())
    }

    /// Brings tables back, with every player away and every timer afresh. Each game that
    /// `records` finish is put out again.
    pub fn restore(&mut self, records: impl IntoIterator<Item = Record>, now: Duration) {
        self.world.now = now;
        let mut found: BTreeMap<TableId, (Option<Box<SavedTable>>, Vec<Fact>)> = BTreeMap::new();
        for record in records {
            match record {
                Record::Table(table) => {
                    let id = table.charter.id;
                    found.entry(id).or_default().0 = Some(table);
                }
                Record::Fact(id, fact) => found.entry(id).or_default().1.push(fact),
                Record::Finished(id, credit) => {
                    let game = found.get(&id).and_then(|(_, facts)| Finished::new(facts, *credit));
                    self.world.out.finished.extend(game);
                }
                Record::Closed(id) => {
                    self.last_table = self.last_table.max(id);
                    found.remove(&id);
                }
            }
        }
        for (id, (saved, facts)) in found {
            match saved.map(|saved| Table::restore(*saved, facts, &mut self.world)) {
                Some(Ok(table)) => {
                    self.add_table(table);
                    self.update_table(id, |_, _| {});
                }
                _ => error!(table = id, "this table's records are damaged, so it is not resumed"),
            }
        }
    }
}

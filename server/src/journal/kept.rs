//! A running table as the log of turns has it.

use switch_protocol::{GameId, GameKey, TableId};

use super::entry::{Change, Entry};

/// About what an entry takes besides its body.
const ENTRY_BYTES: usize = 48;

#[derive(Debug, Default)]
pub(super) struct Kept {
    pub state: String,
    /// The finished games that the table still needs, the older first.
    pub filed: Vec<(GameKey, GameId)>,
    /// The running game's facts.
    pub running: Option<(GameKey, String)>,
    /// That of its next entry.
    pub serial: u32,
    /// The turn in which its serials start. It needs no earlier one.
    pub since: i64,
}

impl Kept {
    pub fn new(since: i64) -> Self {
        Self { since, ..Self::default() }
    }

    pub fn apply(&mut self, change: Change) {
        self.serial += 1;
        match change {
            Change::State(json) => self.state = json.to_owned(),
            Change::Facts(key, lines) => match &mut self.running {
                Some((running, facts)) if *running == key => {
                    // Doubling would leave thousands of tables with half as much again unused.
                    if facts.capacity() - facts.len() < lines.len() {
                        facts.reserve_exact(lines.len() + facts.len() / 8);
                    }
                    facts.push_str(lines);
                }
                _ => self.running = Some((key, lines.to_owned())),
            },
            Change::Filed(key, id) => {
                self.running.take_if(|(running, _)| *running == key);
                self.filed.push((key, id));
            }
            Change::Forgotten(key) => self.filed.retain(|&(filed, _)| filed != key),
            Change::Closed | Change::Highest(_) => {}
        }
    }

    /// Writes the fewest entries that rebuild the table, into the turn `since`.
    pub fn write_afresh(&mut self, table: TableId, since: i64, text: &mut String) {
        let filed = self.filed.iter().map(|&(key, id)| Change::Filed(key, id));
        let running = self.running.iter().map(|(key, facts)| Change::Facts(*key, facts));
        self.since = since;
        self.serial = 0;
        for change in [Change::State(&self.state)].into_iter().chain(filed).chain(running) {
            Entry { table, serial: self.serial, change }.write(text);
            self.serial += 1;
        }
    }

    /// About how much [`Kept::write_afresh`] writes.
    pub fn bytes(&self) -> usize {
        let facts = self.running.as_ref().map_or(0, |(_, facts)| facts.len());
        self.state.len() + facts + ENTRY_BYTES * (2 + self.filed.len())
    }
}

//! A running table as the log of turns has it.

use switch_protocol::{GameId, GameKey, TableId};

use super::entry::{Change, Entry};
use crate::hall::Snapshot;

/// About what an entry takes besides its body.
const ENTRY_BYTES: usize = 48;

#[derive(Debug, Default)]
pub(super) struct Kept {
    /// Only while no hall has the table: a second copy would outweigh its connections.
    pub copy: Option<Box<Snapshot>>,
    state_bytes: usize,
    facts_bytes: usize,
    /// The finished games that the table still needs, the older first.
    pub filed: Vec<(GameKey, GameId)>,
    /// That of its next entry.
    pub serial: u32,
    /// The turn in which its serials start. It needs no earlier one.
    pub since: i64,
}

impl Kept {
    pub fn new(since: i64, has_copy: bool) -> Self {
        Self { since, copy: has_copy.then(Box::default), ..Self::default() }
    }

    pub fn apply(&mut self, change: Change) {
        self.serial += 1;
        match change {
            Change::State(json) => self.state_bytes = json.len(),
            Change::Facts(_, lines) => self.facts_bytes += lines.len(),
            Change::Filed(key, id) => {
                self.facts_bytes = 0;
                self.filed.push((key, id));
            }
            Change::Forgotten(key) => self.filed.retain(|&(filed, _)| filed != key),
            Change::Closed | Change::Highest(_) => {}
        }
        if let Some(copy) = &mut self.copy {
            follow(copy, change);
        }
    }

    /// Writes the fewest entries that rebuild the table, into the turn `since`.
    pub fn write_afresh(
        &mut self,
        table: TableId,
        whole: &Snapshot,
        since: i64,
        text: &mut String,
    ) {
        let filed = self.filed.iter().map(|&(key, id)| Change::Filed(key, id));
        let running = whole.running.iter().map(|(key, facts)| Change::Facts(*key, facts));
        self.since = since;
        self.serial = 0;
        for change in [Change::State(&whole.json)].into_iter().chain(filed).chain(running) {
            Entry { table, serial: self.serial, change }.write(text);
            self.serial += 1;
        }
    }

    /// About how much [`Kept::write_afresh`] writes.
    pub fn bytes(&self) -> usize {
        self.state_bytes + self.facts_bytes + ENTRY_BYTES * (2 + self.filed.len())
    }
}

fn follow(copy: &mut Snapshot, change: Change) {
    match (change, &mut copy.running) {
        (Change::State(json), _) => copy.json = json.to_owned(),
        (Change::Facts(key, lines), Some((running, facts))) if *running == key => {
            facts.push_str(lines);
        }
        (Change::Facts(key, lines), running) => *running = Some((key, lines.to_owned())),
        (Change::Filed(key, _), running) => _ = running.take_if(|(running, _)| *running == key),
        (Change::Forgotten(_) | Change::Closed | Change::Highest(_), _) => {}
    }
}

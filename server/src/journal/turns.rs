//! The running tables, as a log in which a turn of the server's loop is one row.
//!
//! Appending dirties a page or two however many tables moved. A turn's id is the number of bytes
//! before it, so a missing row shows. When the log is mostly stale, each turn writes the tables
//! that reach furthest back afresh, and deletes the rows that nobody needs any more.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, OptionalExtension};
use switch_protocol::{GameId, GameKey, TableId};

use super::entry::{Change, Entry, Spoiled};
use super::kept::Kept;
use super::relation::{TURNS, integer};
use super::sweep::{Reading, sweep};
use super::{BANS, JournalError};
use crate::hall::{Hall, Snapshot};

/// The log may have this many bytes, and [`GROWTH`] times what the tables need besides.
const SLACK: usize = 256 << 10;
const GROWTH: usize = 4;
/// Stale rows go when there are this many bytes of them, and about this many at a time.
const TRIM_BYTES: i64 = 128 << 10;
/// The buffer keeps this much room between turns.
const KEPT_BYTES: usize = 64 << 10;

#[derive(Debug, Default)]
pub(super) struct Turns {
    tables: HashMap<TableId, Kept>,
    /// A hall has the tables, so no copies are kept of them.
    is_lent: bool,
    by_age: BTreeSet<(i64, TableId)>,
    /// What all the tables would take if they were written afresh.
    needed_bytes: usize,
    /// No stored turn has a lower id.
    start: i64,
    /// The id of the coming turn.
    end: i64,
    /// The coming turn's entries.
    text: String,
    /// The tables that those are about.
    touched: Vec<TableId>,
    /// Tables whose entries could not be stored.
    behind: BTreeSet<TableId>,
    highest_table: TableId,
    highest_stored_table: TableId,
    highest_game: GameId,
}

/// What reading a log came to.
#[derive(Debug)]
pub(super) struct Replayed {
    pub turns: Turns,
    pub reading: Reading,
    /// Tables that lack an entry, and are left out.
    pub broken: BTreeSet<TableId>,
}

impl Turns {
    /// Reads as much of the log as can be read.
    pub fn read(db: &Connection) -> Result<Replayed, JournalError> {
        let mut rows = BTreeMap::<i64, Vec<u8>>::new();
        let reading = sweep(db, TURNS.name, TURNS.key, |row| {
            // A changed row still has sound entries.
            rows.insert(row.get(0)?, row.get_ref(1)?.as_bytes()?.to_vec());
            TURNS.verify(row).map(drop)
        })?;
        let start = rows.keys().next().copied().unwrap_or(0);
        let turns = Self { start, end: start, ..Self::default() };
        let mut replayed = Replayed { turns, reading, broken: BTreeSet::new() };
        for (id, text) in rows {
            if id != replayed.turns.end {
                replayed.reading = Reading::Holed;
            }
            replayed.turns.end = id;
            Entry::read_all(&text).for_each(|entry| replayed.follow(entry));
            replayed.turns.end = id.saturating_add(text.len() as i64);
        }
        if !replayed.broken.is_empty() {
            replayed.reading = Reading::Holed;
        }
        replayed.turns.highest_stored_table = replayed.turns.highest_table;
        Ok(replayed)
    }

    /// The tables that no hall has, each with the finished games that it still needs.
    pub fn copies(&self) -> impl Iterator<Item = (TableId, &Snapshot, &[(GameKey, GameId)])> {
        self.tables
            .iter()
            .filter_map(|(&id, kept)| Some((id, &**kept.copy.as_ref()?, &*kept.filed)))
    }

    pub fn copy(&self, table: TableId) -> Option<&Snapshot> {
        self.tables.get(&table)?.copy.as_deref()
    }

    /// From now on [`Turns::write`] is given a hall that has every table but those `held_back`.
    pub fn lend(&mut self, held_back: &[TableId]) {
        self.is_lent = true;
        for (table, kept) in &mut self.tables {
            kept.copy.take_if(|_| *table != BANS && !held_back.contains(table));
        }
    }

    /// How many tables are running.
    pub fn count(&self) -> usize {
        self.tables.keys().filter(|&&table| table != BANS).count()
    }

    pub fn end(&self) -> i64 {
        self.end
    }

    pub fn highest_table(&self) -> TableId {
        self.highest_table
    }

    pub fn highest_game(&self) -> GameId {
        self.highest_game
    }

    /// No table or game will get these numbers, or lower ones.
    pub fn reserve(&mut self, table: TableId, game: GameId) {
        self.highest_table = self.highest_table.max(table);
        self.highest_game = self.highest_game.max(game);
    }

    /// Adds `change` to the coming turn.
    pub fn record(&mut self, table: TableId, change: Change) {
        let serial = self.tables.get(&table).map(|kept| kept.serial);
        if serial.is_none() && matches!(change, Change::Forgotten(_)) {
            return;
        }
        Entry { table, serial: serial.unwrap_or(0), change }.write(&mut self.text);
        self.touched.push(table);
        self.apply(table, change);
    }

    /// Records that a game has ended. Returns its number, under which it is to be filed in the same
    /// transaction as the coming turn.
    pub fn finish(&mut self, table: TableId, key: GameKey) -> GameId {
        let id = self.highest_game + 1;
        self.record(table, Change::Filed(key, id));
        id
    }

    fn apply(&mut self, table: TableId, change: Change) {
        self.highest_table = self.highest_table.max(table);
        match change {
            Change::Closed => return self.remove(table),
            Change::Highest(game) => return self.reserve(table, game),
            Change::Filed(_, game) => self.reserve(table, game),
            Change::State(_) | Change::Facts(..) | Change::Forgotten(_) => {}
        }
        let kept = self.tables.entry(table).or_insert_with(|| {
            let kept = Kept::new(self.end, !self.is_lent || table == BANS);
            self.by_age.insert((kept.since, table));
            self.needed_bytes += kept.bytes();
            kept
        });
        self.needed_bytes -= kept.bytes();
        kept.apply(change);
        self.needed_bytes += kept.bytes();
    }

    fn remove(&mut self, table: TableId) {
        if let Some(kept) = self.tables.remove(&table) {
            self.by_age.remove(&(kept.since, table));
            self.needed_bytes -= kept.bytes();
        }
    }

    pub fn has_news(&self) -> bool {
        let has_new_table = self.highest_table > self.highest_stored_table;
        !self.text.is_empty() || !self.behind.is_empty() || has_new_table
    }

    /// The length of the coming turn.
    pub fn turn_bytes(&self) -> usize {
        self.text.len()
    }

    /// How many tables have changed since the last turn that was stored.
    pub fn unstored(&self) -> usize {
        self.touched.iter().chain(&self.behind).collect::<BTreeSet<_>>().len()
    }

    /// Writes the coming turn. When the transaction has ended, [`Turns::advance`] or
    /// [`Turns::fall_behind`] must follow.
    pub fn write(
        &mut self,
        db: &Connection,
        mut hall: Option<&mut Hall>,
    ) -> Result<(), JournalError> {
        for table in self.behind.clone() {
            self.write_afresh(table, hall.as_deref_mut());
        }
        // Moving as much as the turn brought keeps pace with it, at a cost that goes with the turn.
        let limit = 2 * self.text.len();
        while self.text.len() < limit
            && let Some(&(since, oldest)) = self.by_age.first()
            && (self.end - since) as usize > SLACK + GROWTH * self.needed_bytes
        {
            self.write_afresh(oldest, hall.as_deref_mut());
        }
        let change = Change::Highest(self.highest_game);
        Entry { table: self.highest_table, serial: 0, change }.write(&mut self.text);
        if let Some(cut) = self.cut() {
            db.prepare_cached("DELETE FROM turns WHERE id < ?1")?.execute([cut])?;
        }
        TURNS.put(db, &[integer(self.end), ValueRef::from(self.text.as_str())])
    }

    fn write_afresh(&mut self, table: TableId, hall: Option<&mut Hall>) {
        self.touched.push(table);
        let whole = self.copy(table).cloned().or_else(|| hall?.snapshot(table));
        let Some((kept, whole)) = self.tables.get_mut(&table).zip(whole) else {
            self.remove(table);
            return Entry { table, serial: 0, change: Change::Closed }.write(&mut self.text);
        };
        self.by_age.remove(&(kept.since, table));
        kept.write_afresh(table, &whole, self.end, &mut self.text);
        self.by_age.insert((kept.since, table));
    }

    /// The id below which the coming turn deletes.
    fn cut(&self) -> Option<i64> {
        let needed = self.by_age.first().map_or(self.end, |&(since, _)| since);
        let stale = needed - self.start;
        // A large turn must free more than it adds.
        let most = TRIM_BYTES + 2 * self.text.len() as i64;
        (stale >= TRIM_BYTES).then(|| self.start + stale.min(most))
    }

    /// The turn has been committed, if it had any entry.
    pub fn advance(&mut self) {
        if !self.has_news() {
            return;
        }
        self.start = self.cut().unwrap_or(self.start);
        self.end += self.text.len() as i64;
        self.highest_stored_table = self.highest_table;
        self.behind.clear();
        self.touched.clear();
        self.text.clear();
        self.text.shrink_to(KEPT_BYTES);
    }

    /// The turn is given up. Its tables will be written afresh, so no backlog of entries grows.
    pub fn fall_behind(&mut self) {
        for table in self.touched.drain(..) {
            if self.tables.contains_key(&table) || table <= self.highest_stored_table {
                self.behind.insert(table);
            } else {
                self.behind.remove(&table);
            }
        }
        self.text.clear();
        self.text.shrink_to(KEPT_BYTES);
    }

    /// Makes the coming turn write every table afresh, after whatever `db` has.
    pub fn move_to(&mut self, db: &Connection) -> Result<(), JournalError> {
        let last = "SELECT id + octet_length(entries) FROM turns ORDER BY id DESC LIMIT 1";
        self.end = db.query_row(last, [], |row| row.get(0)).optional()?.unwrap_or(0);
        self.start = 0;
        self.fall_behind();
        self.behind.extend(self.tables.keys());
        Ok(())
    }

    /// Writes every table to `db`, inside a transaction that nothing else will be written to.
    pub fn copy_to(mut self, db: &Connection) -> Result<(), JournalError> {
        self.move_to(db)?;
        self.write(db, None)
    }
}

impl Replayed {
    fn follow(&mut self, entry: Result<Entry, Spoiled>) {
        let expected = |table| self.turns.tables.get(&table).map(|kept| kept.serial);
        match entry {
            Ok(Entry { table, change: change @ Change::Highest(_), .. }) => {
                self.turns.apply(table, change);
            }
            Ok(Entry { table, serial, change }) if serial == 0 || change == Change::Closed => {
                self.broken.remove(&table);
                self.turns.remove(table);
                self.turns.apply(table, change);
            }
            Ok(Entry { table, serial, change }) if expected(table) == Some(serial) => {
                self.turns.apply(table, change);
            }
            // Unless it is written afresh or closed later on, as when its start has been trimmed.
            Ok(Entry { table, .. }) => self.give_up(table),
            Err(Spoiled(address)) => {
                self.reading = Reading::Holed;
                if let Some((table, serial)) = address
                    && expected(table) == Some(serial)
                {
                    self.give_up(table);
                }
            }
        }
    }

    fn give_up(&mut self, table: TableId) {
        self.turns.remove(table);
        self.turns.reserve(table, 0);
        self.broken.insert(table);
    }
}

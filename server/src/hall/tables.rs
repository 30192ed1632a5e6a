//! Every open table, and the ways of finding one. Nothing here grows with their number.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use switch_games::{Denied, Notice, ServerMessage};
use switch_protocol::{Code, Place, TableId, TableRef};
use tracing::{error, info};

use super::table::{Appeal, Table};
use super::{Record, Snapshot, World};
use crate::limits;

/// A table, with the keys under which it is listed.
struct Slot {
    table: Table,
    deadline: Option<Duration>,
    appeal: Option<Appeal>,
}

#[derive(Default)]
pub(super) struct Tables {
    all: foldhash::HashMap<TableId, Box<Slot>>,
    last: TableId,
    /// Whether each is public.
    in_order: BTreeMap<TableId, bool>,
    codes: HashMap<Code, TableId>,
    /// Those that take arrivals who name none, the first choice first.
    open: BTreeSet<(Appeal, TableId)>,
    deadlines: BTreeSet<(Duration, TableId)>,
}

impl Tables {
    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn get(&self, id: TableId) -> Option<&Table> {
        self.all.get(&id).map(|slot| &slot.table)
    }

    pub fn require(&self, id: TableId) -> Result<&Table, Denied> {
        self.get(id).ok_or(Denied::NoSuchTable)
    }

    pub fn snapshot(&mut self, id: TableId) -> Option<Snapshot> {
        Some(self.all.get_mut(&id)?.table.snapshot())
    }

    /// A private table answers only to its code.
    pub fn find(&self, table: &TableRef) -> Result<TableId, Denied> {
        let id = match table {
            TableRef::Number(id) => self.in_order.get(id).is_some_and(|&is| is).then_some(*id),
            TableRef::Code(code) => self.codes.get(code).copied(),
        };
        id.ok_or(Denied::NoSuchTable)
    }

    /// In the order of their numbers, from `first` on.
    pub fn from(&self, first: TableId, with_private: bool) -> impl Iterator<Item = &Table> {
        let ids = self.in_order.range(first..).filter(move |&(_, &public)| public || with_private);
        ids.filter_map(|(&id, _)| self.get(id))
    }

    pub fn taking_arrivals(&self) -> impl Iterator<Item = &Table> {
        self.open.iter().filter_map(|&(_, id)| self.get(id))
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.deadlines.first().map(|&(deadline, _)| deadline)
    }

    pub fn due(&self, now: Duration) -> Vec<TableId> {
        self.deadlines.iter().take_while(|&&(time, _)| time <= now).map(|&(_, id)| id).collect()
    }

    /// No new table gets `used`, or any number below it.
    pub fn number_after(&mut self, used: TableId) {
        self.last = self.last.max(used);
    }

    pub fn next_number(&self) -> Result<TableId, Denied> {
        self.last
            .checked_add(1)
            .filter(|_| self.len() < limits::TABLES)
            .ok_or(Denied::TooManyTables)
    }

    pub fn unused_code(&self, world: &mut World) -> Code {
        loop {
            let code = Code::random(&mut world.rng);
            if !self.codes.contains_key(&code) {
                return code;
            }
        }
    }

    /// Somebody must be at `table` already, or it closes at once.
    pub fn add(&mut self, table: Table, world: &mut World) {
        let id = table.id();
        self.number_after(id);
        self.in_order.insert(id, table.code().is_none());
        self.codes.extend(table.code().map(|code| (code.clone(), id)));
        self.all.insert(id, Box::new(Slot { table, deadline: None, appeal: None }));
        self.update(id, world, |_, _| {});
    }

    /// The only way to change a table: does `work`, lets the table go on, and lists it again. A
    /// panic closes that table alone.
    pub fn change<T>(
        &mut self,
        id: TableId,
        world: &mut World,
        work: impl FnOnce(&mut Table, &mut World) -> Result<T, Denied>,
    ) -> Result<T, Denied> {
        let slot = self.all.get_mut(&id).ok_or(Denied::NoSuchTable)?;
        let done = catch_unwind(AssertUnwindSafe(|| {
            let result = work(&mut slot.table, world);
            let deadline = slot.table.advance(world);
            (result, deadline, slot.table.appeal(&world.config), slot.table.is_deserted())
        }));
        let (result, deadline, appeal, is_closing) = done.unwrap_or_else(|_| {
            error!(table = id, "this table has failed, and is closed");
            (Err(Denied::Fault), None, None, true)
        });
        relist(&mut self.deadlines, id, &mut slot.deadline, deadline.filter(|_| !is_closing));
        relist(&mut self.open, id, &mut slot.appeal, appeal.filter(|_| !is_closing));
        if is_closing {
            self.close(id, matches!(result, Err(Denied::Fault)), world);
        }
        result
    }

    /// As [`Tables::change`], for work that nobody waits to hear the end of.
    pub fn update(
        &mut self,
        id: TableId,
        world: &mut World,
        work: impl FnOnce(&mut Table, &mut World),
    ) {
        // The table is gone or has just failed, and either way its people have been told.
        let _ = self.change(id, world, |table, world| {
            work(table, world);
            Ok(())
        });
    }

    fn close(&mut self, id: TableId, has_failed: bool, world: &mut World) {
        let Some(slot) = self.all.remove(&id) else { return };
        self.in_order.remove(&id);
        if let Some(code) = slot.table.code() {
            self.codes.remove(code);
        }
        world.out.record(Record::Closed(id));
        info!(table = id, "table closed");
        // After a fault the table's own lists cannot be trusted.
        let people = if has_failed { world.people.at(Some(id)) } else { slot.table.people() };
        for person in people {
            world.notify(person, Notice::Fault);
            world.tell(person, &ServerMessage::Placed(Place::Lobby));
            world.people.release(person);
        }
    }
}

/// Moves the table `id` in `list` from under the key `listed` to under `wanted`.
fn relist<K: Ord + Copy>(
    list: &mut BTreeSet<(K, TableId)>,
    id: TableId,
    listed: &mut Option<K>,
    wanted: Option<K>,
) {
    if *listed == wanted {
        return;
    }
    if let Some(key) = std::mem::replace(listed, wanted) {
        list.remove(&(key, id));
    }
    list.extend(wanted.map(|key| (key, id)));
}

//! Finding, opening, entering and closing tables. Only the listing grows with their number.

use switch_protocol::{
    Answer, Code, Cursor, Field, Notice, Order, Place, ServerMessage, Settings, TableId, TableRef,
};
use tracing::info;

use super::table::{Charter, Role, Table};
use super::{Denied, Hall, PersonId, Record};
use crate::limits;

const PAGE: usize = 30;

impl Hall {
    /// A private table answers only to its code.
    pub(super) fn find(&self, table: &TableRef) -> Result<TableId, Denied> {
        let id = match table {
            TableRef::Number(id) => self.public.get(id),
            TableRef::Code(code) => self.codes.get(code),
        };
        id.copied().ok_or(Denied::NoSuchTable)
    }

    pub(super) fn list(&self, from: TableId) -> Answer {
        let mut ids = self.public.range(from..);
        let tables = ids.by_ref().take(PAGE).map(|id| self.tables[id].line()).collect();
        Answer::Tables { tables, more: ids.next().copied() }
    }

    pub(super) fn is_mid_game(&self, person: PersonId) -> bool {
        self.world.people[person].table.is_some_and(|id| self.tables[&id].is_mid_game(person))
    }

    pub(super) fn seat_anywhere(&mut self, person: PersonId) -> Result<(), Denied> {
        let name = &self.world.people[person].name;
        match self.open.iter().find(|id| !self.tables[id].has_banned(name)) {
            Some(&id) => self.enter(person, &TableRef::Number(id), Role::Player, None),
            None => self.open_table(person, Order::default(), true),
        }
    }

    pub(super) fn enter(
        &mut self,
        person: PersonId,
        table: &TableRef,
        role: Role,
        seen: Option<Cursor>,
    ) -> Result<(), Denied> {
        let id = self.find(table)?;
        self.tables[&id].check_entry(person, role, seen, &self.world)?;
        if self.is_mid_game(person) {
            return Err(Denied::MidGame);
        }
        if self.world.people[person].table != Some(id) {
            self.update_table_of(person, |table, world| table.leave(person, world));
        }
        self.update_table(id, |table, world| table.enter(person, role, seen, world));
        Ok(())
    }

    /// Opens a table with `person` in its first seat.
    pub(super) fn open_table(
        &mut self,
        person: PersonId,
        order: Order,
        takes_arrivals: bool,
    ) -> Result<(), Denied> {
        let (settings, seats) = self.fill_in(&order)?;
        if self.is_mid_game(person) {
            return Err(Denied::MidGame);
        }
        if self.tables.len() >= limits::TABLES {
            return Err(Denied::TooManyTables);
        }
        let id = self.last_table.checked_add(1).ok_or(Denied::TooManyTables)?;
        let mut codes = std::iter::repeat_with(|| Code::random(&mut self.world.rng));
        let code =
            order.private.then(|| codes.find(|code| !self.codes.contains_key(code))).flatten();
        self.update_table_of(person, |table, world| table.leave(person, world));
        info!(table = id, game = %settings, "table opened");
        self.add_table(Table::new(Charter { id, code, settings, seats, takes_arrivals }));
        self.update_table(id, |table, world| table.enter(person, Role::Player, None, world));
        Ok(())
    }

    fn fill_in(&self, order: &Order) -> Result<(Settings, Option<u8>), Denied> {
        let config = &self.world.config;
        let kind = order.kind.unwrap_or(config.kind);
        let field = match (order.size, order.placement) {
            (None, None) => config.field,
            (size, placement) => Field {
                size: size.unwrap_or(config.field.size),
                placement: Some(placement.or(config.field.placement).unwrap_or_default()),
            },
        };
        order.seats.map(|seats| kind.check_players(seats.into())).transpose()?;
        let seats =
            order.seats.or(config.seats.filter(|&seats| kind.players().contains(&seats.into())));
        Ok((Settings::new(kind, order.rounds.or(config.rounds), field)?, seats))
    }

    pub(super) fn add_table(&mut self, table: Table) {
        let id = table.charter.id;
        self.last_table = self.last_table.max(id);
        match &table.charter.code {
            Some(code) => self.codes.extend([(code.clone(), id)]),
            None => self.public.extend([id]),
        }
        self.open.extend(table.takes_arrivals().then_some(id));
        self.tables.insert(id, Box::new(table));
    }

    pub(super) fn close_table(&mut self, id: TableId) {
        let Some(table) = self.tables.remove(&id) else { return };
        self.open.remove(&id);
        self.public.remove(&id);
        table.charter.code.as_ref().map(|code| self.codes.remove(code));
        self.world.out.records.push(Record::Closed(id));
        info!(table = id, "table closed");
        // After a fault the table's own lists cannot be trusted.
        let faulty = !table.is_deserted();
        for person in if faulty { self.world.people.at(Some(id)) } else { table.people().collect() }
        {
            let notice = Notice::Trouble(Denied::Fault.to_string().into());
            self.world.tell(person, &ServerMessage::Notice(notice));
            self.world.tell(person, &ServerMessage::Placed(Place::Lobby));
            self.world.people.release(person);
        }
    }
}

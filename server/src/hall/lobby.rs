//! Listing tables and people, and opening and entering tables.

use switch_games::{Answer, Denied, Notice, Order, Overview};
use switch_protocol::{Cursor, Name, Place, TableId, TableRef, Text, Whereabouts};
use tracing::info;

use super::bans::Suspect;
use super::table::{Charter, Plan, Role, Table};
use super::{Hall, PersonId};

const PAGE: usize = 30;
const TABLES_AT_A_GLANCE: usize = 8;

impl Hall {
    pub(super) fn list_tables(&self, asker: PersonId, from: TableId) -> Answer {
        let mut listed = self.tables.from(from, self.world.people[asker].is_host());
        let tables = listed.by_ref().take(PAGE).map(Table::line).collect();
        Answer::Tables { tables, more: listed.next().map(Table::id) }
    }

    /// A private table's people are listed only for the host, and for each other.
    pub(super) fn list_people(&self, asker: PersonId, from: &Text) -> Result<Answer, Denied> {
        let people = &self.world.people;
        let first = Name::try_from(from.to_string()).map_err(|_| Denied::Nobody(from.clone()))?;
        let locate = |id: PersonId| {
            let person = &people[id];
            let table = person.table.and_then(|table| self.tables.get(table));
            let is_shown = table.is_none_or(|table| table.code().is_none())
                || people[asker].is_host()
                || people[asker].table == person.table;
            is_shown.then(|| Whereabouts {
                name: person.name.clone(),
                table: person.table,
                place: table.map_or(Place::Lobby, |table| table.place_of(id)),
                connected: person.conn.is_some(),
            })
        };
        let mut listed = people.from(first).filter_map(locate);
        let people = listed.by_ref().take(PAGE).collect();
        Ok(Answer::Who { people, more: listed.next().map(|next| next.name) })
    }

    pub(super) fn overview(&self) -> Answer {
        Answer::Overview(Overview {
            people: self.world.people.connected() as u32,
            tables: self.tables.len() as u32,
            lines: self.tables.from(0, true).take(TABLES_AT_A_GLANCE).map(Table::line).collect(),
        })
    }

    pub(super) fn is_mid_game(&self, person: PersonId) -> bool {
        let table = self.world.people[person].table.and_then(|id| self.tables.get(id));
        table.is_some_and(|table| table.is_mid_game(person))
    }

    fn check_free_to_move(&self, person: PersonId) -> Result<(), Denied> {
        if self.world.people[person].is_console() {
            return Err(Denied::AtConsole);
        }
        if self.is_mid_game(person) { Err(Denied::MidGame) } else { Ok(()) }
    }

    pub(super) fn seat_anywhere(&mut self, person: PersonId) -> Result<(), Denied> {
        let suspect = Suspect::new(person, &self.world.people);
        let open = self.tables.taking_arrivals().find(|table| !table.has_banned(suspect));
        match open.map(Table::id) {
            Some(id) => self.enter(person, &TableRef::Number(id), Role::Player, None),
            None => {
                if let Some(barred) = self.tables.taking_arrivals().next() {
                    self.world.notify(person, Notice::CannotReturn(Denied::Banned(barred.id())));
                }
                self.open_table(person, &Order::default(), true)
            }
        }
    }

    pub(super) fn enter(
        &mut self,
        person: PersonId,
        table: &TableRef,
        role: Role,
        seen: Option<Cursor>,
    ) -> Result<(), Denied> {
        let id = self.tables.find(table)?;
        self.tables.require(id)?.check_entry(person, role, &self.world)?;
        self.check_free_to_move(person)?;
        if self.world.people[person].table != Some(id) {
            self.update_table_of(person, |table, world| table.leave(person, world));
        }
        self.tables.update(id, &mut self.world, |table, world| {
            table.enter(person, role, seen, world);
        });
        Ok(())
    }

    /// Opens a table with `person` in its first seat.
    pub(super) fn open_table(
        &mut self,
        person: PersonId,
        order: &Order,
        is_for_arrivals: bool,
    ) -> Result<(), Denied> {
        let plan = Plan::new(order, self.world.config.house.kind, &self.world.config)?;
        self.check_free_to_move(person)?;
        let id = self.tables.next_number()?;
        let code = order.private.then(|| self.tables.unused_code(&mut self.world));
        self.update_table_of(person, |table, world| table.leave(person, world));
        info!(table = id, game = %plan.settings, "table opened");
        let mut table = Table::new(Charter { id, code, is_for_arrivals }, plan, self.world.now);
        table.enter(person, Role::Player, None, &mut self.world);
        self.tables.add(table, &mut self.world);
        Ok(())
    }
}

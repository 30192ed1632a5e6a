//! Connections coming and going: who a newcomer is, and what becomes of a seat left behind.

use std::net::IpAddr;
use std::time::Duration;

use switch_protocol::{
    Cursor, Farewell, Hello, Name, Notice, Place, ServerMessage, TableRef, Wish,
};
use tracing::{info, warn};

use super::table::Role;
use super::{ConnId, Denied, Hall, PersonId};

impl Hall {
    pub(super) fn greet(&mut self, conn: ConnId, from: IpAddr, hello: Hello) {
        let person = match self.identify(&hello, from) {
            Ok(person) => person,
            Err(farewell) => return self.turn_away(conn, from, farewell),
        };
        if let Some(old) = self.world.people.connect(person, conn) {
            self.world.out.dismiss(old, Farewell::Replaced);
        }
        self.world.people[person].commitment = Some(hello.commitment);
        let name = self.world.people[person].name.clone();
        info!(player = name.as_str(), %from, "connected");
        self.world.out.send(conn, &ServerMessage::Welcome(name));
        match self.place(person, hello.wish, hello.seen) {
            Ok(()) => self.world.out.send(conn, &ServerMessage::Done),
            Err(farewell) => {
                self.drop_connection(person);
                self.turn_away(conn, from, farewell);
            }
        }
    }

    fn turn_away(&mut self, conn: ConnId, from: IpAddr, farewell: Farewell) {
        info!(%from, reason = farewell.to_string(), "turned away");
        self.world.out.dismiss(conn, farewell);
    }

    fn identify(&mut self, hello: &Hello, from: IpAddr) -> Result<PersonId, Farewell> {
        let name: Name =
            hello.name.parse().map_err(|rule| Farewell::Name(format!("{rule}").into()))?;
        let (people, token) = (&mut self.world.people, hello.token.digest());
        match people.named(&name) {
            Some(known) if people[known].token == token => Ok(known),
            Some(known) => Err(self.name_taken(known)),
            None if people.has_room_for(from) => Ok(people.add(name, token, Some(from))),
            None => Err(Farewell::Refused(
                "the server has all the players it can take; try again later".into(),
            )),
        }
    }

    fn name_taken(&self, holder: PersonId) -> Farewell {
        let person = &self.world.people[holder];
        let mut text = format!("the name {} is taken; choose another", person.name);
        if person.conn.is_none() {
            text += ". If that is your seat from another device, watch its table under another \
                     name, and ask the owner to type `give SEAT NAME`";
        }
        Farewell::Name(text.into())
    }

    fn place(
        &mut self,
        person: PersonId,
        wish: Wish,
        seen: Option<Cursor>,
    ) -> Result<(), Farewell> {
        if let Some(id) = self.world.people[person].table {
            let names_another = match &wish {
                Wish::Join(table) | Wish::Watch(table) => self.find(table).ok() != Some(id),
                _ => false,
            };
            if !names_another || self.is_mid_game(person) {
                self.update_table(id, |table, world| table.welcome_back(person, seen, world));
                return Ok(());
            }
        }
        let placed = match wish {
            Wish::AnySeat => self.seat_anywhere(person),
            Wish::Join(table) => self.enter(person, &table, Role::Player, None),
            Wish::Watch(table) => self.enter(person, &table, Role::Spectator, None),
            Wish::Back { table, watching, mid_game } => {
                if mid_game && !self.still_has(&table, seen) {
                    return Err(Farewell::GameGone);
                }
                let role = if watching { Role::Spectator } else { Role::Player };
                match self.enter(person, &table, role, seen) {
                    Err(Denied::Banned(_)) => return Err(Farewell::Kicked),
                    Err(denied) => {
                        let why = format!("you cannot return to your table: {denied}");
                        self.world
                            .tell(person, &ServerMessage::Notice(Notice::Trouble(why.into())));
                        return self.place(
                            person,
                            if watching { Wish::Lobby } else { Wish::AnySeat },
                            None,
                        );
                    }
                    entered => entered,
                }
            }
            Wish::Lobby => {
                self.world.tell(person, &ServerMessage::Placed(Place::Lobby));
                Ok(())
            }
        };
        placed.map_err(|denied| Farewell::Refused(denied.to_string().into()))
    }

    fn still_has(&self, table: &TableRef, seen: Option<Cursor>) -> bool {
        let table = self.find(table).ok().map(|id| &self.tables[&id]);
        table.zip(seen).is_some_and(|(table, seen)| table.remembers(seen))
    }

    /// The connection has ended without a word. A seat is kept for the grace time.
    pub fn lose(&mut self, conn: ConnId, from: IpAddr, reason: &str, now: Duration) {
        self.world.now = now;
        if self.world.out.closes.contains(&conn) {
            return;
        }
        let Some(id) = self.world.people.on(conn) else {
            return warn!(%from, reason, "connection closed");
        };
        let person = &self.world.people[id];
        warn!(table = person.table, player = person.name.as_str(), reason, "connection lost");
        self.drop_connection(id);
    }

    fn drop_connection(&mut self, person: PersonId) {
        self.world.people.disconnect(person);
        match self.world.people[person].table {
            Some(id) => self.update_table(id, |table, world| table.drop_out(person, world)),
            None => self.world.people.release(person),
        }
    }

    pub(super) fn quit(&mut self, id: PersonId) {
        self.world.people.disconnect(id);
        match self.world.people[id].table {
            Some(table) => self.update_table(table, |table, world| table.quit(id, world)),
            None => {
                info!(player = self.world.people[id].name.as_str(), "left");
                self.world.people.release(id);
            }
        }
    }
}

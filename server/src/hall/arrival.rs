//! Connections coming and going: who a newcomer is, and where they are put.

use std::net::IpAddr;
use std::time::Duration;

use switch_games::{ClientMessage, Denied, Farewell, Notice, ServerMessage};
use switch_protocol::{Cursor, Hello, Name, Place, TableRef, Wish};
use tracing::{info, warn};

use super::bans::Suspect;
use super::table::Role;
use super::{ConnId, Hall, PersonId};

/// Whom a greeting is from.
enum Caller {
    Person(PersonId),
    /// Somebody else, under the name of this absent player.
    Claimant(PersonId),
}

impl Hall {
    pub(super) fn receive_from_stranger(
        &mut self,
        conn: ConnId,
        from: IpAddr,
        message: ClientMessage,
    ) {
        match (message, self.claims.has(conn)) {
            (ClientMessage::Hello(hello), false) => self.greet(conn, from, *hello),
            (ClientMessage::Ping, true) => self.world.out.send(conn, &ServerMessage::Pong),
            (ClientMessage::Unattended, true) => {}
            (ClientMessage::Quit, true) => {
                self.drop_claim(conn);
                self.world.out.close(conn);
            }
            _ => self.cut_off(conn, from, "a message came out of order"),
        }
    }

    pub(super) fn greet(&mut self, conn: ConnId, from: IpAddr, hello: Hello) {
        // First, since it lets a table go on, and the table may then let its absent player go.
        self.supersede_claim(hello.token);
        let id = match self.identify(&hello, from) {
            Ok(Caller::Person(id)) => id,
            Ok(Caller::Claimant(holder)) => return self.claim(conn, from, hello, holder),
            Err(farewell) => return self.turn_away(conn, from, farewell),
        };
        if self.world.people[id].ledger.is_stale(hello.dial) {
            // Its client has given it up, and reads nothing more from it.
            self.world.out.close(conn);
            if self.world.people[id].table.is_none() {
                self.world.people.release(id);
            }
            return;
        }
        if let Some(old) = self.world.people.connect(id, conn) {
            self.world.out.dismiss(old, Farewell::Replaced);
        }
        let person = &mut self.world.people[id];
        person.ledger.open(hello.dial);
        person.device = Some(hello.device.digest().into());
        person.commitment = hello.commitment;
        person.heard_at = self.world.now;
        let name = person.name.clone();
        if hello.wish != Wish::Console {
            info!(player = name.as_str(), %from, "connected");
        }
        self.world.out.send(conn, &ServerMessage::Welcome(name));
        if let Some(url) = self.page.clone() {
            self.world.notify(id, Notice::PageAt(url));
        }
        match self.place(id, hello.wish, hello.seen) {
            Ok(()) => self.world.out.send(conn, &ServerMessage::Ready),
            Err(farewell) => {
                self.drop_connection(id);
                self.turn_away(conn, from, farewell);
            }
        }
    }

    pub(super) fn turn_away(&mut self, conn: ConnId, from: IpAddr, farewell: Farewell) {
        info!(%from, reason = reason(&farewell), "turned away");
        self.world.out.dismiss(conn, farewell);
    }

    fn identify(&mut self, hello: &Hello, from: IpAddr) -> Result<Caller, Farewell> {
        let (people, identity) = (&mut self.world.people, hello.token.digest());
        if hello.wish == Wish::Console {
            if self.world.config.host_key != Some(identity) {
                return Err(Farewell::Denied(Denied::WrongKey));
            }
            return Ok(Caller::Person(people.add_console(identity)));
        }
        if let Some(known) = people.with_identity(identity) {
            return Ok(Caller::Person(known));
        }
        let name: Name =
            hello.name.parse().map_err(|rule| Farewell::BadName(format!("{rule}").into()))?;
        let suspect = Suspect { name: &name, identity, device: Some(hello.device.digest().into()) };
        if self.banned.holds(suspect) {
            return Err(Farewell::Banned);
        }
        let Some(holder) = people.resembling(&name) else {
            if !people.has_room_for(from) {
                return Err(Farewell::Full);
            }
            return Ok(Caller::Person(people.add(name, identity, Some(from))));
        };
        let person = &people[holder];
        let table = person.table.and_then(|id| self.tables.get(id));
        let is_claimable = person.conn.is_none()
            && person.name.is_called(name.as_str())
            && table.is_some_and(|table| !table.has_banned(suspect));
        if is_claimable {
            return Ok(Caller::Claimant(holder));
        }
        Err(Farewell::NameTaken(person.name.clone()))
    }

    fn place(&mut self, id: PersonId, wish: Wish, seen: Option<Cursor>) -> Result<(), Farewell> {
        if let Some(own) = self.world.people[id].table {
            let names_another = match &wish {
                Wish::Join(table) | Wish::Watch(table) => self.tables.find(table) != Ok(own),
                Wish::AnySeat | Wish::Lobby | Wish::Back { .. } | Wish::Console => false,
            };
            if !names_another || self.is_mid_game(id) {
                self.update_table_of(id, |table, world| table.welcome_back(id, seen, world));
                return Ok(());
            }
        }
        // Nothing can be offered of a table that has closed.
        self.world.people[id].lost.take_if(|lost| self.tables.find(&lost.table).is_err());
        let lost = self.world.people[id].lost.as_ref();
        if let Some((table, heir)) = lost.map(|lost| (lost.table.clone(), lost.heir.clone())) {
            self.world.notify(id, Notice::SeatLost { table: table.clone(), heir });
            let wants_it = matches!(wish, Wish::AnySeat | Wish::Back { .. });
            let placed = wants_it.then(|| self.go_back(id, &table, Role::Player, seen));
            self.world.people[id].lost = None;
            if let Some(placed) = placed {
                return placed;
            }
        }
        let placed = match wish {
            Wish::AnySeat => self.seat_anywhere(id),
            Wish::Join(table) => self.enter(id, &table, Role::Player, None),
            Wish::Watch(table) => self.enter(id, &table, Role::Spectator, None),
            Wish::Back { table, mid_game: true, .. } if !self.still_has(&table, seen) => {
                return Err(Farewell::GameGone);
            }
            Wish::Back { table, watching, .. } => {
                let role = if watching { Role::Spectator } else { Role::Player };
                return self.go_back(id, &table, role, seen);
            }
            Wish::Lobby | Wish::Console => {
                self.world.tell(id, &ServerMessage::Placed(Place::Lobby));
                Ok(())
            }
        };
        placed.map_err(Farewell::Denied)
    }

    /// Returns somebody to a table that has not kept their place, or else finds them another.
    fn go_back(
        &mut self,
        id: PersonId,
        table: &TableRef,
        role: Role,
        seen: Option<Cursor>,
    ) -> Result<(), Farewell> {
        match self.enter(id, table, role, seen) {
            Ok(()) => Ok(()),
            Err(Denied::Banned(_)) => Err(Farewell::Kicked),
            Err(denied) => {
                self.world.notify(id, Notice::CannotReturn(denied));
                self.world.people[id].lost = None;
                let wish = match role {
                    Role::Player => Wish::AnySeat,
                    Role::Spectator => Wish::Lobby,
                };
                self.place(id, wish, None)
            }
        }
    }

    fn still_has(&self, table: &TableRef, seen: Option<Cursor>) -> bool {
        let table = self.tables.find(table).ok().and_then(|id| self.tables.get(id));
        table.zip(seen).is_some_and(|(table, seen)| table.game(seen.key).is_some())
    }

    /// The connection has ended without a word. A seat is kept for the grace time.
    pub fn lose(&mut self, conn: ConnId, from: IpAddr, reason: &str, now: Duration) {
        self.world.now = now;
        if self.world.out.closes.contains(&conn) {
            return;
        }
        self.world.out.forget(conn);
        match self.world.people.on(conn) {
            Some(id) => self.lose_person(id, reason),
            None if self.drop_claim(conn) => {}
            None => warn!(%from, reason, "connection closed"),
        }
    }

    pub(super) fn cut_off(&mut self, conn: ConnId, from: IpAddr, reason: &str) {
        self.lose(conn, from, reason, self.world.now);
        self.world.out.dismiss(conn, Farewell::Garbled(reason.into()));
    }

    pub(super) fn lose_person(&mut self, id: PersonId, reason: &str) {
        let person = &self.world.people[id];
        warn!(table = person.table, player = person.name.as_str(), reason, "connection lost");
        self.drop_connection(id);
    }

    fn drop_connection(&mut self, id: PersonId) {
        self.world.people.disconnect(id);
        match self.world.people[id].table {
            Some(_) => self.update_table_of(id, |table, world| table.drop_out(id, world)),
            None => self.world.people.release(id),
        }
    }

    pub(super) fn quit(&mut self, id: PersonId) {
        self.world.people.disconnect(id);
        let person = &self.world.people[id];
        if person.table.is_some() {
            return self.update_table_of(id, |table, world| table.quit(id, world));
        }
        if !person.is_console() {
            info!(player = person.name.as_str(), "left");
        }
        self.world.people.release(id);
    }
}

/// Why somebody was turned away, for the log.
fn reason(farewell: &Farewell) -> String {
    match farewell {
        Farewell::BadName(rule) | Farewell::Garbled(rule) => rule.to_string(),
        Farewell::NameTaken(name) => format!("the name {name} is taken"),
        Farewell::NotAdmitted(name) => format!("not let into the seat of {name}"),
        Farewell::Denied(Denied::WrongKey) => "a wrong host key".into(),
        Farewell::Denied(Denied::Locked(table)) => format!("table {table} is locked"),
        Farewell::Denied(Denied::Banned(_)) | Farewell::Kicked => "kicked from that table".into(),
        Farewell::Denied(_) => "no such table, or no room at it".into(),
        Farewell::Banned => "kicked by the host".into(),
        Farewell::Full => "the server is full".into(),
        Farewell::NotLocal => "not on this network".into(),
        Farewell::GameGone => "their game is gone".into(),
        Farewell::Replaced => "connected again".into(),
        Farewell::Stopping => "the server is stopping".into(),
    }
}

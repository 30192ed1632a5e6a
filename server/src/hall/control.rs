//! Chat, and the powers that reach beyond one table or name a person.

use switch_games::{Denied, Farewell, Notice, ServerMessage};
use switch_protocol::{Seat, Secret, TableId, Text};
use tracing::{info, warn};

use super::bans::Suspect;
use super::people::Authority;
use super::{Hall, Haste, PersonId, Record};
use crate::limits;

fn check_length(text: &Text) -> Result<(), Denied> {
    let text = text.as_str();
    if text.trim().is_empty() || text.chars().count() > Text::CHAT_LIMIT {
        return Err(Denied::ChatLength);
    }
    Ok(())
}

impl Hall {
    /// Chat goes to the speaker's table, or to the lobby.
    pub(super) fn say(&mut self, id: PersonId, text: Text) -> Result<(), Denied> {
        let person = &self.world.people[id];
        if !self.has_chat && !person.is_host() {
            return Err(Denied::ChatOff);
        }
        if !person.is_console() && self.muted.holds(Suspect::new(id, &self.world.people)) {
            return Err(Denied::Muted);
        }
        check_length(&text)?;
        info!(table = person.table, player = person.name.as_str(), text = text.as_str(), "chat");
        let message = ServerMessage::Chat { from: person.name.clone(), text };
        match person.table {
            Some(table) => self.tables.require(table)?.tell_all(&message, &mut self.world),
            None => {
                let mut frame = self.world.out.frame(&message);
                self.world.send_later(self.world.people.at(None), &mut frame);
            }
        }
        Ok(())
    }

    pub(super) fn announce(&mut self, by: PersonId, text: Text) -> Result<(), Denied> {
        self.require_host(by)?;
        check_length(&text)?;
        info!(text = text.as_str(), "announcement");
        self.world.notify_everybody(Notice::Announcement(text));
        Ok(())
    }

    /// The host reaches everybody, and anybody else those at their own table.
    pub(super) fn person_in_reach(&self, by: PersonId, typed: &Text) -> Result<PersonId, Denied> {
        let people = &self.world.people;
        let in_reach =
            |&id: &PersonId| people[by].is_host() || people[id].table == people[by].table;
        people.called(typed).filter(in_reach).ok_or_else(|| Denied::Nobody(typed.clone()))
    }

    pub(super) fn require_host(&self, person: PersonId) -> Result<(), Denied> {
        if self.world.people[person].is_host() { Ok(()) } else { Err(Denied::NotHost) }
    }

    /// Tells `by`, unless they hear it at `table` anyway.
    fn confirm(&mut self, by: PersonId, table: Option<TableId>, notice: Notice) {
        if table.is_none() || self.world.people[by].table != table {
            self.world.notify(by, notice);
        }
    }

    pub(super) fn kick(&mut self, by: PersonId, typed: Text) -> Result<(), Denied> {
        let target = match (self.person_in_reach(by, &typed), self.world.people[by].table) {
            (Ok(target), _) => target,
            (Err(nobody), None) => return Err(nobody),
            (Err(_), Some(own)) => {
                return self
                    .tables
                    .change(own, &mut self.world, |table, world| table.kick_bot(by, typed, world));
            }
        };
        let people = &self.world.people;
        let (table, name) = (people[target].table, people[target].name.clone());
        match table {
            Some(id) => self.tables.require(id)?.check_kick(by, target, &self.world)?,
            None => self.require_host(by)?,
        }
        if target == by || people[target].is_host() {
            return Err(Denied::Unkickable);
        }
        info!(table, player = name.as_str(), by = people[by].name.as_str(), "kicked");
        let is_for_server = people[by].is_host();
        if is_for_server {
            self.banned.add(target, people, limits::SERVER_BANS);
            self.save_bans();
            self.confirm(by, table, Notice::Banned(name));
        }
        if let Some(conn) = self.world.people.disconnect(target) {
            let farewell = if is_for_server { Farewell::Banned } else { Farewell::Kicked };
            self.world.out.dismiss(conn, farewell);
        }
        match table {
            Some(_) => self.update_table_of(target, |table, world| table.kick(by, target, world)),
            None => self.world.people.release(target),
        }
        Ok(())
    }

    /// The host lifts a name's bans everywhere, and an owner at their own table.
    pub(super) fn unban(&mut self, by: PersonId, typed: Text) -> Result<(), Denied> {
        if !self.world.people[by].is_host() {
            let own = self.world.people[by].table.ok_or(Denied::InLobby)?;
            let lifted = self
                .tables
                .change(own, &mut self.world, |table, world| table.unban(by, &typed, world));
            return lifted.map(drop);
        }
        if let Some(name) = self.banned.lift(&typed) {
            info!(player = name.as_str(), "unbanned");
            self.save_bans();
            self.unban_at_tables(by, &typed);
            self.world.notify(by, Notice::Unbanned(name));
        } else if !self.unban_at_tables(by, &typed) {
            return Err(Denied::NotBanned(typed));
        }
        Ok(())
    }

    /// Returns whether any table had banned the name.
    fn unban_at_tables(&mut self, host: PersonId, typed: &Text) -> bool {
        let banning = self.tables.from(0, true).filter(|table| table.has_banned_name(typed));
        let ids: Vec<TableId> = banning.map(|table| table.id()).collect();
        for &id in &ids {
            let lifted = self
                .tables
                .change(id, &mut self.world, |table, world| table.unban(host, typed, world));
            if let Ok(name) = lifted {
                self.confirm(host, Some(id), Notice::Unbanned(name));
            }
        }
        !ids.is_empty()
    }

    fn save_bans(&mut self) {
        let json = serde_json::to_string(&self.banned).expect("bans are plain data");
        self.world.out.record(Record::Bans(json));
    }

    pub(super) fn give(&mut self, by: PersonId, seat: Seat, to: Text) -> Result<(), Denied> {
        let people = &self.world.people;
        let heir = people.called(&to).ok_or(Denied::Nobody(to))?;
        let table =
            people[heir].table.filter(|&id| people[by].is_host() || people[by].table == Some(id));
        let id = table.ok_or_else(|| Denied::NotWatching(people[heir].name.clone()))?;
        self.tables.change(id, &mut self.world, |table, world| table.give(by, seat, heir, world))
    }

    pub(super) fn prove_host(&mut self, id: PersonId, key: Secret) -> Result<(), Denied> {
        let person = &mut self.world.people[id];
        if self.world.config.host_key != Some(key.digest()) {
            warn!(player = person.name.as_str(), "gave a wrong host key");
            return Err(Denied::WrongKey);
        }
        if !person.is_host() {
            person.authority = Authority::Host;
            info!(player = person.name.as_str(), "is the host");
        }
        self.world.notify(id, Notice::Host);
        Ok(())
    }

    pub(super) fn mute(&mut self, by: PersonId, typed: Text, muted: bool) -> Result<(), Denied> {
        self.require_host(by)?;
        let target = self.person_in_reach(by, &typed);
        let lifted = if muted { None } else { self.muted.lift(&typed) };
        let name = match (&target, lifted) {
            (Ok(target), _) => self.world.people[*target].name.clone(),
            (Err(_), Some(name)) => name,
            (Err(nobody), None) => return Err(nobody.clone()),
        };
        if let (Ok(target), true) = (&target, muted) {
            self.muted.add(*target, &self.world.people, limits::SERVER_BANS);
        }
        info!(player = name.as_str(), muted, "mute changed");
        let mut frame = self.world.out.frame(&ServerMessage::Notice(Notice::Muted { name, muted }));
        self.world.send(
            [by].into_iter().chain(target.ok().filter(|&id| id != by)),
            &mut frame,
            Haste::Now,
        );
        Ok(())
    }

    pub(super) fn switch_chat(&mut self, by: PersonId, on: bool) -> Result<(), Denied> {
        self.require_host(by)?;
        self.has_chat = on;
        info!(on, "chat switched");
        self.world.notify(by, Notice::Chat(on));
        Ok(())
    }
}

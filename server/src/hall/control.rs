//! Chat, and the powers of a table's owner and of the server's host.

use switch_protocol::{Farewell, Name, Notice, Seat, Secret, ServerMessage, Switch, TableId, Text};
use tracing::{info, warn};

use super::{Denied, Hall, PersonId};

impl Hall {
    /// Chat goes to the speaker's table, or to the lobby.
    pub(super) fn say(&mut self, id: PersonId, text: Text) -> Result<(), Denied> {
        let person = &self.world.people[id];
        if !self.chat && !person.is_host {
            return Err(Denied::ChatOff);
        }
        if !self.muted.is_empty()
            && person.name.likeness().iter().any(|key| self.muted.contains(key))
        {
            return Err(Denied::Muted);
        }
        if text.as_str().trim().is_empty() || text.as_str().chars().count() > Text::CHAT_LIMIT {
            return Err(Denied::ChatLength);
        }
        info!(table = person.table, player = person.name.as_str(), text = text.as_str(), "chat");
        let message = ServerMessage::Chat { from: person.name.clone(), text };
        match person.table {
            Some(table) => self.update_table(table, |table, world| table.tell_all(&message, world)),
            None => self.world.tell_all(self.world.people.at(None).into_iter(), &message),
        }
        Ok(())
    }

    fn person_called(&self, typed: &Text) -> Result<PersonId, Denied> {
        let name: Option<Name> = typed.as_str().parse().ok();
        name.and_then(|name| self.world.people.named(&name))
            .ok_or_else(|| Denied::Nobody(typed.clone()))
    }

    fn require_host(&self, person: PersonId) -> Result<(), Denied> {
        if self.world.people[person].is_host { Ok(()) } else { Err(Denied::NotHost) }
    }

    pub(super) fn kick(&mut self, by: PersonId, typed: Text) -> Result<(), Denied> {
        let people = &self.world.people;
        let in_reach =
            |&target: &PersonId| people[by].is_host || people[target].table == people[by].table;
        let Some(target) = self.person_called(&typed).ok().filter(in_reach) else {
            let own = people[by].table.ok_or_else(|| Denied::Nobody(typed.clone()))?;
            return self.at_table(own, |table, world| table.kick_bot(by, typed, world));
        };
        let table = people[target].table;
        match table {
            Some(id) => self.tables[&id].require_control(by, &self.world)?,
            None => self.require_host(by)?,
        }
        if target == by || people[target].is_host {
            return Err(Denied::Unkickable);
        }
        info!(
            table,
            player = people[target].name.as_str(),
            by = people[by].name.as_str(),
            "kicked"
        );
        if let Some(conn) = self.world.people.disconnect(target) {
            self.world.out.dismiss(conn, Farewell::Kicked);
        }
        match table {
            Some(id) => self.update_table(id, |table, world| table.kick(target, world)),
            None => self.world.people.release(target),
        }
        Ok(())
    }

    pub(super) fn set(
        &mut self,
        by: PersonId,
        switch: Switch,
        on: bool,
        table: Option<TableId>,
    ) -> Result<(), Denied> {
        let own = self.world.people[by].table;
        let id = table.or(own).ok_or(Denied::InLobby)?;
        if own != Some(id) {
            self.require_host(by)?;
        }
        self.at_table(id, |table, world| table.set(by, switch, on, world))
    }

    pub(super) fn give(&mut self, by: PersonId, seat: Seat, to: Text) -> Result<(), Denied> {
        let heir = self.person_called(&to)?;
        let people = &self.world.people;
        let table =
            people[heir].table.filter(|&id| people[by].is_host || people[by].table == Some(id));
        let id = table.ok_or_else(|| Denied::NotWatching(people[heir].name.clone()))?;
        self.at_table(id, |table, world| table.give(by, seat, heir, world))
    }

    pub(super) fn prove_host(&mut self, id: PersonId, key: Secret) -> Result<(), Denied> {
        let person = &mut self.world.people[id];
        if self.world.config.host_key != Some(key.digest()) {
            warn!(player = person.name.as_str(), "gave a wrong host key");
            return Err(Denied::WrongKey);
        }
        person.is_host = true;
        info!(player = person.name.as_str(), "is the host");
        self.world.tell(id, &ServerMessage::Notice(Notice::Host));
        Ok(())
    }

    pub(super) fn mute(&mut self, by: PersonId, typed: Text, muted: bool) -> Result<(), Denied> {
        self.require_host(by)?;
        let target = self.person_called(&typed)?;
        let name = self.world.people[target].name.clone();
        for key in name.likeness() {
            if muted {
                self.muted.insert(key)
            } else {
                self.muted.remove(&key)
            };
        }
        info!(player = name.as_str(), muted, "mute changed");
        let audience = std::iter::once(by).chain((target != by).then_some(target));
        self.world.tell_all(audience, &ServerMessage::Notice(Notice::Muted { name, muted }));
        Ok(())
    }

    pub(super) fn switch_chat(&mut self, by: PersonId, on: bool) -> Result<(), Denied> {
        self.require_host(by)?;
        self.chat = on;
        info!(on, "chat switched");
        self.world.tell(by, &ServerMessage::Notice(Notice::Chat(on)));
        Ok(())
    }
}

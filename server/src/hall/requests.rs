//! Sends each request to whatever handles it, and gives it exactly one answer.

use switch_protocol::{Answer, Place, Query, Request, ServerMessage};

use super::table::{Role, Table};
use super::{Denied, Hall, Job, PersonId, World};
use crate::limits;

impl Hall {
    pub(super) fn answer(&mut self, person: PersonId, request: Request) {
        let encoded = self.world.out.bytes_encoded();
        let is_slow = matches!(request, Request::Hint | Request::Query(_));
        match self.throttle(person, &request).and_then(|()| self.handle(person, request)) {
            Ok(()) if is_slow => self.world.people[person].is_busy = true,
            result => self.conclude(person, result),
        }
        self.charge(person, encoded);
    }

    /// Counts what has been encoded `since` against `person`, who might ask for it in a loop.
    pub(super) fn charge(&mut self, person: PersonId, since: usize) {
        let commands = (self.world.out.bytes_encoded() - since) / limits::BYTES_A_COMMAND;
        self.world.people[person].commands.owe(limits::COMMANDS, commands);
    }

    pub(super) fn conclude(&mut self, person: PersonId, result: Result<(), Denied>) {
        let reply = match result {
            Ok(()) => ServerMessage::Done,
            Err(denied) => ServerMessage::Refused(denied.to_string().into()),
        };
        self.world.tell(person, &reply);
    }

    pub(super) fn inform(&mut self, person: PersonId, answer: Answer) {
        self.world.tell(person, &ServerMessage::Answer(Box::new(answer)));
    }

    fn throttle(&mut self, id: PersonId, request: &Request) -> Result<(), Denied> {
        let (person, now) = (&mut self.world.people[id], self.world.now);
        let allowed = match request {
            Request::Act(_) | Request::Start { .. } | Request::Again { .. } => return Ok(()),
            Request::Say(_) => person.chat.spend(limits::CHAT, now),
            Request::Hint | Request::Query(_) if person.is_busy => false,
            _ => person.commands.spend(limits::COMMANDS, now),
        };
        if allowed { Ok(()) } else { Err(Denied::TooFast) }
    }

    fn handle(&mut self, person: PersonId, request: Request) -> Result<(), Denied> {
        if let Some(table) = self.world.people[person].table.and_then(|id| self.tables.get_mut(&id))
        {
            table.hear_from(person, &self.world);
        }
        match request {
            Request::Act(action) => {
                self.at_own_table(person, |table, world| table.act(person, action, world))
            }
            Request::Start { after } => {
                self.at_own_table(person, |table, world| table.start(person, after, world))
            }
            Request::Again { after } => {
                self.at_own_table(person, |table, world| table.again(person, after, world))
            }
            Request::Hint => {
                self.at_own_table(person, |table, world| table.ask_hint(person, world))
            }
            Request::Bot => self.at_own_table(person, |table, world| table.add_bot(person, world)),
            Request::Here => self.at_own_table(person, |_, _| Ok(())),
            Request::Say(text) => self.say(person, text),
            Request::Tables { from } => {
                self.inform(person, self.list(from));
                Ok(())
            }
            Request::New(order) => self.open_table(person, order, false),
            Request::Join(None) => self.seat_anywhere(person),
            Request::Join(Some(table)) => self.enter(person, &table, Role::Player, None),
            Request::Watch(table) => self.enter(person, &table, Role::Spectator, None),
            Request::Leave => self.at_own_table(person, |table, world| {
                table.leave(person, world);
                world.tell(person, &ServerMessage::Placed(Place::Lobby));
                Ok(())
            }),
            Request::Query(query) => self.ask_records(person, query),
            Request::Kick(name) => self.kick(person, name),
            Request::Set { switch, on, table } => self.set(person, switch, on, table),
            Request::Give { seat, to } => self.give(person, seat, to),
            Request::Host(key) => self.prove_host(person, key),
            Request::Mute { name, muted } => self.mute(person, name, muted),
            Request::Chat(on) => self.switch_chat(person, on),
        }
    }

    pub(super) fn at_own_table(
        &mut self,
        person: PersonId,
        work: impl FnOnce(&mut Table, &mut World) -> Result<(), Denied>,
    ) -> Result<(), Denied> {
        self.at_table(self.world.people[person].table.ok_or(Denied::InLobby)?, work)
    }

    fn ask_records(&mut self, id: PersonId, query: Query) -> Result<(), Denied> {
        let person = &self.world.people[id];
        self.world.out.jobs.extend(person.conn.map(|conn| Job::Query {
            conn,
            token: person.token,
            query,
        }));
        Ok(())
    }
}

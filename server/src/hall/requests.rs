//! Sends each request to whatever handles it, and gives it exactly one answer.

use switch_games::{Answer, Denied, Request, ServerMessage, command};
use switch_protocol::{Place, TableId, Text};

use super::ledger::Handling;
use super::table::{Role, Table};
use super::{Asker, Hall, Haste, Inquiry, Job, PersonId, Reader, World};
use crate::limits;

/// How a request that was not refused is answered.
enum Reply {
    Done,
    With(Answer),
    /// When this has been done.
    After(Job),
}

impl Hall {
    pub(super) fn answer(&mut self, person: PersonId, asker: Asker, request: Request) {
        let work = self.world.out.work();
        let is_move = matches!(request, Request::Act { .. });
        let is_play = is_move || matches!(request, Request::Again { .. });
        let handling = self.world.people[person].ledger.enter(asker.serial, request.repeat());
        let reply = match handling {
            Handling::Do => self.handle(person, asker, request),
            Handling::Retry => self.handle(person, asker, request).or(Ok(Reply::Done)),
            Handling::Skip => Ok(Reply::Done),
            Handling::Refuse => Err(Denied::Unsure),
        };
        match reply {
            // It goes with the move's own events, which are urgent if the mover can move again.
            Ok(Reply::Done) if is_move && self.world.out.work() != work => {
                self.world.out.send_with(
                    asker.conn,
                    &ServerMessage::Done(asker.serial),
                    Haste::Soon,
                );
            }
            Ok(Reply::Done) => self.conclude(asker, Ok(())),
            Ok(Reply::With(answer)) => {
                self.world.out.send(asker.conn, &ServerMessage::Answer(Box::new(answer)));
                self.conclude(asker, Ok(()));
            }
            Ok(Reply::After(job)) => {
                self.world.people[person].is_busy = true;
                self.world.out.jobs.push(job);
            }
            Err(denied) => self.conclude(asker, Err(denied)),
        }
        // What a command costs counts against its sender, who might ask for it in a loop.
        let cost = self.world.out.work().wrapping_sub(work) / limits::BYTES_A_COMMAND;
        if cost > 0 && !is_play {
            self.world.people[person].commands.owe(limits::COMMANDS, cost, self.world.now);
        }
    }

    pub(super) fn conclude(&mut self, Asker { conn, serial }: Asker, result: Result<(), Denied>) {
        let reply = match result {
            Ok(()) => ServerMessage::Done(serial),
            Err(denied) => ServerMessage::Refused(serial, denied),
        };
        self.world.out.send(conn, &reply);
    }

    fn throttle(&mut self, id: PersonId, asker: Asker, request: &Request) -> Result<(), Denied> {
        let (person, now) = (&mut self.world.people[id], self.world.now);
        let is_slow =
            matches!(request, Request::Hint { .. } | Request::Query(_) | Request::Merge { .. });
        let is_allowed = match request {
            Request::Act { .. } | Request::Start { .. } | Request::Again { .. } => true,
            Request::Say(_) => person.chat.spend(limits::CHAT, now),
            _ if is_slow && (person.is_busy || self.world.out.is_replaying(asker.conn)) => false,
            _ => person.commands.spend(limits::COMMANDS, now),
        };
        if is_allowed { Ok(()) } else { Err(Denied::TooFast) }
    }

    fn handle(&mut self, by: PersonId, asker: Asker, request: Request) -> Result<Reply, Denied> {
        self.throttle(by, asker, &request)?;
        // A move is heard where it is made, which saves the table a second look at its timers.
        if !matches!(request, Request::Act { .. }) {
            self.update_table_of(by, |table, world| table.hear_from(by, world));
        }
        let done = match request {
            Request::Act { game, action } => {
                self.at_table(by, None, |table, world| table.act(by, game, action, world))
            }
            Request::Hint { game } => {
                let job = self.at_table(by, None, |table, _| table.ask_hint(by, game, asker))?;
                return Ok(Reply::After(job));
            }
            Request::Start { after, table } => {
                self.at_table(by, table, |table, world| table.start(by, after, world))
            }
            Request::Again { after } => {
                self.at_table(by, None, |table, world| table.again(by, after, world))
            }
            Request::Here => self.at_table(by, None, |_, _| Ok(())),
            Request::Say(text) => self.say(by, text),
            Request::Tables { from } => return Ok(Reply::With(self.list_tables(by, from))),
            Request::Who { from } => return self.list_people(by, &from).map(Reply::With),
            Request::New(order) => self.open_table(by, &order, false),
            Request::Game { order, table } => {
                self.at_table(by, table, |table, world| table.change_game(by, &order, world))
            }
            Request::Join(None) => self.seat_anywhere(by),
            Request::Join(Some(table)) => self.enter(by, &table, Role::Player, None),
            Request::Watch(table) => self.enter(by, &table, Role::Spectator, None),
            Request::Leave if self.world.people[by].is_console() => Err(Denied::AtConsole),
            Request::Leave => self.at_table(by, None, |table, world| {
                table.leave(by, world);
                world.tell(by, &ServerMessage::Placed(Place::Lobby));
                Ok(())
            }),
            Request::Bot { table } => {
                self.at_table(by, table, |table, world| table.add_bot(by, world))
            }
            Request::Query(query) => {
                let inquiry = Inquiry::Query(query, self.reader(by));
                return Ok(Reply::After(Job::Records { asker, inquiry }));
            }
            Request::Kick(name) => self.kick(by, name),
            Request::Unban(name) => self.unban(by, name),
            Request::Pause { on, table } => {
                self.at_table(by, table, |table, world| table.pause(by, on, world))
            }
            Request::Lock { on, table } => {
                self.at_table(by, table, |table, world| table.lock(by, on, world))
            }
            Request::Give { seat, to } => self.give(by, seat, to),
            Request::Admit { name, allow } => self.admit(by, name, allow),
            Request::ResetStandings { table } => {
                self.at_table(by, table, |table, world| table.reset_standings(by, world))
            }
            Request::Host(key) => self.prove_host(by, key),
            Request::Mute { name, muted } => self.mute(by, name, muted),
            Request::Chat(on) => self.switch_chat(by, on),
            Request::Announce(text) => self.announce(by, text),
            Request::Merge { from, into } => {
                self.require_host(by)?;
                let inquiry = Inquiry::Merge { from, into };
                return Ok(Reply::After(Job::Records { asker, inquiry }));
            }
            Request::Overview => {
                return self.require_host(by).map(|()| Reply::With(self.overview()));
            }
            Request::Interpret(line) => return Ok(Reply::With(self.interpret(by, &line))),
        };
        done.map(|()| Reply::Done)
    }

    /// Does `work` at the table that `by` has `named`, which only the host may, or else at their own.
    fn at_table<T>(
        &mut self,
        by: PersonId,
        named: Option<TableId>,
        work: impl FnOnce(&mut Table, &mut World) -> Result<T, Denied>,
    ) -> Result<T, Denied> {
        let person = &self.world.people[by];
        let id = match named.or(person.table) {
            Some(id) if person.table == Some(id) || person.is_host() => id,
            Some(_) => return Err(Denied::NotHost),
            // With one table, the host can mean no other.
            None if person.is_console() && self.tables.len() == 1 => {
                self.tables.from(0, true).next().ok_or(Denied::AtConsole)?.id()
            }
            None if person.is_console() => return Err(Denied::AtConsole),
            None => return Err(Denied::InLobby),
        };
        self.tables.change(id, &mut self.world, work)
    }

    fn reader(&self, id: PersonId) -> Reader {
        let person = &self.world.people[id];
        if person.is_console() {
            return Reader::Host;
        }
        Reader::Player(person.identity)
    }

    fn interpret(&mut self, by: PersonId, line: &Text) -> Answer {
        let at_table = self.at_table(by, None, |table, world| Ok(table.interpret(by, line, world)));
        Answer::Meaning(at_table.unwrap_or_else(|_| command::interpret(line.as_str(), None, None)))
    }
}

//! What a session does with the player's commands.

use std::time::Duration;

use switch_games::command::{self, Command, Context, Scope};
use switch_games::{ClientMessage, Report, Request};

use super::{Exit, Session, Typist, Visit};
use crate::wording;

impl Session {
    pub(super) fn type_line(&mut self, line: &str, now: Duration) {
        let context = Context {
            seen: self.seen(),
            table: self.table(),
            look: self.look,
            clock: self.clock(now),
        };
        match Command::parse(line, context) {
            Ok(command) => self.obey(command),
            Err(mistake) => self.report(Report::error(mistake)),
        }
        if self.exit.is_none() && !self.is_busy() && self.visit.as_ref().is_some_and(Visit::is_idle)
        {
            self.request(Request::Here);
        }
    }

    fn obey(&mut self, command: Command) {
        let report = match (command, &self.visit) {
            (Command::Nothing, _) => return,
            (Command::Quit, _) => return self.finish(),
            (Command::Request(request), _) => return self.request_typed(request),
            (Command::Invite, _) => match &mut self.oversight {
                Some(oversight) => return oversight.invite(),
                None => Report::error("only the host's console shows the join lines"),
            },
            (Command::Show(report), _) => report,
            (Command::Help, _) => command::help(self.scope()),
            (Command::Rules(kind), _) => command::rules(kind),
            (Command::Players, Some(visit)) => wording::players(self.name(), visit.info()),
            (Command::Standings, Some(visit)) => wording::standings(self.name(), visit.standings()),
            (Command::Players | Command::Standings, None) if self.oversight.is_some() => {
                Report::error(
                    "the console sits at no table; `who` and `tables` list everybody, and a client \
                     that watches a table has its `players` and `standings`",
                )
            }
            (Command::Players | Command::Standings, None) => {
                Report::error("you are not at a table; `tables` and `who` list what there is")
            }
        };
        self.report(report);
    }

    fn scope(&self) -> Scope {
        match self.table() {
            _ if self.oversight.is_some() => Scope::Console,
            // Only a screen is short of room.
            Some(table) if self.typist == Typist::Person => Scope::Table(table.settings.kind()),
            _ => Scope::Everything,
        }
    }

    fn request_typed(&mut self, mut request: Request) {
        self.options.mode.count_seats(&mut request, self.table());
        if !self.is_connected() {
            self.report(Report::notice("The connection is down; that goes when it is back"));
        }
        self.request(request);
    }

    pub(super) fn request(&mut self, request: Request) {
        if let Err(backlogged) = self.connection.request(request) {
            self.report(Report::error(backlogged));
        }
    }

    pub(super) fn end_script(&mut self) {
        self.typist = Typist::Gone;
        self.finish_if_done();
        if self.exit.is_some() {
            return;
        }
        self.connection.send(ClientMessage::Unattended);
        if self.visit.as_ref().is_some_and(Visit::needs_a_person) {
            self.report(Report::notice(
                "The input has ended, so this client stays until the table's game is over; a last \
                 line `quit` would leave at once",
            ));
        }
    }

    pub(super) fn finish_if_done(&mut self) {
        let is_kept = self.is_busy() || self.visit.as_ref().is_some_and(Visit::keeps_a_script);
        if self.typist == Typist::Gone && self.is_connected() && !is_kept {
            self.finish();
        }
    }

    pub(super) fn finish(&mut self) {
        if self.exit.is_none() {
            self.connection.send(ClientMessage::Quit);
            self.exit = Some(Exit::Finished);
        }
    }
}

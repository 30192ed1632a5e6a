//! One player's side of the protocol, without IO. It outlives any one connection.

mod audit;
mod commands;
mod connection;
mod exit;
mod following;
mod input;
mod messages;
mod mode;
mod options;
mod oversight;
mod requests;
mod visit;

use std::time::Duration;

use switch_games::{Action, ClientMessage, Look, Overview, Report, Request, Seen};
use switch_games::{ServerMessage, TableInfo};
use switch_protocol::{Hello, Name, Place, Wish};

use crate::wording::{self, Answers};
use audit::Audit;
pub(crate) use audit::Verdict;
pub use audit::Witness;
use connection::Connection;
pub use exit::Exit;
use following::Following;
pub use input::Input;
use input::Typist;
pub use mode::Mode;
pub use options::Options;
use oversight::Oversight;
use visit::Visit;

/// A player, or the host at a console, from their first greeting until they leave.
///
/// Its driver gives it [`Session::input`] and the server's messages, calls [`Session::settle`], and
/// then passes on what it takes out: messages for the server, and reports for the player. Every
/// `now` is read from one clock.
#[derive(Debug)]
pub struct Session {
    options: Options,
    look: Look,
    typist: Typist,
    connection: Connection,
    /// `None` in the lobby.
    visit: Option<Visit>,
    audit: Audit,
    answers: Answers,
    /// Only the host's console has one.
    oversight: Option<Oversight>,
    reports: Vec<Report>,
    exit: Option<Exit>,
}

/// What the session knows.
impl Session {
    pub fn new(options: Options) -> Self {
        Self {
            look: Look::default(),
            typist: if options.scripted { Typist::Script } else { Typist::Person },
            connection: Connection::new(options.randomness),
            visit: None,
            audit: Audit::new(options.randomness),
            answers: Answers::default(),
            oversight: (options.wish == Wish::Console).then(Oversight::default),
            reports: Vec::new(),
            exit: None,
            options,
        }
    }

    /// Later reports and prompts are worded for a screen like this.
    pub fn set_look(&mut self, look: Look) {
        self.look = look;
    }

    /// Why the session is over, if it is.
    pub fn exit(&self) -> Option<&Exit> {
        self.exit.as_ref()
    }

    /// Whether the server has answered the greeting on the current connection in full.
    pub fn is_connected(&self) -> bool {
        self.connection.is_open()
    }

    /// As [`Session::is_connected`], or the server has said that the player must wait to be let in.
    pub fn is_answered(&self) -> bool {
        self.connection.is_answered()
    }

    /// Whether the player has ever been connected, so that a further greeting is a return.
    pub fn has_arrived(&self) -> bool {
        self.connection.has_been_open()
    }

    /// As the server spells it, once it has welcomed the player.
    pub fn name(&self) -> &Name {
        &self.options.name
    }

    pub fn place(&self) -> Place {
        self.visit.as_ref().map_or(Place::Lobby, Visit::place)
    }

    pub fn table(&self) -> Option<&TableInfo> {
        self.visit.as_ref().map(Visit::info)
    }

    fn game(&self) -> Option<&Following> {
        self.visit.as_ref()?.game()
    }

    /// The running game at the player's table, or the last one that they saw there.
    pub fn seen(&self) -> Option<&Seen> {
        self.game().map(Following::seen)
    }

    /// That game's clock.
    pub fn clock(&self, now: Duration) -> Duration {
        self.game().map(|game| game.clock(now)).unwrap_or_default()
    }

    /// The whole server at a glance. Only a person at the host's console is given it.
    pub fn overview(&self) -> Option<&Overview> {
        self.oversight.as_ref()?.overview()
    }

    /// What the player has asked for that the server has not answered, oldest first.
    pub fn unanswered(&self) -> impl Iterator<Item = &Request> {
        self.connection.unanswered()
    }

    fn is_busy(&self) -> bool {
        self.unanswered().any(|request| *request != Request::Overview)
    }

    fn oversees(&self) -> bool {
        self.oversight.is_some() && self.typist == Typist::Person
    }

    /// Whether time alone changes something, so that [`Session::settle`] and the prompt are wanted
    /// a few times a second.
    pub fn is_ticking(&self) -> bool {
        self.oversees() || self.game().is_some_and(Following::is_ticking)
    }

    /// What can be done right now, in a few words.
    pub fn prompt(&self, now: Duration) -> String {
        match &self.visit {
            _ if !self.is_answered() => "connecting".into(),
            _ if !self.is_connected() => "waiting to be let in".into(),
            _ if self.oversight.is_some() => "host: who, tables, help".into(),
            None => "lobby: tables, join, new GAME".into(),
            Some(visit) => visit.prompt(self.name(), self.look, now),
        }
    }

    /// For some verbs, the words that Tab may put after them now.
    pub fn arguments(&self) -> Vec<(&'static str, Vec<String>)> {
        let mut arguments = wording::arguments(self.name(), self.table());
        let running = self.visit.as_ref().and_then(Visit::running);
        arguments.extend(running.map(Seen::completions).unwrap_or_default());
        arguments
    }
}

/// What its driver tells it, and takes from it.
impl Session {
    /// Greets the server on a new connection, asking for whatever was missed.
    pub fn connected(&mut self) {
        let wish = match &self.visit {
            Some(visit) => visit.way_back(),
            None if self.has_arrived() && self.oversight.is_none() => Wish::Lobby,
            None => self.options.wish.clone(),
        };
        let seen = self.seen().map(Seen::cursor);
        self.connection.greet(|dial| Hello {
            name: self.options.name.to_string(),
            token: self.options.token,
            device: self.options.device,
            dial,
            commitment: Some(self.audit.commitment()),
            wish,
            seen,
        });
        self.exit = None;
    }

    /// The connection has failed. Unanswered requests go again on the next one.
    pub fn disconnected(&mut self) {
        self.connection.lose();
        if let Some(game) = self.visit.as_mut().and_then(Visit::game_mut) {
            game.remind();
        }
    }

    /// Takes one message. One that breaks the rules of the game ends the session as
    /// [`Exit::Faulty`].
    pub fn receive(&mut self, message: ServerMessage, now: Duration) {
        if self.exit.is_some() {
            return;
        }
        match self.hear(message, now) {
            Ok(()) => self.finish_if_done(),
            Err(fault) => self.exit = Some(fault.into()),
        }
    }

    /// Says once what many messages would each have said, such as whose turn it is, and does what
    /// time has made due.
    pub fn settle(&mut self, now: Duration) {
        if !self.is_connected() || self.exit.is_some() {
            return;
        }
        if self.oversees()
            && self.unanswered().next().is_none()
            && self.oversight.as_mut().is_some_and(|oversight| oversight.take_due(now))
        {
            self.request(Request::Overview);
        }
        let is_moving = self.unanswered().any(|request| matches!(request, Request::Act { .. }));
        let is_paused = self.table().is_some_and(|table| table.paused);
        let game = self.visit.as_mut().and_then(Visit::game_mut);
        let Some(game) = game.filter(|game| game.is_ready()) else { return };
        self.reports.extend(game.take_picture(self.look, now));
        self.reports.extend(game.take_warning(now));
        if !is_moving && !is_paused {
            self.reports.extend(game.take_your_turn(self.look, now));
        }
        // A person has this in the prompt.
        if self.typist != Typist::Person {
            self.reports.extend(game.take_waiting(now));
        }
    }

    /// Whether the next line, or the end of the lines, may be given. Other inputs always may.
    pub fn wants_line(&self) -> bool {
        let is_dealing = self.visit.as_ref().is_some_and(Visit::is_dealing);
        match self.typist {
            _ if self.exit.is_some() => false,
            Typist::Gone => false,
            Typist::Script => self.is_connected() && !self.is_busy() && !is_dealing,
            Typist::Person if self.is_connected() => !self.is_busy(),
            // A person may want `quit` or `hand` while the client is reconnecting.
            Typist::Person => self.has_arrived(),
        }
    }

    pub fn input(&mut self, input: Input, now: Duration) {
        match input {
            Input::Line(line) => self.type_line(&line, now),
            Input::End if self.typist == Typist::Script => self.end_script(),
            Input::End | Input::Interrupt => self.finish(),
            Input::Redraw => {}
        }
    }

    /// Makes a move in the game that is [`Session::seen`], without waiting for earlier ones. While
    /// the connection is down it is kept for the next.
    pub fn act(&mut self, action: Action) {
        if let Some(seen) = self.seen() {
            self.request(Request::Act { game: seen.lineup().key, action });
        }
    }

    pub fn take_outgoing(&mut self) -> Vec<ClientMessage> {
        self.connection.take_outgoing()
    }

    pub fn take_reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.reports)
    }

    /// Adds a report from outside, in order with the session's own.
    pub fn report(&mut self, report: Report) {
        self.reports.push(report);
    }

    /// The player's part in the coming deal, once for each deal.
    pub fn take_witness(&mut self) -> Option<Witness> {
        self.audit.take_witness()
    }

    /// Takes up what an earlier session gave to [`Session::take_witness`].
    pub fn recall(&mut self, witness: Witness) {
        self.audit.recall(witness);
    }

    /// Whether the host has typed `invite` at the console since this was last asked.
    pub fn take_invite_wish(&mut self) -> bool {
        self.oversight.as_mut().is_some_and(Oversight::take_invite_wish)
    }
}

//! One player's side of the protocol, without IO. It outlives any one connection.

mod alone;
mod audit;
mod hearing;
mod status;
mod typing;

use std::collections::VecDeque;
use std::time::Duration;

use switch_protocol::{
    ClientMessage, Cursor, Farewell, Hello, Inconsistent, Name, Place, Request, Secret, TableInfo,
    View, Wish,
};

use crate::Report;
use crate::wording::{Answers, Look};
pub use alone::solo_seats;
use audit::Audit;
pub(crate) use audit::Verdict;
pub use audit::Witness;

pub struct Options {
    pub name: Name,
    pub token: Secret,
    /// This session's shares of every deal are drawn from it.
    pub randomness: Secret,
    pub wish: Wish,
    /// Commands come from a script, so each waits until the one before has taken effect.
    pub scripted: bool,
    /// Check each deal. A client on the host's own machine would prove nothing by it.
    pub verifies: bool,
    /// Nobody else will come: bots fill each table, and no command is taken until its deal.
    pub alone: bool,
}

/// What comes from the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Line(String),
    /// There will be no more lines.
    End,
    /// Leave now.
    Interrupt,
}

/// Why a session is over.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Exit {
    #[error("the player has finished")]
    Finished,
    #[error(transparent)]
    Dismissed(#[from] Farewell),
    #[error("the server is faulty: {0}")]
    Faulty(#[from] Inconsistent),
    #[error("{0}")]
    NoGame(switch_protocol::Text),
}

/// A request that has not been answered.
#[derive(Debug)]
struct Pending {
    request: Request,
    /// It may have been taken before the connection was lost, so a refusal means nothing.
    is_repeat: bool,
}

/// The game's clocks, as last told.
#[derive(Clone, Copy, Debug)]
struct Clocks {
    told_at: Duration,
    elapsed: Duration,
    turn_left: Option<Duration>,
}

#[derive(Debug, PartialEq, Eq)]
enum Connection {
    None,
    Greeting,
    Open,
}

pub struct Session {
    options: Options,
    pub look: Look,
    connection: Connection,
    /// The player has had a place, so a further greeting is a return.
    has_arrived: bool,
    has_played: bool,
    table: Option<TableInfo>,
    place: Place,
    view: Option<View>,
    watched: Option<Cursor>,
    clocks: Option<Clocks>,
    audit: Audit,
    answers: Answers,
    pending: Option<Pending>,
    backlog: VecDeque<Request>,
    /// The request that made the player the host. Each new connection makes it again.
    host_proof: Option<Request>,
    /// A deal has begun, and the game is not yet ready for a move.
    is_settling: bool,
    /// The player is due to play, or is playing, a game here.
    owes_game: bool,
    input_ended: bool,
    /// The round for which the player has been told that it is their turn.
    prompted: Option<u16>,
    /// There is news of the field, or of whom the table waits for, since the last `settle`.
    has_news: bool,
    outgoing: Vec<ClientMessage>,
    reports: Vec<Report>,
    exit: Option<Exit>,
}

impl Session {
    pub fn new(options: Options) -> Self {
        Self {
            look: Look::default(),
            connection: Connection::None,
            has_arrived: false,
            has_played: false,
            table: None,
            place: Place::Lobby,
            view: None,
            watched: None,
            clocks: None,
            audit: Audit::new(options.randomness),
            answers: Answers::default(),
            pending: None,
            backlog: VecDeque::new(),
            host_proof: None,
            is_settling: false,
            owes_game: false,
            input_ended: false,
            prompted: None,
            has_news: false,
            outgoing: Vec::new(),
            reports: Vec::new(),
            exit: None,
            options,
        }
    }

    /// Greets the server on a new connection, asking for whatever was missed.
    pub fn connected(&mut self) {
        let wish = match &self.table {
            Some(table) => Wish::Back {
                table: table.reference(),
                watching: self.place == Place::Watching,
                mid_game: self.running().is_some(),
            },
            None if self.has_arrived => Wish::Lobby,
            None => self.options.wish.clone(),
        };
        let (name, token) = (self.options.name.to_string(), self.options.token);
        let hello = Hello {
            name,
            token,
            commitment: self.audit.commitment(),
            wish,
            seen: self.view.as_ref().map(View::cursor).or(self.watched.take()),
        };
        self.outgoing = vec![ClientMessage::Hello(Box::new(hello))];
        (self.connection, self.exit) = (Connection::Greeting, None);
    }

    /// The connection has failed. An unanswered request is sent again if that can do no harm.
    pub fn disconnected(&mut self) {
        (self.connection, self.prompted) = (Connection::None, None);
        let is_harmless = |request: &Request| {
            !matches!(
                request,
                Request::Say(_) | Request::New(_) | Request::Bot | Request::Join(None)
            )
        };
        if self.pending.take_if(|pending| !is_harmless(&pending.request)).is_some() {
            self.reports.push(Report::error("the connection was lost before your last command was answered; check whether it was taken"));
        }
    }

    pub fn take_outgoing(&mut self) -> Vec<ClientMessage> {
        std::mem::take(&mut self.outgoing)
    }

    pub fn take_reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.reports)
    }

    /// The player's part in the coming deal, once for each deal.
    pub fn take_witness(&mut self) -> Option<Witness> {
        self.audit.unsaved.take()
    }

    /// Takes up what an earlier session gave to [`Session::take_witness`].
    pub fn recall(&mut self, witness: Witness) {
        self.audit.coming = Some(witness);
    }

    /// An earlier session watched the game with this key, which lets this one into a locked table.
    pub fn recall_watching(&mut self, key: u64) {
        self.watched = Some(Cursor { key, seat: None, events: 0 });
    }

    /// Adds a report from outside, in order with the session's own.
    pub fn report(&mut self, report: Report) {
        self.reports.push(report);
    }

    pub fn exit(&self) -> Option<&Exit> {
        self.exit.as_ref()
    }

    /// Whether the server has answered the greeting on the current connection.
    pub fn is_connected(&self) -> bool {
        self.connection == Connection::Open
    }

    pub fn has_arrived(&self) -> bool {
        self.has_arrived
    }

    pub fn name(&self) -> &Name {
        &self.options.name
    }

    pub fn place(&self) -> Place {
        self.place
    }

    pub fn table(&self) -> Option<&TableInfo> {
        self.table.as_ref()
    }

    /// The running game at the player's table, or the last one that they saw there.
    pub fn view(&self) -> Option<&View> {
        self.view.as_ref()
    }

    fn running(&self) -> Option<&View> {
        self.view.as_ref().filter(|view| view.ending.is_none())
    }

    fn request(&mut self, request: Request) {
        self.outgoing.push(ClientMessage::Request(request.clone()));
        self.pending = Some(Pending { request, is_repeat: false });
    }

    fn finish(&mut self) {
        if self.exit.is_none() {
            self.outgoing.push(ClientMessage::Quit);
            self.exit = Some(Exit::Finished);
        }
    }

    /// Once input has ended, the session lasts only for a card game that the player is part of.
    fn finish_if_done(&mut self) {
        let holds_cards = matches!(self.place, Place::Seated(_))
            && self.table.as_ref().is_some_and(|table| table.settings.kind().uses_cards());
        if self.input_ended && self.is_connected() && !(holds_cards && self.owes_game) {
            self.finish();
        }
    }
}

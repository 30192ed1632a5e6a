//! The two kinds of message. Fields and variants are encoded by position, so any change to them,
//! or to what they hold, needs a new [`VERSION`](crate::channel::VERSION).

use serde::{Deserialize, Serialize};

use crate::fair::Seal;
use crate::{
    Catalogue, Denied, Digest, Event, GameSummary, Hello, Name, Notice, Overview, Place, Rankings,
    Request, Secret, Serial, Standing, TableId, TableInfo, TableLine, Text, Turn, Whereabouts,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub enum ClientMessage<C: Catalogue> {
    /// The first message, and only the first.
    Hello(Box<Hello>),
    /// Each is answered by one `Done` or `Refused`, after whatever it caused. One that a lost
    /// connection left unanswered is sent again with the same serial, and is never done twice.
    Request(Serial, Request<C>),
    /// The answer to a seal, with the commitment for the deal after it.
    Reveal {
        secret: Secret,
        next: Digest,
    },
    Ping,
    /// Nobody is typing here any more: make this player's choices at once.
    Unattended,
    /// Leaving on purpose. The server closes the connection.
    Quit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub enum ServerMessage<C: Catalogue> {
    /// The client is in, under this name.
    Welcome(Name),
    /// The name is an absent player's. Their table's owner has this long to let the client in.
    Claiming {
        seconds: u32,
    },
    /// The greeting has been answered in full, so requests may follow.
    Ready,
    /// Where the client now is. At a table, `Table` comes first.
    Placed(Place),
    Table(Box<TableInfo<C>>),
    /// The table's running score, best first: after a result or a reset, and on arrival.
    Standings(Vec<Standing>),
    Notice(Notice<C>),
    Chat {
        from: Name,
        text: Text,
    },
    Seal(Box<Seal<C>>),
    Event(Event<C>),
    Turn(Turn<C>),
    Answer(Box<Answer<C>>),
    Done(Serial),
    Refused(Serial, Denied<C>),
    Pong,
    Bye(Farewell<C>),
}

/// What a request asked to be told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub enum Answer<C: Catalogue> {
    /// `more` is where the next page starts.
    Tables {
        tables: Vec<TableLine<C>>,
        more: Option<TableId>,
    },
    Who {
        people: Vec<Whereabouts>,
        more: Option<Name>,
    },
    Overview(Overview<C>),
    History(Vec<GameSummary<C>>),
    /// One event of a finished game, as a spectator saw it.
    Replayed(Event<C>),
    Top(Rankings<C>),
    /// How many ratings and best times changed hands.
    Merged(u32),
    Meaning(Meaning<C>),
}

/// What a typed command means.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub enum Meaning<C: Catalogue> {
    /// The client should send this.
    Request(Request<C>),
    /// The client should show these lines.
    Lines(Vec<Text>),
    Players,
    Standings,
    Rules(Option<C::Kind>),
    Quit,
    /// It is no command, for this reason.
    Mistake(Text),
}

/// Why the server is closing a connection.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub enum Farewell<C: Catalogue> {
    /// The name breaks this rule.
    BadName(Text),
    /// This name is in use, and the one asked for could be taken for it.
    NameTaken(Name),
    /// Nobody let the client into the absent player's seat.
    NotAdmitted(Name),
    /// The wish cannot be met.
    Denied(Denied<C>),
    /// The server has no room just now.
    Full,
    /// The server takes only players on its own network.
    NotLocal,
    /// The server no longer has the game that the client was in.
    GameGone,
    /// From the table, by its owner.
    Kicked,
    /// From the server, by its host.
    Banned,
    /// The same person has connected from somewhere else.
    Replaced,
    /// The client sent something that cannot be read, for this reason.
    Garbled(Text),
    Stopping,
}

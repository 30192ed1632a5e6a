//! Everything that crosses the wire. Fields and variants are encoded by position, so any change
//! here needs a new [`frame::VERSION`](crate::frame::VERSION).

use serde::{Deserialize, Serialize};

use crate::fair::Seal;
use crate::mines::{Cell, Placement, Size};
use crate::{
    Action, Digest, Event, GameSummary, Kind, Name, Notice, Place, Query, Rankings, Seat, Secret,
    TableId, TableInfo, TableLine, TableRef, Text,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClientMessage {
    /// The first message, and only the first. It is answered by `Done` or `Bye`.
    Hello(Box<Hello>),
    /// Each is answered by one `Done` or one `Refused`.
    Request(Request),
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    /// As typed; the server applies the rule for names.
    pub name: String,
    /// Proves that a later connection is the same player.
    pub token: Secret,
    /// The hash of this client's secret for its next deal.
    pub commitment: Digest,
    pub wish: Wish,
    pub seen: Option<Cursor>,
}

/// Where a client wants to be. A player who has a seat in a running game returns to it instead.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wish {
    AnySeat,
    Lobby,
    Join(TableRef),
    Watch(TableRef),
    /// After a lost connection. With `mid_game`, only the game in `seen` will do.
    Back {
        table: TableRef,
        watching: bool,
        mid_game: bool,
    },
}

/// How much of a game a client has been told, and from which seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cursor {
    pub key: u64,
    pub seat: Option<Seat>,
    pub events: u32,
}

/// A new table. What is left out comes from the server's options.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Order {
    pub kind: Option<Kind>,
    pub rounds: Option<u16>,
    pub seats: Option<u8>,
    pub size: Option<Size>,
    pub placement: Option<Placement>,
    pub private: bool,
}

/// Something that an owner or the host turns on and off at a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Switch {
    Pause,
    Lock,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    Act(Action),
    /// `after` is the table's count of games, so a late or repeated request deals nothing.
    Start {
        after: u32,
    },
    /// As `Start`, but from anybody but the owner it asks rather than orders.
    Again {
        after: u32,
    },
    /// The player has typed something, so the table should wait for them again.
    Here,
    Say(Text),
    /// Public tables from this number on.
    Tables {
        from: TableId,
    },
    New(Order),
    /// `None` takes the next free seat.
    Join(Option<TableRef>),
    Watch(TableRef),
    Leave,
    Bot,
    Hint,
    Query(Query),
    Kick(Text),
    /// Only the host may name a table.
    Set {
        switch: Switch,
        on: bool,
        table: Option<TableId>,
    },
    Give {
        seat: Seat,
        to: Text,
    },
    Host(Secret),
    Mute {
        name: Text,
        muted: bool,
    },
    Chat(bool),
}

/// Why the server is closing a connection. A client does not reconnect after one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Farewell {
    /// Another name may do.
    #[error("{0}")]
    Name(Text),
    #[error("{0}")]
    Refused(Text),
    #[error("the game is gone: the server no longer has it; connect again for a new one")]
    GameGone,
    #[error("you were kicked from the table; you can connect again and play at another")]
    Kicked,
    #[error("you have connected again from somewhere else, so this connection is closed")]
    Replaced,
    #[error("the host stopped the server; connect again when it is back")]
    Stopping,
}

/// What a request asked to be told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    /// `more` is where the next page starts.
    Tables {
        tables: Vec<TableLine>,
        more: Option<TableId>,
    },
    /// `risk` is the chance of a mine.
    Hint {
        cell: Cell,
        risk: f64,
        reason: Text,
    },
    History(Vec<GameSummary>),
    /// One event of a finished game, as a spectator saw it.
    Replayed(Event),
    Top(Rankings),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ServerMessage {
    /// The client is in, under this name.
    Welcome(Name),
    /// Where the client now is. At a table, `Table` comes first.
    Placed(Place),
    Table(Box<TableInfo>),
    Notice(Notice),
    Chat {
        from: Name,
        text: Text,
    },
    Seal(Box<Seal>),
    Event(Event),
    /// The client is up to date with a running game. Sent when a turn starts and after catching up.
    Clock {
        millis: u64,
        turn_millis: Option<u32>,
    },
    Answer(Box<Answer>),
    Done,
    Refused(Text),
    Pong,
    Bye(Farewell),
}

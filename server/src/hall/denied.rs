//! Why a request was refused. A refusal changes nothing, and says what to do next.

use switch_protocol::{Name, Seat, SettingsError, TableId, TableRef, Text};
use switch_rules::Refusal;

use crate::limits;

#[derive(Debug, thiserror::Error)]
pub(super) enum Denied {
    #[error(transparent)]
    Move(#[from] Refusal),
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error(
        "there is no such table; `tables` lists the public ones, and a private one needs its code"
    )]
    NoSuchTable,
    #[error("the server has its limit of {} tables; join one of them", limits::TABLES)]
    TooManyTables,
    #[error("table {0} is full; `watch` it to look on, or `new` opens another")]
    Full(TableId),
    #[error("every seat is taken; `kick NAME` frees one")]
    NoFreeSeat,
    #[error("table {0} is locked; ask its owner to `unlock` it")]
    Locked(TableId),
    #[error("you were kicked from table {0}; choose another table")]
    Banned(TableId),
    #[error("you are there already")]
    AlreadyThere,
    #[error("you are in the middle of a game; `leave` gives up your seat")]
    MidGame,
    #[error("you are not at a table; `join` takes a seat, and `tables` lists them")]
    InLobby,
    #[error("you are only watching; `join {0}` takes a seat for the next game")]
    Watching(TableRef),
    #[error("only {0}, who owns the table, can do that")]
    NotOwner(Name),
    #[error(
        "only {owner}, who owns the table, can start it yet; type `again`, and it starts in {seconds} s if {owner} does nothing"
    )]
    OwnerFirst { owner: Name, seconds: u32 },
    #[error("only the server's host can do that; the host types `host KEY` first")]
    NotHost,
    #[error("that is not the host's key; `switch-server host-key` prints it")]
    WrongKey,
    #[error("a game is under way; wait for its end")]
    Playing,
    #[error("no game is under way; `start` deals one")]
    NotPlaying,
    #[error("the table is paused; its owner can `resume`")]
    Paused,
    #[error("{0}; wait for somebody to join, or add a `bot`")]
    TooFewPlayers(SettingsError),
    #[error("bots do not play on a shared field; `new race` opens a game that they can play")]
    NoBots,
    #[error("nobody called {0} is here; `players` lists who is")]
    Nobody(Text),
    #[error("you cannot kick yourself or the host; `leave` gives up your own seat")]
    Unkickable,
    #[error("there is no seat {0}; `players` lists the seats")]
    NoSuchSeat(Seat),
    #[error(
        "the player in seat {0} is connected; only an absent player's seat or a bot's can be given"
    )]
    SeatInUse(Seat),
    #[error("{0} must be watching the table in order to be given a seat there")]
    NotWatching(Name),
    #[error("the host has switched chat off")]
    ChatOff,
    #[error("the host has muted you")]
    Muted,
    #[error("a message has 1 to {} characters", Text::CHAT_LIMIT)]
    ChatLength,
    #[error("that is too much at once; wait a moment and try again")]
    TooFast,
    #[error("{0}")]
    Failed(String),
    #[error("the table has closed, after a fault in the server")]
    Fault,
}

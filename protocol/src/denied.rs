//! Why a request was refused. A refusal changes nothing, and each client words it for its own user.

use serde::{Deserialize, Serialize};

use crate::{Catalogue, GameId, Name, Seat, TableId, TableRef, Text};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub enum Denied<C: Catalogue> {
    /// By the game's own rules.
    Move(C::Refusal),
    /// The move or hint was for a game that has ended.
    GameOver,
    /// The move belongs to another kind of game.
    OtherGame,
    NoHints,
    /// The game does not take these options, for this reason.
    BadOptions(Text),
    /// The game is not for this many seats.
    BadSeats {
        kind: C::Kind,
        seats: u8,
    },
    /// Too few are here to play it.
    TooFewPlayers {
        kind: C::Kind,
        players: u8,
    },
    /// A table is private or public from its opening.
    CannotGoPrivate,
    NoSuchTable,
    TooManyTables,
    /// Its queue is at its limit too.
    Full(TableId),
    NoFreeSeat,
    Locked(TableId),
    Banned(TableId),
    AlreadyThere,
    /// The asker has a seat in a running game.
    MidGame,
    InLobby,
    /// The host's console sits at no table, so it must name one, and cannot play.
    AtConsole,
    /// The asker is not playing at this table.
    Watching(TableRef),
    /// Only this owner may.
    NotOwner(Name),
    /// Only the owner can start a game for this long yet.
    OwnerFirst {
        owner: Name,
        seconds: u32,
    },
    /// The asker only stands in for this player, and so cannot kick them.
    StandingIn(Name),
    NotHost,
    WrongKey,
    /// A game is under way.
    Playing,
    NotPlaying,
    Paused,
    /// Bots do not play this game.
    NoBots,
    /// Nobody within the asker's reach has this name.
    Nobody(Text),
    NotBanned(Text),
    /// Nobody claims this player's seat.
    NoClaim(Text),
    /// Nobody can kick themselves or the host.
    Unkickable,
    NoSuchSeat(Seat),
    /// Its player is connected.
    SeatInUse(Seat),
    /// Only a watcher can be given a seat.
    NotWatching(Name),
    /// They have had a seat in this game already.
    SecondSeat(Name),
    ChatOff,
    Muted,
    /// A message is empty, or over [`Text::CHAT_LIMIT`].
    ChatLength,
    TooFast,
    /// The server has restarted since this request was first sent, and may have done it already.
    Unsure,
    /// The server has no journal.
    NoRecords,
    /// There is no such finished game that the asker may see.
    NoSuchGame(GameId),
    /// No record is kept under this name.
    NoSuchRecord(Text),
    /// The records cannot be read or written, for this reason.
    RecordsFailed(Text),
    /// A fault in the server.
    Fault,
}

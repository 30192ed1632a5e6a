//! What happens round a game. Each client words it for its own user.

use serde::{Deserialize, Serialize};

use crate::{Catalogue, Denied, Name, Seat, TableRef, Text};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub enum Notice<C: Catalogue> {
    Sat {
        name: Name,
        seat: Seat,
    },
    /// They watch, and wait for a seat.
    Queued(Name),
    /// They give up their seat for this game: they are away, or it is somebody else's go.
    SitsOut(Name),
    /// Only a private table announces who looks on.
    Watching(Name),
    Left(Name),
    Dropped(Name),
    Returned(Name),
    Kicked(Name),
    /// The host has put them off the server.
    Banned(Name),
    Unbanned(Name),
    /// They have missed two turns, and are not waited for until they do something.
    Idle(Name),
    Handed {
        seat: Seat,
        to: Name,
    },
    /// Somebody on another device says that they are this absent player. `Admit` answers.
    Claimed(Name),
    /// The game starts in this many seconds, unless the owner acts first.
    WantsGame {
        name: Name,
        seconds: u32,
    },
    /// The table plays this from now on.
    GameChanged(C::Settings),
    /// Three, two, one.
    Countdown(u8),
    /// No game could be laid, so the table is waiting again.
    NoGame(C::Refusal),
    Paused(bool),
    /// Most of the players dropped at once; or enough of them are back.
    CutOff(bool),
    Locked(bool),
    StandingsReset,
    Muted {
        name: Name,
        muted: bool,
    },
    Chat(bool),
    Announcement(Text),
    /// The client has proved that it is the host's.
    Host,
    /// While the client was away its seat here was given to `heir`, or else the grace time ran out.
    SeatLost {
        table: TableRef,
        heir: Option<Name>,
    },
    /// The client cannot go back to its table.
    CannotReturn(Denied<C>),
    /// The table has closed, after a fault in the server.
    Fault,
    /// Where other devices now open the page. It is sent when the server's address changes.
    PageAt(Text),
}

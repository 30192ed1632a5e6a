//! A client's first message: who it is, where it wants to be, and what it has had already.

use serde::{Deserialize, Serialize};

use crate::{Digest, GameKey, Seat, Secret, Serial, TableRef};

/// It is answered by `Welcome`, a place and `Ready`; or by `Bye`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    /// As typed; the server applies the rule for names.
    pub name: String,
    /// The person's identity with this server. Seats, bans, limits and records hang on its hash.
    pub token: Secret,
    /// The same for every name that this device uses with this server, so that a ban outlasts a
    /// change of name.
    pub device: Secret,
    pub dial: Dial,
    /// The hash of this client's secret for its next deal. `None` adds nothing to the shuffle.
    pub commitment: Option<Digest>,
    pub wish: Wish,
    pub seen: Option<Cursor>,
}

/// Which of a client's connections this is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dial {
    /// Drawn at random when the client starts.
    pub run: u32,
    /// Counts the run's connections, so that a delayed greeting never displaces a later one.
    pub attempt: u32,
    /// The serial of the run's latest request on an earlier connection, or 0.
    pub sent: Serial,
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
    /// The host's console, which takes no name and no seat. The token is the host's key.
    Console,
}

/// How much of a game a client has been told, and from which seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cursor {
    pub key: GameKey,
    pub seat: Option<Seat>,
    /// `Began` counts as one.
    pub events: u32,
}

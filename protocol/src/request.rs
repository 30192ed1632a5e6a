//! What a client may ask for.

use serde::{Deserialize, Serialize};

use crate::{Catalogue, GameKey, Query, Seat, Secret, TableId, TableRef, Text};

/// Numbers a client's requests from 1, across all the connections of one run.
pub type Serial = u32;

/// A game to be played. What is left out comes from the server's options.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Order<C: Catalogue> {
    pub kind: Option<C::Kind>,
    pub options: C::Options,
    pub seats: Option<u8>,
    pub private: bool,
}

impl<C: Catalogue> Default for Order<C> {
    fn default() -> Self {
        Self { kind: None, options: C::Options::default(), seats: None, private: false }
    }
}

/// Where `table` is `None`, the asker's own is meant. Only the host may name another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub enum Request<C: Catalogue> {
    /// A move in the game with this key.
    Act {
        game: GameKey,
        action: C::Action,
    },
    Hint {
        game: GameKey,
    },
    /// `after` is the table's count of games, so a late or repeated request deals nothing.
    Start {
        after: Option<u32>,
        table: Option<TableId>,
    },
    /// As `Start`, but from anybody but the owner it says that they are ready.
    Again {
        after: u32,
    },
    /// The player is there, so the table should wait for them again.
    Here,
    Say(Text),
    /// Tables from this number on.
    Tables {
        from: TableId,
    },
    /// People in the order of their names, from this name on.
    Who {
        from: Text,
    },
    /// Opens a table.
    New(Order<C>),
    /// Changes what a table plays.
    Game {
        order: Order<C>,
        table: Option<TableId>,
    },
    /// `None` joins the people who are there.
    Join(Option<TableRef>),
    Watch(TableRef),
    Leave,
    Bot {
        table: Option<TableId>,
    },
    Query(Query),
    /// An owner's kick is for the table, and the host's for the server.
    Kick(Text),
    Unban(Text),
    Pause {
        on: bool,
        table: Option<TableId>,
    },
    Lock {
        on: bool,
        table: Option<TableId>,
    },
    /// Hands an absent player's seat, or a bot's, to somebody who is watching.
    Give {
        seat: Seat,
        to: Text,
    },
    /// Lets whoever claims this absent player's seat have it, or turns them away.
    Admit {
        name: Text,
        allow: bool,
    },
    ResetStandings {
        table: Option<TableId>,
    },
    /// Proves the asker to be the host.
    Host(Secret),
    Mute {
        name: Text,
        muted: bool,
    },
    Chat(bool),
    /// The host's word to everybody.
    Announce(Text),
    /// The host joins the records kept under one name to those under another.
    Merge {
        from: Text,
        into: Text,
    },
    /// The host asks what the whole server is doing.
    Overview,
    /// Asks what a typed command means. It changes nothing.
    Interpret(Text),
}

/// What a request does if it comes twice, as it may after a lost connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    /// It only asks, so it is answered again.
    Asks,
    /// It says exactly what should hold, so a second one changes nothing.
    Harmless,
    /// It would be done twice, or could do more the second time.
    Doubles,
}

impl<C: Catalogue> Request<C> {
    pub fn repeat(&self) -> Repeat {
        match self {
            Self::Tables { .. }
            | Self::Who { .. }
            | Self::Query(_)
            | Self::Overview
            | Self::Interpret(_) => Repeat::Asks,
            Self::Act { action, .. } => C::repeat(*action),
            Self::Hint { .. }
            | Self::Start { after: Some(_), .. }
            | Self::Again { .. }
            | Self::Here
            | Self::Game { .. }
            | Self::Join(Some(_))
            | Self::Watch(_)
            | Self::Leave
            | Self::Kick(_)
            | Self::Unban(_)
            | Self::Pause { .. }
            | Self::Lock { .. }
            | Self::Give { .. }
            | Self::Admit { .. }
            | Self::Host(_)
            | Self::Mute { .. }
            | Self::Chat(_)
            | Self::Merge { .. } => Repeat::Harmless,
            Self::Start { after: None, .. }
            | Self::Say(_)
            | Self::New(_)
            | Self::Join(None)
            | Self::Bot { .. }
            | Self::ResetStandings { .. }
            | Self::Announce(_) => Repeat::Doubles,
        }
    }
}

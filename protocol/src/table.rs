//! A table as the people at it, and in the lobby, know it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Name, Seat, Settings, Text};

/// Tables count from 1.
pub type TableId = u32;

/// The way into a private table: letters only, so that it is never a table's number.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Code(String);

impl Code {
    const LENGTH: usize = 8;
    /// Without I, L and O, which are misread.
    const LETTERS: &[u8] = b"ABCDEFGHJKMNPQRSTUVWXYZ";

    pub fn random(rng: &mut impl rand::RngExt) -> Self {
        let letter = |_| char::from(Self::LETTERS[rng.random_range(..Self::LETTERS.len())]);
        Self((0..Self::LENGTH).map(letter).collect())
    }
}

impl TryFrom<String> for Code {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if text.len() == Self::LENGTH && text.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            return Ok(Self(text.to_ascii_uppercase()));
        }
        Err("a table is named by its number, or by its code of 8 letters if it is private")
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// How a player names a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TableRef {
    Number(TableId),
    Code(Code),
}

impl TableRef {
    /// A private table goes only by its code.
    pub fn new(id: TableId, code: Option<Code>) -> Self {
        code.map_or(Self::Number(id), Self::Code)
    }
}

impl FromStr for TableRef {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().trim_start_matches('#');
        text.parse().map(Self::Number).or_else(|_| Code::try_from(text.to_owned()).map(Self::Code))
    }
}

impl fmt::Display for TableRef {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(id) => id.fmt(f),
            Self::Code(code) => code.fmt(f),
        }
    }
}

crate::keywords! {
    /// Where a table is between one game and the next.
    Phase { Waiting = "waiting", Dealing = "dealing", Playing = "playing" }
}

crate::keywords! {
    /// Who is behind a seat. `Away` may come back; `Idle` is connected but is not waited for.
    Presence { Here = "here", Idle = "idle", Away = "away", Left = "left", Bot = "bot" }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Occupant {
    pub name: Name,
    pub presence: Presence,
    pub wins: u32,
}

/// A table's state outside its game. It is sent whole whenever it changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableInfo {
    pub id: TableId,
    pub code: Option<Code>,
    pub settings: Settings,
    /// If not set, the table has as many as its game allows.
    pub seats: Option<u8>,
    /// Nobody needs to start the coming game.
    pub deals_when_full: bool,
    pub players: Vec<Occupant>,
    /// Who watches now, and is seated for the next game.
    pub queue: Vec<Name>,
    pub owner: Option<Seat>,
    pub phase: Phase,
    pub paused: bool,
    pub locked: bool,
    /// How many games have been dealt.
    pub games: u32,
}

impl TableInfo {
    /// What others type to get here.
    pub fn reference(&self) -> TableRef {
        TableRef::new(self.id, self.code.clone())
    }
}

/// One table in the lobby's list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableLine {
    pub id: TableId,
    pub settings: Settings,
    pub players: u8,
    pub seats: u8,
    pub owner: Option<Name>,
    pub phase: Phase,
    pub locked: bool,
}

/// Where a client is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    Lobby,
    Seated(Seat),
    /// Watching until a seat is free for the next game.
    Queued,
    Watching,
}

/// Something that happened round the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Notice {
    Sat {
        name: Name,
        seat: Seat,
    },
    Queued(Name),
    Left(Name),
    Dropped(Name),
    Returned(Name),
    Kicked(Name),
    /// Missed two turns, and is no longer waited for.
    Idle(Name),
    Handed {
        seat: Seat,
        to: Name,
    },
    /// The game starts in this many seconds, unless the owner acts first.
    WantsGame {
        name: Name,
        seconds: u32,
    },
    Paused(bool),
    Locked(bool),
    Muted {
        name: Name,
        muted: bool,
    },
    Chat(bool),
    /// The client has proved that it is the host's.
    Host,
    /// The game could not be set up, or the table has closed.
    Trouble(Text),
}

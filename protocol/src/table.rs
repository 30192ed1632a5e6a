//! A table as the people at it, and in the lobby, know it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Catalogue, Name, Seat};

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

/// Whoever has a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Occupant {
    pub name: Name,
    pub presence: Presence,
    /// Games won since the standings began.
    pub wins: u32,
    /// They have asked for the next game.
    pub ready: bool,
    /// They are absent, and somebody on another device asks to be let into the seat.
    pub claimed: bool,
}

/// Somebody who watches while they wait for a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Queuer {
    pub name: Name,
    pub presence: Presence,
    pub ready: bool,
    /// As things stand, they are dealt into the next game.
    pub plays_next: bool,
}

/// A table's state outside its game. It is sent whole whenever it changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct TableInfo<C: Catalogue> {
    pub id: TableId,
    /// Only a private table has one.
    pub code: Option<Code>,
    /// Of the running game, or else of the next.
    pub settings: C::Settings,
    /// How many can play at once.
    pub seats: u8,
    /// Nobody needs to start the coming game.
    pub deals_when_full: bool,
    /// By seat.
    pub players: Vec<Occupant>,
    /// Those who play soonest come first.
    pub queue: Vec<Queuer>,
    /// The first of those who only look on.
    pub watchers: Vec<Name>,
    /// There are more watchers than are listed.
    pub more_watchers: bool,
    /// Those who are kept out, the latest last.
    pub banned: Vec<Name>,
    /// Who has the owner's powers now. They have a seat, or wait for one.
    pub owner: Option<Name>,
    pub phase: Phase,
    pub paused: bool,
    /// Most of the players dropped at once, so no timer runs until they are back.
    pub cut_off: bool,
    pub locked: bool,
    /// How many games have been dealt.
    pub games: u32,
}

impl<C: Catalogue> TableInfo<C> {
    /// What others type to get here.
    pub fn reference(&self) -> TableRef {
        TableRef::new(self.id, self.code.clone())
    }
}

/// One table in a list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct TableLine<C: Catalogue> {
    pub id: TableId,
    pub settings: C::Settings,
    pub players: u8,
    pub seats: u8,
    pub owner: Option<Name>,
    pub phase: Phase,
    pub paused: bool,
    pub locked: bool,
    /// Only the host is shown such a table.
    pub private: bool,
    /// Whose move the game needs, or whose return if the table is cut off.
    pub waiting_for: Vec<Name>,
    /// How far the running game has come, in percent, if it can say.
    pub progress: Option<u8>,
}

/// The whole server at a glance, for its host.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Overview<C: Catalogue> {
    /// How many are connected.
    pub people: u32,
    pub tables: u32,
    /// The first few tables.
    pub lines: Vec<TableLine<C>>,
}

/// Where a client is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    Lobby,
    Seated(Seat),
    /// Watching until they are dealt in.
    Queued,
    Watching,
}

/// One person in the answer to `who`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Whereabouts {
    pub name: Name,
    pub table: Option<TableId>,
    pub place: Place,
    pub connected: bool,
}

/// One row of a table's running score.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub name: Name,
    pub points: u32,
    pub games: u32,
    pub wins: u32,
}

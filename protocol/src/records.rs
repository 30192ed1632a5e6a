//! What the server remembers of finished games.

use serde::{Deserialize, Serialize};

use crate::{Catalogue, Name, Outcome, Seat, Text};

/// Finished games count from 1.
pub type GameId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Query {
    /// The latest games, or those numbered below `before`. With `own`, only the asker's.
    History {
        before: Option<GameId>,
        own: bool,
    },
    Replay(GameId),
    /// A page of each ranking from this place on, counted from 1, and the asker's own rows.
    Top {
        from: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct GameSummary<C: Catalogue> {
    pub id: GameId,
    /// Seconds since 1970.
    pub ended: u32,
    pub settings: C::Settings,
    pub players: Vec<Name>,
    pub outcome: Outcome,
    /// Where the asker sat.
    pub own: Option<Seat>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Rating<C: Catalogue> {
    pub game: C::Kind,
    pub place: u32,
    pub name: Name,
    pub rating: i32,
    pub games: u32,
    pub wins: u32,
    /// It is the asker's.
    pub own: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BestTime {
    /// What the time was set on.
    pub level: Text,
    pub place: u32,
    pub name: Name,
    pub millis: u32,
    /// It is the asker's.
    pub own: bool,
}

/// Best first, within each game or level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Rankings<C: Catalogue> {
    pub ratings: Vec<Rating<C>>,
    pub times: Vec<BestTime>,
    /// Where the next page starts.
    pub more: Option<u32>,
}

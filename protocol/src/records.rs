//! What the server remembers of finished games.

use serde::{Deserialize, Serialize};

use crate::mines::Level;
use crate::{Kind, Name, Seat, Settings};

/// Finished games count from 1.
pub type GameId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Query {
    /// The latest games, or those numbered below `before`.
    History {
        before: Option<GameId>,
    },
    Replay(GameId),
    Top,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameSummary {
    pub id: GameId,
    /// Seconds since 1970.
    pub ended: u32,
    pub settings: Settings,
    pub players: Vec<Name>,
    pub winners: Vec<Seat>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    pub game: Kind,
    pub name: Name,
    pub rating: i32,
    pub games: u32,
    pub wins: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BestTime {
    pub level: Level,
    pub name: Name,
    pub millis: u64,
}

/// Best first, within each game or level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rankings {
    pub ratings: Vec<Rating>,
    pub times: Vec<BestTime>,
}

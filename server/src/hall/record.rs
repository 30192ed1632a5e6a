//! What the hall leaves for the journal, and what it is rebuilt from.

use switch_games::Facts;
use switch_protocol::{GameKey, TableId};

use super::Finished;

#[derive(Debug)]
pub enum Record {
    /// A table's whole state outside its games, in JSON. It replaces the one before.
    Table(TableId, String),
    /// The next facts of a game.
    Facts { table: TableId, game: GameKey, facts: Facts },
    /// With all its facts. It follows the last of them, in the same batch.
    Finished(Box<Finished>, Facts),
    /// The table no longer needs this finished game.
    Forgotten { table: TableId, game: GameKey },
    /// An unfinished game goes with it.
    Closed(TableId),
    /// Those whom the host has put off the server, in JSON. It replaces the one before.
    Bans(String),
}

/// One table's state and running game, whole. It stands for all earlier records of either.
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    pub json: String,
    /// With all its facts.
    pub running: Option<(GameKey, String)>,
}

/// All that the records so far add up to.
#[derive(Debug, Default)]
pub struct Saved {
    /// The highest number that a table has ever had.
    pub last_table: TableId,
    pub bans: Option<String>,
    pub tables: Vec<SavedState>,
}

/// One open table.
#[derive(Debug)]
pub struct SavedState {
    pub table: TableId,
    pub json: String,
    /// Those not forgotten, the older first. Finished ones may be missing.
    pub games: Vec<Facts>,
}

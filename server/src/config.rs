//! What the host chooses.

use std::time::Duration;

use switch_protocol::{Digest, Field, Kind};
use switch_rules::mines::Layout;

#[derive(Clone, Debug)]
pub struct Config {
    /// The game of tables that players are seated at unasked.
    pub kind: Kind,
    /// Tables have this many seats, and deal their first game when full.
    pub seats: Option<u8>,
    pub rounds: Option<u16>,
    pub field: Field,
    /// Played wherever a table's field has no placement.
    pub layout: Option<Layout>,
    pub seed: Option<i64>,
    /// The pause between automatic moves.
    pub pace: Duration,
    pub turn_time: Duration,
    /// How long a seat is kept for a dropped player, and how long a pause may last.
    pub grace: Duration,
    /// The hash of the key that proves a client to be the host's.
    pub host_key: Option<Digest>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            kind: Kind::Classic,
            seats: None,
            rounds: None,
            field: Field::default(),
            layout: None,
            seed: None,
            pace: Duration::from_millis(600),
            turn_time: Duration::from_secs(30),
            grace: Duration::from_secs(600),
            host_key: None,
        }
    }
}

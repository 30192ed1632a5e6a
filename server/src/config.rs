//! What the host chooses.

use std::time::Duration;

use switch_games::House;
use switch_protocol::Digest;

#[derive(Clone, Debug)]
pub struct Config {
    pub house: House,
    /// Tables have this many seats, and deal their first game when full.
    pub seats: Option<u8>,
    /// The pause between automatic moves.
    pub pace: Duration,
    /// `None` waits for a player for ever.
    pub turn_time: Option<Duration>,
    /// How long a seat is kept for a dropped player, and how long a pause may last.
    pub grace: Duration,
    /// The hash of the key that proves a client to be the host's.
    pub host_key: Option<Digest>,
}

impl Config {
    pub const USUAL_TURN_TIME: Duration = Duration::from_secs(30);
}

impl Default for Config {
    fn default() -> Self {
        Self {
            house: House::default(),
            seats: None,
            pace: Duration::from_millis(600),
            turn_time: Some(Self::USUAL_TURN_TIME),
            grace: Duration::from_secs(600),
            host_key: None,
        }
    }
}

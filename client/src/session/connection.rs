//! How far the current connection has come, and which of the run's connections it is.

use switch_protocol::{Dial, Secret, Serial};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Down,
    /// `Hello` has gone, and `Ready` has not come.
    Greeting,
    /// The server has asked a table's owner to let the player in.
    Claiming,
    Open,
}

#[derive(Debug)]
pub(super) struct Connection {
    stage: Stage,
    run: u32,
    attempts: u32,
    has_been_open: bool,
}

impl Connection {
    /// `randomness` tells this run from every other.
    pub fn new(randomness: Secret) -> Self {
        // The deals take their secrets from the start of the same series.
        let [a, b, c, d, ..] = randomness.derive(u64::MAX).0;
        let run = u32::from_le_bytes([a, b, c, d]);
        Self { stage: Stage::Down, run, attempts: 0, has_been_open: false }
    }

    /// Begins a greeting. `sent` is the latest request that an earlier connection carried.
    pub fn dial(&mut self, sent: Serial) -> Dial {
        self.stage = Stage::Greeting;
        self.attempts += 1;
        Dial { run: self.run, attempt: self.attempts, sent }
    }

    pub fn claim(&mut self) {
        self.stage = Stage::Claiming;
    }

    pub fn open(&mut self) {
        self.stage = Stage::Open;
        self.has_been_open = true;
    }

    pub fn lose(&mut self) {
        self.stage = Stage::Down;
    }

    pub fn is_open(&self) -> bool {
        self.stage == Stage::Open
    }

    pub fn is_answered(&self) -> bool {
        matches!(self.stage, Stage::Claiming | Stage::Open)
    }

    pub fn has_been_open(&self) -> bool {
        self.has_been_open
    }
}

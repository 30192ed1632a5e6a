//! Saying how far long work has come.

use std::time::{Duration, Instant};

const EVERY: Duration = Duration::from_secs(1);

/// Logs a line a second, so work that takes less says nothing.
pub(super) struct Progress {
    doing: &'static str,
    unit: String,
    done: u64,
    next_line: Instant,
}

impl Progress {
    pub fn new(doing: &'static str, unit: impl Into<String>) -> Self {
        Self { doing, unit: unit.into(), done: 0, next_line: Instant::now() + EVERY }
    }

    pub fn step(&mut self) {
        self.done += 1;
        let now = Instant::now();
        if now >= self.next_line {
            self.next_line = now + EVERY;
            tracing::info!("{}: {} {}", self.doing, self.done, self.unit);
        }
    }
}

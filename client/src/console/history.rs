//! The lines that have been entered. They are never stored, since one may hold the host's key.

use std::collections::VecDeque;

const KEPT: usize = 1000;

/// A line's age counts from 0 for the latest.
#[derive(Default)]
pub(super) struct History(VecDeque<String>);

impl History {
    pub fn add(&mut self, line: &str) {
        if !line.trim().is_empty() && self.line(0) != Some(line) {
            self.0.push_front(line.into());
            self.0.truncate(KEPT);
        }
    }

    pub fn line(&self, age: usize) -> Option<&str> {
        self.0.get(age).map(String::as_str)
    }

    /// The age of the latest line that `fits` and is at least as old as `from`.
    pub fn older(&self, from: usize, fits: impl Fn(&str) -> bool) -> Option<usize> {
        (from..self.0.len()).find(|&age| fits(&self.0[age]))
    }

    /// The age of the oldest line that `fits` and is newer than `than`.
    pub fn newer(&self, than: usize, fits: impl Fn(&str) -> bool) -> Option<usize> {
        (0..than).rfind(|&age| fits(&self.0[age]))
    }
}

//! Finished games on their way into SQLite. One is usually filed as it ends, but when hundreds end
//! together, filing them all would hold up every table.

use std::collections::VecDeque;
use std::time::Duration;

use crate::hall::Finished;

const PERIOD: Duration = Duration::from_millis(20);
const GAMES_A_PERIOD: usize = 24;
/// Any more are filed at once.
const MOST_WAITING: usize = 256;
/// Games that are held while the disk fails.
const MOST_HELD: usize = 1000;

#[derive(Default)]
pub(super) struct Backlog {
    games: VecDeque<Finished>,
    period_ends: Duration,
    filed_in_period: usize,
}

impl Backlog {
    pub fn add(&mut self, games: impl Iterator<Item = Finished>) {
        self.games.extend(games);
    }

    pub fn len(&self) -> usize {
        self.games.len()
    }

    pub fn is_long(&self) -> bool {
        self.len() > GAMES_A_PERIOD
    }

    /// How many games to file now.
    pub fn due(&mut self, now: Duration) -> usize {
        if now >= self.period_ends {
            (self.period_ends, self.filed_in_period) = (now + PERIOD, 0);
        }
        let room = GAMES_A_PERIOD.saturating_sub(self.filed_in_period);
        self.len().min(room).max(self.len().saturating_sub(MOST_WAITING))
    }

    /// When more are due.
    pub fn deadline(&self) -> Option<Duration> {
        (!self.games.is_empty()).then_some(self.period_ends)
    }

    pub fn oldest(&self, count: usize) -> impl Iterator<Item = &Finished> {
        self.games.iter().take(count)
    }

    pub fn forget_filed(&mut self, count: usize) {
        self.games.drain(..count);
        self.filed_in_period += count;
    }

    pub fn forget_excess(&mut self) {
        self.games.truncate(MOST_HELD);
    }
}

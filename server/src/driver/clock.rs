//! The hall's clock, on which time that the server did not run is nobody's.

use std::time::Duration;

use tokio::time::Instant;

/// While anything is timed the loop wakes this often, so that every stall shows as a late turn.
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// A turn that is later than this was held up: the process was stopped, or the machine asleep.
const STALL: Duration = Duration::from_millis(500);

pub(super) struct Clock {
    /// When the clock would have read zero, had there been no stall.
    origin: Instant,
    now: Duration,
    /// By when the next turn should come. `None` while nothing is timed.
    due: Option<Duration>,
}

impl Clock {
    pub fn starting_at(origin: Instant) -> Self {
        Self { origin, now: Duration::ZERO, due: None }
    }

    /// The time of a turn that begins at `instant`. Over a stall it stands still, so no timer
    /// fires before what has arrived meanwhile is read.
    pub fn read(&mut self, instant: Instant) -> Duration {
        let elapsed = instant - self.origin;
        if self.due.is_some_and(|due| elapsed > due + STALL) {
            self.origin += elapsed - self.now;
        } else {
            self.now = elapsed;
        }
        self.now
    }

    /// When to begin the next turn, if something is to happen at `deadline`.
    pub fn plan(&mut self, deadline: Option<Duration>) -> Option<Instant> {
        self.due = deadline.map(|deadline| deadline.clamp(self.now, self.now + LONGEST_WAIT));
        self.due.map(|due| self.origin + due)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn millis(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn it_keeps_time_through_late_turns_and_idle_hours_and_stands_still_over_a_stall() {
        let start = Instant::now();
        let mut clock = Clock::starting_at(start);
        assert_eq!(clock.plan(Some(millis(30_000))), Some(start + LONGEST_WAIT));
        assert_eq!(clock.read(start + millis(1400)), millis(1400));

        clock.plan(Some(millis(1500)));
        assert_eq!(clock.read(start + millis(16_400)), millis(1400));
        assert_eq!(clock.plan(Some(millis(1500))), Some(start + millis(16_500)));
        assert_eq!(clock.read(start + millis(16_500)), millis(1500));

        assert_eq!(clock.plan(None), None);
        assert_eq!(clock.read(start + millis(3_616_500)), millis(3_601_500));
    }
}

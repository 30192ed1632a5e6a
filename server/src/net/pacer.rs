//! Spacing out the writes that nobody waits for. A write costs more than the rest of a move, and
//! in fast play most of them only tell a player about other people's turns.

use std::time::Duration;

use crate::hall::Haste;

/// After a write, what can wait does so for at most this long. People seldom move so quickly.
pub(super) const PAUSE: Duration = Duration::from_millis(50);
/// More than a packet takes would save little.
const MOST_BYTES: usize = 1200;

/// One connection's frames that are held back.
#[derive(Default)]
pub(super) struct Pacer {
    held: Vec<u8>,
    /// When the held frames are due. Without any, when the pause after the last write ends.
    until: Duration,
}

impl Pacer {
    pub fn is_holding(&self) -> bool {
        !self.held.is_empty()
    }

    pub fn is_due(&self, now: Duration) -> bool {
        self.is_holding() && self.until <= now
    }

    /// Holds `frames` back, or else gives them to `write`, after any that were held.
    pub fn pass(&mut self, frames: &[u8], haste: Haste, now: Duration, write: impl FnOnce(&[u8])) {
        let has_room = self.held.len() + frames.len() <= MOST_BYTES;
        if haste == Haste::Soon && now < self.until && has_room {
            if !self.is_holding() {
                self.until = now + PAUSE;
            }
            return self.held.extend_from_slice(frames);
        }
        self.until = now + PAUSE;
        if self.is_holding() {
            self.held.extend_from_slice(frames);
            write(&std::mem::take(&mut self.held));
        } else {
            write(frames);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pass(pacer: &mut Pacer, frames: &[u8], haste: Haste, millis: u64) -> Vec<u8> {
        let mut written = Vec::new();
        pacer.pass(frames, haste, Duration::from_millis(millis), |bytes| written = bytes.into());
        written
    }

    #[test]
    fn nothing_is_held_at_the_pace_of_people() {
        let mut pacer = Pacer::default();
        for millis in [0, 50, 700] {
            assert_eq!(pass(&mut pacer, b"a", Haste::Soon, millis), b"a");
        }
    }

    #[test]
    fn quick_news_goes_in_order_with_the_next_urgent_frame_or_when_its_pause_ends() {
        let mut pacer = Pacer::default();
        assert_eq!(pass(&mut pacer, b"a", Haste::Now, 0), b"a");
        assert_eq!(pass(&mut pacer, b"b", Haste::Soon, 1), b"");
        assert_eq!(pass(&mut pacer, b"c", Haste::Now, 2), b"bc");

        assert_eq!(pass(&mut pacer, b"d", Haste::Soon, 10), b"");
        assert_eq!(pass(&mut pacer, b"e", Haste::Soon, 59), b"");
        assert!(!pacer.is_due(Duration::from_millis(59)));
        assert!(pacer.is_due(Duration::from_millis(60)));
        assert_eq!(pass(&mut pacer, b"f", Haste::Soon, 60), b"def");
    }

    #[test]
    fn no_more_than_a_packet_is_held() {
        let mut pacer = Pacer::default();
        pass(&mut pacer, b"a", Haste::Now, 0);
        assert_eq!(pass(&mut pacer, &[0; MOST_BYTES], Haste::Soon, 1), b"");
        assert_eq!(pass(&mut pacer, b"b", Haste::Soon, 2).len(), MOST_BYTES + 1);
    }
}

//! The lines that wait for the output.

use std::io::Write;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const MAX_BYTES: usize = 8 << 20;
const TIME_TO_FLUSH: Duration = Duration::from_millis(500);

/// After a write, lines gather for this long or up to this size.
#[derive(Clone, Copy)]
pub(super) struct Gathering {
    pub time: Duration,
    pub bytes: usize,
}

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    dropped: u64,
    writer_is_idle: bool,
    is_closing: bool,
}

pub(super) struct Queue {
    buffer: Mutex<Buffer>,
    changed: Condvar,
    gathering: Gathering,
}

impl Queue {
    pub fn new(gathering: Gathering) -> Self {
        Self { buffer: Mutex::default(), changed: Condvar::new(), gathering }
    }

    /// Never waits for the output: a line that finds the queue full is dropped and counted.
    pub fn push(&self, line: &[u8]) {
        let mut buffer = self.lock();
        let before = buffer.bytes.len();
        if before + line.len() > MAX_BYTES {
            buffer.dropped += 1;
            return;
        }
        buffer.bytes.extend_from_slice(line);
        let has_gathered = (before..buffer.bytes.len()).contains(&self.gathering.bytes);
        if buffer.writer_is_idle || has_gathered {
            buffer.writer_is_idle = false;
            self.changed.notify_all();
        }
    }

    /// Waits a moment for the last lines to be written.
    pub fn close(&self) {
        let mut buffer = self.lock();
        buffer.is_closing = true;
        self.changed.notify_all();
        let is_writing = |buffer: &mut Buffer| !buffer.writer_is_idle;
        drop(self.changed.wait_timeout_while(buffer, TIME_TO_FLUSH, is_writing));
    }

    /// The writer's thread.
    pub fn write_out(&self, mut output: impl Write) {
        let mut lines = Vec::new();
        loop {
            let dropped = self.take(&mut lines);
            // A closed output has nobody to complain to.
            let _ = output.write_all(&lines).and_then(|()| output.flush());
            lines.clear();
            if dropped > 0 {
                tracing::warn!(dropped, "log lines were dropped while the output was blocked");
            }
            let is_gathering = |buffer: &mut Buffer| {
                !buffer.is_closing && buffer.bytes.len() <= self.gathering.bytes
            };
            drop(self.changed.wait_timeout_while(self.lock(), self.gathering.time, is_gathering));
        }
    }

    /// Waits for lines and swaps them into `empty`. Returns how many were dropped meanwhile.
    fn take(&self, empty: &mut Vec<u8>) -> u64 {
        let mut buffer = self.lock();
        if buffer.bytes.is_empty() {
            // A quiet server gives back what a rush made it take.
            *empty = Vec::new();
            buffer.bytes = Vec::new();
            buffer.writer_is_idle = true;
            self.changed.notify_all();
            let woken = self.changed.wait_while(buffer, |buffer| buffer.writer_is_idle);
            buffer = woken.unwrap_or_else(PoisonError::into_inner);
        }
        std::mem::swap(empty, &mut buffer.bytes);
        std::mem::take(&mut buffer.dropped)
    }

    fn lock(&self) -> MutexGuard<'_, Buffer> {
        self.buffer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

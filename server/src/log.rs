//! The host's log. Events are formatted into a bounded buffer that a thread writes out, so a
//! blocked or closed output costs lines and never stalls a game.

use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

const BUFFER_LIMIT: usize = 8 << 20;
/// After a write the thread lets lines gather for this long, or up to this size: waking it for
/// each line would cost more than the move that caused it.
const GATHER_TIME: Duration = Duration::from_millis(20);
const GATHER_BYTES: usize = 64 << 10;
const TIME_TO_FLUSH: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text { colour: bool },
    Json,
}

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    dropped: u64,
    writer_is_idle: bool,
    closing: bool,
}

#[derive(Default)]
struct Queue {
    buffer: Mutex<Buffer>,
    changed: Condvar,
}

/// The running log. Dropping it writes what is left, if the output takes it in time.
pub struct Log(Arc<Queue>);

impl Log {
    /// Sends this process's tracing events to standard output.
    pub fn start(format: Format, filter: Targets) -> io::Result<Self> {
        let queue = Arc::new(Queue::default());
        // Players' text is logged as escaped fields, or as names, which hold no control character.
        // Checking every message again would double the cost of a line.
        let layer = tracing_subscriber::fmt::layer()
            .with_ansi_sanitization(false)
            .with_target(false)
            .with_writer(queue.clone());
        let layer = match format {
            Format::Text { colour } => layer.with_ansi(colour).boxed(),
            Format::Json => layer.json().flatten_event(true).boxed(),
        };
        tracing_subscriber::registry()
            .with(filter)
            .with(layer)
            .try_init()
            .map_err(io::Error::other)?;
        let for_writer = queue.clone();
        std::thread::Builder::new().name("log".into()).spawn(move || for_writer.write_out())?;
        Ok(Self(queue))
    }

    /// Shows `text` as it is, in order with the log's lines.
    pub fn show(&self, text: &str) {
        self.0.push(text.as_bytes());
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        let mut buffer = self.0.lock();
        buffer.closing = true;
        self.0.changed.notify_all();
        let is_writing = |buffer: &mut Buffer| !buffer.writer_is_idle || !buffer.bytes.is_empty();
        drop(self.0.changed.wait_timeout_while(buffer, TIME_TO_FLUSH, is_writing));
    }
}

impl Queue {
    fn lock(&self) -> MutexGuard<'_, Buffer> {
        self.buffer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn push(&self, line: &[u8]) {
        let mut buffer = self.lock();
        let before = buffer.bytes.len();
        if before + line.len() > BUFFER_LIMIT {
            buffer.dropped += 1;
            return;
        }
        buffer.bytes.extend_from_slice(line);
        if std::mem::take(&mut buffer.writer_is_idle)
            || (before..buffer.bytes.len()).contains(&GATHER_BYTES)
        {
            self.changed.notify_all();
        }
    }

    fn write_out(&self) {
        let mut lines = Vec::new();
        loop {
            let mut buffer = self.lock();
            if buffer.bytes.is_empty() {
                buffer.writer_is_idle = true;
                (lines, buffer.bytes) = (Vec::new(), Vec::new());
                self.changed.notify_all();
                let woken = self.changed.wait_while(buffer, |buffer| buffer.writer_is_idle);
                buffer = woken.unwrap_or_else(PoisonError::into_inner);
            }
            std::mem::swap(&mut lines, &mut buffer.bytes);
            let dropped = std::mem::take(&mut buffer.dropped);
            drop(buffer);
            // A closed output has nobody to complain to.
            let _ = io::stdout().write_all(&lines).and_then(|()| io::stdout().flush());
            lines.clear();
            if dropped > 0 {
                tracing::warn!(dropped, "log lines were dropped while the output was blocked");
            }
            let is_gathering =
                |buffer: &mut Buffer| !buffer.closing && buffer.bytes.len() <= GATHER_BYTES;
            drop(self.changed.wait_timeout_while(self.lock(), GATHER_TIME, is_gathering));
        }
    }
}

/// The formatter writes each event in one call, so a line is kept or dropped whole.
impl Write for &Queue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.push(line);
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

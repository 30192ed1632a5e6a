//! The host's log. Events are formatted into a bounded queue that a thread writes out, so a
//! blocked or closed output costs lines and never stalls a game.
//!
//! An event may have a field `brief`. A terminal shows that in place of the message and the other
//! fields, and files leave it out.

mod entry;
mod queue;
mod stamp;
mod stored;

use std::cell::Cell;
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use jiff::tz::TimeZone;
use tracing::{Event, Subscriber};
use tracing_subscriber::Layer;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::Context;
use tracing_subscriber::prelude::*;

use entry::Entry;
use queue::{Gathering, Queue};

const BRIEF: &str = "brief";
/// Waking the thread for each line would cost more than the move that caused it.
const FOR_FILES: Gathering = Gathering { time: Duration::from_millis(20), bytes: 64 << 10 };
/// With its status lines, a terminal is redrawn at most ten times a second.
const FOR_EYES: Gathering = Gathering { time: Duration::from_millis(125), bytes: usize::MAX };

/// How events are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// For watching: the local time, the table, and a few words.
    Terminal { colour: bool },
    /// The time in UTC, the level, the message and every field.
    Text,
    /// The same as one object a line.
    Json,
}

/// The running log. Dropping it writes what is left, if the output takes it in time.
pub struct Log(Arc<Queue>);

impl Log {
    /// Sends this process's tracing events to `output`, some whole lines at a time.
    ///
    /// It fails if the process has a log already, or the thread cannot start.
    pub fn start(
        format: Format,
        filter: Targets,
        output: impl Write + Send + 'static,
    ) -> io::Result<Self> {
        let (gathering, zone) = match format {
            Format::Terminal { .. } => (FOR_EYES, TimeZone::system()),
            Format::Text | Format::Json => (FOR_FILES, TimeZone::UTC),
        };
        let queue = Arc::new(Queue::new(gathering));
        tracing_subscriber::registry()
            .with(filter)
            .with(Formatter { format, zone, queue: queue.clone() })
            .try_init()
            .map_err(io::Error::other)?;
        let writer = queue.clone();
        std::thread::Builder::new().name("log".into()).spawn(move || writer.write_out(output))?;
        Ok(Self(queue))
    }

    /// Shows the lines of `text` as they are, in order with the log's own.
    pub fn show(&self, text: &str) {
        self.0.push(text.as_bytes());
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        self.0.close();
    }
}

struct Formatter {
    format: Format,
    zone: TimeZone,
    queue: Arc<Queue>,
}

impl<S: Subscriber> Layer<S> for Formatter {
    fn on_event(&self, event: &Event, _: Context<S>) {
        thread_local! {
            static SPARE: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
        }
        let mut line = SPARE.take();
        line.clear();
        match self.format {
            Format::Terminal { colour } => Entry::of(event).write(&self.zone, colour, &mut line),
            Format::Text => stored::write_text(event, &mut line),
            Format::Json => stored::write_json(event, &mut line),
        }
        self.queue.push(&line);
        SPARE.set(line);
    }
}

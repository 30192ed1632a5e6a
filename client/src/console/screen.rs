//! The terminal's output, written by a thread of its own so that a stalled terminal stalls nobody.

use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

use super::region::{Frame, Region};
use super::terminal::{self, Size};

/// How long a stalled terminal is waited for when it is given back.
const TIME_TO_RELEASE: Duration = Duration::from_secs(2);

/// A terminal with a scrolling log, and room for a [`Console`](super::Console) below it.
///
/// Clones share it. What is written to it joins the log; write whole lines.
#[derive(Clone)]
pub struct Screen(Arc<Shared>);

#[derive(Default)]
struct Shared {
    orders: Mutex<Orders>,
    changed: Condvar,
}

/// Whether the terminal is the console's, or as it was found.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Hold {
    #[default]
    Released,
    Taken,
    /// Released for good, whatever another thread is about to do.
    Closed,
}

/// What the thread is to show next. A newer frame replaces one that was never drawn.
#[derive(Default)]
struct Orders {
    text: String,
    frame: Option<Frame>,
    hold: Hold,
    rings: bool,
    clears: bool,
    given: u64,
    done: u64,
}

impl Screen {
    /// `None` unless a person types at the terminal that shows this program's output, and the
    /// program is in the foreground. It fails if its thread cannot start.
    pub fn open() -> io::Result<Option<Self>> {
        if !terminal::can_edit() {
            return Ok(None);
        }
        let screen = Self(Arc::default());
        let painter = screen.clone();
        std::thread::Builder::new().name("screen".into()).spawn(move || painter.paint())?;
        Ok(Some(screen))
    }

    /// Starts to take keys one at a time, and to show frames.
    pub(super) fn take(&self) -> io::Result<()> {
        let mut orders = self.lock();
        if orders.hold == Hold::Released {
            enable_raw_mode()?;
            orders.hold = Hold::Taken;
        }
        Ok(())
    }

    /// Gives the terminal back and stops the job, until it is in the foreground again.
    pub(super) fn suspend(&self) -> io::Result<()> {
        self.give_back(Hold::Released);
        #[cfg(unix)]
        terminal::suspend()?;
        self.take()
    }

    /// Leaves the terminal as it was found, for good. The log can go on.
    pub fn close(&self) {
        self.give_back(Hold::Closed);
    }

    fn give_back(&self, hold: Hold) {
        let order = self.order(|orders| {
            if orders.hold != Hold::Closed {
                orders.hold = hold;
            }
        });
        let is_due = |orders: &mut Orders| orders.done < order;
        drop(self.0.changed.wait_timeout_while(self.lock(), TIME_TO_RELEASE, is_due));
        // It fails only if the terminal has gone.
        let _ = disable_raw_mode();
    }

    /// Adds the lines of `text` to the log and shows `frame` below, without waiting for either.
    pub(super) fn show(&self, text: &str, frame: Frame) {
        self.order(|orders| {
            orders.text.push_str(text);
            orders.frame = Some(frame);
        });
    }

    pub(super) fn ring(&self) {
        self.order(|orders| orders.rings = true);
    }

    pub(super) fn clear(&self) {
        self.order(|orders| orders.clears = true);
    }

    fn lock(&self) -> MutexGuard<'_, Orders> {
        self.0.orders.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns the order's number.
    fn order(&self, change: impl FnOnce(&mut Orders)) -> u64 {
        let mut orders = self.lock();
        change(&mut orders);
        orders.given += 1;
        self.0.changed.notify_all();
        orders.given
    }

    fn paint(&self) {
        let mut region = Region::new(Size::USUAL);
        let mut reporting = Reporting::Keys;
        loop {
            let woken =
                self.0.changed.wait_while(self.lock(), |orders| orders.done == orders.given);
            let mut orders = woken.unwrap_or_else(PoisonError::into_inner);
            let order = orders.given;
            let text = std::mem::take(&mut orders.text);
            let frame = orders.frame.clone().filter(|_| orders.hold == Hold::Taken);
            let mut out = String::new();
            if std::mem::take(&mut orders.rings) {
                out.push('\x07');
            }
            if std::mem::take(&mut orders.clears) {
                region.clear(&mut out);
            }
            drop(orders);

            reporting.change_to(Reporting::for_frame(frame.as_ref()), &mut out);
            let size = Size::of_terminal().unwrap_or(Size::USUAL);
            region.resize(size, &mut out);
            let lines: Vec<&str> = text.lines().collect();
            // A frame for the old size would wrap, and the change of size brings a new one.
            region.update(&lines, frame.filter(|frame| frame.size == size), &mut out);
            // A terminal that has gone is noticed by whoever reads its keys.
            let _ = io::stdout().write_all(out.as_bytes()).and_then(|()| io::stdout().flush());

            self.lock().done = order;
            self.0.changed.notify_all();
        }
    }
}

/// A write returns when the terminal has taken it, so the writer can tell that it is stalled.
impl Write for Screen {
    fn write(&mut self, lines: &[u8]) -> io::Result<usize> {
        let order = self.order(|orders| orders.text.push_str(&String::from_utf8_lossy(lines)));
        drop(self.0.changed.wait_while(self.lock(), |orders| orders.done < order));
        Ok(lines.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// What the terminal has been asked to tell. Each includes the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reporting {
    Keys,
    Pastes,
    Clicks,
}

impl Reporting {
    fn for_frame(frame: Option<&Frame>) -> Self {
        match frame {
            None => Self::Keys,
            Some(frame) if frame.takes_clicks => Self::Clicks,
            Some(_) => Self::Pastes,
        }
    }

    fn change_to(&mut self, new: Self, out: &mut String) {
        let old = std::mem::replace(self, new);
        let changes = |level: Self| (old >= level) != (new >= level);
        if changes(Self::Pastes) {
            out.push_str(if new >= Self::Pastes { "\x1b[?2004h" } else { "\x1b[?2004l" });
        }
        if changes(Self::Clicks) {
            report_clicks(new == Self::Clicks, out);
        }
    }
}

/// Buttons and the wheel only: crossterm's own command would have every movement reported too.
#[cfg(not(windows))]
fn report_clicks(on: bool, out: &mut String) {
    out.push_str(if on { "\x1b[?1000h\x1b[?1006h" } else { "\x1b[?1006l\x1b[?1000l" });
}

/// Here it is a setting of the console. Without it, the keys still work.
#[cfg(windows)]
fn report_clicks(on: bool, _: &mut String) {
    use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
    let _ = if on {
        crossterm::execute!(io::stdout(), EnableMouseCapture)
    } else {
        crossterm::execute!(io::stdout(), DisableMouseCapture)
    };
}

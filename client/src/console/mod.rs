//! A person's standard streams: a line editor at a terminal, and plain lines or JSON in a pipe.
//!
//! At a terminal, a `Prompt` turns keys into commands and lays out frames, and the [`Screen`] draws
//! each below the log.

mod axis;
mod board;
mod draft;
mod editor;
mod history;
mod keyboard;
mod menu;
mod paint;
mod plain;
mod printer;
mod prompt;
mod region;
mod row;
mod screen;
#[cfg(test)]
mod scrollback;
mod stop;
mod terminal;

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use switch_games::{Line, Report};
use tokio::sync::mpsc::Receiver;

use crate::link::Player;
use crate::{Input, Session};
pub use plain::read_line;
pub use printer::Printer;
use prompt::Prompt;
pub use screen::Screen;
pub use stop::Stop;

/// How a player wants to be told things.
#[derive(Clone, Copy, Debug, Default)]
pub struct Preferences {
    pub json: bool,
    /// Ring at a terminal when a choice is due.
    pub bell: bool,
}

enum Streams {
    Edited(Box<Prompt>),
    Plain(Receiver<String>),
    /// Nobody reads the output any more.
    Closed,
}

/// The standard streams as a [`Player`]. Dropping it gives the terminal back.
pub struct Console {
    streams: Streams,
    printer: Printer,
    bell: bool,
    stop: Stop,
    status: Vec<Line>,
}

impl Console {
    /// Takes over standard input and the signals that stop a program. It needs a tokio runtime, and
    /// fails if the terminal or a thread cannot be had.
    pub fn open(preferences: Preferences) -> io::Result<Self> {
        let stop = Stop::listen()?;
        Stop::enforce()?;
        let screen = if preferences.json { None } else { Screen::open()? };
        Self::new(screen, preferences, stop)
    }

    /// A console on `screen`, below a log that somebody else writes. It leaves when told to `stop`.
    pub fn below_log(screen: Screen, stop: Stop) -> io::Result<Self> {
        Self::new(Some(screen), Preferences::default(), stop)
    }

    fn new(screen: Option<Screen>, preferences: Preferences, stop: Stop) -> io::Result<Self> {
        let printer = Printer::new(preferences.json);
        let streams = match screen {
            Some(screen) => Streams::Edited(Box::new(Prompt::open(screen, printer)?)),
            None => Streams::Plain(plain::read_lines()?),
        };
        let bell = preferences.bell && printer.is_watched();
        Ok(Self { streams, printer, bell, stop, status: Vec::new() })
    }

    /// Whether there is somebody to ask, rather than a script.
    pub fn has_person() -> bool {
        io::stdin().is_terminal()
    }

    /// Whether the terminal, or the reader of the output, has gone.
    pub fn is_closed(&self) -> bool {
        match &self.streams {
            Streams::Edited(prompt) => prompt.is_gone(),
            Streams::Plain(_) => false,
            Streams::Closed => true,
        }
    }

    /// Lines to keep above the prompt, from the next [`show`](Player::show) on. A pipe gets none.
    pub fn set_status(&mut self, status: Vec<Line>) {
        self.status = status;
    }

    pub fn print(&mut self, reports: Vec<Report>) {
        match &mut self.streams {
            Streams::Edited(prompt) => prompt.print(&reports),
            Streams::Plain(_) => self.close_if_failed(self.printer.print(reports)),
            Streams::Closed => {}
        }
    }

    /// Prints the lines of `text` as they are: never folded, so that they can be copied or scanned.
    pub fn print_verbatim(&mut self, text: &str) {
        match &mut self.streams {
            Streams::Edited(prompt) => prompt.write(text),
            Streams::Plain(_) => self.close_if_failed(write_out(text)),
            Streams::Closed => {}
        }
    }

    /// Asks the person at the terminal. `None` if they leave instead.
    pub async fn ask(&mut self, question: &str) -> Option<String> {
        loop {
            match &mut self.streams {
                Streams::Edited(prompt) => prompt.ask(question),
                Streams::Plain(_) | Streams::Closed => write!(io::stderr(), "{question}> ").ok()?,
            }
            match self.input(true).await {
                Input::Line(answer) => return Some(answer),
                Input::End | Input::Interrupt => return None,
                Input::Redraw => {}
            }
        }
    }

    /// Does `work`, unless the player leaves first.
    pub async fn unless_stopped<T>(&mut self, work: impl Future<Output = T>) -> Option<T> {
        let mut work = std::pin::pin!(work);
        loop {
            if let Streams::Edited(prompt) = &mut self.streams {
                prompt.ask("connecting");
            }
            tokio::select! {
                done = &mut work => return Some(done),
                input = self.input(false) => if input != Input::Redraw {
                    return None;
                }
            }
        }
    }

    fn ring(&mut self) {
        match &self.streams {
            Streams::Edited(prompt) => prompt.ring(),
            Streams::Plain(_) => self.close_if_failed(write_out("\x07")),
            Streams::Closed => {}
        }
    }

    fn close_if_failed(&mut self, written: io::Result<()>) {
        if written.is_err() {
            self.streams = Streams::Closed;
        }
    }
}

impl Player for Console {
    async fn input(&mut self, wants_line: bool) -> Input {
        let typed = async {
            match &mut self.streams {
                Streams::Edited(prompt) => prompt.input(wants_line).await,
                Streams::Plain(lines) if wants_line => {
                    lines.recv().await.map_or(Input::End, Input::Line)
                }
                Streams::Plain(_) => std::future::pending().await,
                Streams::Closed => Input::Interrupt,
            }
        };
        tokio::select! {
            biased;
            () = self.stop.wait() => Input::Interrupt,
            input = typed => input,
        }
    }

    async fn show(&mut self, session: &mut Session, now: Duration) {
        session.set_look(self.printer.look());
        let reports = session.take_reports();
        if self.bell && reports.iter().any(|report| report.is("turn")) {
            self.ring();
        }
        match &mut self.streams {
            Streams::Edited(prompt) => prompt.show(session, &self.status, reports, now),
            Streams::Plain(_) | Streams::Closed => self.print(reports),
        }
    }
}

fn write_out(text: &str) -> io::Result<()> {
    io::stdout().write_all(text.as_bytes())?;
    io::stdout().flush()
}

//! The player's standard streams: a line editor at a terminal, and plain lines or JSON in a pipe.

mod completion;
mod editor;
mod paint;
mod plain;
mod signals;

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use tokio::sync::mpsc;

use crate::link::Player;
use crate::wording::Look;
use crate::{Data, Input, Line, Report, Session};
use editor::Editor;
pub use plain::read_line;
pub use signals::Stop;

/// Lines that have been read, and wait their turn.
const LINES_AHEAD: usize = 64;

#[derive(Clone, Copy, Debug, Default)]
pub struct Preferences {
    pub json: bool,
    /// Ring at a terminal when a choice is due.
    pub bell: bool,
}

/// Prints reports on the standard streams.
#[derive(Clone, Copy, Debug)]
pub struct Printer {
    json: bool,
    is_terminal: bool,
    colour: bool,
    suits: bool,
}

impl Printer {
    pub fn new(json: bool) -> Self {
        let is_terminal = io::stdout().is_terminal();
        Self {
            json,
            is_terminal,
            colour: is_terminal && !json && paint::has_colour(),
            suits: paint::has_suits(is_terminal),
        }
    }

    pub fn has_colour(self) -> bool {
        self.colour
    }

    pub fn look(self) -> Look {
        let mut look = Look { suits: self.suits, data_only: self.json, ..Look::default() };
        if let Some((width, height)) = self.is_terminal.then(terminal_size::terminal_size).flatten()
        {
            (look.columns, look.rows) = (width.0.into(), height.0.into());
        }
        look
    }

    fn text(self, line: Line, look: Look) -> String {
        let text = if self.colour { paint::coloured(&line) } else { line.text };
        if self.is_terminal { paint::wrapped(text, look.columns) } else { text }
    }

    /// Writes `reports` at once. `error:` lines go to standard error, in order with the rest.
    pub fn print(self, reports: Vec<Report>) -> io::Result<()> {
        let (mut bytes, look) = (Vec::new(), self.look());
        for report in reports {
            if self.json {
                serde_json::to_writer(&mut bytes, &report)?;
                bytes.push(b'\n');
            } else if let (Data::Error { .. }, [line]) = (&report.data, report.lines.as_slice()) {
                io::stdout().write_all(&std::mem::take(&mut bytes))?;
                io::stderr().write_all(format!("{}\n", line.text).as_bytes())?;
            } else {
                report
                    .lines
                    .into_iter()
                    .try_for_each(|line| writeln!(bytes, "{}", self.text(line, look)))?;
            }
        }
        io::stdout().write_all(&bytes)
    }
}

pub struct Console {
    printer: Printer,
    bell: bool,
    /// Dropping it gives the terminal back.
    editor: Option<Editor>,
    lines: mpsc::Receiver<Input>,
    stop: Stop,
    /// Nobody reads the output any more.
    is_closed: bool,
}

impl Console {
    /// Takes over standard input. It needs a tokio runtime.
    pub fn open(preferences: Preferences) -> io::Result<Self> {
        let (printer, stop) = (Printer::new(preferences.json), Stop::listen()?);
        let (sender, lines) = mpsc::channel(LINES_AHEAD);
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        let can_edit = printer.is_terminal
            && Self::has_person()
            && io::stderr().is_terminal()
            && !is_dumb
            && !preferences.json;
        let editor = match can_edit {
            true => Some(Editor::start(sender, stop.trigger(), printer.colour)?),
            false => signals::enforce_stop().and(plain::read_lines(sender)).map(|()| None)?,
        };
        Ok(Self {
            printer,
            bell: preferences.bell && printer.is_terminal && !preferences.json,
            editor,
            lines,
            stop,
            is_closed: false,
        })
    }

    /// Whether there is somebody to ask, rather than a script.
    pub fn has_person() -> bool {
        io::stdin().is_terminal()
    }

    pub fn print(&mut self, reports: Vec<Report>) {
        match &self.editor {
            Some(editor) => {
                let look = self.printer.look();
                editor.print(
                    reports
                        .into_iter()
                        .flat_map(|report| report.lines)
                        .map(|line| self.printer.text(line, look)),
                );
            }
            None => self.is_closed |= self.printer.print(reports).is_err(),
        }
    }

    /// Asks the person at the terminal. `None` if they leave instead.
    pub async fn ask(&mut self, question: &str) -> Option<String> {
        match &self.editor {
            Some(editor) => editor.set_status(question.into(), Vec::new()),
            None => write!(io::stderr(), "{question}> ").ok()?,
        }
        match self.input(true).await {
            Input::Line(answer) => Some(answer),
            Input::End | Input::Interrupt => None,
        }
    }

    /// Does `work`, unless the player leaves first.
    pub async fn unless_stopped<T>(&mut self, work: impl Future<Output = T>) -> Option<T> {
        tokio::select! {
            done = work => Some(done),
            () = self.stop.wait() => None,
        }
    }
}

impl Player for Console {
    async fn input(&mut self, wants_line: bool) -> Input {
        if self.is_closed {
            return Input::Interrupt;
        }
        let hung_up = async {
            match &self.editor {
                Some(editor) => editor.hung_up().await,
                None => std::future::pending().await,
            }
        };
        tokio::select! {
            biased;
            () = self.stop.wait() => Input::Interrupt,
            () = hung_up => Input::Interrupt,
            line = self.lines.recv(), if wants_line => line.unwrap_or(Input::End),
        }
    }

    async fn show(&mut self, session: &mut Session, now: Duration) {
        session.look = self.printer.look();
        let reports = session.take_reports();
        if self.bell && reports.iter().any(|report| matches!(report.data, Data::Turn { .. })) {
            self.is_closed |=
                io::stdout().write_all(b"\x07").and_then(|()| io::stdout().flush()).is_err();
        }
        if let Some(editor) = &self.editor {
            editor.set_status(session.prompt(now), session.arguments());
        }
        self.print(reports);
    }
}

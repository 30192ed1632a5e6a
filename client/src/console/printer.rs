//! Printing reports on the standard streams.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};

use switch_games::{Line, Look, Report};

use super::paint::{self, Paint};
use super::terminal::{self, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Output {
    Json,
    Pipe,
    Terminal(Paint),
}

/// Prints reports in the way that suits standard output.
#[derive(Clone, Copy, Debug)]
pub struct Printer {
    output: Output,
    suits: bool,
}

impl Printer {
    /// With `json`, each report is one object, wherever it goes.
    pub fn new(json: bool) -> Self {
        let output = if json {
            Output::Json
        } else if terminal::has_colour() {
            Output::Terminal(Paint::Colour)
        } else if io::stdout().is_terminal() {
            Output::Terminal(Paint::Plain)
        } else {
            Output::Pipe
        };
        Self { output, suits: terminal::has_suits() }
    }

    pub fn has_colour(self) -> bool {
        self.paint() == Paint::Colour
    }

    /// Whether a person reads the output as it comes.
    pub fn is_watched(self) -> bool {
        matches!(self.output, Output::Terminal(_))
    }

    /// What the output can show just now.
    pub fn look(self) -> Look {
        let size = self.is_watched().then(Size::of_terminal).flatten();
        let Size { columns, rows } = size.unwrap_or(Size::USUAL);
        let is_json = self.output == Output::Json;
        Look { suits: self.suits, columns, rows, pictures: !is_json, keys: is_json }
    }

    /// Writes `reports` at once. `error:` lines go to standard error, in order with the rest.
    pub fn print(self, reports: Vec<Report>) -> io::Result<()> {
        let columns = self.look().columns;
        let mut bytes = Vec::new();
        for report in reports {
            if self.output == Output::Json {
                serde_json::to_writer(&mut bytes, &report)?;
                bytes.push(b'\n');
            } else if let [line] = report.lines.as_slice()
                && report.is("error")
            {
                io::stdout().write_all(&std::mem::take(&mut bytes))?;
                io::stderr().write_all(format!("{}\n", line.text).as_bytes())?;
            } else {
                for line in &report.lines {
                    bytes.extend_from_slice(self.text(line, columns).as_bytes());
                    bytes.push(b'\n');
                }
            }
        }
        io::stdout().write_all(&bytes)
    }

    pub(super) fn paint(self) -> Paint {
        match self.output {
            Output::Terminal(paint) => paint,
            Output::Json | Output::Pipe => Paint::Plain,
        }
    }

    /// `line` as it is printed. A terminal of `columns` may need several rows for it.
    pub(super) fn text(self, line: &Line, columns: usize) -> Cow<'_, str> {
        match self.output {
            Output::Terminal(paint) => paint::wrapped(&paint.text(line), columns).into(),
            Output::Json | Output::Pipe => line.text.as_str().into(),
        }
    }
}

//! What a terminal client has to say: keys for programs, and lines for people.

use std::fmt::{Display, Write};
use std::ops::Range;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};
use switch_protocol::Text;

/// What the reader's screen can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    /// `♥`, rather than `H`.
    pub suits: bool,
    pub columns: usize,
    pub rows: usize,
    /// Pictures are printed as lines. A program wants none.
    pub pictures: bool,
    /// The keys of reports are read. Otherwise a report may leave them out.
    pub keys: bool,
}

impl Look {
    /// The keys of a frequent or large report, if they are read. They cost more than its lines.
    pub fn keyed(self, keys: impl FnOnce() -> Value) -> Value {
        if self.keys { keys() } else { Value::Null }
    }
}

impl Default for Look {
    fn default() -> Self {
        Self { suits: true, columns: 80, rows: 24, pictures: true, keys: true }
    }
}

/// How a stretch of text stands out, where that can be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Strong,
    Faint,
    /// About the player themselves.
    Own,
    RedSuit,
    Alarm,
    /// A small number, each in a colour of its own.
    Number(u8),
}

/// One line of text, with no control characters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub text: String,
    /// In order, and not overlapping.
    pub tones: Vec<(Range<usize>, Tone)>,
}

impl Line {
    pub fn new(text: impl Display) -> Self {
        Self::of(text.to_string())
    }

    /// Takes `text` as it is, without formatting or copying it.
    pub fn of(text: String) -> Self {
        Self { text, tones: Vec::new() }
    }

    pub fn toned(tone: Tone, text: impl Display) -> Self {
        let mut line = Self::default();
        line.push(Some(tone), text);
        line
    }

    pub fn push(&mut self, tone: Option<Tone>, text: impl Display) {
        let start = self.text.len();
        // Writing to a String cannot fail.
        let _ = write!(self.text, "{text}");
        self.tones.extend(tone.map(|tone| (start..self.text.len(), tone)));
    }
}

/// It serialises as one of the JSON events in docs/json.md, where seats and cells count from 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// `None` for a picture, which programs are not sent.
    pub event: Option<&'static str>,
    /// An object, or null for no keys.
    pub keys: Value,
    pub lines: Vec<Line>,
    /// It tells of a finished game, in answer to `replay`.
    pub replay: bool,
}

impl Report {
    pub fn new(event: &'static str, keys: Value, lines: impl IntoIterator<Item = Line>) -> Self {
        Self { event: Some(event), keys, lines: lines.into_iter().collect(), replay: false }
    }

    pub fn picture(lines: Vec<Line>) -> Self {
        Self { event: None, keys: Value::Null, lines, replay: false }
    }

    /// A remark round the game. Its mark keeps a name from starting the line.
    pub fn notice(text: impl Display) -> Self {
        Self::new("notice", Value::Null, [Line::toned(Tone::Faint, format_args!("* {text}"))])
    }

    pub fn error(cause: impl Display) -> Self {
        let message = Text::from(cause.to_string());
        let line = Line::toned(Tone::Alarm, format_args!("error: {message}"));
        Self::new("error", json!({ "message": message }), [line])
    }

    pub fn is(&self, event: &str) -> bool {
        self.event == Some(event)
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut object = to.serialize_map(None)?;
        object.serialize_entry("event", &self.event)?;
        for (key, value) in self.keys.as_object().into_iter().flatten() {
            object.serialize_entry(key, value)?;
        }
        if !self.lines.is_empty() {
            let lines: Vec<&str> = self.lines.iter().map(|line| line.text.as_str()).collect();
            object.serialize_entry("text", &lines.join("\n"))?;
        }
        if self.replay {
            object.serialize_entry("replay", &true)?;
        }
        object.end()
    }
}

//! An event as the host watches it: `20:15:03 #1  Ann sits in seat 2`.

use std::fmt::Debug;
use std::io::Write;

use anstyle::{AnsiColor, Style};
use jiff::tz::TimeZone;
use switch_protocol::Text;
use tracing::field::{Field, Visit};
use tracing::{Event, Level};

use super::{BRIEF, stamp};

const COLUMNS: usize = 80;
const TIME_WIDTH: usize = "20:15:03".len();

/// How the hall's messages are put. A pattern is used if the event has every field that it names.
const PATTERNS: &[(&str, &str, Topic)] = &[
    ("chat", "<{player}> {text}", Topic::Chat),
    ("connected", "{player} connected from {from}", Topic::Arrival),
    ("joined", "{player} joined in seat {seat}", Topic::Arrival),
    ("watching", "{player} is watching", Topic::Arrival),
    ("came back", "{player} came back", Topic::Arrival),
    ("left", "{player} left", Topic::Departure),
    ("connection lost", "{player} dropped: {reason}", Topic::Trouble),
    ("table opened", "opened for {game}", Topic::Routine),
    ("table closed", "closed", Topic::Routine),
    ("dealt", "dealt for {players}: {game}", Topic::Routine),
];

/// What a line is about, which decides how it stands out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Topic {
    Routine,
    Arrival,
    Departure,
    Chat,
    Result,
    Trouble,
    Failure,
}

impl Topic {
    fn style(self) -> Style {
        match self {
            Self::Routine => Style::new(),
            Self::Arrival => AnsiColor::Green.on_default(),
            Self::Departure => AnsiColor::Magenta.on_default(),
            Self::Chat => AnsiColor::Cyan.on_default(),
            Self::Result => Style::new().bold(),
            Self::Trouble => AnsiColor::Yellow.on_default().bold(),
            Self::Failure => AnsiColor::Red.on_default().bold(),
        }
    }

    /// For a terminal without colour.
    fn mark(self) -> char {
        match self {
            Self::Routine | Self::Chat => ' ',
            Self::Arrival => '+',
            Self::Departure => '-',
            Self::Result => '*',
            Self::Trouble | Self::Failure => '!',
        }
    }
}

pub(super) struct Entry {
    level: Level,
    table: Option<u64>,
    fields: Vec<(&'static str, String)>,
}

impl Entry {
    pub fn of(event: &Event) -> Self {
        let mut entry = Self { level: *event.metadata().level(), table: None, fields: Vec::new() };
        event.record(&mut entry);
        entry
    }

    /// Chat and trouble are folded, since every word counts. Other news of a table is cut short.
    /// The server's own lines are left whole, so that a command in one can be copied.
    pub fn write(&self, zone: &TimeZone, colour: bool, line: &mut Vec<u8>) {
        let (topic, words) = self.words();
        let mut words = Text::from(words).to_string();
        let table = self.table.map(|table| format!("#{table}")).unwrap_or_default();
        let margin = format!(" {table:<2}");
        let indent = TIME_WIDTH + margin.len() + " + ".len();
        let room = COLUMNS - indent;
        match topic {
            _ if words.len() <= room => {}
            Topic::Routine if self.table.is_none() => {}
            Topic::Routine | Topic::Arrival | Topic::Departure => cut(&mut words, room),
            Topic::Chat | Topic::Result | Topic::Trouble | Topic::Failure => {
                words = textwrap::wrap(&words, room).join(&format!("\n{:indent$}", ""));
            }
        }
        let faint = if colour { Style::new().dimmed() } else { Style::new() };
        let style = if colour { topic.style() } else { Style::new() };
        // Writing to a Vec cannot fail.
        let _ = write!(line, "{faint}");
        stamp::write_local(zone, line);
        let _ = writeln!(line, "{margin}{faint:#} {style}{} {words}{style:#}", topic.mark());
    }

    fn words(&self) -> (Topic, String) {
        let message = self.field("message").unwrap_or_default();
        let known = PATTERNS.iter().filter(|(known, ..)| *known == message);
        let mut worded =
            known.filter_map(|&(_, pattern, topic)| Some((topic, self.fill(pattern)?)));
        if let Some(worded) = worded.next() {
            return worded;
        }
        let topic = match self.level {
            Level::ERROR => Topic::Failure,
            Level::WARN => Topic::Trouble,
            _ if message.starts_with("Winner") || message == "game over" => Topic::Result,
            _ => Topic::Routine,
        };
        (topic, self.field(BRIEF).map_or_else(|| self.in_full(message), String::from))
    }

    /// `None` if a field that `pattern` names is missing.
    fn fill(&self, pattern: &str) -> Option<String> {
        let mut words = String::new();
        for (index, part) in pattern.split(['{', '}']).enumerate() {
            words.push_str(if index % 2 == 0 { part } else { self.field(part)? });
        }
        Some(words)
    }

    /// The player unless the message names them, the message, and the other fields.
    fn in_full(&self, message: &str) -> String {
        let names = |player: &&str| {
            let is_whole_word = |(start, _)| {
                !message[..start].ends_with(char::is_alphanumeric)
                    && !message[start + player.len()..].starts_with(char::is_alphanumeric)
            };
            message.match_indices(player).any(is_whole_word)
        };
        let mut words = match self.field("player").filter(|player| !names(player)) {
            Some(player) => format!("{player} {message}"),
            None => message.to_owned(),
        };
        for (name, value) in &self.fields {
            match *name {
                "message" | "player" => {}
                "cause" | "reason" => words += &format!(": {value}"),
                _ => words += &format!(", {name} {value}"),
            }
        }
        words
    }

    fn field(&self, wanted: &str) -> Option<&str> {
        self.fields.iter().find(|(name, _)| *name == wanted).map(|(_, value)| value.as_str())
    }
}

impl Visit for Entry {
    fn record_u64(&mut self, field: &Field, value: u64) {
        if field.name() == "table" {
            self.table = Some(value);
        } else {
            self.record_debug(field, &value);
        }
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        self.fields.push((field.name(), value.into()));
    }

    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        self.fields.push((field.name(), format!("{value:?}")));
    }
}

fn cut(words: &mut String, room: usize) {
    const MORE: &str = "...";
    if textwrap::core::display_width(words) > room {
        let word = textwrap::core::Word::from(words);
        let kept = word.break_apart(room - MORE.len()).next().map_or(0, |start| start.len());
        words.truncate(kept);
        words.push_str(MORE);
    }
}

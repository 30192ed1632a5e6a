//! An event as the host watches it: `20:15:03 #1 + Ann joined in seat 2`.

use std::borrow::Cow;
use std::fmt::Debug;
use std::io::Write;

use anstyle::{AnsiColor, Style};
use jiff::tz::TimeZone;
use switch_protocol::Text;
use textwrap::core::{Word, display_width};
use tracing::field::{Field, Visit};
use tracing::{Event, Level};

use super::{BRIEF, stamp};

const COLUMNS: usize = 80;
const CUT: &str = "...";
const TIME_WIDTH: usize = "20:15:03".len();

/// How the hall's messages are put. A pattern is used if the event has every field that it names.
const PATTERNS: &[(&str, &str, Topic)] = &[
    ("chat", "<{player}> {text}", Topic::Chat),
    ("announcement", "The host announces: {text}", Topic::Chat),
    ("connected", "{player} connected from {from}", Topic::Arrival),
    ("joined", "{player} joined in seat {seat}", Topic::Arrival),
    ("watching", "{player} is watching", Topic::Arrival),
    ("came back", "{player} came back", Topic::Arrival),
    ("left", "{player} left", Topic::Departure),
    ("kicked", "{player} was kicked by {by}", Topic::Departure),
    ("kicked", "{player} was kicked", Topic::Departure),
    ("connection lost", "{player} dropped: {reason}", Topic::Trouble),
    ("table opened", "opened for {game}", Topic::Routine),
    ("game changed", "now plays {game}", Topic::Routine),
    ("table set", "{switch} is {on}, by {player}", Topic::Routine),
    ("standings reset", "{player} reset the standings", Topic::Routine),
    ("mute changed", "Mute is {muted} for {player}", Topic::Routine),
    ("chat switched", "Chat is {on}", Topic::Routine),
    ("unbanned", "{player} may come back", Topic::Routine),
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

    /// Cuts routine news short, and folds the rest. The `indent` keeps a player's text from
    /// starting a row, where it could pass for a line of the log.
    fn fit(self, words: &str, indent: usize) -> Cow<'_, str> {
        let room = COLUMNS - indent;
        if words.len() <= room || display_width(words) <= room {
            return words.into();
        }
        if self == Self::Routine {
            let whole = Word::from(words);
            let start = whole.break_apart(room - CUT.len()).next().map_or("", |start| start.word);
            return format!("{start}{CUT}").into();
        }
        textwrap::wrap(words, room).join(&format!("\n{:indent$}", "")).into()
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

    /// What the server itself says is left whole, so that a command in it can be copied.
    pub fn write(&self, zone: &TimeZone, colour: bool, line: &mut Vec<u8>) {
        let (topic, words) = self.words();
        let words = Text::from(words);
        let faint = if colour { Style::new().dimmed() } else { Style::new() };
        let style = if colour { topic.style() } else { Style::new() };
        // Writing to a Vec cannot fail.
        let _ = write!(line, "{faint}");
        stamp::write_local(zone, line);
        if topic == Topic::Routine && self.table.is_none() && self.fields.len() == 1 {
            let _ = writeln!(line, "{faint:#} {words}");
            return;
        }
        let table = self.table.map(|table| format!("#{table}")).unwrap_or_default();
        let margin = format!(" {table:<2} ");
        let words = topic.fit(words.as_str(), TIME_WIDTH + margin.len() + "+ ".len());
        let _ = writeln!(line, "{margin}{faint:#}{style}{} {words}{style:#}", topic.mark());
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
                "from" => words += &format!(" from {value}"),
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

    fn record_bool(&mut self, field: &Field, value: bool) {
        self.record_str(field, if value { "on" } else { "off" });
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        self.fields.push((field.name(), value.into()));
    }

    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        self.fields.push((field.name(), format!("{value:?}")));
    }
}

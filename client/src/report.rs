//! What the client has to say: the facts for programs, and the lines for people.
//!
//! [`Data`] is the public JSON format (docs/json.md). Seats, rows and columns count from 1 in it.

use std::fmt::{Display, Write};
use std::ops::Range;

use serde::{Serialize, Serializer};
use switch_protocol::cards::{Card, Hand};
use switch_protocol::{BestTime, Code, Kind, Name, Occupant, Phase, Rating, TableId, Text};

/// How a stretch of text stands out, where that can be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Strong,
    Faint,
    /// About the player themselves.
    Own,
    RedSuit,
    Alarm,
    /// A Minesweeper number.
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
        Self { text: text.to_string(), tones: Vec::new() }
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

/// One seat's share of a result.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing {
    pub name: Name,
    pub score: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hand: Option<Hand>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Listed {
    pub table: TableId,
    pub game: Kind,
    pub settings: String,
    pub players: u8,
    pub seats: u8,
    pub phase: Phase,
    pub locked: bool,
    pub owner: Option<Name>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Past {
    pub id: u32,
    pub ended: String,
    pub game: Kind,
    pub settings: String,
    pub players: Vec<Name>,
    pub winners: Vec<Name>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Data {
    Seated {
        name: Name,
        table: TableId,
        seat: usize,
        game: Kind,
        code: Option<Code>,
    },
    Watching {
        name: Name,
        table: TableId,
        game: Kind,
        queued: bool,
    },
    Lobby {
        name: Name,
    },
    Table {
        table: TableId,
        game: Kind,
        players: Vec<Occupant>,
        queue: Vec<Name>,
        owner: Option<Name>,
        phase: Phase,
        paused: bool,
        locked: bool,
    },
    Notice,
    Chat {
        from: Name,
        message: Text,
    },
    Dealt {
        game: Kind,
        players: Vec<Name>,
        seat: Option<usize>,
        rounds: Option<u16>,
        seeded: bool,
    },
    Hand {
        cards: Vec<Card>,
        points: u32,
    },
    Round {
        round: u16,
    },
    Turn {
        round: u16,
        passable: Vec<Card>,
        seconds: u64,
    },
    Chose {
        player: Name,
        card: Option<Card>,
        automatic: bool,
    },
    Switch {
        from: Name,
        to: Name,
        card: Card,
    },
    /// `cells` are row, column and number. The opening is nobody's.
    Opened {
        player: Option<Name>,
        cells: Vec<[u16; 3]>,
    },
    Flagged {
        player: Name,
        row: u16,
        col: u16,
        set: bool,
    },
    Exploded {
        player: Name,
        row: u16,
        col: u16,
    },
    Progress {
        player: Name,
        opened: u32,
        of: usize,
    },
    Out {
        player: Name,
    },
    Field {
        rows: Vec<String>,
        mines: usize,
        flags: usize,
        seconds: u64,
        state: &'static str,
    },
    /// A field drawn unasked, for people. Programs follow the moves, or ask for `field`.
    #[serde(skip)]
    Picture,
    Hint {
        row: u16,
        col: u16,
        risk: f64,
        reason: Text,
    },
    Result {
        players: Vec<Standing>,
        winners: Vec<Name>,
        #[serde(flatten)]
        field: Option<FieldResult>,
    },
    Verified {
        ok: bool,
    },
    Tables {
        tables: Vec<Listed>,
        more: Option<TableId>,
    },
    History {
        games: Vec<Past>,
    },
    Top {
        ratings: Vec<Rating>,
        times: Vec<BestTime>,
    },
    Help,
    Connection {
        connected: bool,
    },
    Error {
        message: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FieldResult {
    pub cleared: bool,
    pub millis: u64,
    pub bbbv: u32,
    pub hints: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub data: Data,
    #[serde(rename = "text", serialize_with = "joined", skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<Line>,
    /// It tells of a finished game, in answer to `replay`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub replay: bool,
}

fn joined<S: Serializer>(lines: &[Line], to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n"))
}

impl Report {
    pub fn new(data: Data, lines: impl IntoIterator<Item = Line>) -> Self {
        Self { data, lines: lines.into_iter().collect(), replay: false }
    }

    /// A remark round the game. Its mark keeps a name from starting the line.
    pub fn notice(text: impl Display) -> Self {
        Self::new(Data::Notice, [Line::toned(Tone::Faint, format_args!("* {text}"))])
    }

    pub fn error(cause: impl Display) -> Self {
        let message = Text::from(cause.to_string()).to_string();
        let line = Line::toned(Tone::Alarm, format_args!("error: {message}"));
        Self::new(Data::Error { message }, [line])
    }
}

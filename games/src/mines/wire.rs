//! What players of mines and race send and are told. `millis` is always the game's clock.

use std::fmt;

use serde::{Deserialize, Serialize};
use switch_protocol::{Seat, Text};
use switch_rules::mines::{Cell, GenerateError, HintError, Level, Placement, Size, SizeError};

use super::Patch;

/// The minefield that a table plays on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    pub size: Size,
    /// `None` is the host's own layout.
    pub placement: Option<Placement>,
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match Level::of(self.size) {
            Some(level) => write!(f, "{level}")?,
            None => write!(f, "{}", self.size)?,
        }
        write!(f, ", {}", self.placement.map_or("the host's layout", Placement::word))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MinesAction {
    Step(Cell),
    /// It says what is wanted, so two who flag one cell at once make one flag.
    Flag {
        cell: Cell,
        set: bool,
    },
    /// Steps on the unflagged neighbours of a number that touches as many flags.
    Chord(Cell),
}

impl MinesAction {
    pub fn cell(self) -> Cell {
        let (Self::Step(cell) | Self::Flag { cell, .. } | Self::Chord(cell)) = self;
        cell
    }
}

/// A racer is told only their own moves. Of a rival they hear `Gained` and `Out`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum MinesStep {
    /// The cells shown at the start. A racer counts them as their own.
    Opening {
        at: Cell,
        patch: Patch,
    },
    /// By a step or a chord on `at`. Flags on the opened cells go.
    Opened {
        seat: Seat,
        millis: u32,
        at: Cell,
        patch: Patch,
    },
    Flagged {
        seat: Seat,
        millis: u32,
        at: Cell,
        set: bool,
    },
    /// The mine is at `at`, and the seat is out.
    Exploded {
        seat: Seat,
        millis: u32,
        at: Cell,
    },
    /// Only the taker is told the advice.
    Hinted {
        seat: Seat,
        advice: Option<Box<Advice>>,
    },
    /// A racer has opened this many more cells.
    Gained {
        seat: Seat,
        cells: u32,
    },
    /// Unless a mine did it, they left or held the game up.
    Out {
        seat: Seat,
        by_mine: bool,
    },
}

/// A hint. It holds until its cell is open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    /// The cell to step on. It may bear a wrong flag.
    pub cell: Cell,
    /// The chance of a mine there: zero only if it is provably safe.
    pub risk: f64,
    /// A clause, without a capital or a full stop. Its cells count from one.
    pub reason: Text,
    /// The open cells that the reason speaks of.
    pub numbers: Vec<Cell>,
    /// The certain mines that it speaks of.
    pub mines: Vec<Cell>,
}

/// What everybody is shown at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aftermath {
    pub mines: Vec<Cell>,
    /// Who stepped on which mine, the earliest first.
    pub blasts: Vec<(Seat, Cell)>,
    pub cleared: bool,
    pub millis: u32,
    /// 3BV: the fewest steps that clear the field.
    pub bbbv: u32,
    pub hints: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum MinesRefusal {
    #[error("you are out of this race; wait for its end")]
    Out,
    #[error("{}", SizeError::OffField { cell: *cell, rows: *rows, cols: *cols })]
    OffField { cell: Cell, rows: u8, cols: u8 },
    #[error("cell {0} is flagged; `flag {0}` takes the flag away")]
    Flagged(Cell),
    #[error("cell {0} is open; only a hidden cell takes a flag")]
    FlagOnOpen(Cell),
    #[error("cell {0} is hidden; a chord is made on an open number")]
    ChordOnHidden(Cell),
    #[error(
        "cell {cell} shows {number} but touches {flags} flags; a chord needs as many as it shows"
    )]
    ChordFlags { cell: Cell, number: u8, flags: u8 },
    #[error(
        "you have used all {0} flag changes and hints that this field allows; you can still step"
    )]
    TooManyNotes(u32),
    #[error("{}", HintError::TooHard)]
    HintTooHard,
    #[error("{}", HintError::Cleared)]
    NothingToHint,
    /// No no-guess field of this size was found.
    #[error("{}", GenerateError { size: *.0 })]
    Unlaid(Size),
    #[error("the host's layout has changed; `game` chooses another field")]
    LayoutGone,
}

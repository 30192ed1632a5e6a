//! A game that a terminal can draw in place, and play with the arrow keys or the mouse.

use super::{Line, Report, Scene, Tone};
use crate::Action;

/// Why a cell is singled out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Somebody else last moved here.
    Teammate,
    /// A hint says that it is safe.
    Safe,
    /// A hint says that it is the least risky.
    Risky,
    /// A hint says that it must not be touched.
    Danger,
    /// A hint reasons from it.
    Evidence,
}

/// How one cell looks. Its symbol is one column wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    pub symbol: char,
    pub tone: Option<Tone>,
    pub mark: Option<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    /// The left button, or Enter.
    Primary,
    /// The right button.
    Secondary,
}

/// Cells go by row and column, from zero, and must be within the size.
pub trait Grid {
    /// Rows and columns.
    fn size(&self) -> (usize, usize);

    fn glyph(&self, row: usize, col: usize) -> Glyph;

    /// The move that a press stands for, if it would do anything.
    fn press(&self, row: usize, col: usize, press: Press) -> Option<Action>;

    /// The cell that `action` is made on, and how it looks until the server has answered.
    fn preview(&self, action: Action) -> Option<(usize, usize, Glyph)>;

    /// What a press does, in a word, such as `opens`.
    fn legend(&self, press: Press) -> &'static str;

    /// Whether the cells and the status show all that `report` says, so that it need not be printed.
    fn shows(&self, report: &Report) -> bool;

    /// Where a cursor should start, or go when a hint has been given.
    fn focus(&self) -> (usize, usize);

    /// A line or two to go below the cells.
    fn status(&self, scene: Scene) -> Vec<Line>;
}

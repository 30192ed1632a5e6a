//! The shape of a minefield, and places on it.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A place on a field, counted from zero. It prints counted from one, as players type it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "(u8, u8)", into = "(u8, u8)")]
pub struct Cell {
    pub row: u8,
    pub col: u8,
}

impl From<(u8, u8)> for Cell {
    fn from((row, col): (u8, u8)) -> Self {
        Self { row, col }
    }
}

impl From<Cell> for (u8, u8) {
    fn from(cell: Cell) -> Self {
        (cell.row, cell.col)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", u16::from(self.row) + 1, u16::from(self.col) + 1)
    }
}

/// Why a field or a cell cannot exist.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    #[error("a field has 1 to 255 rows and 1 to 255 columns, not {rows} by {cols}")]
    Sides { rows: u64, cols: u64 },
    #[error("{mines} mines are too many: a field of {cells} cells holds at most {}", cells - 1)]
    Mines { mines: u64, cells: u64 },
    #[error("cell {cell} is off the field: rows go from 1 to {rows} and columns from 1 to {cols}")]
    OffField { cell: Cell, rows: u8, cols: u8 },
}

/// Rows, columns and mines. Sides are 1 to 255, and at least one cell is safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "(u32, u32, u32)", into = "(u32, u32, u32)")]
pub struct Size {
    rows: u8,
    cols: u8,
    mines: u16,
}

impl Size {
    pub fn new(rows: u64, cols: u64, mines: u64) -> Result<Self, SizeError> {
        let (Ok(short_rows @ 1..), Ok(short_cols @ 1..)) = (u8::try_from(rows), u8::try_from(cols))
        else {
            return Err(SizeError::Sides { rows, cols });
        };
        let cells = rows * cols;
        if mines >= cells {
            return Err(SizeError::Mines { mines, cells });
        }
        Ok(Self { rows: short_rows, cols: short_cols, mines: mines as u16 })
    }

    pub fn rows(self) -> usize {
        self.rows.into()
    }

    pub fn cols(self) -> usize {
        self.cols.into()
    }

    pub fn mines(self) -> usize {
        self.mines.into()
    }

    pub fn cells(self) -> usize {
        self.rows() * self.cols()
    }

    pub fn safe_cells(self) -> usize {
        self.cells() - self.mines()
    }

    /// The cell's place in row-major order.
    pub fn index(self, cell: Cell) -> Result<usize, SizeError> {
        if cell.row >= self.rows || cell.col >= self.cols {
            return Err(SizeError::OffField { cell, rows: self.rows, cols: self.cols });
        }
        Ok(usize::from(cell.row) * self.cols() + usize::from(cell.col))
    }

    /// The inverse of [`Size::index`].
    pub fn cell(self, index: usize) -> Cell {
        Cell { row: (index / self.cols()) as u8, col: (index % self.cols()) as u8 }
    }

    /// The up to eight cells that touch `cell`.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let round = |at: u8, side: u8| at.saturating_sub(1)..at.saturating_add(2).min(side);
        round(cell.row, self.rows)
            .flat_map(move |row| round(cell.col, self.cols).map(move |col| Cell { row, col }))
            .filter(move |&other| other != cell)
    }
}

impl TryFrom<(u32, u32, u32)> for Size {
    type Error = SizeError;

    fn try_from((rows, cols, mines): (u32, u32, u32)) -> Result<Self, SizeError> {
        Self::new(rows.into(), cols.into(), mines.into())
    }
}

impl From<Size> for (u32, u32, u32) {
    fn from(size: Size) -> Self {
        (size.rows.into(), size.cols.into(), size.mines.into())
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let plural = if self.mines == 1 { "" } else { "s" };
        write!(f, "{} by {} with {} mine{plural}", self.rows, self.cols, self.mines)
    }
}

switch_protocol::keywords! {
    /// The three usual sizes.
    Level { Beginner = "beginner", Intermediate = "intermediate", Expert = "expert" }
}

impl Level {
    pub fn size(self) -> Size {
        let (rows, cols, mines) = match self {
            Self::Beginner => (9, 9, 10),
            Self::Intermediate => (16, 16, 40),
            Self::Expert => (16, 30, 99),
        };
        Size { rows, cols, mines }
    }

    pub fn of(size: Size) -> Option<Self> {
        Self::ALL.iter().copied().find(|level| level.size() == size)
    }
}

switch_protocol::keywords! {
    /// How mines are laid. All but `Anywhere` start with an opening shown.
    #[derive(Default)]
    Placement { #[default] NoGuess = "no-guess", Opening = "opening", Anywhere = "anywhere" }
}

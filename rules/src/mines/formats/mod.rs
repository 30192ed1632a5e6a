//! Layouts as text, as MBF bytes and through serde. Every way in validates.

mod heading;
mod mbf;
mod text;

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Cell, Layout, Size, SizeError};

const MINE: char = '*';
const SAFE: char = '.';
const OPENING: char = 'o';
const MAX_SIDE: usize = u8::MAX as usize;

/// Why text or bytes are not a layout. Lines, columns and mines count from one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LayoutError {
    #[error(
        "the layout is empty; write rows of `*` (mine), `.` (safe) and at most one `o` (opening)"
    )]
    Empty,
    #[error(
        "line {line}, column {column}: {found:?} is not `*` (mine), `.` (safe) or `o` (opening)"
    )]
    Symbol { line: usize, column: usize, found: char },
    #[error(
        "line {line} has {found} cells but the first row has {expected}; make the rows equally long"
    )]
    Ragged { line: usize, found: usize, expected: usize },
    #[error(
        "line {line} ends the field but more rows follow; a layout holds one field, without empty lines or text in it"
    )]
    Gap { line: usize },
    #[error("line {line}: a field has at most {MAX_SIDE} rows and {MAX_SIDE} columns")]
    TooLarge { line: usize },
    #[error("line {line} has some cells together and some apart; write one row a line, evenly")]
    Spacing { line: usize },
    #[error("line {line} has a second `o`; a field has at most one opening")]
    SecondOpening { line: usize },
    #[error("line {line} gives a size that the rows do not have: they are {found}; mend either")]
    WrongSize { line: usize, found: Size },
    #[error(
        "line {line}, column {column}: {shown} is not the number of mines round it, which is \
         {counted}; write `*` for a mine and `.` for a safe cell"
    )]
    WrongNumber { line: usize, column: usize, shown: u32, counted: u32 },
    #[error("the MBF file is cut off: it has {found} bytes and needs {expected}")]
    CutOff { found: usize, expected: usize },
    #[error(
        "the MBF file has {found} bytes but its mine count calls for {expected}; is it an MBF file?"
    )]
    Overlong { found: usize, expected: usize },
    #[error("mine {mine} of the MBF file: {cause}")]
    StrayMine { mine: usize, cause: SizeError },
    #[error("mine {mine} of the MBF file repeats cell {cell}; list each mine once")]
    RepeatedMine { mine: usize, cell: Cell },
    #[error(transparent)]
    Size(#[from] SizeError),
}

impl Layout {
    fn rows(&self) -> Vec<String> {
        let symbol = |cell| match self.is_mine(cell) {
            Ok(true) => MINE,
            _ if self.opening() == Some(cell) => OPENING,
            _ => SAFE,
        };
        let (rows, cols) = (self.size().rows() as u8, self.size().cols() as u8);
        (0..rows).map(|row| (0..cols).map(|col| symbol(Cell { row, col })).collect()).collect()
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.rows().join("\n"))
    }
}

impl Serialize for Layout {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rows().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Layout {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rows = Vec::<String>::deserialize(deserializer)?;
        if rows.iter().any(|row| row.contains(|c| ![MINE, SAFE, OPENING].contains(&c))) {
            return Err(de::Error::custom("a layout's rows hold only `*`, `.` and `o`"));
        }
        Self::from_text(&rows.join("\n")).map_err(de::Error::custom)
    }
}

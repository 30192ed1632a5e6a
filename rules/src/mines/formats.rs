//! Layouts as text, as MBF bytes and through serde. Every way in validates.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Cell, Layout, Size, SizeError};

const MINE: char = '*';
const SAFE: char = '.';
const OPENING: char = 'o';
const MAX_SIDE: usize = u8::MAX as usize;
const MBF_HEADER: usize = 4;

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
    #[error("line {line} is empty but more rows follow; a layout holds one field, without gaps")]
    Gap { line: usize },
    #[error("line {line}: a field has at most {MAX_SIDE} rows and {MAX_SIDE} columns")]
    TooLarge { line: usize },
    #[error("line {line} has a second `o`; a field has at most one opening")]
    SecondOpening { line: usize },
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
    /// Reads rows of `*`, `.` and at most one `o`. A byte-order mark, CRLF or CR, spaces round a row and
    /// empty lines round the field make no difference.
    pub fn from_text(text: &str) -> Result<Self, LayoutError> {
        Self::from_rows(
            text.trim_start_matches('\u{feff}')
                .trim_end()
                .lines()
                .flat_map(|line| line.split('\r')),
        )
    }

    fn from_rows<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Self, LayoutError> {
        let (mut mined, mut opening) = (Vec::new(), None);
        let (mut rows, mut cols) = (0, 0);
        for (line, text) in (1..).zip(lines).skip_while(|(_, text)| text.trim().is_empty()) {
            let indent = text.chars().take_while(|symbol| symbol.is_whitespace()).count();
            for (col, symbol) in text.trim().chars().enumerate() {
                if ![MINE, SAFE, OPENING].contains(&symbol) {
                    return Err(LayoutError::Symbol {
                        line,
                        column: indent + col + 1,
                        found: symbol,
                    });
                }
                if rows.max(col) >= MAX_SIDE {
                    return Err(LayoutError::TooLarge { line });
                }
                if symbol == OPENING && opening.replace(mined.len()).is_some() {
                    return Err(LayoutError::SecondOpening { line });
                }
                mined.push(symbol == MINE);
            }
            match mined.len() - rows * cols {
                0 => return Err(LayoutError::Gap { line }),
                found if rows == 0 || found == cols => cols = found,
                found => return Err(LayoutError::Ragged { line, found, expected: cols }),
            }
            rows += 1;
        }
        if rows == 0 {
            return Err(LayoutError::Empty);
        }
        let mines = mined.iter().filter(|&&mine| mine).count();
        let size = Size::new(rows as u64, cols as u64, mines as u64)?;
        Ok(Self::new(size, mined, opening.map(|index| size.cell(index))))
    }

    /// Reads an MBF file: columns, rows, the mine count in two bytes (high first), then a column
    /// and a row for each mine.
    ///
    /// ```
    /// let layout = switch_rules::mines::Layout::from_mbf(&[3, 2, 0, 1, 2, 1])?;
    /// assert_eq!(layout.to_string(), "...\n..*");
    /// # Ok::<(), switch_rules::mines::LayoutError>(())
    /// ```
    pub fn from_mbf(bytes: &[u8]) -> Result<Self, LayoutError> {
        let found = bytes.len();
        let Some((&[cols, rows, high, low], places)) = bytes.split_first_chunk() else {
            return Err(LayoutError::CutOff { found, expected: MBF_HEADER });
        };
        let size = Size::new(rows.into(), cols.into(), u16::from_be_bytes([high, low]).into())?;
        let expected = MBF_HEADER + 2 * size.mines();
        if found < expected {
            return Err(LayoutError::CutOff { found, expected });
        }
        if found > expected {
            return Err(LayoutError::Overlong { found, expected });
        }
        let mut mined = vec![false; size.cells()];
        for (mine, &[col, row]) in (1..).zip(places.as_chunks().0) {
            let cell = Cell { row, col };
            let index = size.index(cell).map_err(|cause| LayoutError::StrayMine { mine, cause })?;
            if std::mem::replace(&mut mined[index], true) {
                return Err(LayoutError::RepeatedMine { mine, cell });
            }
        }
        Ok(Self::new(size, mined, None))
    }

    /// The layout as an MBF file. That format has no place for the opening.
    pub fn to_mbf(&self) -> Vec<u8> {
        let size = self.size();
        let mut bytes = vec![size.cols() as u8, size.rows() as u8];
        bytes.extend((size.mines() as u16).to_be_bytes());
        bytes.extend(self.mines().flat_map(|mine| [mine.col, mine.row]));
        bytes
    }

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
        Self::from_rows(rows.iter().map(String::as_str)).map_err(de::Error::custom)
    }
}

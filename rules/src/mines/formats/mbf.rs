//! Layouts as MBF files.

use super::LayoutError;
use crate::mines::{Cell, Layout, Size};

const HEADER: usize = 4;

impl Layout {
    /// Reads an MBF file: columns, rows, the mine count in two bytes (high first), then a column
    /// and a row for each mine.
    ///
    /// ```
    /// let layout = switch_rules::mines::Layout::from_mbf(&[3, 2, 0, 1, 2, 1])?;
    /// assert_eq!(layout.to_string(), "...\n..*");
    /// # Ok::<(), switch_rules::mines::LayoutError>(())
    /// ```
    ///
    /// # Errors
    /// The file is cut off or too long, or has a mine off the field or twice.
    pub fn from_mbf(bytes: &[u8]) -> Result<Self, LayoutError> {
        let found = bytes.len();
        let Some((&[cols, rows, high, low], places)) = bytes.split_first_chunk() else {
            return Err(LayoutError::CutOff { found, expected: HEADER });
        };
        let size = Size::new(rows.into(), cols.into(), u16::from_be_bytes([high, low]).into())?;
        let expected = HEADER + 2 * size.mines();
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
}

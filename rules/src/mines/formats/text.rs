//! The one reader of layouts in text, whoever wrote them.

use super::heading::{self, Claim};
use super::{LayoutError, MAX_SIDE, MINE, OPENING, SAFE};
use crate::lines;
use crate::mines::{Layout, Size};

impl Layout {
    /// Reads rows of `*` (mine), `.` (safe) and at most one `o` (the opening).
    ///
    /// A safe cell may also be `0` or its number, and rows of only ones and zeros have `1` for a
    /// mine. Cells may be apart by spaces or commas. Titles are passed over, as is all of a RAWVF
    /// replay but its board, and a line that gives the size is checked.
    ///
    /// ```
    /// use switch_rules::mines::Layout;
    ///
    /// for text in ["..*\n...", "2 3 1\n. . *\n. . .", "0,0,1\r\n0,0,0", "01*\n011"] {
    ///     assert_eq!(Layout::from_text(text)?.to_string(), "..*\n...");
    /// }
    /// # Ok::<(), switch_rules::mines::LayoutError>(())
    /// ```
    ///
    /// # Errors
    /// Names the line that is not understood, or that disagrees with the others.
    pub fn from_text(text: &str) -> Result<Self, LayoutError> {
        let mut rows = Rows::default();
        let mut claims: Vec<(usize, Claim)> = Vec::new();
        let mut end_of_rows = None;
        let lines = lines::numbered(text).take_while(|(_, text)| !heading::starts_events(text));
        for (line, text) in lines {
            let is_heading = groups(&text).next().is_none()
                || heading::is_title(&text)
                || (rows.is_empty() && heading::is_size_line(&text));
            if is_heading {
                claims.extend(heading::claims(&text).into_iter().map(|claim| (line, claim)));
                if !rows.is_empty() {
                    end_of_rows.get_or_insert(line);
                }
            } else if let Some(line) = end_of_rows {
                return Err(LayoutError::Gap { line });
            } else {
                rows.push(line, &text)?;
            }
        }
        let layout = rows.into_layout()?;
        match claims.into_iter().find(|(_, claim)| !claim.holds(layout.size())) {
            Some((line, _)) => Err(LayoutError::WrongSize { line, found: layout.size() }),
            None => Ok(layout),
        }
    }
}

fn is_between_cells(c: char) -> bool {
    c.is_whitespace() || ",;|\"".contains(c)
}

/// The parts of `line` that stand apart: one for each cell, or one for a whole row.
pub(super) fn groups(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_between_cells).filter(|group| !group.is_empty())
}

/// What stands for a cell, and where in the text.
#[derive(Clone, Copy)]
struct Symbol {
    line: usize,
    column: usize,
    written: char,
}

/// Equally long rows of symbols.
#[derive(Default)]
struct Rows {
    symbols: Vec<Symbol>,
    cols: usize,
}

impl Rows {
    fn is_empty(&self) -> bool {
        self.symbols.is_empty()
    }

    fn push(&mut self, line: usize, text: &str) -> Result<(), LayoutError> {
        let mut row = Vec::new();
        for (column, found) in (1..).zip(text.chars()) {
            let symbol = |written| Symbol { line, column, written };
            match found {
                MINE | SAFE | OPENING | '0'..='8' => row.push(symbol(found)),
                // What autocorrection makes of an o at the start of a line, and of three dots.
                'O' => row.push(symbol(OPENING)),
                '…' => row.extend([symbol(SAFE); 3]),
                _ if is_between_cells(found) => {}
                _ => return Err(LayoutError::Symbol { line, column, found }),
            }
        }
        let groups = groups(text).count();
        if groups != 1 && groups != row.len() {
            return Err(LayoutError::Spacing { line });
        }
        if self.is_empty() {
            self.cols = row.len();
        }
        if row.len() > MAX_SIDE || self.symbols.len() == MAX_SIDE * self.cols {
            return Err(LayoutError::TooLarge { line });
        }
        if row.len() != self.cols {
            return Err(LayoutError::Ragged { line, found: row.len(), expected: self.cols });
        }
        self.symbols.extend(row);
        Ok(())
    }

    fn into_layout(self) -> Result<Layout, LayoutError> {
        let rows = self.symbols.len().checked_div(self.cols).ok_or(LayoutError::Empty)?;
        let is_binary = self.symbols.iter().all(|it| ['0', '1', OPENING].contains(&it.written));
        let mine = if is_binary { '1' } else { MINE };
        let mined: Vec<bool> = self.symbols.iter().map(|it| it.written == mine).collect();
        let mines = mined.iter().filter(|&&mine| mine).count();
        let size = Size::new(rows as u64, self.cols as u64, mines as u64)?;
        let layout = Layout::new(size, mined, self.opening()?.map(|index| size.cell(index)));
        if !is_binary {
            self.check_numbers(&layout)?;
        }
        Ok(layout)
    }

    fn opening(&self) -> Result<Option<usize>, LayoutError> {
        let mut openings = self.symbols.iter().enumerate().filter(|(_, it)| it.written == OPENING);
        let first = openings.next().map(|(index, _)| index);
        match openings.next() {
            Some((_, second)) => Err(LayoutError::SecondOpening { line: second.line }),
            None => Ok(first),
        }
    }

    /// Zeros are not checked, since RAWVF writes one for every safe cell.
    fn check_numbers(&self, layout: &Layout) -> Result<(), LayoutError> {
        for (index, &Symbol { line, column, written }) in self.symbols.iter().enumerate() {
            if let Some(shown @ 1..) = written.to_digit(10) {
                let counted = layout.number(layout.size().cell(index))?.into();
                if shown != counted {
                    return Err(LayoutError::WrongNumber { line, column, shown, counted });
                }
            }
        }
        Ok(())
    }
}

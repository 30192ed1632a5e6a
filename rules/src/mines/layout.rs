//! Where the mines of one field lie, and what follows from that alone.

use super::{Cell, Size, SizeError};

/// Where the mines are, and the opening cell if there is one. The opening is always safe.
///
/// It prints, and serialises, as rows of `*` (mine), `.` (safe) and `o` (the opening).
///
/// ```
/// use switch_rules::mines::Layout;
///
/// let layout = Layout::from_text("o..\r\n..*\r\n")?;
/// assert_eq!(layout.size().to_string(), "2 by 3 with 1 mine");
/// assert_eq!(layout.bbbv(), 2);
/// assert_eq!(layout.to_string(), "o..\n..*");
/// # Ok::<(), switch_rules::mines::LayoutError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    size: Size,
    /// Row-major, with `size.mines()` of them set.
    mined: Vec<bool>,
    opening: Option<Cell>,
}

impl Layout {
    pub(super) fn new(size: Size, mined: Vec<bool>, opening: Option<Cell>) -> Self {
        debug_assert_eq!(mined.len(), size.cells());
        debug_assert_eq!(mined.iter().filter(|&&mine| mine).count(), size.mines());
        Self { size, mined, opening }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The safe cell that a table opens at the start.
    pub fn opening(&self) -> Option<Cell> {
        self.opening
    }

    /// The mines, row by row.
    pub fn mines(&self) -> impl Iterator<Item = Cell> {
        self.cells().filter(|&cell| self.has_mine(cell))
    }

    /// 3BV: the fewest steps that clear the field, the opening counted as one.
    pub fn bbbv(&self) -> usize {
        let mut open = self.mined.clone();
        let mut steps = 0;
        for zero in self.cells().filter(|&cell| self.is_zero(cell)) {
            let claim = |cell| !std::mem::replace(&mut open[self.at(cell)], true);
            steps += usize::from(!self.flood(&[zero], claim).is_empty());
        }
        steps + open.iter().filter(|&&open| !open).count()
    }

    pub(super) fn is_mine(&self, cell: Cell) -> Result<bool, SizeError> {
        Ok(self.mined[self.size.index(cell)?])
    }

    pub(super) fn number(&self, cell: Cell) -> Result<u8, SizeError> {
        self.size.index(cell)?;
        Ok(self.size.neighbours(cell).filter(|&other| self.has_mine(other)).count() as u8)
    }

    /// What `steps`, all on the field, open, nearest first. `claim` says whether a cell is still
    /// hidden, and must say so only once.
    pub(super) fn flood(&self, steps: &[Cell], mut claim: impl FnMut(Cell) -> bool) -> Vec<Cell> {
        let mut reached: Vec<Cell> = steps.iter().copied().filter(|&cell| claim(cell)).collect();
        let mut next = 0;
        while let Some(&cell) = reached.get(next) {
            if self.is_zero(cell) {
                reached.extend(self.size.neighbours(cell).filter(|&other| claim(other)));
            }
            next += 1;
        }
        reached
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.size.cells()).map(|index| self.size.cell(index))
    }

    fn is_zero(&self, cell: Cell) -> bool {
        !self.has_mine(cell) && !self.size.neighbours(cell).any(|other| self.has_mine(other))
    }

    fn has_mine(&self, cell: Cell) -> bool {
        self.mined[self.at(cell)]
    }

    /// The index of a cell that is known to be on the field.
    fn at(&self, cell: Cell) -> usize {
        usize::from(cell.row) * self.size.cols() + usize::from(cell.col)
    }
}

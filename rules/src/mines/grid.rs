//! Cells as indices into a field with a margin, so that inner loops need no edge cases.

use super::{Cell, Size};

/// A cell's index in a [`Grid`].
pub type Spot = usize;

/// A set of a cell's neighbours: bit `i` stands for `DIRECTIONS[i]`, and bit `7 - i` for its opposite.
pub type Ring = u8;

pub const DIRECTIONS: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// Numbers up to two cells apart share neighbours.
const MARGIN: usize = 2;

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub size: Size,
    width: usize,
    offsets: [isize; 8],
}

impl Grid {
    pub fn new(size: Size) -> Self {
        let width = size.cols() + 2 * MARGIN;
        Self { size, width, offsets: DIRECTIONS.map(|(down, right)| down * width as isize + right) }
    }

    /// The length of an array that spots index.
    pub fn area(&self) -> usize {
        (self.size.rows() + 2 * MARGIN) * self.width
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        (usize::from(cell.row) + MARGIN) * self.width + usize::from(cell.col) + MARGIN
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        Cell { row: (spot / self.width - MARGIN) as u8, col: (spot % self.width - MARGIN) as u8 }
    }

    /// The spots of the field itself, row by row.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let (width, cols) = (self.width, self.size.cols());
        (MARGIN..MARGIN + self.size.rows())
            .flat_map(move |row| row * width + MARGIN..row * width + MARGIN + cols)
    }

    pub fn shift(&self, spot: Spot, (down, right): (isize, isize)) -> Spot {
        spot.wrapping_add_signed(down * self.width as isize + right)
    }

    /// All eight neighbours, those in the margin too.
    pub fn around(&self, spot: Spot) -> [Spot; 8] {
        self.offsets.map(|offset| spot.wrapping_add_signed(offset))
    }

    /// The neighbours in `ring`.
    pub fn members(&self, spot: Spot, mut ring: Ring) -> impl Iterator<Item = Spot> + use<> {
        let offsets = self.offsets;
        std::iter::from_fn(move || {
            let offset = *offsets.get(ring.trailing_zeros() as usize)?;
            ring &= ring - 1;
            Some(spot.wrapping_add_signed(offset))
        })
    }
}

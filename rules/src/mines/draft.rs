//! A field whose mines can still move, and the seeded dice that lay them.

use rand::rngs::ChaCha20Rng;
use rand::{Rng, SeedableRng};

use super::grid::{Grid, Spot};
use super::{Cell, Layout, Size};

/// Uses only ChaCha20's raw output, which no release of `rand` can change.
pub struct Dice(ChaCha20Rng);

impl Dice {
    pub fn new(seed: [u8; 32]) -> Self {
        Self(ChaCha20Rng::from_seed(seed))
    }

    /// A number below `bound`. Scaling 64 bits leaves a bias under 2^-48 on any field.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Removes a random item.
    pub fn take<T>(&mut self, items: &mut Vec<T>) -> Option<T> {
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }
}

/// A layout with every arrangement of the mines equally likely, and no opening.
pub fn scatter(size: Size, seed: [u8; 32]) -> Layout {
    Draft::scatter(Grid::new(size), &[], &mut Dice::new(seed)).into_layout(None)
}

pub struct Draft {
    pub grid: Grid,
    mined: Vec<bool>,
    numbers: Vec<u8>,
}

impl Draft {
    /// Lays the mines uniformly outside `clear`, which must leave room for them.
    pub fn scatter(grid: Grid, clear: &[Spot], dice: &mut Dice) -> Self {
        let mut draft =
            Self { grid, mined: vec![false; grid.area()], numbers: vec![0; grid.area()] };
        let mut free = Vec::with_capacity(grid.size.cells());
        grid.spots().filter(|spot| !clear.contains(spot)).for_each(|spot| free.push(spot));
        for spot in std::iter::from_fn(|| dice.take(&mut free)).take(grid.size.mines()) {
            draft.flip(spot);
        }
        draft
    }

    pub fn is_mine(&self, spot: Spot) -> bool {
        self.mined[spot]
    }

    pub fn number(&self, spot: Spot) -> u8 {
        self.numbers[spot]
    }

    /// Whether some safe cell lies out of reach of every flood, and so takes a step of its own.
    pub fn has_island(&self, opening: Spot) -> bool {
        let grid = &self.grid;
        let is_zero = |spot: Spot| !self.mined[spot] && self.numbers[spot] == 0;
        grid.spots()
            .filter(|&spot| self.numbers[spot] > 0 && !self.mined[spot] && spot != opening)
            .any(|spot| !grid.size.neighbours(grid.cell(spot)).any(|cell| is_zero(grid.spot(cell))))
    }

    /// Adds or removes a mine, and gives the change to the numbers round it.
    pub fn flip(&mut self, spot: Spot) -> i8 {
        self.mined[spot] ^= true;
        let change = if self.mined[spot] { 1 } else { -1 };
        for other in self.grid.around(spot) {
            self.numbers[other] = self.numbers[other].wrapping_add_signed(change);
        }
        change
    }

    pub fn into_layout(self, opening: Option<Cell>) -> Layout {
        let mut mined = Vec::with_capacity(self.grid.size.cells());
        self.grid.spots().for_each(|spot| mined.push(self.mined[spot]));
        Layout::new(self.grid.size, mined, opening)
    }
}

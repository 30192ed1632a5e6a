//! What is known of a field, and the quick rules that add to it.
//!
//! A proof stays valid when mines move among the cells that are still unknown after it: such a cell
//! touches neither of its numbers or both, and only their difference counts. The generator relies
//! on this, so any new rule must keep it.

use crate::mines::{Sight, Tile};

use crate::mines::grid::{DIRECTIONS, Grid, Ring, Spot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Margin,
    Unknown,
    Mine,
    /// Proven safe, with its number not yet seen.
    Safe,
    Open,
}

/// Why some cells were settled.
#[derive(Clone, Copy, Debug)]
pub enum Proof {
    /// This number has all its mines, or needs all its unknown neighbours.
    One(Spot),
    /// `more` needs every cell that only it touches, which leaves none of `fewer`'s mines outside
    /// the cells that they share.
    Two { more: Spot, fewer: Spot },
}

#[derive(Clone, Copy, Debug)]
struct Place {
    mark: Mark,
    unknown: Ring,
    /// The number, once seen, less the known mines round it.
    need: i8,
    /// Whether it is in `Solver::unpaired`.
    queued: bool,
}

/// Another cell that shares neighbours with a given one, and those neighbours as each sees them.
struct Overlap {
    shift: (isize, isize),
    ours: Ring,
    theirs: Ring,
}

const OVERLAPS: [Overlap; 24] = {
    let mut all = [const { Overlap { shift: (0, 0), ours: 0, theirs: 0 } }; 24];
    let mut index = 0;
    while index < all.len() {
        let square = (index + index / 12) as isize; // Skips the middle of the five by five.
        let shift = (square / 5 - 2, square % 5 - 2);
        let mut ours: Ring = 0;
        let mut bit = 0;
        while bit < 8 {
            let (down, right) = (DIRECTIONS[bit].0 - shift.0, DIRECTIONS[bit].1 - shift.1);
            ours |= (matches!(down * down + right * right, 1 | 2) as Ring) << bit;
            bit += 1;
        }
        all[index] = Overlap { shift, ours, theirs: ours.reverse_bits() };
        index += 1;
    }
    all
};

#[derive(Clone, Debug)]
pub struct Solver {
    pub grid: Grid,
    places: Vec<Place>,
    /// Numbers that settle their neighbours by themselves.
    ripe: Vec<Spot>,
    /// Numbers that changed since they were last compared with those near them.
    unpaired: Vec<Spot>,
    unknown_cells: usize,
    mines_left: isize,
    /// The cells proven safe, in order, for the caller to take.
    pub safe: Vec<Spot>,
}

impl Solver {
    /// Knows nothing but the size.
    pub fn new(grid: Grid) -> Self {
        let margin = Place { mark: Mark::Margin, unknown: 0, need: 0, queued: false };
        let mut places = vec![margin; grid.area()];
        let (rows, cols) = (grid.size.rows(), grid.size.cols());
        let unless = |edge: bool, beyond: Ring| if edge { !beyond } else { Ring::MAX };
        let first = grid.spot((0, 0).into());
        for row in 0..rows {
            let ring = unless(row == 0, 0b0000_0111) & unless(row == rows - 1, 0b1110_0000);
            let start = grid.shift(first, (row as isize, 0));
            for (col, place) in places[start..start + cols].iter_mut().enumerate() {
                let unknown =
                    ring & unless(col == 0, 0b0010_1001) & unless(col == cols - 1, 0b1001_0100);
                *place = Place { mark: Mark::Unknown, unknown, ..margin };
            }
        }
        let list = || Vec::with_capacity(64);
        let (unknown_cells, mines_left) = (grid.size.cells(), grid.size.mines() as isize);
        Self {
            grid,
            places,
            ripe: list(),
            unpaired: list(),
            unknown_cells,
            mines_left,
            safe: list(),
        }
    }

    /// Knows what a player sees. Flags are not evidence.
    pub fn seeing(sight: &Sight) -> Self {
        let mut solver = Self::new(Grid::new(sight.size()));
        for (spot, tile) in solver.grid.spots().zip(sight.tiles()) {
            match *tile {
                Tile::Open(number) => solver.open(spot, number),
                Tile::Mine | Tile::Exploded => solver.settle(spot, Mark::Mine),
                Tile::Hidden | Tile::Flag | Tile::WrongFlag => {}
            }
        }
        solver
    }

    pub fn mark(&self, spot: Spot) -> Mark {
        self.places[spot].mark
    }

    /// The cells with this mark, row by row.
    pub fn marked(&self, mark: Mark) -> impl Iterator<Item = Spot> {
        self.grid.spots().filter(move |&spot| self.mark(spot) == mark)
    }

    pub fn neighbours(&self, spot: Spot, mark: Mark) -> impl Iterator<Item = Spot> {
        self.grid.around(spot).into_iter().filter(move |&other| self.mark(other) == mark)
    }

    pub fn unknown_round(&self, spot: Spot) -> Ring {
        self.places[spot].unknown
    }

    /// How many of an open number's mines are among its unknown neighbours.
    pub fn need(&self, spot: Spot) -> i8 {
        self.places[spot].need
    }

    pub fn unknown_cells(&self) -> usize {
        self.unknown_cells
    }

    /// The mines among the unknown cells; negative in an impossible position.
    pub fn mines_left(&self) -> isize {
        self.mines_left
    }

    /// Learns the number of a cell that is unknown or safe.
    pub fn open(&mut self, spot: Spot, number: u8) {
        if self.mark(spot) == Mark::Unknown {
            self.settle(spot, Mark::Safe);
        }
        let place = &mut self.places[spot];
        place.mark = Mark::Open;
        place.need += number.min(9) as i8; // Nine is as impossible as anything larger.
        self.review(spot);
    }

    /// Learns that the open numbers round the unknown `spot` have changed by `change`.
    pub fn renumber(&mut self, spot: Spot, change: i8) {
        for other in self.grid.around(spot) {
            if self.mark(other) == Mark::Open {
                self.places[other].need += change;
                self.review(other);
            }
        }
    }

    /// Settles at least one cell by the simplest rule that can, if any can.
    pub fn deduce(&mut self) -> Option<Proof> {
        while let Some(spot) = self.ripe.pop() {
            let place = self.places[spot];
            if let Some(mark) = place.verdict() {
                self.settle_all(self.grid.members(spot, place.unknown), mark);
                return Some(Proof::One(spot));
            }
        }
        while let Some(&spot) = self.unpaired.last() {
            if let Some(proof) = self.compare(spot) {
                return Some(proof);
            }
            self.places[spot].queued = false;
            self.unpaired.pop();
        }
        None
    }

    /// What the mine total alone makes of all the unknown cells, if it leaves no choice.
    pub fn verdict_of_total(&self) -> Option<Mark> {
        verdict(self.mines_left, self.unknown_cells)
    }

    /// Applies [`Solver::deduce`] until nothing more follows.
    pub fn deduce_all(&mut self) {
        while self.deduce().is_some() {}
    }

    fn compare(&mut self, spot: Spot) -> Option<Proof> {
        let ours = self.places[spot];
        if ours.unknown == 0 {
            return None;
        }
        for overlap in &OVERLAPS {
            let other = self.grid.shift(spot, overlap.shift);
            let theirs = self.places[other];
            if (theirs.mark != Mark::Open) | (ours.unknown & overlap.ours == 0) {
                continue;
            }
            let only_ours = ours.unknown & !overlap.ours;
            let only_theirs = theirs.unknown & !overlap.theirs;
            let we = (spot, only_ours);
            let they = (other, only_theirs);
            let ((more, mines), (fewer, safe)) = match ours.need - theirs.need {
                _ if only_ours | only_theirs == 0 => continue,
                lead if lead == only_ours.count_ones() as i8 => (we, they),
                lead if -lead == only_theirs.count_ones() as i8 => (they, we),
                _ => continue,
            };
            self.settle_all(self.grid.members(more, mines), Mark::Mine);
            self.settle_all(self.grid.members(fewer, safe), Mark::Safe);
            return Some(Proof::Two { more, fewer });
        }
        None
    }

    fn settle_all(&mut self, spots: impl Iterator<Item = Spot>, mark: Mark) {
        for spot in spots {
            self.settle(spot, mark);
            if mark == Mark::Safe {
                self.safe.push(spot);
            }
        }
    }

    fn settle(&mut self, spot: Spot, mark: Mark) {
        let mine = mark == Mark::Mine;
        self.places[spot].mark = mark;
        self.unknown_cells -= 1;
        self.mines_left -= isize::from(mine);
        // Gathering the numbers first keeps unpredictable branches out of the hottest loop.
        let mut numbers: Ring = 0;
        for (bit, other) in self.grid.around(spot).into_iter().enumerate() {
            let place = &mut self.places[other];
            place.unknown &= !(0x80 >> bit);
            place.need -= i8::from(mine);
            numbers |= Ring::from((place.mark == Mark::Open) & (place.unknown != 0)) << bit;
        }
        for number in self.grid.members(spot, numbers) {
            self.review(number);
        }
    }

    /// Lines up an open number that has changed for the rule that may now apply.
    fn review(&mut self, spot: Spot) {
        let place = &mut self.places[spot];
        if place.verdict().is_some() {
            self.ripe.push(spot);
        } else if place.unknown != 0 && !std::mem::replace(&mut place.queued, true) {
            self.unpaired.push(spot);
        }
    }
}

impl Place {
    /// What this number alone makes of its unknown neighbours, if it has any.
    fn verdict(self) -> Option<Mark> {
        if self.unknown == 0 {
            return None;
        }
        verdict(self.need.into(), self.unknown.count_ones() as usize)
    }
}

/// What so many cells must all be if they hold so many mines.
fn verdict(mines: isize, cells: usize) -> Option<Mark> {
    match mines {
        0 => Some(Mark::Safe),
        _ if mines == cells as isize => Some(Mark::Mine),
        _ => None,
    }
}

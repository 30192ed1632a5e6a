//! Splits the unknown cells beside numbers into regions that share no number, and orders each
//! region for counting.

use super::{CountError, Mark, Solver};
use crate::mines::grid::{Ring, Spot};

/// Unknown cells that touch exactly the same numbers, and so are interchangeable.
pub struct Group {
    /// The cells are these neighbours of `anchor`.
    pub anchor: Spot,
    pub cells: Ring,
    /// The numbers are these neighbours of `first`, which is one of the cells.
    pub first: Spot,
    pub numbers: Ring,
}

/// Every region, as groups in an order that keeps few numbers half counted at a time.
pub fn regions(solver: &Solver) -> Result<Vec<Vec<Group>>, CountError> {
    let mut uncounted = vec![0; solver.grid.area()];
    let mut numbers = Vec::new();
    for spot in solver.marked(Mark::Open) {
        let ring = solver.unknown_round(spot);
        if !(0..=ring.count_ones() as i8).contains(&solver.need(spot)) {
            return Err(CountError::Impossible);
        }
        if ring != 0 {
            uncounted[spot] = ring;
            numbers.push(spot);
        }
    }
    let regions = numbers.into_iter().map(|start| trace(solver, start, &mut uncounted));
    Ok(regions.filter(|region| !region.is_empty()).collect())
}

/// Walks the region of `start`, always finishing the begun number with the fewest cells to go.
fn trace(solver: &Solver, start: Spot, uncounted: &mut [Ring]) -> Vec<Group> {
    let grid = &solver.grid;
    let mut groups = Vec::new();
    if uncounted[start] == 0 {
        return groups;
    }
    let mut begun = vec![start];
    while let Some(&anchor) = begun.iter().rev().min_by_key(|&&n| uncounted[n].count_ones()) {
        while let Some(first) = grid.members(anchor, uncounted[anchor]).next() {
            let numbers =
                ring_where(solver, first, Ring::MAX, |spot| solver.mark(spot) == Mark::Open);
            let is_twin =
                |&cell: &Spot| solver.neighbours(cell, Mark::Open).eq(grid.members(first, numbers));
            let cells = ring_where(solver, anchor, uncounted[anchor], |cell| {
                cell == first || is_twin(&cell)
            });
            for number in grid.members(first, numbers) {
                if number != start && uncounted[number] == solver.unknown_round(number) {
                    begun.push(number);
                }
            }
            for cell in grid.members(anchor, cells) {
                for (bit, other) in grid.around(cell).into_iter().enumerate() {
                    uncounted[other] &= !(0x80 >> bit);
                }
            }
            groups.push(Group { anchor, cells, first, numbers });
        }
        begun.retain(|&number| uncounted[number] != 0);
    }
    groups
}

/// The part of `ring` that passes `test`.
fn ring_where(solver: &Solver, spot: Spot, ring: Ring, test: impl Fn(Spot) -> bool) -> Ring {
    let around = solver.grid.around(spot);
    (0..8).filter(|&bit| ring >> bit & 1 == 1 && test(around[bit])).map(|bit| 1 << bit).sum()
}

//! The cells that one move opens, in runs, so that a flood of any size travels in few bytes.

use serde::{Deserialize, Serialize};
use switch_rules::mines::{Cell, Size};

/// Cells that follow each other in row-major order and show the same number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    /// How many cells lie between the run before, or the field's start, and this one.
    pub skip: u16,
    pub count: u16,
    pub number: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patch(Vec<Run>);

impl Patch {
    /// `cells` are indices on one field, all different, each with its number.
    pub(super) fn new(mut cells: Vec<(usize, u8)>) -> Self {
        cells.sort_unstable();
        let mut runs = Vec::new();
        let mut end = 0;
        for run in cells.chunk_by(|a, b| a.0 + 1 == b.0 && a.1 == b.1) {
            let (start, number) = run[0];
            runs.push(Run { skip: (start - end) as u16, count: run.len() as u16, number });
            end = start + run.len();
        }
        runs.shrink_to_fit();
        Self(runs)
    }

    /// How many cells it has.
    pub fn count(&self) -> usize {
        self.0.iter().map(|run| usize::from(run.count)).sum()
    }

    /// Whether its cells and numbers can be those of a field of `size`.
    pub fn fits(&self, size: Size) -> bool {
        let span: u64 = self.0.iter().map(|run| u64::from(run.skip) + u64::from(run.count)).sum();
        span <= size.cells() as u64 && self.0.iter().all(|run| run.number <= 8)
    }

    /// Each cell and its number, row by row, on a field that the patch [fits](Self::fits).
    pub fn cells(&self, size: Size) -> impl Iterator<Item = (Cell, u8)> {
        let mut end = 0;
        self.0.iter().flat_map(move |run| {
            let start = end + usize::from(run.skip);
            end = start + usize::from(run.count);
            (start..end).map(move |index| (size.cell(index), run.number))
        })
    }
}

//! Exact chances for every unknown cell, from counting each arrangement that fits.

use super::region::{Group, regions};
use super::tally::Tally;
use super::total::share_out;
use super::{Budget, Mark, Solver};
use crate::mines::grid::Spot;

/// Why a position has no exact answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CountError {
    Impossible,
    TooHard,
}

/// The regions of a position, counted as far as a budget allows.
pub struct Census<'a> {
    solver: &'a Solver,
    tallies: Vec<Tally>,
    complete: bool,
    interior: usize,
}

/// Exact chances, with every arrangement that fits the numbers and the total equally likely.
pub struct Odds {
    /// By spot. Zero only where no arrangement has a mine.
    pub risks: Vec<f64>,
    pub ln_arrangements: f64,
}

impl<'a> Census<'a> {
    /// Counts the small regions first, so that one hard region does not hide the proofs in others.
    pub fn take(solver: &'a Solver, budget: &mut Budget) -> Result<Self, CountError> {
        let mut regions = regions(solver)?;
        regions.sort_by_key(Vec::len);
        let beside: u32 = regions.iter().flatten().map(|group| group.cells.count_ones()).sum();
        let interior = solver.unknown_cells() - beside as usize;
        let mut census = Self { solver, tallies: Vec::new(), complete: true, interior };
        for region in regions {
            match Tally::count(solver, region, budget) {
                Ok(tally) => census.tallies.push(tally),
                Err(CountError::TooHard) => census.complete = false,
                Err(impossible) => return Err(impossible),
            }
        }
        Ok(census)
    }

    /// The cells of the counted regions that are safe whatever the mine total.
    pub fn safe_by_numbers(&self) -> impl Iterator<Item = Spot> {
        let risks = self.tallies.iter().flat_map(|tally| tally.risks(|_| 0.0));
        risks.filter(|&(_, risk)| risk == 0.0).flat_map(|(group, _)| self.cells(group))
    }

    pub fn odds(&self, budget: &mut Budget) -> Result<Odds, CountError> {
        let solver = self.solver;
        let mines = usize::try_from(solver.mines_left()).map_err(|_| CountError::Impossible)?;
        if !self.complete {
            return Err(CountError::TooHard);
        }
        let arrangements = self.tallies.iter().map(Tally::arrangements).collect();
        let shares = share_out(arrangements, self.interior, mines, budget)?;
        let risk = |spot| match solver.mark(spot) {
            Mark::Unknown => shares.interior_risk,
            mark => f64::from(mark == Mark::Mine),
        };
        let mut risks: Vec<f64> = (0..solver.grid.area()).map(risk).collect();
        for (tally, share) in self.tallies.iter().zip(&shares.regions) {
            for (group, risk) in tally.risks(|mines| share.at(mines)) {
                for spot in self.cells(group) {
                    risks[spot] = risk;
                }
            }
        }
        Ok(Odds { risks, ln_arrangements: shares.ln_arrangements })
    }

    fn cells(&self, group: &Group) -> impl Iterator<Item = Spot> + use<> {
        self.solver.grid.members(group.anchor, group.cells)
    }
}

impl Odds {
    /// The unknown cells that may be safe, safest first. Among equals, a cell with few unknown
    /// neighbours comes first, as the likeliest to settle them.
    pub fn safest_first(&self, solver: &Solver) -> Vec<Spot> {
        let mut spots: Vec<Spot> =
            solver.marked(Mark::Unknown).filter(|&spot| self.risks[spot] < 1.0).collect();
        // The bits of floats that are not negative sort as the floats do.
        spots.sort_by_key(|&spot| {
            (self.risks[spot].to_bits(), solver.unknown_round(spot).count_ones())
        });
        spots
    }
}

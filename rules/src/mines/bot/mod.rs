//! What an automatic player steps on next.

mod endgame;
mod lookahead;

use crate::mines::{Cell, Sight};

use super::grid::Spot;
use super::solver::{Budget, Census, Mark, Solver};

/// Hidden cells that are provably safe, in the order that one deduction leads to the next, or else
/// the one best guess. Empty only when no hidden cell can be safe.
///
/// A flood may open some of the cells before their turn comes.
pub fn next_steps(sight: &Sight) -> Vec<Cell> {
    let mut solver = Solver::seeing(sight);
    solver.deduce_all();
    let mut steps = std::mem::take(&mut solver.safe);
    if steps.is_empty() && solver.verdict_of_total() != Some(Mark::Mine) {
        steps = counted_steps(&solver).unwrap_or_else(|| Vec::from_iter(rough_guess(&solver)));
    }
    steps.into_iter().map(|spot| solver.grid.cell(spot)).collect()
}

fn counted_steps(solver: &Solver) -> Option<Vec<Spot>> {
    let mut budget = Budget::position();
    let census = Census::take(solver, &mut budget).ok()?;
    let Ok(odds) = census.odds(&mut budget) else {
        return Some(Vec::from_iter(census.safe_by_numbers())).filter(|safe| !safe.is_empty());
    };
    let safe: Vec<Spot> =
        solver.marked(Mark::Unknown).filter(|&spot| odds.risks[spot] == 0.0).collect();
    if !safe.is_empty() {
        return Some(safe);
    }
    let guess = endgame::best_guess(solver, &odds).or_else(|| lookahead::best_guess(solver, &odds));
    Some(Vec::from_iter(guess))
}

/// Without a count, judges a cell by the neediest number that it touches, or by the mines left.
fn rough_guess(solver: &Solver) -> Option<Spot> {
    let density = solver.mines_left() as f64 / solver.unknown_cells() as f64;
    let share = |number| {
        f64::from(solver.need(number)) / f64::from(solver.unknown_round(number).count_ones())
    };
    let risk =
        |spot| solver.neighbours(spot, Mark::Open).map(share).reduce(f64::max).unwrap_or(density);
    let risks = solver.marked(Mark::Unknown).map(|spot| (risk(spot), spot));
    risks.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, spot)| spot)
}

//! Chooses a guess by the chance of surviving both it and the step after it.

use crate::mines::grid::Spot;
use crate::mines::solver::{Budget, CountError, Mark, Odds, Solver};

const CANDIDATES: usize = 16;
const INTERIOR_CANDIDATES: usize = 4;

/// What a guess that leads to a safe step is worth, where bare survival is worth one. This and the
/// next were chosen by playing expert fields.
const PROGRESS: f64 = 1.05;

/// How much the second safest next step counts, since a lone good cell often leads nowhere.
const RUNNER_UP: f64 = 0.3;

/// The best of the safest few cells, or of as many of them as the budget covers.
pub fn best_guess(solver: &Solver, odds: &Odds) -> Option<Spot> {
    let mut budget = Budget::position();
    let candidates = candidates(solver, odds);
    let mut best = (0.0, *candidates.first()?);
    for spot in candidates {
        match promise(solver, odds, spot, best.0, &mut budget) {
            Ok(score) if score > best.0 + 1e-9 => best = (score, spot),
            Ok(_) => {}
            Err(_) => break,
        }
    }
    Some(best.1)
}

/// Safest first. Cells away from the numbers are all as safe, so only the most enclosed few count.
fn candidates(solver: &Solver, odds: &Odds) -> Vec<Spot> {
    let mut cells = odds.safest_first(solver);
    let mut interior = 0;
    cells.retain(|&spot| {
        let inside = solver.neighbours(spot, Mark::Open).next().is_none();
        interior += usize::from(inside);
        !inside || interior <= INTERIOR_CANDIDATES
    });
    cells.truncate(CANDIDATES);
    cells
}

/// Weighs each number that `spot` may show by how safe the next step would be. Stops short once
/// the score cannot reach `rival`.
fn promise(
    solver: &Solver,
    odds: &Odds,
    spot: Spot,
    rival: f64,
    budget: &mut Budget,
) -> Result<f64, CountError> {
    let known = solver.neighbours(spot, Mark::Mine).count() as u8;
    let mut score = 0.0;
    let mut unseen = 1.0 - odds.risks[spot];
    for number in known..=known + solver.unknown_round(spot).count_ones() as u8 {
        if unseen < 1e-9 || score + unseen * PROGRESS <= rival {
            break;
        }
        budget.spend(solver.grid.area())?;
        let mut after = solver.clone();
        after.open(spot, number);
        let next = match after.odds(budget) {
            Err(CountError::Impossible) => continue,
            other => other?,
        };
        let chance = (next.ln_arrangements - odds.ln_arrangements).exp();
        score += chance * outlook(&after, &next);
        unseen -= chance;
    }
    Ok(score)
}

/// How good a position is for the step that comes next.
fn outlook(solver: &Solver, odds: &Odds) -> f64 {
    let mut least = 1.0f64;
    let mut second = 1.0f64;
    for risk in solver.marked(Mark::Unknown).map(|spot| odds.risks[spot]) {
        second = second.min(least.max(risk));
        least = least.min(risk);
    }
    let cleared = least == 1.0;
    if cleared || least == 0.0 || !solver.safe.is_empty() {
        return PROGRESS;
    }
    1.0 - (1.0 - RUNNER_UP) * least - RUNNER_UP * second
}

//! Hints and exact probabilities, from what a player sees.

use crate::mines::{Cell, Sight, Tile};

use super::grid::Spot;
use super::solver::{Budget, Census, CountError, Mark, Proof, Solver};

/// The best cell to step on, and why.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    pub cell: Cell,
    /// The exact chance of a mine: zero if, and only if, the cell is provably safe.
    pub risk: f64,
    /// A clause to follow the cell, without a capital or a full stop. Cells count from one.
    pub reason: String,
}

/// Why there is no hint, or no exact probability.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HintError {
    #[error("no arrangement of mines fits these numbers and the mine total; check the field")]
    Impossible,
    #[error("this position has too many cases to count exactly; open more cells and ask again")]
    TooHard,
    #[error("every safe cell is open already, so there is nothing to hint at")]
    Cleared,
}

impl From<CountError> for HintError {
    fn from(error: CountError) -> Self {
        match error {
            CountError::Impossible => Self::Impossible,
            CountError::TooHard => Self::TooHard,
        }
    }
}

/// The exact chance of a mine in each cell, row by row; `None` where a number shows.
///
/// Every arrangement that fits the numbers and the mine total is equally likely. Flags are not
/// evidence. A chance is zero only if the cell is provably safe.
///
/// ```
/// use switch_rules::mines::{Cell, Sight, Size, Tile};
///
/// let mut sight = Sight::new(Size::new(1, 4, 1)?);
/// sight.set(Cell { row: 0, col: 1 }, Tile::Open(1))?;
/// assert_eq!(switch_rules::mines::probabilities(&sight)?, [Some(0.5), None, Some(0.5), Some(0.0)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn probabilities(sight: &Sight) -> Result<Vec<Option<f64>>, HintError> {
    let mut solver = Solver::seeing(sight);
    let odds = solver.odds(&mut Budget::position())?;
    let risk = |spot| (solver.mark(spot) != Mark::Open).then(|| odds.risks[spot]);
    Ok(solver.grid.spots().map(risk).collect())
}

/// A provably safe cell with the simplest reason found, or else the safest cell with its risk.
///
/// ```
/// use switch_rules::mines::{Cell, Sight, Size, Tile};
///
/// let mut sight = Sight::new(Size::new(1, 4, 1)?);
/// sight.set(Cell { row: 0, col: 1 }, Tile::Open(1))?;
/// let hint = switch_rules::mines::hint(&sight)?;
/// assert_eq!((hint.cell, hint.risk), (Cell { row: 0, col: 3 }, 0.0));
/// assert!(hint.reason.contains("mine total"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn hint(sight: &Sight) -> Result<Hint, HintError> {
    let mut solver = Solver::seeing(sight);
    let mut quick = None;
    while let Some(proof) = solver.deduce() {
        if let (None, Some(&spot)) = (&quick, solver.safe.first()) {
            quick = Some((spot, explain(proof, &solver, sight)));
        }
    }
    // Counted even after a quick proof, since anything can be proven of an impossible position.
    let mut budget = Budget::position();
    let census = Census::take(&solver, &mut budget)?;
    let odds = census.odds(&mut budget);
    if matches!(odds, Err(CountError::Impossible)) {
        return Err(HintError::Impossible);
    }
    let hint = |spot, risk, reason| Ok(Hint { cell: solver.grid.cell(spot), risk, reason });
    if let Some((spot, reason)) = quick {
        return hint(spot, 0.0, reason);
    }
    if let Some(spot) = census.safe_by_numbers().next() {
        let near = list(solver.neighbours(spot, Mark::Open).map(|n| number(n, &solver, sight)));
        return hint(
            spot,
            0.0,
            format!("with a mine there, {near} and the numbers nearby could not all be right"),
        );
    }
    let odds = odds?;
    let spot = *odds.safest_first(&solver).first().ok_or(HintError::Cleared)?;
    let reason = if odds.risks[spot] == 0.0 {
        let total = sight.size().mines();
        format!(
            "only the mine total settles it: with a mine there, the numbers and a total \
             of {total} could not both be right"
        )
    } else {
        "no cell is provably safe, and none is less likely to hold a mine".to_owned()
    };
    hint(spot, odds.risks[spot], reason)
}

/// Words for a proof that has just shown a cell to be safe.
fn explain(proof: Proof, solver: &Solver, sight: &Sight) -> String {
    let name = |spot| number(spot, solver, sight);
    let mines = |spots: &[Spot]| match spots {
        [one] => format!("the certain mine at {}", solver.grid.cell(*one)),
        _ => format!(
            "the certain mines at {}",
            list(spots.iter().map(|&spot| solver.grid.cell(spot).to_string()))
        ),
    };
    let mines_round = |spot| solver.neighbours(spot, Mark::Mine).collect::<Vec<_>>();
    match proof {
        Proof::One(spot) => match mines_round(spot).as_slice() {
            [] => format!("{} touches no mine", name(spot)),
            known => format!("{} is already met by {}", name(spot), mines(known)),
        },
        Proof::Two { more, fewer } => {
            let besides = match mines_round(fewer).as_slice() {
                [] => String::new(),
                known => format!(", with {},", mines(known)),
            };
            let shared = match solver.need(fewer) {
                1 => "a mine".to_owned(),
                need => format!("{need} mines"),
            };
            let (more, fewer) = (name(more), name(fewer));
            format!(
                "{more} must have {shared} among the cells that it shares with {fewer}, \
                 and that{besides} is all that {fewer} can take"
            )
        }
    }
}

fn number(spot: Spot, solver: &Solver, sight: &Sight) -> String {
    let cell = solver.grid.cell(spot);
    format!("the {} at {cell}", sight.get(cell).map_or('?', Tile::symbol))
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

//! Hints and exact probabilities, from what a player sees.

use super::{Cell, Sight, Tile};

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
    /// The open cells that the reason speaks of.
    pub numbers: Vec<Cell>,
    /// The certain mines that the reason speaks of.
    pub mines: Vec<Cell>,
}

impl Hint {
    fn new(cell: Cell, risk: f64, reason: String) -> Self {
        Self { cell, risk, reason, numbers: Vec::new(), mines: Vec::new() }
    }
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
            quick = Some(explain(spot, proof, &solver, sight));
        }
    }
    // Counted even after a quick proof, since anything can be proven of an impossible position.
    let mut budget = Budget::position();
    let census = Census::take(&solver, &mut budget)?;
    let odds = census.odds(&mut budget);
    if matches!(odds, Err(CountError::Impossible)) {
        return Err(HintError::Impossible);
    }
    if let Some(hint) = quick {
        return Ok(hint);
    }
    if let Some(spot) = census.safe_by_numbers().next() {
        let numbers = cells_round(spot, Mark::Open, &solver);
        let near = list(numbers.iter().map(|&cell| name_number(cell, sight)));
        let reason =
            format!("with a mine there, {near} and the numbers nearby could not all be right");
        return Ok(Hint { numbers, ..Hint::new(solver.grid.cell(spot), 0.0, reason) });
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
    Ok(Hint::new(solver.grid.cell(spot), odds.risks[spot], reason))
}

/// The hint for a proof that has just shown `safe` to be safe.
fn explain(safe: Spot, proof: Proof, solver: &Solver, sight: &Sight) -> Hint {
    let cell = solver.grid.cell(safe);
    match proof {
        Proof::One(spot) => {
            let number = solver.grid.cell(spot);
            let mines = cells_round(spot, Mark::Mine, solver);
            let name = name_number(number, sight);
            let reason = match name_mines(&mines) {
                None => format!("{name} touches no mine"),
                Some(known) => format!("{name} is already met by {known}"),
            };
            Hint { cell, risk: 0.0, reason, numbers: vec![number], mines }
        }
        Proof::Two { more, fewer } => {
            let numbers = [more, fewer].map(|spot| solver.grid.cell(spot));
            let mines = cells_round(fewer, Mark::Mine, solver);
            let besides = name_mines(&mines).map(|known| format!(", with {known},"));
            let besides = besides.unwrap_or_default();
            let shared = match solver.need(fewer) {
                1 => "a mine".to_owned(),
                need => format!("{need} mines"),
            };
            let [more, fewer] = numbers.map(|cell| name_number(cell, sight));
            let reason = format!(
                "{more} must have {shared} among the cells that it shares with {fewer}, \
                 and that{besides} is all that {fewer} can take"
            );
            Hint { cell, risk: 0.0, reason, numbers: numbers.into(), mines }
        }
    }
}

fn cells_round(spot: Spot, mark: Mark, solver: &Solver) -> Vec<Cell> {
    solver.neighbours(spot, mark).map(|other| solver.grid.cell(other)).collect()
}

fn name_number(cell: Cell, sight: &Sight) -> String {
    format!("the {} at {cell}", sight.get(cell).map_or('?', Tile::symbol))
}

fn name_mines(mines: &[Cell]) -> Option<String> {
    match mines {
        [] => None,
        [one] => Some(format!("the certain mine at {one}")),
        _ => Some(format!("the certain mines at {}", list(mines.iter().map(Cell::to_string)))),
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

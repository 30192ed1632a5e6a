//! Lays a field for a size, a placement and a seed.

use super::draft::{Dice, Draft, scatter};
use super::grid::{Grid, Spot};
use super::repair::make_solvable;
use super::solver::Budget;
use super::{Cell, Layout, Placement, Size};

/// A step is a cell laid or played, or a mine moved.
const STEPS_PER_CELL: usize = 5_000;
const MAX_STEPS: usize = 10_000_000;

/// How many fields that floods alone clear are passed over before the size is taken to allow no
/// better.
const REDRAWS: usize = 40;

/// No no-guess field was found within the budget. Other placements never fail.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "found no no-guess field of {size}; ask for fewer mines, or allow guessing with \
     `--placement opening` or `--placement anywhere`"
)]
pub struct GenerateError {
    pub size: Size,
}

/// Lays a field. The same arguments give the same field on every machine.
///
/// Unless the placement is `Anywhere`, the layout has an opening: a zero, if the mines leave room
/// for one, that does not clear the field by itself, if the size allows.
///
/// ```
/// use switch_rules::mines::{Level, Placement, Size, generate};
///
/// let layout = generate(Level::Expert.size(), Placement::NoGuess, [7; 32])?;
/// assert_eq!(layout.mines().count(), 99);
///
/// // Whichever cell opens, the other three look alike.
/// assert!(generate(Size::new(2, 2, 1)?, Placement::NoGuess, [7; 32]).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn generate(size: Size, placement: Placement, seed: [u8; 32]) -> Result<Layout, GenerateError> {
    if placement == Placement::Anywhere {
        return Ok(scatter(size, seed));
    }
    let (grid, mut dice) = (Grid::new(size), Dice::new(seed));
    let mut budget = Budget(MAX_STEPS.min(STEPS_PER_CELL * size.cells()));
    let mut redraws = if size.mines() == 0 { 0 } else { REDRAWS };
    let mut fallback = None;
    while budget.spend(size.cells()).is_ok() {
        let (opening, clear) = choose_opening(&grid, &mut dice);
        let mut draft = Draft::scatter(grid, &clear, &mut dice);
        let acceptable = |draft: &Draft| redraws == 0 || draft.has_island(clear[0]);
        if acceptable(&draft) {
            if placement == Placement::NoGuess
                && !make_solvable(&mut draft, clear[0], &mut dice, &mut budget)
            {
                continue;
            }
            if acceptable(&draft) {
                return Ok(draft.into_layout(Some(opening)));
            }
            fallback = Some(draft.into_layout(Some(opening)));
        }
        redraws -= 1;
    }
    fallback.ok_or(GenerateError { size })
}

/// An opening, and the cells to keep clear for it, itself first. It lies anywhere, so that no part
/// of the field is favoured, unless only a corner has room for a zero.
fn choose_opening(grid: &Grid, dice: &mut Dice) -> (Cell, Vec<Spot>) {
    let size = grid.size;
    let anywhere = size.cell(dice.below(size.cells()));
    let end = |at: u8, side: usize| if usize::from(at) < side / 2 { 0 } else { side as u8 - 1 };
    let corner = Cell { row: end(anywhere.row, size.rows()), col: end(anywhere.col, size.cols()) };
    for opening in [anywhere, corner] {
        let block = std::iter::once(opening).chain(size.neighbours(opening));
        let clear: Vec<Spot> = block.map(|cell| grid.spot(cell)).collect();
        if clear.len() <= size.safe_cells() {
            return (opening, clear);
        }
    }
    (anywhere, vec![grid.spot(anywhere)])
}

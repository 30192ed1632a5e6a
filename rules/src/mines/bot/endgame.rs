//! Perfect guessing once few arrangements are left: the cell that goes on to win the most of them.

use std::collections::HashMap;

use crate::mines::grid::Spot;
use crate::mines::solver::{Budget, Mark, Odds, Solver};

/// Searching more than this won no more expert games.
const MAX_ARRANGEMENTS: f64 = 500.0;

/// A set of unknown cells, such as the mines of one arrangement: a bit for each.
type Cells = u64;

/// `None` if the position is too large to search, or no guess beats any other.
pub fn best_guess(solver: &Solver, odds: &Odds) -> Option<Spot> {
    if solver.unknown_cells() > Cells::BITS as usize || odds.ln_arrangements > MAX_ARRANGEMENTS.ln()
    {
        return None;
    }
    let spots: Vec<Spot> = solver.marked(Mark::Unknown).collect();
    let round = |spot| {
        let bits =
            solver.neighbours(spot, Mark::Unknown).flat_map(|cell| spots.binary_search(&cell));
        bits.map(|bit| 1 << bit).sum::<Cells>()
    };
    let numbers = solver.marked(Mark::Open).filter(|&spot| solver.unknown_round(spot) != 0);
    let mut sums: Vec<_> = numbers.map(|spot| (round(spot), solver.need(spot) as u32)).collect();
    sums.push((below(spots.len()), solver.mines_left() as u32));

    let mut budget = Budget::position();
    let arrangements = list_arrangements(spots.len(), &sums, &mut budget)?;
    let neighbours = spots.iter().map(|&spot| round(spot)).collect();
    let (_, cell) = Search { neighbours, known: HashMap::new(), budget }.best(&arrangements)?;
    Some(spots[cell?])
}

fn below(cell: usize) -> Cells {
    ((1u128 << cell) - 1) as Cells
}

/// Every arrangement that gives each set in `sums` its number of mines.
fn list_arrangements(
    cells: usize,
    sums: &[(Cells, u32)],
    budget: &mut Budget,
) -> Option<Vec<Cells>> {
    let mut partial: Vec<Cells> = vec![0];
    for cell in 0..cells {
        budget.spend(partial.len() * sums.len()).ok()?;
        let fits = |mines: &Cells| {
            sums.iter().all(|&(set, need)| {
                let placed = (set & mines).count_ones();
                (placed..=placed + (set & !below(cell + 1)).count_ones()).contains(&need)
            })
        };
        partial =
            partial.iter().flat_map(|&mines| [mines, mines | 1 << cell]).filter(fits).collect();
    }
    Some(partial)
}

/// Each level of its recursion opens a cell, so it is at most 64 deep.
struct Search {
    neighbours: Vec<Cells>,
    known: HashMap<Vec<Cells>, usize>,
    budget: Budget,
}

impl Search {
    /// How many of the arrangements perfect play wins, and its first step if any step tells them
    /// apart. `None` when the budget runs out.
    fn best(&mut self, arrangements: &[Cells]) -> Option<(usize, Option<usize>)> {
        self.budget.spend(arrangements.len() * self.neighbours.len()).ok()?;
        let mut steps = Vec::new();
        for (cell, &round) in self.neighbours.iter().enumerate() {
            let survivors = arrangements.iter().filter(|&mines| mines >> cell & 1 == 0);
            let (count, numbers) = survivors.fold((0, 0u16), |(count, numbers), mines| {
                (count + 1, numbers | 1 << (mines & round).count_ones())
            });
            // A cell that can show only one number tells nothing, so it can wait until it is safe.
            if numbers.count_ones() > 1 {
                steps.push((count, cell));
            }
        }
        steps.sort_by_key(|&(survivors, _)| std::cmp::Reverse(survivors));
        let mut best = (1, None);
        for (survivors, cell) in steps {
            if survivors <= best.0 {
                break;
            }
            let wins = self.wins_after(cell, arrangements, best.0)?;
            if wins > best.0 {
                best = (wins, Some(cell));
            }
            if survivors == arrangements.len() {
                break; // A safe step costs nothing, so no other can beat it.
            }
        }
        Some(best)
    }

    /// The wins after a step on `cell`, or some figure up to `rival` if they are no more than that.
    fn wins_after(&mut self, cell: usize, arrangements: &[Cells], rival: usize) -> Option<usize> {
        let round = self.neighbours[cell];
        let number = |mines: &Cells| (mines & round).count_ones();
        let mut survivors: Vec<Cells> =
            arrangements.iter().copied().filter(|mines| mines >> cell & 1 == 0).collect();
        survivors.sort_by_key(number);
        let mut wins = survivors.len();
        for alike in
            survivors.chunk_by(|a, b| number(a) == number(b)).filter(|alike| alike.len() > 1)
        {
            if wins <= rival {
                break;
            }
            if !self.known.contains_key(alike) {
                let (won, _) = self.best(alike)?;
                self.known.insert(alike.to_vec(), won);
            }
            wins -= alike.len() - self.known[alike];
        }
        Some(wins)
    }
}

//! Counts the arrangements of one region without listing them.
//!
//! Groups get their mines one after another. Partial arrangements merge into one state when they
//! agree on the mines used so far and on what each half-counted number still needs. A pass back
//! over the same moves gives each group's share of the mines.

use super::region::Group;
use super::total::{Weights, positive_exp};
use super::{Budget, CountError, Solver};
use crate::mines::grid::Spot;

/// The mines used in the low bits, and above them four bits for each half-counted number.
type State = u128;
const USED_BITS: usize = 16;
const SLOTS: usize = (State::BITS as usize - USED_BITS) / 4;

/// Counts stay this far below overflow, so that a weight too small to hold cannot matter.
const MAX_COUNT: f64 = 1e250;

/// `CHOOSE[n][k]` is the number of ways to put `k` mines in `n` cells.
const CHOOSE: [[u8; 9]; 9] = {
    let mut table = [[1, 0, 0, 0, 0, 0, 0, 0, 0]; 9];
    let mut index = 9;
    while index < 81 {
        let (n, k) = (index / 9, index % 9);
        if k > 0 {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
        }
        index += 1;
    }
    table
};

/// Giving `mines` to a group, which can be done in `ways` ways, leads from one state to another.
struct Move {
    from: u32,
    to: u32,
    mines: u8,
    ways: u8,
}

/// A half-counted number.
#[derive(Clone, Copy)]
struct Slot {
    number: Spot,
    cells_to_go: u8,
}

/// What one number asks of the group being counted.
struct Demand {
    shift: usize,
    cells_to_go: u8,
}

pub struct Tally {
    /// Each group, with the index of its first move.
    groups: Vec<(Group, usize)>,
    moves: Vec<Move>,
    /// The partial arrangements that reach each state.
    counts: Vec<f64>,
    /// The mines used in each of the final states, which come last in `counts`. Ascending.
    totals: Vec<usize>,
}

impl Tally {
    pub fn count(
        solver: &Solver,
        region: Vec<Group>,
        budget: &mut Budget,
    ) -> Result<Self, CountError> {
        let mut groups = Vec::with_capacity(region.len());
        let mut moves = Vec::with_capacity(8 * region.len());
        let mut counts = vec![1.0];
        let mut slots = [None; SLOTS];
        let mut states: Vec<State> = vec![0];
        let mut reached = Vec::new();
        let mut demands = Vec::new();
        for group in region {
            let cells = group.cells.count_ones() as u8;
            let fresh = take_slots(solver, &group, &mut slots, &mut demands)?;
            let per_mine: State = demands.iter().map(|demand| 1 << demand.shift).sum();
            for (from, state) in (counts.len() - states.len()..).zip(states.drain(..)) {
                let state = state + fresh;
                let mut least = 0;
                let mut most = cells;
                for demand in &demands {
                    let need = (state >> demand.shift) as u8 & 0xf;
                    least = least.max(need.saturating_sub(demand.cells_to_go));
                    most = most.min(need);
                }
                for mines in least..=most {
                    budget.spend(1)?;
                    let next = state - per_mine * State::from(mines) + State::from(mines);
                    reached.push((next, from as u32, mines));
                }
            }
            if reached.is_empty() {
                return Err(CountError::Impossible);
            }
            reached.sort_unstable_by_key(|&(state, ..)| state);
            groups.push((group, moves.len()));
            for same in reached.chunk_by(|a, b| a.0 == b.0) {
                let mut count = 0.0;
                for &(_, from, mines) in same {
                    let ways = CHOOSE[usize::from(cells)][usize::from(mines)];
                    count += counts[from as usize] * f64::from(ways);
                    moves.push(Move { from, to: counts.len() as u32, mines, ways });
                }
                if count > MAX_COUNT {
                    return Err(CountError::TooHard);
                }
                states.push(same[0].0);
                counts.push(count);
            }
            reached.clear();
        }
        Ok(Self {
            groups,
            moves,
            counts,
            totals: states.iter().map(|&used| used as usize).collect(),
        })
    }

    /// The region's arrangements by their number of mines.
    pub fn arrangements(&self) -> Weights {
        let counts = &self.counts[self.counts.len() - self.totals.len()..];
        Weights::of(self.totals.iter().copied().zip(counts.iter().map(|count| count.ln())))
    }

    /// Each group with the chance of a mine in one of its cells. `ln_weight` says how much one
    /// arrangement with so many mines counts. A chance is zero only if no arrangement has the mine.
    pub fn risks(&self, ln_weight: impl Fn(usize) -> f64) -> impl Iterator<Item = (&Group, f64)> {
        let mut onward = vec![0.0; self.counts.len() - self.totals.len()];
        onward.extend(self.totals.iter().map(|&total| positive_exp(ln_weight(total))));
        let mut end = self.moves.len();
        self.groups.iter().rev().map(move |(group, start)| {
            let cells = f64::from(group.cells.count_ones());
            let mut mined = 0.0;
            let mut clear = 0.0;
            for step in &self.moves[*start..std::mem::replace(&mut end, *start)] {
                let weight = onward[step.to as usize] * f64::from(step.ways);
                onward[step.from as usize] += weight;
                let through = weight * self.counts[step.from as usize];
                mined += through * f64::from(step.mines);
                clear += through * (cells - f64::from(step.mines));
            }
            (group, mined / (mined + clear))
        })
    }
}

/// Lists the demands on `group`, and gives the state bits of the numbers that it is first to touch.
fn take_slots(
    solver: &Solver,
    group: &Group,
    slots: &mut [Option<Slot>; SLOTS],
    demands: &mut Vec<Demand>,
) -> Result<State, CountError> {
    let mut fresh = 0;
    let mut finished = 0u32;
    demands.clear();
    for number in solver.grid.members(group.first, group.numbers) {
        let held = slots.iter().position(|slot| slot.is_some_and(|slot| slot.number == number));
        let index =
            held.or_else(|| slots.iter().position(Option::is_none)).ok_or(CountError::TooHard)?;
        let shift = USED_BITS + 4 * index;
        let slot = slots[index].get_or_insert_with(|| {
            fresh |= (solver.need(number) as State) << shift;
            Slot { number, cells_to_go: solver.unknown_round(number).count_ones() as u8 }
        });
        slot.cells_to_go -= group.cells.count_ones() as u8;
        finished |= u32::from(slot.cells_to_go == 0) << index;
        demands.push(Demand { shift, cells_to_go: slot.cells_to_go });
    }
    // Only now, or a number that begins at this group would share bits with one that ends here.
    while finished != 0 {
        slots[finished.trailing_zeros() as usize] = None;
        finished &= finished - 1;
    }
    Ok(fresh)
}

//! Makes a field no-guess by playing it, and moving mines wherever the solver is stuck.
//!
//! Mines move only among cells that are still unknown, which leaves every earlier proof valid. So a
//! play that reaches the end is itself the proof that the final field needs no guess.

use super::draft::{Dice, Draft};
use super::grid::Spot;
use super::solver::{Budget, Mark, Solver};

/// Plays of one draft before a fresh one is the better bet.
const PLAYS: usize = 200;

/// Swaps in a row that settle nothing, for each unknown cell, before a play is given up.
const PATIENCE: usize = 4;

/// Moves mines until the field can be cleared from `clear[0]` without a guess, and says whether it
/// got there. No mine moves into `clear`.
pub fn make_solvable(
    draft: &mut Draft,
    clear: &[Spot],
    dice: &mut Dice,
    budget: &mut Budget,
) -> bool {
    for _ in 0..PLAYS {
        let mut play = Play::new(draft, clear[0]);
        let won = play.run(dice, budget);
        if won || budget.spend(play.draft.grid.size.cells()).is_err() {
            return won;
        }
        play.shake(clear, dice);
    }
    false
}

struct Play<'a> {
    draft: &'a mut Draft,
    solver: Solver,
    /// Open numbers that touch unknown cells, and some that no longer do.
    front: Vec<Spot>,
    /// The unknown safe cells and the unknown mines, and some that have been settled or swapped
    /// since. Filled at the first swap, which many small fields never need.
    pools: Option<[Vec<Spot>; 2]>,
}

impl<'a> Play<'a> {
    fn new(draft: &'a mut Draft, opening: Spot) -> Self {
        let mut solver = Solver::new(draft.grid);
        solver.open(opening, draft.number(opening));
        let mut front = Vec::with_capacity(draft.grid.size.cells());
        front.push(opening);
        Self { draft, solver, front, pools: None }
    }

    /// Whether the field was cleared.
    fn run(&mut self, dice: &mut Dice, budget: &mut Budget) -> bool {
        let mut patience = 0;
        loop {
            let before = self.solver.unknown_cells();
            self.advance();
            let (unknown, mines) = (self.solver.unknown_cells(), self.solver.mines_left() as usize);
            if mines == 0 || mines == unknown {
                return true;
            }
            if unknown < before {
                patience = PATIENCE * unknown.min(50);
            }
            if patience == 0 || budget.spend(4).is_err() || self.swap(dice).is_none() {
                return false;
            }
            patience -= 1;
        }
    }

    /// Opens everything that can be proven safe.
    fn advance(&mut self) {
        while self.solver.deduce().is_some() {
            while let Some(spot) = self.solver.safe.pop() {
                self.solver.open(spot, self.draft.number(spot));
                self.front.push(spot);
            }
        }
    }

    /// Exchanges an unknown cell beside a number with an unknown cell of the other kind.
    fn swap(&mut self, dice: &mut Dice) -> Option<()> {
        let (solver, draft) = (&self.solver, &*self.draft);
        let size = draft.grid.size;
        // Clearing a cell helps more often than mining one, so left alone the mines would drift
        // ahead of the play and pile up where it ends.
        let lift =
            solver.mines_left() as usize * size.cells() < size.mines() * solver.unknown_cells();
        let number = draw(&mut self.front, dice, |spot| solver.unknown_round(spot) != 0)?;
        let beside = draft.grid.members(number, solver.unknown_round(number));
        let here = dice.take(&mut beside.filter(|&spot| draft.is_mine(spot) == lift).collect())?;
        let pools = self.pools.get_or_insert_with(|| {
            let (mines, safe) = solver.marked(Mark::Unknown).partition(|&spot| draft.is_mine(spot));
            [safe, mines]
        });
        let fits = |spot| solver.mark(spot) == Mark::Unknown && draft.is_mine(spot) != lift;
        let there = draw(&mut pools[usize::from(!lift)], dice, fits)?;
        for spot in [here, there] {
            let change = self.draft.flip(spot);
            self.solver.renumber(spot, change);
            pools[usize::from(self.draft.is_mine(spot))].push(spot);
        }
        Some(())
    }

    /// Ends a play that swaps cannot finish, such as one with cells walled in: a mine at the dead
    /// end goes anywhere. That may break proofs, so the next play starts from the opening again.
    fn shake(self, clear: &[Spot], dice: &mut Dice) {
        let (solver, draft) = (self.solver, self.draft);
        let grid = draft.grid;
        let mut stuck: Vec<Spot> = solver.marked(Mark::Unknown).collect();
        let moves = 1 + stuck.len() / 8;
        let mut free: Vec<Spot> =
            grid.spots().filter(|spot| !draft.is_mine(*spot) && !clear.contains(spot)).collect();
        let mut moved = 0;
        while moved < moves
            && let Some(spot) = dice.take(&mut stuck)
        {
            let mut walls = solver
                .neighbours(spot, Mark::Mine)
                .chain([spot])
                .filter(|&wall| draft.is_mine(wall))
                .collect();
            if let Some(from) = dice.take(&mut walls)
                && let Some(to) = dice.take(&mut free)
            {
                draft.flip(from);
                draft.flip(to);
                moved += 1;
            }
        }
    }
}

/// A random spot that `fits`. Those found not to are dropped from the pool on the way.
fn draw(pool: &mut Vec<Spot>, dice: &mut Dice, fits: impl Fn(Spot) -> bool) -> Option<Spot> {
    let spot = std::iter::from_fn(|| dice.take(pool)).find(|&spot| fits(spot))?;
    pool.push(spot);
    Some(spot)
}

//! Makes a field no-guess by playing it, and moving mines wherever the solver is stuck.
//!
//! During a play mines move only among cells that are still unknown, which leaves every earlier
//! proof valid. So a play that reaches the end is itself the proof that the field needs no guess.

use super::draft::{Dice, Draft};
use super::grid::Spot;
use super::solver::{Budget, Mark, Solver};

/// Plays of one draft before a fresh draft, with another opening, is the better bet.
const PLAYS: usize = 200;

/// Swaps in a row that settle nothing before a play is given up.
const PATIENCE: usize = 50;

/// The slack, in mines, that each cell left over by a failed play adds. Ordinary fields end up with
/// next to none; those too dense to be both even and no-guess get as much as they need.
const SLACK_PER_CELL: f64 = 1.0 / 64.0;

/// One in this many of the mines at a dead end moves before the next play.
const BREACH_EVERY: usize = 8;

/// Moves mines until the field can be cleared from `opening` without a guess, and says whether it
/// got there. An opening that is a zero stays one.
pub fn make_solvable(
    draft: &mut Draft,
    opening: Spot,
    dice: &mut Dice,
    budget: &mut Budget,
) -> bool {
    let cells = draft.grid.size.cells();
    let mut slack = 0.0;
    for _ in 0..PLAYS {
        let mut play = Play::new(draft, opening, slack);
        let won = play.run(dice, budget);
        if won || budget.spend(cells).is_err() {
            return won;
        }
        slack += play.solver.unknown_cells() as f64 * SLACK_PER_CELL;
        play.breach(dice);
    }
    false
}

struct Play<'a> {
    draft: &'a mut Draft,
    solver: Solver,
    /// How many mines more than their share the unknown cells may be given.
    slack: f64,
    /// The open numbers that touch unknown cells, and some that no longer do.
    front: Vec<Spot>,
    /// The unknown safe cells and the unknown mines, and some that have been settled or swapped
    /// since. Filled at the first swap, which many small fields never need.
    pools: Option<[Vec<Spot>; 2]>,
}

impl<'a> Play<'a> {
    fn new(draft: &'a mut Draft, opening: Spot, slack: f64) -> Self {
        let mut solver = Solver::new(draft.grid);
        solver.open(opening, draft.number(opening));
        let mut front = Vec::with_capacity(draft.grid.size.cells());
        front.push(opening);
        Self { draft, solver, slack, front, pools: None }
    }

    /// Whether the field was cleared.
    fn run(&mut self, dice: &mut Dice, budget: &mut Budget) -> bool {
        let mut patience = PATIENCE;
        loop {
            let before = self.solver.unknown_cells();
            self.advance();
            if self.solver.verdict_of_total().is_some() {
                return true;
            }
            let unknown = self.solver.unknown_cells();
            patience = if unknown < before { PATIENCE.min(unknown) } else { patience - 1 };
            if patience == 0 || budget.spend(2).is_err() || self.swap(dice).is_none() {
                return false;
            }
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
        // Lifting a mine off the front helps more often than adding one. Left to chance, mines
        // would drift ahead of the play and pile up where it ends, at the edges.
        let size = draft.grid.size;
        let share = (size.mines() * solver.unknown_cells()) as f64 / size.cells() as f64;
        let lift = (solver.mines_left() as f64) < share + self.slack;

        let number = draw(&mut self.front, dice, |spot| solver.unknown_round(spot) != 0)?;
        let beside = solver.neighbours(number, Mark::Unknown);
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

    /// Ends a play that swaps cannot finish, such as one with cells walled in: some mines of the
    /// wall move behind it. That may break proofs, so the next play starts from the opening again.
    fn breach(self, dice: &mut Dice) {
        let (solver, draft) = (self.solver, self.draft);
        let touches = |spot, mark| solver.neighbours(spot, mark).next().is_some();
        let in_wall = |&spot: &Spot| {
            draft.is_mine(spot) && touches(spot, Mark::Unknown) && touches(spot, Mark::Open)
        };
        let mut wall: Vec<Spot> = draft.grid.spots().filter(in_wall).collect();
        let mut behind: Vec<Spot> =
            solver.marked(Mark::Unknown).filter(|&spot| !draft.is_mine(spot)).collect();
        for _ in 0..=wall.len().min(behind.len()) / BREACH_EVERY {
            if let (Some(from), Some(to)) = (dice.take(&mut wall), dice.take(&mut behind)) {
                draft.flip(from);
                draft.flip(to);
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

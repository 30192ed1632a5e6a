//! The one solver behind the generator, hints and bots.
//!
//! [`Solver`] settles what one number, two numbers or the bare mine total prove. [`Census`] counts
//! the arrangements of whatever is left.

mod census;
mod logic;
mod region;
mod tally;
mod total;

pub use census::{Census, CountError, Odds};
pub use logic::{Mark, Proof, Solver};

/// How many more steps a job may take. Steps, unlike time, give one answer on every machine.
pub struct Budget(pub usize);

impl Budget {
    /// For one position. A step of counting keeps about 20 bytes, so this bounds memory too.
    pub fn position() -> Self {
        Self(2_000_000)
    }

    pub fn spend(&mut self, steps: usize) -> Result<(), CountError> {
        self.0 = self.0.saturating_sub(steps);
        if self.0 == 0 { Err(CountError::TooHard) } else { Ok(()) }
    }
}

impl Solver {
    /// Settles what the quick rules can, which shrinks the regions, and counts the rest.
    pub fn odds(&mut self, budget: &mut Budget) -> Result<Odds, CountError> {
        self.deduce_all();
        Census::take(self, budget)?.odds(budget)
    }
}

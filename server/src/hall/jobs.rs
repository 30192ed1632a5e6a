//! Work that is too slow for the loop that serves every table, and the way back for its results.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use switch_protocol::mines::{Cell, Placement, Sight, Size};
use switch_protocol::{Answer, Digest, Query, Seat, Secret, TableId};
use switch_rules::mines::{self, Hint, Layout};

use super::{ConnId, Denied, Hall};

/// `game` is the key of the game that asked, which may be over when the result comes.
#[derive(Debug)]
pub enum Job {
    Lay { table: TableId, game: u64, size: Size, placement: Placement, seed: Secret },
    Plan { table: TableId, game: u64, seat: Seat, sight: Sight },
    Hint { conn: ConnId, game: u64, sight: Sight },
    Query { conn: ConnId, token: Digest, query: Query },
}

#[derive(Debug)]
pub enum JobResult {
    Laid { table: TableId, game: u64, layout: Result<Layout, String> },
    Planned { table: TableId, game: u64, seat: Seat, steps: Vec<Cell> },
    Hinted { conn: ConnId, game: u64, hint: Result<Hint, String> },
    Answered { conn: ConnId, answers: Result<Vec<Answer>, String> },
}

impl Job {
    /// Does the work. `records` answers a query for the player with the given token.
    pub fn run(
        self,
        records: impl FnOnce(Query, Digest) -> Result<Vec<Answer>, String>,
    ) -> JobResult {
        match self {
            Self::Lay { table, game, size, placement, seed } => {
                let layout = guarded(|| mines::generate(size, placement, seed.0));
                JobResult::Laid { table, game, layout }
            }
            Self::Plan { table, game, seat, sight } => {
                JobResult::Planned { table, game, seat, steps: mines::next_steps(&sight) }
            }
            Self::Hint { conn, game, sight } => {
                JobResult::Hinted { conn, game, hint: guarded(|| mines::hint(&sight)) }
            }
            Self::Query { conn, token, query } => {
                JobResult::Answered { conn, answers: guarded(|| records(query, token)) }
            }
        }
    }
}

/// Somebody waits for the result, so even a panic must give one.
fn guarded<T, E: ToString>(work: impl FnOnce() -> Result<T, E>) -> Result<T, String> {
    let result =
        catch_unwind(AssertUnwindSafe(work)).map_err(|_| "the server has a fault; try again")?;
    result.map_err(|error| error.to_string())
}

impl Hall {
    /// Whether anybody still waits for `job`.
    pub fn wants(&self, job: &Job) -> bool {
        match job {
            Job::Lay { table, .. } | Job::Plan { table, .. } => self.tables.contains_key(table),
            Job::Hint { conn, .. } | Job::Query { conn, .. } => {
                self.world.people.on(*conn).is_some()
            }
        }
    }

    pub fn finish(&mut self, result: JobResult, now: Duration) {
        self.world.now = now;
        match result {
            JobResult::Laid { table, game, layout } => {
                self.update_table(table, |table, world| table.lay(game, layout, world));
            }
            JobResult::Planned { table, game, seat, steps } => {
                self.update_table(table, |table, _| table.follow_plan(game, seat, steps));
            }
            JobResult::Hinted { conn, game, hint } => {
                let answers = self.take_hint(conn, game, hint).map(|answer| vec![answer]);
                self.deliver(conn, answers);
            }
            JobResult::Answered { conn, answers } => {
                self.deliver(conn, answers.map_err(Denied::Failed))
            }
        }
    }

    fn take_hint(
        &mut self,
        conn: ConnId,
        game: u64,
        hint: Result<Hint, String>,
    ) -> Result<Answer, Denied> {
        let person = self.world.people.on(conn).ok_or(Denied::InLobby)?;
        let Hint { cell, risk, reason } = hint.map_err(Denied::Failed)?;
        self.at_own_table(person, |table, world| table.count_hint(person, game, world))?;
        Ok(Answer::Hint { cell, risk, reason: reason.into() })
    }

    fn deliver(&mut self, conn: ConnId, answers: Result<Vec<Answer>, Denied>) {
        let Some(person) = self.world.people.on(conn) else { return };
        self.world.people[person].is_busy = false;
        let encoded = self.world.out.bytes_encoded();
        let result = answers
            .map(|answers| answers.into_iter().for_each(|answer| self.inform(person, answer)));
        self.conclude(person, result);
        self.charge(person, encoded);
    }
}

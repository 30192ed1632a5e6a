//! Work that is too slow for the loop that serves every table, and the way back for its results.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use switch_games::{Action, Answer, Denied, Facts, Game, Hint, Seen, ServerMessage, Setup};
use switch_protocol::{Digest, GameKey, Query, Seat, Serial, TableId, Text};

use super::backlog::Parcel;
use super::{ConnId, Hall};

/// A request that waits for a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Asker {
    pub conn: ConnId,
    pub serial: Serial,
}

/// Who asks. A private game is shown only to its players, and to the host, whose journal it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reader {
    Host,
    /// Their identity.
    Player(Digest),
}

/// Something for the records to answer or do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Inquiry {
    Query(Query, Reader),
    Merge { from: Text, into: Text },
}

#[derive(Debug)]
pub enum Found {
    Answer(Answer),
    /// All the facts of the game to be replayed.
    Replay(Facts),
}

/// Whether a job may take long enough to hold up others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    Light,
    Heavy,
}

/// The game that asked may be over by the time that the result comes.
#[derive(Debug)]
pub enum Job {
    Lay {
        table: TableId,
        setup: Box<Setup>,
    },
    /// Works out a bot's next moves.
    Plan {
        table: TableId,
        seen: Box<Seen>,
    },
    Hint {
        table: TableId,
        asker: Asker,
        seen: Box<Seen>,
    },
    Records {
        asker: Asker,
        inquiry: Inquiry,
    },
}

#[derive(Debug)]
pub enum JobResult {
    Laid {
        table: TableId,
        key: GameKey,
        game: Result<Game, Denied>,
    },
    /// `moves` is empty if the bot failed.
    Planned {
        table: TableId,
        key: GameKey,
        seat: Option<Seat>,
        turn: u32,
        moves: Vec<Action>,
    },
    Hinted {
        table: TableId,
        key: GameKey,
        seat: Option<Seat>,
        asker: Asker,
        hint: Result<Hint, Denied>,
    },
    Answered {
        asker: Asker,
        answer: Result<Answer, Denied>,
    },
    /// `bytes` is about how much memory `game` takes.
    Replayed {
        bytes: usize,
        asker: Asker,
        game: Game,
    },
}

impl Job {
    pub fn cost(&self) -> Cost {
        let is_heavy = match self {
            Self::Lay { setup, .. } => setup.lineup.settings.is_heavy(),
            Self::Plan { seen, .. } | Self::Hint { seen, .. } => seen.lineup().settings.is_heavy(),
            Self::Records { inquiry, .. } => matches!(inquiry, Inquiry::Query(Query::Replay(_), _)),
        };
        if is_heavy { Cost::Heavy } else { Cost::Light }
    }

    /// Does the work. It gives a result even if the work panics, since somebody waits for one.
    pub fn run(self, records: impl FnOnce(Inquiry) -> Result<Found, Denied>) -> JobResult {
        match self {
            Self::Lay { table, setup } => {
                let key = setup.lineup.key;
                let game = guarded(|| Game::begin(*setup).map_err(Denied::Move));
                JobResult::Laid { table, key, game }
            }
            Self::Plan { table, seen } => {
                let moves = guarded(|| Ok(seen.bot())).unwrap_or_default();
                let (key, seat, turn) = (seen.lineup().key, seen.seat(), seen.turn());
                JobResult::Planned { table, key, seat, turn, moves }
            }
            Self::Hint { table, asker, seen } => {
                let hint = guarded(|| seen.hint().ok_or(Denied::NoHints)?.map_err(Denied::Move));
                JobResult::Hinted { table, key: seen.lineup().key, seat: seen.seat(), asker, hint }
            }
            Self::Records { asker, inquiry } => {
                let found = guarded(|| match records(inquiry)? {
                    Found::Answer(answer) => Ok(JobResult::Answered { asker, answer: Ok(answer) }),
                    Found::Replay(facts) => match Game::restore(&facts) {
                        Ok(game) => {
                            Ok(JobResult::Replayed { asker, game, bytes: facts.as_bytes().len() })
                        }
                        Err(corrupt) => Err(Denied::RecordsFailed(corrupt.to_string().into())),
                    },
                });
                found.unwrap_or_else(|denied| JobResult::Answered { asker, answer: Err(denied) })
            }
        }
    }
}

fn guarded<T>(work: impl FnOnce() -> Result<T, Denied>) -> Result<T, Denied> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(Denied::Fault))
}

impl Hall {
    /// Whether `job` is still of any use.
    pub fn wants(&self, job: &Job) -> bool {
        match job {
            Job::Lay { table, .. } | Job::Plan { table, .. } => self.tables.get(*table).is_some(),
            Job::Records { inquiry: Inquiry::Merge { .. }, .. } => true,
            Job::Hint { asker, .. } | Job::Records { asker, .. } => {
                self.world.people.on(asker.conn).is_some()
            }
        }
    }

    pub fn finish(&mut self, result: JobResult, now: Duration) {
        self.world.now = now;
        let Self { tables, world, .. } = self;
        match result {
            JobResult::Laid { table, key, game } => {
                tables.update(table, world, |table, world| table.lay(key, game, world));
            }
            JobResult::Planned { table, key, seat, turn, moves } => {
                tables.update(table, world, |table, _| table.follow_plan(key, seat, turn, moves));
            }
            JobResult::Hinted { table, key, seat, asker, hint } => {
                let given = tables
                    .change(table, world, |table, world| table.give_hint(key, seat, hint?, world));
                if self.release_asker(asker) {
                    self.conclude(asker, given);
                }
            }
            JobResult::Answered { asker, answer } if self.release_asker(asker) => {
                let result = answer.map(|answer| ServerMessage::Answer(Box::new(answer)));
                if let Ok(message) = &result {
                    self.world.out.send(asker.conn, message);
                }
                self.conclude(asker, result.map(drop));
            }
            JobResult::Replayed { asker, game, bytes } if self.release_asker(asker) => {
                let events = 0..game.events();
                self.world.out.queue(
                    asker.conn,
                    Parcel::Replay { game: Box::new(game), events, charged: bytes },
                );
                self.conclude(asker, Ok(()));
            }
            JobResult::Answered { .. } | JobResult::Replayed { .. } => {}
        }
    }

    /// Lets `asker` ask again. Returns whether they are still connected.
    fn release_asker(&mut self, asker: Asker) -> bool {
        let Some(person) = self.world.people.on(asker.conn) else { return false };
        self.world.people[person].is_busy = false;
        true
    }
}

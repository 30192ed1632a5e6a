//! What a table does by itself on a minefield: bots' steps, hints, and retiring the absent.

use std::time::Duration;

use rand::RngExt;
use switch_protocol::mines::{Cell, Sight};
use switch_protocol::{Action, Kind, Seat, Seats};
use switch_rules::{Fact, Refusal};

use super::{Holder, Table};
use crate::hall::{Denied, Job, PersonId, World};

/// A race in which nobody moves ends after this many turn times, if others wait for it to.
const STALLED_TURNS: u32 = 4;

/// Bots go this many times as fast once they race only each other, since people wait for the end.
const HURRY: u32 = 20;

/// A bot in a race.
#[derive(Debug, Default)]
pub(super) struct Racer {
    /// The cells to step on, the next one last.
    plan: Vec<Cell>,
    is_thinking: bool,
    steps_at: Option<Duration>,
}

impl Table {
    pub(super) fn due_step(
        &mut self,
        alive: Seats,
        last_move: Duration,
        world: &mut World,
    ) -> Option<Fact> {
        // On a shared field an absent player is simply not there, for as long as somebody is.
        if self.charter.settings.kind() != Kind::Race && !self.is_abandoned() {
            return None;
        }
        let somebody_waits =
            self.seats().any(|(seat, chair)| chair.is_here() && !alive.contains(seat));
        let stalled = somebody_waits
            && self.has_come(last_move + world.config.turn_time * STALLED_TURNS, world);
        let only_bots = alive.iter().all(|seat| self.chairs[seat.index()].holder == Holder::Bot);
        let pace = world.config.pace / if only_bots { HURRY } else { 1 };
        for seat in alive.iter() {
            let chair = &self.chairs[seat.index()];
            if chair.holder == Holder::Bot {
                if let Some(fact) = self.bot_step(seat, pace, world) {
                    return Some(fact);
                }
            } else if stalled || chair.has_left() {
                return self.running()?.retired(seat, self.clock(world)).ok();
            }
        }
        None
    }

    fn bot_step(&mut self, seat: Seat, pace: Duration, world: &mut World) -> Option<Fact> {
        let racer = self.chairs[seat.index()].racer.get_or_insert_default();
        if racer.is_thinking {
            return None;
        }
        let pause = || world.now + pace.mul_f64(world.rng.random_range(1.0..3.0));
        let steps_at = *racer.steps_at.get_or_insert_with(pause);
        if !self.has_come(steps_at, world) {
            return None;
        }
        let clock = self.clock(world);
        let (game, racer) = (self.game.as_ref()?, self.chairs[seat.index()].racer.as_mut()?);
        // A flood may have opened planned cells already.
        while let Some(cell) = racer.plan.pop() {
            if let Ok(Some(fact)) = game.decide(seat, Action::Step(cell), clock) {
                racer.steps_at = None;
                return Some(fact);
            }
        }
        racer.is_thinking = true;
        let (table, game) = (self.charter.id, game.lineup().key);
        world.out.jobs.extend(self.sight_of(seat).map(|sight| Job::Plan {
            table,
            game,
            seat,
            sight,
        }));
        None
    }

    pub fn follow_plan(&mut self, game: u64, seat: Seat, mut steps: Vec<Cell>) {
        if self.running().is_some_and(|running| running.lineup().key == game)
            && let Some(racer) = &mut self.chairs[seat.index()].racer
        {
            steps.reverse();
            (racer.plan, racer.is_thinking) = (steps, false);
        }
    }

    fn sight_of(&mut self, seat: Seat) -> Option<Sight> {
        let view = self.chairs[seat.index()].follower.catch_up(self.game.as_ref()?, seat)?;
        Some(view.mines()?.sight.clone())
    }

    pub fn ask_hint(&mut self, person: PersonId, world: &mut World) -> Result<(), Denied> {
        let (seat, game) = (self.require_seat(person)?, self.require_game()?);
        game.hinted(seat, self.clock(world))?;
        let game = game.lineup().key;
        let sight = self.sight_of(seat).ok_or(Refusal::OtherGame)?;
        world.out.jobs.extend(world.people[person].conn.map(|conn| Job::Hint {
            conn,
            game,
            sight,
        }));
        Ok(())
    }

    /// Marks the game as hinted, just before the hint is given.
    pub fn count_hint(
        &mut self,
        person: PersonId,
        game: u64,
        world: &mut World,
    ) -> Result<(), Denied> {
        let running =
            self.running().filter(|running| running.lineup().key == game).ok_or(Refusal::Over)?;
        self.record(running.hinted(self.require_seat(person)?, self.clock(world))?, world);
        Ok(())
    }
}

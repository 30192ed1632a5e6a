//! A running game: players' moves, the pace of automatic ones, and the turn timer.

use std::time::Duration;

use switch_protocol::{Action, Notice, Seat, Seats};
use switch_rules::cards::choose_card;
use switch_rules::{Awaiting, Fact, Follower, Game, Refusal, Start};

use super::{Chair, Stage, Table};
use crate::hall::{Denied, PersonId, Record, World};

/// An unpaced game gives way to other tables after this many steps.
const STEPS_AT_ONCE: usize = 512;

impl Table {
    pub(super) fn begin(&mut self, start: Start, world: &mut World) {
        let game = Game::new(start).expect("the table has checked its players, and dealt to them");
        self.move_on_to(game);
        Seat::all(usize::MAX)
            .zip(&mut self.chairs)
            .for_each(|(seat, chair)| chair.dealt = Some(seat));
        (self.stage, self.games, self.changed) = (Stage::Playing, self.games + 1, true);
        (self.turn_began, self.clock_set) = (None, (world.now, Duration::ZERO));
        self.publish(world);
        self.spread_last_fact(world);
    }

    pub(super) fn running(&self) -> Option<&Game> {
        self.game.as_ref().filter(|game| game.ending().is_none())
    }

    /// The game that a player's move is for.
    pub(super) fn require_game(&self) -> Result<&Game, Denied> {
        match self.running() {
            Some(_) if self.paused_until.is_some() => Err(Denied::Paused),
            Some(game) => Ok(game),
            None if self.game.is_some() => Err(Refusal::Over.into()),
            None => Err(Denied::NotPlaying),
        }
    }

    pub(super) fn clock(&self, world: &World) -> Duration {
        world.now - self.clock_set.0 + self.clock_set.1
    }

    pub fn act(
        &mut self,
        person: PersonId,
        action: Action,
        world: &mut World,
    ) -> Result<(), Denied> {
        let seat = self.require_seat(person)?;
        if let Some(fact) = self.require_game()?.decide(seat, action, self.clock(world))? {
            self.record(fact, world);
        }
        Ok(())
    }

    pub(super) fn record(&mut self, fact: Fact, world: &mut World) {
        let Some(game) = &mut self.game else { return };
        if !matches!(fact, Fact::Chose { .. }) {
            self.turn_began = self.turn_began.and(Some(world.now));
        }
        let starts_turn = matches!(fact, Fact::Round(_));
        game.apply(fact).expect("the game itself gave this fact");
        let (is_over, awaits_choices) =
            (game.ending().is_some(), matches!(game.awaiting(), Awaiting::Choices(_)));
        self.spread_last_fact(world);
        if is_over {
            self.conclude(world);
        } else if starts_turn && awaits_choices {
            self.tell_clock(world);
        }
    }

    fn spread_last_fact(&self, world: &mut World) {
        let Some((game, fact)) =
            self.game.as_ref().and_then(|game| Some((game, game.facts().last()?)))
        else {
            return;
        };
        world.out.records.push(Record::Fact(self.charter.id, fact.clone()));
        self.tell_fact(game.lineup(), fact, world);
    }

    fn conclude(&mut self, world: &mut World) {
        self.file_game(world);
        for winner in self.game.iter().filter_map(Game::ending).flat_map(|ending| &ending.winners) {
            self.chairs[winner.index()].wins += 1;
        }
        for chair in &mut self.chairs {
            (chair.follower, chair.racer) = (Follower::default(), None);
        }
        (self.stage, self.turn_began, self.quiet_since, self.changed) =
            (Stage::Waiting, None, world.now, true);
    }

    /// Bots do not finish a game unseen: it waits while nobody is here and somebody may return.
    fn should_run(&self) -> bool {
        let is_attended =
            self.chairs.iter().any(Chair::is_here) || (self.is_abandoned() && !self.is_deserted());
        is_attended && self.paused_until.is_none()
    }

    pub(super) fn play(&mut self, world: &mut World) {
        if self.running().is_none() || !self.should_run() {
            self.turn_began = None;
            return;
        }
        let is_starting = self.turn_began.is_none();
        self.turn_began.get_or_insert(world.now);
        if (0..STEPS_AT_ONCE).all(|_| self.step(world)) {
            self.wake_at(world.now);
        }
        if is_starting {
            self.tell_clock(world);
        }
    }

    /// Records one automatic fact, if one is due.
    fn step(&mut self, world: &mut World) -> bool {
        let (Some(game), Some(began)) = (self.running(), self.turn_began) else { return false };
        let fact = match game.awaiting() {
            Awaiting::Dealer => game.next_fact(),
            Awaiting::Beat => {
                game.next_fact().filter(|_| self.has_come(began + world.config.pace, world))
            }
            Awaiting::Choices(seats) => {
                self.due_chooser(seats, began, world).and_then(|seat| self.choose_for(seat))
            }
            Awaiting::Steps(seats) => self.due_step(seats, began, world),
            Awaiting::Nothing => None,
        };
        fact.map(|fact| self.record(fact, world)).is_some()
    }

    /// A seat whose card must now be chosen for it.
    fn due_chooser(&mut self, seats: Seats, began: Duration, world: &mut World) -> Option<Seat> {
        let first = |wanted: fn(&Chair) -> bool| {
            seats.iter().find(|seat| wanted(&self.chairs[seat.index()]))
        };
        let Some(awaited) = first(|chair| !chair.is_automatic() && !chair.is_idle()) else {
            return seats.iter().next().filter(|_| self.has_come(began + world.config.pace, world));
        };
        if let Some(automatic) = first(Chair::is_automatic) {
            return Some(automatic);
        }
        if !self.has_come(began + world.config.turn_time, world) {
            return None;
        }
        let chair = &mut self.chairs[awaited.index()];
        chair.missed += 1;
        if chair.is_idle() {
            let notice = Notice::Idle(chair.name.clone());
            self.announce(notice, world);
        }
        Some(awaited)
    }

    fn choose_for(&mut self, seat: Seat) -> Option<Fact> {
        let view = self.chairs[seat.index()].follower.catch_up(self.game.as_ref()?, seat)?;
        Some(Fact::Chose { seat, card: choose_card(view)?, automatic: true })
    }
}

//! One table. Seating, dealing, timers and absence are the same for every game.
//!
//! The table's parts each own their state. The table itself only brings them together: for people
//! coming and going in `visits`, for its owner in `powers`, and for games in `course`.

mod conduct;
mod course;
mod gate;
mod member;
mod plan;
mod powers;
mod running;
mod saved;
mod seating;
mod stage;
mod stand_in;
mod standings;
mod status;
mod visits;

use std::time::Duration;

use switch_games::{Game, Notice, Series, ServerMessage, Tempo};
use switch_protocol::{Code, GameKey, TableId, TableRef};

use super::{PersonId, World};
use gate::Gate;
pub(super) use plan::{Charter, Plan};
use running::Chore;
use saved::LastSave;
pub(super) use seating::Role;
use seating::Seating;
use stage::{Call, Stage};
use standings::Standings;
pub(super) use status::Appeal;

/// An unpaced game gives way to other tables after this many tasks.
const TASKS_AT_ONCE: usize = 512;

/// Something that a table does by itself when its time comes.
#[derive(Clone, Copy, Debug)]
enum Task {
    /// The grace time of somebody who is absent has run out.
    Expire(PersonId),
    EndPause,
    BeginDeal,
    GoOnDealing,
    Play(Chore),
}

pub(super) struct Table {
    charter: Charter,
    plan: Plan,
    seating: Seating,
    gate: Gate,
    stage: Stage,
    /// A pause lapses, so that an owner who walks off does not hold the table for ever.
    paused_until: Option<Duration>,
    /// The last games, the older first, for anybody who may have dropped just before their end.
    finished: Vec<Game>,
    standings: Standings,
    /// How many games have been dealt.
    games: u32,
    series: Series,
    /// Something has changed that its people or the journal have yet to hear.
    has_news: bool,
    saved: LastSave,
}

impl Table {
    pub fn new(charter: Charter, plan: Plan, now: Duration) -> Self {
        let call = if plan.seats.is_some() { Call::WhenFull } else { Call::None };
        Self {
            charter,
            plan,
            seating: Seating::default(),
            gate: Gate::default(),
            stage: Stage::waiting(call, now),
            paused_until: None,
            finished: Vec::new(),
            standings: Standings::default(),
            games: 0,
            series: Series::default(),
            has_news: false,
            saved: LastSave::default(),
        }
    }

    pub fn id(&self) -> TableId {
        self.charter.id
    }

    pub fn code(&self) -> Option<&Code> {
        self.charter.code.as_ref()
    }

    fn reference(&self) -> TableRef {
        TableRef::new(self.charter.id, self.charter.code.clone())
    }

    /// Does whatever is due, tells everybody, and returns when to be called again.
    pub fn advance(&mut self, world: &mut World) -> Option<Duration> {
        let mut done = 0;
        let deadline = loop {
            self.settle(world);
            match self.next_task(world) {
                Some((time, task)) if time <= world.now && done < TASKS_AT_ONCE => {
                    self.perform(task, world);
                    done += 1;
                }
                next => break next.map(|(time, _)| time),
            }
        };
        self.publish(world);
        if let Stage::Playing(running) = &mut self.stage {
            running.store(&self.seating, world);
            running.announce_turn(&self.seating, world);
        }
        deadline
    }

    /// Draws the conclusions from who is here.
    fn settle(&mut self, world: &mut World) {
        match self.stage {
            Stage::Waiting(_) => self.settle_seats(world),
            Stage::Dealing(_) => {}
            Stage::Playing(_) => self.settle_timers(world),
        }
    }

    fn next_task(&self, world: &World) -> Option<(Duration, Task)> {
        let absence = self.seating.longest_absent();
        let expiry =
            absence.map(|(person, since)| (since + world.config.grace, Task::Expire(person)));
        let pause = self.paused_until.map(|until| (until, Task::EndPause));
        let own = match &self.stage {
            Stage::Waiting(wait) => self.deal_time(wait, world).map(|time| (time, Task::BeginDeal)),
            Stage::Dealing(deal) => deal.due(&self.seating).map(|time| (time, Task::GoOnDealing)),
            Stage::Playing(running) => {
                let chore = running.next_chore(&self.seating, &world.config);
                chore.map(|(time, chore)| (time, Task::Play(chore)))
            }
        };
        [expiry, pause, own].into_iter().flatten().min_by_key(|&(time, _)| time)
    }

    fn perform(&mut self, task: Task, world: &mut World) {
        match task {
            Task::Expire(person) => self.expire(person, world),
            Task::EndPause => {
                self.paused_until = None;
                self.announce(Notice::Paused(false), world);
            }
            Task::BeginDeal => self.begin_deal(world),
            Task::GoOnDealing => self.go_on_dealing(world),
            Task::Play(chore) => self.do_chore(chore, world),
        }
    }

    /// The games that are remembered, the older first.
    fn kept_games(&self) -> impl DoubleEndedIterator<Item = &Game> {
        self.finished.iter().chain(self.stage.running().map(|running| running.game()))
    }

    pub fn game(&self, key: GameKey) -> Option<&Game> {
        self.kept_games().find(|game| game.lineup().key == key)
    }

    /// Nobody is here or expected back. A game of turns is played on for those who quit it, so
    /// that they can return and it counts.
    pub fn is_deserted(&self) -> bool {
        let is_played_on = self.plan.info().tempo == Tempo::Turns
            && self.seating.chairs().iter().any(|chair| chair.person().is_some());
        self.seating.is_abandoned() && !self.seating.has_onlookers() && !is_played_on
    }

    /// Everybody who has a place here, connected or not.
    pub fn people(&self) -> Vec<PersonId> {
        self.seating.people().collect()
    }

    pub fn is_mid_game(&self, person: PersonId) -> bool {
        !self.stage.is_waiting() && self.seating.seat_of(person).is_some()
    }

    pub fn tell_all(&self, message: &ServerMessage, world: &mut World) {
        self.seating.tell_all(message, world);
    }

    fn announce(&mut self, notice: Notice, world: &mut World) {
        self.has_news = true;
        self.tell_all(&ServerMessage::Notice(notice), world);
    }

    fn publish(&mut self, world: &mut World) {
        if std::mem::take(&mut self.has_news) {
            self.save(world);
            self.tell_all(&ServerMessage::Table(Box::new(self.info(world))), world);
            self.seating.tell_new_places(world);
        }
    }
}

//! One table. Seating, dealing, timers and absence are the same for every game.
//!
//! From the start of a deal to the end of its game, chair `n` is the game's seat `n`: a chair
//! whose player has gone stays, and is cleared away afterwards.

mod chair;
mod dealing;
mod owner;
mod play;
mod racing;
mod saving;
mod seating;
mod telling;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use switch_protocol::cards::JavaRandom;
use switch_protocol::{Code, Lineup, Name, Seat, Settings, TableId, TableRef};
use switch_rules::Game;

use super::{Denied, PersonId, Record, World};
use chair::{Chair, Holder};
use dealing::Sealing;
pub use saving::SavedTable;
pub(super) use seating::Role;

/// What a table is opened with. It never changes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Charter {
    pub id: TableId,
    pub code: Option<Code>,
    pub settings: Settings,
    pub seats: Option<u8>,
    /// The lobby opened it for arrivals who name no table.
    pub takes_arrivals: bool,
}

#[derive(Debug)]
enum Stage {
    Waiting,
    Sealing(Box<Sealing>),
    Laying(Box<Lineup>),
    Playing,
}

#[derive(Debug)]
pub(super) struct Table {
    pub charter: Charter,
    chairs: Vec<Chair>,
    watchers: Vec<(PersonId, Role)>,
    banned: Vec<Name>,
    locked: bool,
    paused_until: Option<Duration>,
    stage: Stage,
    /// The running game, or else the last one.
    game: Option<Game>,
    /// The one before, for anybody who may have dropped just before its end.
    past: Option<Box<Game>>,
    /// Somebody has looked on here, and may be away without a seat to show for it.
    has_been_watched: bool,
    games: u32,
    /// The generator for seeded decks, after `games` shuffles.
    seeded: Option<JavaRandom>,
    deals_when_full: bool,
    deal_is_due: bool,
    /// After a restart, a deal waits until this time for players who are not yet back.
    back_by: Duration,
    /// When the owner last had a reason to act, or did.
    quiet_since: Duration,
    /// When the game last moved on or started running. `None` while it waits.
    turn_began: Option<Duration>,
    /// The game's clock read `.1` at the time `.0`.
    clock_set: (Duration, Duration),
    deadline: Option<Duration>,
    /// Something in the table's `TableInfo` or `SavedTable` has changed.
    changed: bool,
}

impl Table {
    pub fn new(charter: Charter) -> Self {
        Self {
            deals_when_full: charter.seats.is_some(),
            charter,
            chairs: Vec::new(),
            watchers: Vec::new(),
            banned: Vec::new(),
            locked: false,
            paused_until: None,
            stage: Stage::Waiting,
            game: None,
            past: None,
            has_been_watched: false,
            games: 0,
            seeded: None,
            deal_is_due: false,
            back_by: Duration::ZERO,
            quiet_since: Duration::ZERO,
            turn_began: None,
            clock_set: (Duration::ZERO, Duration::ZERO),
            deadline: None,
            changed: false,
        }
    }

    /// Does whatever is due, tells everybody, and works out when to be called again.
    pub fn advance(&mut self, world: &mut World) {
        self.deadline = None;
        self.expire_absences(world);
        self.expire_pause(world);
        if self.is_waiting() {
            self.tidy_seats(world);
            self.deal_if_due(world);
        }
        self.deal_if_sealed(world);
        self.play(world);
        if self.is_waiting() {
            self.tidy_seats(world);
        }
        self.publish(world);
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.deadline
    }

    /// Whether `time` has come. If it has not, the table is advanced again when it does.
    fn has_come(&mut self, time: Duration, world: &World) -> bool {
        if time > world.now {
            self.wake_at(time);
        }
        time <= world.now
    }

    fn wake_at(&mut self, time: Duration) {
        self.deadline = Some(self.deadline.map_or(time, |deadline| deadline.min(time)));
    }

    /// The games that are remembered, the older first.
    fn kept_games(&self) -> impl Iterator<Item = &Game> {
        self.past.as_deref().into_iter().chain(&self.game)
    }

    fn move_on_to(&mut self, game: Game) {
        self.past = self.game.replace(game).map(Box::new);
    }

    fn is_waiting(&self) -> bool {
        matches!(self.stage, Stage::Waiting)
    }

    /// No player is here or expected back.
    fn is_abandoned(&self) -> bool {
        self.chairs.iter().all(|chair| chair.has_left() || chair.holder == Holder::Bot)
    }

    /// A card game is played on for those who quit it, so that they can return and it counts.
    pub fn is_deserted(&self) -> bool {
        let is_played_on = self.charter.settings.kind().uses_cards()
            && self.chairs.iter().any(|chair| chair.person().is_some());
        self.watchers.is_empty() && self.is_abandoned() && !is_played_on
    }

    fn capacity(&self) -> usize {
        self.charter.settings.kind().capacity(self.charter.seats)
    }

    fn has_free_seat(&self) -> bool {
        self.is_waiting() && self.chairs.len() < self.capacity()
    }

    /// With a fixed number of seats, arrivals go where filling the table will start a game.
    pub fn takes_arrivals(&self) -> bool {
        let starts = self.deals_when_full || self.charter.seats.is_none();
        let is_held = self.locked || self.paused_until.is_some();
        self.charter.takes_arrivals && starts && !is_held && self.has_free_seat()
    }

    fn reference(&self) -> TableRef {
        TableRef::new(self.charter.id, self.charter.code.clone())
    }

    fn seats(&self) -> impl Iterator<Item = (Seat, &Chair)> {
        Seat::all(usize::MAX).zip(&self.chairs)
    }

    fn seat_of(&self, person: PersonId) -> Option<Seat> {
        self.seats().find(|(_, chair)| chair.person() == Some(person)).map(|(seat, _)| seat)
    }

    fn require_seat(&self, person: PersonId) -> Result<Seat, Denied> {
        self.seat_of(person).ok_or_else(|| Denied::Watching(self.reference()))
    }

    pub fn is_mid_game(&self, person: PersonId) -> bool {
        !self.is_waiting() && self.seat_of(person).is_some()
    }

    fn publish(&mut self, world: &mut World) {
        if std::mem::take(&mut self.changed) {
            world.out.records.push(Record::Table(Box::new(self.saved())));
            self.tell_state(world);
        }
    }
}

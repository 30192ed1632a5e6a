//! A game in progress at a table: its timers, the moves made for players, and who is told what.

use std::time::Duration;

use rand::RngExt;
use switch_games::{
    Action, Awaiting, Contest, Denied, Facts, Game, Hint, Info, Mover, Seen, ServerMessage, Tempo,
    Turn,
};
use switch_protocol::{Seat, Seats, TableId, Viewer};
use tracing::info;

use super::conduct::Conduct;
use super::member::Member;
use super::seating::Seating;
use super::stand_in::{Intention, StandIn};
use crate::hall::{Count, Finished, Haste, Job, Record, World};
use crate::{Config, limits};

/// A race in which nobody moves ends after this many turn times, if others wait for it to.
const STALLED_TURNS: u32 = 4;
/// Bots go this many times as fast once they race only each other, since people wait for the end.
const HURRY: u32 = 20;
/// About what the log adds for each event.
const LOG_BYTES_AN_EVENT: usize = 40;
/// Players are charged for what is stored once this much has gathered.
const CHARGED_BYTES: usize = 16 << 10;

/// Something that the table does in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Chore {
    GoOn,
    /// For a bot, or for a player who is not waited for.
    MoveFor(Seat),
    /// For a player whose time has run out.
    TimeOut(Seat),
    Retire(Seat),
}

/// Whether the game waits for the players who dropped together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outage {
    None,
    Waiting,
    /// The owner has said to go on without them.
    Overruled,
}

pub(super) struct Running {
    table: TableId,
    game: Game,
    info: &'static Info,
    /// By seat.
    conduct: Vec<Conduct>,
    /// By seat, once any is needed.
    stand_ins: Vec<StandIn>,
    /// The game's clock read `clock_then` at the time `began`.
    began: Duration,
    clock_then: Duration,
    /// When the turn began, or the game last moved on. `None` while no timer runs.
    timer: Option<Duration>,
    turn: Option<u32>,
    /// The turn and the deadline that everybody was last told.
    announced: Option<(Option<u32>, Option<Duration>)>,
    /// How many of the game's events have been told.
    told: usize,
    logged_quarters: u8,
    uncharged_bytes: usize,
    /// There has been no pause and no restart.
    is_unbroken: bool,
    pub outage: Outage,
    /// The player whose pause the game is in.
    pub paused_by: Option<Seat>,
}

impl Running {
    pub fn new(table: TableId, game: Game, seating: &Seating, now: Duration) -> Self {
        Self {
            table,
            info: game.lineup().settings.kind().info(),
            conduct: seating.chairs().iter().map(Conduct::new).collect(),
            stand_ins: Vec::new(),
            began: now,
            clock_then: game.clock(),
            timer: None,
            turn: game.turn(),
            announced: None,
            told: 0,
            logged_quarters: game.progress().unwrap_or(0) / 25,
            uncharged_bytes: 0,
            is_unbroken: true,
            outage: Outage::None,
            paused_by: None,
            game,
        }
    }

    /// Takes up `game` after a restart.
    pub fn resume(mut self, conduct: Vec<Conduct>) -> Self {
        self.conduct = conduct;
        self.told = self.game.events();
        self.is_unbroken = false;
        self
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn conduct(&self) -> &[Conduct] {
        &self.conduct
    }

    pub fn conduct_mut(&mut self, seat: Seat) -> &mut Conduct {
        &mut self.conduct[seat.index()]
    }

    /// A pause must not be a way to make a rival walk out and lose.
    pub fn leave(&mut self, seat: Seat) {
        match self.paused_by.filter(|&pauser| pauser != seat) {
            Some(pauser) => {
                self.conduct_mut(pauser).meddle();
                self.conduct_mut(seat).excuse();
            }
            None => self.conduct_mut(seat).leave(),
        }
    }

    /// Whether a player who was last heard at `time` has been in this game at all.
    pub fn was_attended(&self, time: Duration) -> bool {
        time > self.began || !self.is_unbroken
    }

    /// Counts `bytes` that were stored for this game, besides its facts, against its players.
    pub fn charge(&mut self, bytes: usize) {
        self.uncharged_bytes += bytes;
    }

    pub fn interrupt(&mut self) {
        self.is_unbroken = false;
    }

    /// A timer that starts again gives the whole turn.
    pub fn run_timer(&mut self, runs: bool, now: Duration) {
        self.timer = runs.then(|| self.timer.unwrap_or(now));
    }

    fn clock(&self, now: Duration) -> Duration {
        now - self.began + self.clock_then
    }

    /// The seats that may move.
    pub fn awaited(&self) -> Seats {
        match self.game.awaiting() {
            Some(Awaiting::Choices(seats) | Awaiting::Moves(seats)) => seats,
            Some(Awaiting::Dealer | Awaiting::Beat | Awaiting::Judgement) | None => Seats::NONE,
        }
    }

    /// When the table stops waiting for the people who may move.
    fn deadline(&self, seating: &Seating, config: &Config) -> Option<Duration> {
        let (since, turn_time) = (self.timer?, config.turn_time?);
        match self.game.awaiting()? {
            Awaiting::Choices(_) => Some(since + turn_time),
            Awaiting::Moves(seats) => {
                let waits =
                    |(seat, chair): (Seat, &Member)| chair.is_here() && !seats.contains(seat);
                seating.seats().any(waits).then_some(since + turn_time * STALLED_TURNS)
            }
            Awaiting::Dealer | Awaiting::Beat | Awaiting::Judgement => None,
        }
    }

    pub fn next_chore(&self, seating: &Seating, config: &Config) -> Option<(Duration, Chore)> {
        let awaiting = self.game.awaiting()?;
        // What follows from a move happens even while no timer runs.
        if matches!(awaiting, Awaiting::Dealer | Awaiting::Judgement) {
            return Some((Duration::ZERO, Chore::GoOn));
        }
        let since = self.timer?;
        match awaiting {
            Awaiting::Choices(seats) => self.next_choice(seats, since, seating, config),
            Awaiting::Moves(seats) => self.next_free_move(seats, seating, config),
            Awaiting::Beat | Awaiting::Dealer | Awaiting::Judgement => {
                Some((since + config.pace, Chore::GoOn))
            }
        }
    }

    fn next_choice(
        &self,
        seats: Seats,
        since: Duration,
        seating: &Seating,
        config: &Config,
    ) -> Option<(Duration, Chore)> {
        let first = |wanted: fn(&Member) -> bool| {
            let is_free = |&seat: &Seat| !self.stand_in(seat).is_some_and(StandIn::is_thinking);
            seats.iter().filter(is_free).find(|seat| wanted(&seating.chairs()[seat.index()]))
        };
        let Some(awaited) = first(|chair| !chair.is_automatic() && !chair.is_idle()) else {
            let seat = first(|_| true)?;
            let slowness = self.stand_in(seat).map_or(0.0, |stand_in| stand_in.slowness);
            return Some((since + config.pace.mul_f64(1.0 + slowness), Chore::MoveFor(seat)));
        };
        match first(Member::is_automatic) {
            Some(seat) => Some((since, Chore::MoveFor(seat))),
            None => Some((self.deadline(seating, config)?, Chore::TimeOut(awaited))),
        }
    }

    fn next_free_move(
        &self,
        seats: Seats,
        seating: &Seating,
        config: &Config,
    ) -> Option<(Duration, Chore)> {
        // In a team an absent player is simply not there, for as long as somebody is.
        if self.info.contest == Contest::Together && !seating.is_abandoned() {
            return None;
        }
        let chair = |seat: Seat| &seating.chairs()[seat.index()];
        let only_bots = seats.iter().all(|seat| chair(seat).is_bot());
        let pace = config.pace / if only_bots { HURRY } else { 1 };
        let stalled = self.deadline(seating, config);
        let chore = |seat: Seat| match self.stand_in(seat) {
            _ if chair(seat).has_left() => Some((Duration::ZERO, Chore::Retire(seat))),
            _ if !chair(seat).is_bot() => Some((stalled?, Chore::Retire(seat))),
            Some(bot) if bot.is_thinking() => None,
            Some(bot) => {
                let pause = pace.mul_f64(1.0 + 2.0 * bot.slowness);
                Some((bot.rested_since.max(self.began) + pause, Chore::MoveFor(seat)))
            }
            None => Some((self.began + pace, Chore::MoveFor(seat))),
        };
        seats.iter().filter_map(chore).min_by_key(|&(time, _)| time)
    }

    fn stand_in(&self, seat: Seat) -> Option<&StandIn> {
        self.stand_ins.get(seat.index())
    }

    /// What `seat` knows of the game.
    pub fn seen_by(&mut self, seat: Seat) -> &Seen {
        self.stand_ins.resize_with(self.conduct.len(), StandIn::default);
        self.stand_ins[seat.index()].catch_up(&self.game, seat)
    }

    pub fn go_on(&mut self) {
        assert!(self.game.go_on(), "a game that awaits the dealer has a next fact");
    }

    pub fn act(&mut self, seat: Seat, action: Action, now: Duration) -> Result<(), Denied> {
        self.game.act(Mover { seat, automatic: false }, action, self.clock(now)).map(drop)
    }

    pub fn retire(&mut self, seat: Seat, now: Duration) {
        assert!(self.game.retire(seat, self.clock(now)), "a seat that may move can be put out");
    }

    pub fn give_hint(&mut self, seat: Seat, hint: Hint) -> Result<(), Denied> {
        self.game.give_hint(seat, hint)
    }

    pub fn hand_over(&mut self, seat: Seat, heir: &Member) {
        if let Some(identity) = heir.identity {
            self.conduct[seat.index()].hand_to(identity);
        }
        if self.game.names()[seat.index()] != heir.name {
            self.game.hand_over(seat, heir.name.clone());
        }
    }

    /// Makes a move for `seat`, or has one worked out. Returns whether it made one.
    pub fn move_for(&mut self, seat: Seat, world: &mut World) -> bool {
        let (clock, thinks) = (self.clock(world.now), self.info.bot_thinks);
        self.seen_by(seat);
        let bot = &mut self.stand_ins[seat.index()];
        let (mut moves, is_fresh) = match std::mem::take(&mut bot.intention) {
            Intention::Fresh(moves) => (moves.into_iter(), true),
            Intention::Rest(moves) => (moves, false),
            Intention::None | Intention::Thinking if thinks => (Vec::new().into_iter(), false),
            Intention::None | Intention::Thinking => {
                (bot.catch_up(&self.game, seat).bot().into_iter(), true)
            }
        };
        let mover = Mover { seat, automatic: true };
        if moves.any(|action| self.game.act(mover, action, clock) == Ok(true)) {
            bot.intention = Intention::Rest(moves);
            bot.rested_since = world.now;
            bot.slowness = if thinks { world.rng.random() } else { 0.0 };
            return true;
        }
        assert!(!is_fresh, "the bot gave no legal move");
        if thinks {
            bot.intention = Intention::Thinking;
            let seen = Box::new(bot.catch_up(&self.game, seat).clone());
            world.out.jobs.push(Job::Plan { table: self.table, seen });
        }
        false
    }

    /// Takes the moves that were worked out for `seat` in `turn`.
    pub fn follow_plan(&mut self, seat: Seat, turn: u32, moves: Vec<Action>) {
        let still_holds = self.info.tempo == Tempo::Free || self.turn == Some(turn);
        if let Some(bot) = self.stand_ins.get_mut(seat.index()).filter(|_| still_holds) {
            bot.intention = Intention::Fresh(moves);
        }
    }

    /// Tells and logs the events since the last call, and restarts the timer if they call for it.
    pub fn tell(&mut self, seating: &Seating, world: &mut World) {
        let untold = std::mem::replace(&mut self.told, self.game.events())..self.told;
        let is_new_turn = std::mem::replace(&mut self.turn, self.game.turn()) != self.turn;
        if is_new_turn || (self.info.tempo == Tempo::Free && !untold.is_empty()) {
            self.timer = self.timer.and(Some(world.now));
        }
        if is_new_turn && self.info.tempo == Tempo::Turns {
            self.stand_ins.iter_mut().for_each(|bot| bot.intention = Intention::None);
        }
        self.uncharged_bytes += untold.len() * LOG_BYTES_AN_EVENT;
        let awaited = self.awaited();
        for index in untold {
            self.game.log(index, self.table);
            self.tell_event(index, awaited, seating, world);
        }
        if let Some(percent) = self.game.progress().filter(|&percent| percent < 100)
            && percent / 25 > self.logged_quarters
        {
            self.logged_quarters = percent / 25;
            info!(table = self.table, percent, brief = format_args!("{percent}% done"), "progress");
        }
    }

    /// Only the start differs from one viewer to the next, so any other event is encoded once.
    fn tell_event(&self, index: usize, awaited: Seats, seating: &Seating, world: &mut World) {
        let encode = |viewer, world: &mut World| {
            Some(world.out.frame(&ServerMessage::Event(self.game.event(index, viewer)?)))
        };
        let mut frame = None;
        for (seat, chair) in seating.seats() {
            let viewer = Viewer::Player(seat);
            if chair.is_here() && self.game.tells(index, viewer) {
                frame = frame.filter(|_| index > 0).or_else(|| encode(viewer, world));
                let haste = haste(seat, awaited);
                frame.iter_mut().for_each(|frame| world.send(chair.here(), frame, haste));
            }
        }
        if seating.has_onlookers() && self.game.tells(index, Viewer::Spectator) {
            frame = frame.filter(|_| index > 0).or_else(|| encode(Viewer::Spectator, world));
            frame.iter_mut().for_each(|frame| seating.send_to_onlookers(frame, world));
        }
    }

    /// Where the game stands, for `seat` or a spectator.
    pub fn turn_for(&self, seat: Option<Seat>, seating: &Seating, world: &World) -> ServerMessage {
        let millis = |time: Duration| u32::try_from(time.as_millis()).unwrap_or(u32::MAX);
        let deadline = self.deadline(seating, &world.config);
        ServerMessage::Turn(Turn {
            clock: millis(self.clock(world.now)),
            awaited: self.awaited(),
            time_left: deadline.map(|deadline| millis(deadline.saturating_sub(world.now))),
            offer: seat.and_then(|seat| self.game.offer(seat)),
        })
    }

    /// Tells everybody where the game stands, if the turn or its deadline has changed.
    pub fn announce_turn(&mut self, seating: &Seating, world: &mut World) {
        let news = Some((self.turn, self.deadline(seating, &world.config)));
        if std::mem::replace(&mut self.announced, news) == news {
            return;
        }
        let awaited = self.awaited();
        for (seat, chair) in seating.seats().filter(|(_, chair)| chair.is_here()) {
            let mut frame = world.out.frame(&self.turn_for(Some(seat), seating, world));
            world.send(chair.here(), &mut frame, haste(seat, awaited));
        }
        if seating.has_onlookers() {
            let mut frame = world.out.frame(&self.turn_for(None, seating, world));
            seating.send_to_onlookers(&mut frame, world);
        }
    }

    /// Gives the journal the facts since the last call, and shares their cost among the players.
    pub fn store(&mut self, seating: &Seating, world: &mut World) {
        let facts = self.game.take_facts();
        // SQLite writes everything twice.
        self.uncharged_bytes += 2 * facts.as_bytes().len();
        if !facts.is_empty() {
            let game = self.game.lineup().key;
            world.out.record(Record::Facts { table: self.table, game, facts });
        }
        if self.uncharged_bytes >= CHARGED_BYTES || self.game.outcome().is_some() {
            let players = || seating.chairs().iter().filter_map(Member::person);
            let share = std::mem::take(&mut self.uncharged_bytes) / players().count().max(1);
            for person in players() {
                world.people[person].stored.owe(limits::STORED, share.div_ceil(1024), world.now);
            }
        }
    }

    pub fn take_all_facts(&mut self) -> Facts {
        self.game.take_all_facts()
    }

    /// The game with its credits, once it is over.
    pub fn finished(&self, is_private: bool) -> Option<Finished> {
        let outcome = self.game.outcome()?.clone();
        let efforts = self.game.efforts();
        let credits: Vec<_> =
            self.conduct.iter().zip(efforts).map(|(conduct, &it)| conduct.credit(it)).collect();
        let mut lineup = self.game.lineup().clone();
        lineup.players = self.game.names().to_vec();
        let was_played = efforts.iter().any(|effort| effort.own > 0);
        let ranked = was_played && !is_private && !lineup.seeded && lineup.settings.is_ranked();
        let counts = |seat: Seat| {
            let credit = &credits[seat.index()];
            ranked && self.is_unbroken && credit.person.is_some() && credit.count == Count::Placed
        };
        let best_time = self.game.best_time().filter(|&(seat, ..)| counts(seat));
        let table = self.table;
        Some(Finished { table, lineup, outcome, private: is_private, ranked, best_time, credits })
    }

    pub fn into_game(self) -> Game {
        self.game
    }
}

fn haste(seat: Seat, awaited: Seats) -> Haste {
    if awaited.contains(seat) { Haste::Now } else { Haste::Soon }
}

//! A game that the client follows: its events, its timers, and what the player has been told.

use std::time::Duration;

use switch_games::{Began, Event, Inconsistent, Look, Report, Seen, Tempo, Turn};
use switch_protocol::{Seat, Seats};

use crate::wording;

/// A player who is about to be put out is warned again when this few seconds are left.
const WARNINGS: [u64; 2] = [10, 30];

/// The server's last word on where the game stands.
#[derive(Clone, Copy, Debug)]
struct Told {
    at: Duration,
    /// The game's turn number then.
    turn: u32,
    clock: Duration,
    awaited: Seats,
    time_left: Option<Duration>,
}

#[derive(Debug)]
pub(super) struct Following {
    seen: Seen,
    told: Option<Told>,
    ended_at: Option<Duration>,
    /// The turn in which the player was last told that it is theirs.
    prompted: Option<u32>,
    /// The turn and the seats that a script was last told the table waits for.
    waited_for: Option<(u32, Seats)>,
    /// How many of [`WARNINGS`] were still to come when the timer was last looked at.
    warnings_left: Option<usize>,
    needs_picture: bool,
}

impl Following {
    pub fn new(began: &Began) -> Result<Self, Inconsistent> {
        Ok(Self {
            seen: Seen::new(began)?,
            told: None,
            ended_at: None,
            prompted: None,
            waited_for: None,
            warnings_left: None,
            needs_picture: true,
        })
    }

    pub fn seen(&self) -> &Seen {
        &self.seen
    }

    pub fn is_running(&self) -> bool {
        self.seen.ending().is_none()
    }

    /// Whether the game runs, and the server has said where it stands.
    pub fn is_ready(&self) -> bool {
        self.is_running() && self.told.is_some()
    }

    /// Takes any event but a start.
    pub fn apply(&mut self, event: &Event, now: Duration) -> Result<(), Inconsistent> {
        self.seen.apply(event)?;
        self.needs_picture |= self.seen.redraws(event);
        if !self.is_running() {
            self.ended_at = Some(now);
        }
        Ok(())
    }

    pub fn narrate(&self, event: &Event, look: Look, now: Duration) -> Vec<Report> {
        self.seen.narrate(event, self.seen.scene(look, self.clock(now)))
    }

    pub fn hear_turn(&mut self, turn: &Turn, now: Duration) {
        let duration = |millis: u32| Duration::from_millis(millis.into());
        self.told = Some(Told {
            at: now,
            turn: self.seen.turn(),
            clock: duration(turn.clock),
            awaited: turn.awaited,
            time_left: turn.time_left.map(duration),
        });
    }

    /// The player is told once more of a turn that is still theirs.
    pub fn remind(&mut self) {
        self.prompted = None;
    }

    fn since(&self, told: Told, now: Duration) -> Duration {
        self.ended_at.unwrap_or(now).saturating_sub(told.at)
    }

    pub fn clock(&self, now: Duration) -> Duration {
        self.told.map(|told| told.clock + self.since(told, now)).unwrap_or_default()
    }

    fn tempo(&self) -> Tempo {
        self.seen.kind().info().tempo
    }

    /// What was told, unless it was of a turn that has passed since.
    fn current(&self) -> Option<Told> {
        let holds = |told: &Told| self.tempo() == Tempo::Free || told.turn == self.seen.turn();
        self.told.filter(holds).filter(|_| self.is_running())
    }

    /// Those of `seats` that a timer can run out for. Bots are never late.
    fn people(&self, seats: Seats) -> Seats {
        let is_person =
            |seat: &Seat| self.seen.names().get(seat.index()).is_some_and(|name| !name.is_bot());
        seats.iter().filter(is_person).collect()
    }

    /// How long the table will still wait for people, rounded up.
    fn seconds_left(&self, now: Duration) -> Option<u64> {
        let told = self.current().filter(|_| !self.people(self.seen.awaited()).is_empty())?;
        let left = told.time_left?.saturating_sub(self.since(told, now));
        Some(left.as_secs_f64().ceil() as u64)
    }

    /// Whether the prompt changes by itself from second to second.
    pub fn is_ticking(&self) -> bool {
        self.current().is_some_and(|told| told.time_left.is_some() || self.tempo() == Tempo::Free)
    }

    pub fn prompt(&self, look: Look, now: Duration) -> String {
        self.seen.prompt(self.seconds_left(now), self.seen.scene(look, self.clock(now)))
    }

    /// The game's picture, if it has changed since the last.
    pub fn take_picture(&mut self, look: Look, now: Duration) -> Option<Report> {
        if !std::mem::take(&mut self.needs_picture) || !look.pictures {
            return None;
        }
        self.seen.picture(self.seen.scene(look, self.clock(now)))
    }

    /// The `turn` report, once for each choice that the player owes.
    pub fn take_your_turn(&mut self, look: Look, now: Duration) -> Option<Report> {
        let told = self.current()?;
        if !told.awaited.contains(self.seen.seat()?) || self.prompted == Some(told.turn) {
            return None;
        }
        let scene = self.seen.scene(look, self.clock(now));
        let report = self.seen.your_turn(self.seconds_left(now), scene)?;
        self.prompted = Some(told.turn);
        Some(report)
    }

    /// Whom a timer is running for, if that is news and it is not the player.
    pub fn take_waiting(&mut self, now: Duration) -> Option<Report> {
        let seconds = self.seconds_left(now)?;
        let awaited = self.seen.awaited();
        let news = Some((self.seen.turn(), awaited));
        if self.tempo() != Tempo::Turns || self.seen.may_move() || self.waited_for == news {
            return None;
        }
        self.waited_for = news;
        Some(wording::waiting_for(&self.seen, seconds))
    }

    /// A warning that somebody who does not move will be put out: when the timer starts, and as it
    /// nears its end.
    pub fn take_warning(&mut self, now: Duration) -> Option<Report> {
        let seconds = self.seconds_left(now).filter(|_| self.tempo() == Tempo::Free)?;
        let left = WARNINGS.iter().filter(|&&warning| warning < seconds).count();
        let is_news = self.warnings_left.replace(left).is_none_or(|before| left < before);
        let awaited = self.people(self.current()?.awaited);
        is_news.then(|| wording::stalling(&self.seen, awaited, seconds))
    }
}

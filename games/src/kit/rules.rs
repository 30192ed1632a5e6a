//! The dealer's half of a game.

use std::fmt::Display;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use switch_protocol::{Name, Outcome, Repeat, Seat, Seats, TableId, Viewer, Wire};

use super::{Audience, Chance, House, Info, Options, Transcript, View, Words};
use crate::Lineup;

pub type ActionOf<R> = <<R as Rules>::View as View>::Action;
pub type DealtOf<R> = <<R as Rules>::View as View>::Dealt;
pub type StepOf<R> = <<R as Rules>::View as View>::Step;
pub type ShownOf<R> = <<R as Rules>::View as View>::Shown;

/// A fact that cannot follow the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a recorded fact does not fit its game")]
pub struct Corrupt;

/// What a game needs in order to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Awaiting {
    /// The dealer's next fact, at once.
    Dealer,
    /// The dealer's next fact, after a pause that lets people follow.
    Beat,
    /// One move from each of these seats, within the turn time.
    Choices(Seats),
    /// Any number of moves from any of these seats.
    Moves(Seats),
    /// It is decided, and needs only to be judged.
    Judgement,
}

/// Whose doing a fact is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mover {
    pub seat: Seat,
    /// The table made the move for them.
    pub automatic: bool,
}

/// How a decided game came out. The lists go by seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    pub scores: Vec<u32>,
    pub places: Vec<u8>,
    pub winners: Vec<Seat>,
}

impl Judgement {
    /// Whoever is placed first wins.
    pub fn new(scores: Vec<u32>, places: Vec<u8>) -> Self {
        let winners = Seat::all(places.len()).filter(|seat| places[seat.index()] == 1).collect();
        Self { scores, places, winners }
    }

    /// Whether `outcome` says the same.
    pub fn agrees_with(&self, outcome: &Outcome) -> bool {
        let own = self.scores.iter().copied().zip(self.places.iter().copied());
        let told = outcome.seats.iter().map(|seat| (seat.score, seat.place));
        own.eq(told) && self.winners == outcome.winners
    }
}

/// The place, from 1, of each of `keys`. The lowest is first, and equal keys share a place.
pub fn places<K: Ord>(keys: impl Iterator<Item = K>) -> Vec<u8> {
    let keys: Vec<K> = keys.collect();
    keys.iter().map(|key| 1 + keys.iter().filter(|&other| other < key).count() as u8).collect()
}

/// One game between its deal and its result, secrets included. It does no IO and reads no clock.
///
/// Every `seat` that it is given is one of its lineup's. `Hidden` and `Fact` are stored as JSON, so
/// their names are part of the journal's format. They have no public field and no `Debug`.
pub trait Rules: Sized + Send + 'static {
    const INFO: &'static Info;

    /// It prints as the words that follow the game's name, such as `5 rounds`, or as nothing.
    type Settings: Wire + Copy + Display;
    /// The hidden start of a game.
    type Hidden: Serialize + DeserializeOwned + Send;
    /// Something that happened. Applying it needs no bot and no random number.
    type Fact: Serialize + DeserializeOwned + Send;
    /// It prints in a terminal's words, and says what to do instead.
    type Refusal: Wire + Display;
    type Offer: Wire;
    type View: Words;

    /// Fills in what was not `asked` for, which has passed [`Options::check`].
    fn settings(asked: &Options, house: &House) -> Self::Settings;

    /// Whether a game with these settings may count for rankings.
    fn is_ranked(_settings: Self::Settings) -> bool {
        true
    }

    /// Whether laying, hinting or a bot's plan may take long with these settings. Easy work is done
    /// first.
    fn is_heavy(_settings: Self::Settings) -> bool {
        false
    }

    /// What `action` does if it comes again, after the moves that followed it.
    fn repeat(_action: ActionOf<Self>) -> Repeat {
        Repeat::Harmless
    }

    /// Deals or lays a game. It fails if the settings cannot be met.
    fn hide(
        settings: Self::Settings,
        lineup: &Lineup,
        chance: &Chance,
    ) -> Result<Self::Hidden, Self::Refusal>;

    /// The game at its start. It tells whatever is shown before the first move.
    fn begin(
        settings: Self::Settings,
        lineup: &Lineup,
        hidden: &Self::Hidden,
        tell: &mut Transcript<StepOf<Self>>,
    ) -> Result<Self, Corrupt>;

    /// What `viewer` is shown of the start.
    fn dealt(hidden: &Self::Hidden, viewer: Viewer) -> DealtOf<Self>;

    /// The view of a game that has just begun, from `seat` or a spectator's.
    fn view(
        settings: Self::Settings,
        lineup: &Lineup,
        seat: Option<Seat>,
        dealt: &DealtOf<Self>,
    ) -> Self::View;

    fn awaiting(&self) -> Awaiting;

    /// A new number restarts the turn timer, and has every seat sent its offer.
    fn turn(&self) -> u32;

    /// What happens next, while the game awaits the dealer or a beat.
    fn next_fact(&self) -> Option<Self::Fact>;

    /// What `action` would cause, `clock` into the game. `None` if it has been done already.
    fn decide(
        &self,
        seat: Seat,
        action: ActionOf<Self>,
        clock: Duration,
    ) -> Result<Option<Self::Fact>, Self::Refusal>;

    /// Folds in a fact, and tells each viewer what they may know of it. `mover` is `None` for the
    /// dealer's.
    fn apply(
        &mut self,
        fact: &Self::Fact,
        mover: Option<Mover>,
        tell: &mut Transcript<StepOf<Self>>,
    ) -> Result<(), Corrupt>;

    /// What `seat` holds, scores and may do now. It shows nothing that the seat's steps have not.
    fn offer(&self, seat: Seat) -> Self::Offer;

    /// The result, once the game awaits it.
    fn judge(&self, lineup: &Lineup) -> Judgement;

    /// What was hidden, once the game is over.
    fn shown(&self) -> ShownOf<Self>;

    /// Writes a step that spectators see to the host's log, with `table` and `player` fields.
    /// Names hold nothing that a terminal would obey, so they can stand in a message. A field
    /// `brief` is all that a terminal shows of the event, and files leave it out.
    fn log(table: TableId, names: &[Name], step: &StepOf<Self>);

    fn log_end(table: TableId, names: &[Name], outcome: &Outcome, shown: &ShownOf<Self>);

    /// What the replay of a game with this `outcome` shows for a `step` that `audience` was told.
    /// A view without a seat must be able to take it.
    fn replayed(_: &Outcome, audience: Audience, step: &StepOf<Self>) -> Option<StepOf<Self>> {
        audience.includes(Viewer::Spectator).then(|| step.clone())
    }

    /// The game's clock at its last move, if it has one.
    fn clock(&self) -> Duration {
        Duration::ZERO
    }

    /// How far it has come, in percent, where spectators know that and the log would not show it.
    fn progress(&self) -> Option<u8> {
        None
    }

    /// Who has set a time that may be a best one, on what level, and in how many milliseconds.
    fn best_time(&self) -> Option<(Seat, &'static str, u32)> {
        None
    }

    /// The dealer's fact that `seat`, whose [`Awaiting::Moves`] are awaited, is out.
    fn retire(&self, _seat: Seat, _clock: Duration) -> Option<Self::Fact> {
        None
    }

    /// Whether `seat` may take a hint now, in a game that has hints.
    fn allow_hint(&self, _seat: Seat) -> Result<(), Self::Refusal> {
        Ok(())
    }

    /// The fact that the viewer takes a hint, which may be applied a few moves later. It runs off
    /// the server's loop. `None` in a game without hints.
    fn hint(_view: &Self::View) -> Option<Result<Self::Fact, Self::Refusal>> {
        None
    }
}

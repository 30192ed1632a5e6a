//! Any listed game, as a table drives it.

use std::fmt;
use std::time::Duration;

use serde::de::IgnoredAny;
use switch_protocol::{Name, Outcome, Seat, TableId, Viewer};

use super::fact::{Fact, Opening};
use super::play::Sheet;
use super::{Awaiting, Corrupt, Effort, Facts, Hint, Mover, Play, Rules, Setup};
use crate::{Action, AnyPlay, Denied, Event, Lineup, Offer, Refusal, each, with_rules};

/// A game from its deal on. Its secrets leave it only as [`Facts`] for the journal, and as the
/// events and offers of one viewer, and once it is over as a replay.
///
/// ```
/// use switch_games::{Game, House, Kind, Lineup, Options, Series};
/// use switch_protocol::{Seat, Secret};
///
/// let house = House { seed: Some(42), ..House::default() };
/// let settings = house.settings(Kind::Classic, &Options::default())?;
/// let players = vec!["Jon".parse()?, "Cersei".parse()?];
/// let lineup = Lineup { key: 0, settings, players, first: Seat(0), seeded: true };
/// let setup = Series::default().setup(lineup, &house, 0, Secret::from_os()?);
/// let mut game = Game::begin(setup).map_err(|refusal| refusal.to_string())?;
/// while game.go_on() {}
/// let seats = &game.outcome().ok_or("unfinished")?.seats;
/// assert_eq!(seats[0].score + seats[1].score, 340);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Game(AnyPlay);

impl Game {
    /// Deals or lays a game, which takes a while unless it is sealed. It fails if its settings
    /// cannot be met.
    ///
    /// # Panics
    /// If the game is not for the lineup's number of players.
    pub fn begin(setup: Setup) -> Result<Self, Refusal> {
        with_rules!(setup.lineup.settings.kind(), R => Ok(Self(Play::<R>::begin(setup)?.into())))
    }

    /// The game as it was after the last of `facts`, which must start with its first.
    pub fn restore(facts: &Facts) -> Result<Self, Corrupt> {
        let first = facts.lines().next().ok_or(Corrupt)?;
        let Opening::<IgnoredAny>::Began { lineup, .. } =
            serde_json::from_slice(first).map_err(|_| Corrupt)?;
        with_rules!(lineup.settings.kind(), R => Ok(Self(Play::<R>::restore(facts)?.into())))
    }

    /// The facts since the last call, for the journal.
    pub fn take_facts(&mut self) -> Facts {
        each!(AnyPlay, &mut self.0, play => play.take_facts())
    }

    /// Every fact so far, also those that were taken before or restored.
    pub fn take_all_facts(&mut self) -> Facts {
        each!(AnyPlay, &mut self.0, play => play.take_all_facts())
    }

    fn sheet(&self) -> &Sheet {
        each!(AnyPlay, &self.0, play => &play.sheet)
    }

    /// As it was at the deal.
    pub fn lineup(&self) -> &Lineup {
        &self.sheet().lineup
    }

    /// By seat, as they are called now.
    pub fn names(&self) -> &[Name] {
        &self.sheet().names
    }

    /// By seat.
    pub fn efforts(&self) -> &[Effort] {
        &self.sheet().efforts
    }

    /// `None` until the game is over.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.sheet().outcome.as_ref()
    }

    /// As [`Rules::best_time`], once the game is over.
    pub fn best_time(&self) -> Option<(Seat, &'static str, u32)> {
        self.sheet().best_time
    }

    /// `None` once the game is over.
    pub fn awaiting(&self) -> Option<Awaiting> {
        each!(AnyPlay, &self.0, play => play.rules().map(Rules::awaiting))
    }

    /// As [`Rules::turn`]. `None` once the game is over.
    pub fn turn(&self) -> Option<u32> {
        each!(AnyPlay, &self.0, play => play.rules().map(Rules::turn))
    }

    /// The game's clock at its last move.
    pub fn clock(&self) -> Duration {
        each!(AnyPlay, &self.0, play => play.rules().map(Rules::clock).unwrap_or_default())
    }

    /// As [`Rules::progress`].
    pub fn progress(&self) -> Option<u8> {
        each!(AnyPlay, &self.0, play => play.rules()?.progress())
    }

    /// What `seat` holds, scores and may do. `None` once the game is over.
    pub fn offer(&self, seat: Seat) -> Option<Offer> {
        each!(AnyPlay, &self.0, play => play.offer(seat))
    }

    /// Does the next thing that needs no player, and returns whether there was one.
    pub fn go_on(&mut self) -> bool {
        each!(AnyPlay, &mut self.0, play => play.go_on())
    }

    /// Makes a move, `clock` into the game. `false` if it had been made already. A refusal changes
    /// nothing.
    pub fn act(&mut self, mover: Mover, action: Action, clock: Duration) -> Result<bool, Denied> {
        each!(AnyPlay, &mut self.0, play => play.act(mover, action, clock))
    }

    /// Puts `seat` out, if the game awaits its [`Awaiting::Moves`]. Returns whether it did.
    pub fn retire(&mut self, seat: Seat, clock: Duration) -> bool {
        each!(AnyPlay, &mut self.0, play => {
            let fact = play.rules_for(seat).ok().and_then(|rules| rules.retire(seat, clock));
            let Some(fact) = fact else { return false };
            play.record(Fact::Dealer(fact));
            true
        })
    }

    /// From now on `seat` goes by the name of its `heir`. After the end it does nothing.
    pub fn hand_over(&mut self, seat: Seat, heir: Name) {
        each!(AnyPlay, &mut self.0, play => if play.rules_for(seat).is_ok() {
            play.record(Fact::Handed(seat, heir));
        });
    }

    /// Whether `seat` may take a hint now.
    pub fn allow_hint(&self, seat: Seat) -> Result<(), Denied> {
        each!(AnyPlay, &self.0, play => play.allow_hint(seat))
    }

    /// Gives `seat` a hint that was worked out from its own view of this game.
    pub fn give_hint(&mut self, seat: Seat, hint: Hint) -> Result<(), Denied> {
        self.allow_hint(seat)?;
        each!(AnyPlay, &mut self.0, play => {
            let fact = hint.0.downcast().map_err(|_| Denied::OtherGame)?;
            play.record(Fact::Hint(seat, *fact));
        });
        Ok(())
    }

    /// How many events there have been, for all viewers together. They are numbered from 0, which
    /// is the start. Every viewer who is told a later one is told it alike.
    pub fn events(&self) -> usize {
        each!(AnyPlay, &self.0, play => play.events())
    }

    /// Whether `viewer` is told the event numbered `index`.
    pub fn tells(&self, index: usize, viewer: Viewer) -> bool {
        each!(AnyPlay, &self.0, play => play.tells(index, viewer))
    }

    /// The event numbered `index`, if `viewer` is told it.
    pub fn event(&self, index: usize, viewer: Viewer) -> Option<Event> {
        each!(AnyPlay, &self.0, play => play.event(index, viewer))
    }

    /// The game so far, as `viewer` may know it.
    pub fn seen_by(&self, viewer: Viewer) -> impl Iterator<Item = Event> {
        (0..self.events()).filter_map(move |index| self.event(index, viewer))
    }

    /// The event numbered `index`, if a replay shows it. A replay has no seat, and until the game is
    /// over it shows only what spectators are told.
    pub fn replayed(&self, index: usize) -> Option<Event> {
        each!(AnyPlay, &self.0, play => play.replayed(index))
    }

    /// Writes the event numbered `index` to the host's log, if spectators are told it.
    pub fn log(&self, index: usize, table: TableId) {
        each!(AnyPlay, &self.0, play => play.log(index, table));
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Game").field("lineup", self.lineup()).finish_non_exhaustive()
    }
}

//! Any game, as a table drives it: decide what an action causes, apply it, see what comes next.

use std::time::Duration;

use switch_protocol::cards::Card;
use switch_protocol::mines::{Cell, Change, SizeError};
use switch_protocol::{Action, Ending, Event, Lineup, Seat, Seats, Viewer};

use crate::cards::CardGame;
use crate::mines_game::{MAX_NOTES_A_CELL, MinesGame};
use crate::{Fact, Setup, Start};

/// Why an action was not taken. Each says what to do instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the game is over; `again` asks for another")]
    Over,
    #[error("that move belongs to another game; `help` lists the commands")]
    OtherGame,
    #[error("in classic the cards pass by themselves; `new sets` opens a game with choices")]
    NoChoices,
    #[error("round {0} is over; choose again")]
    RoundOver(u16),
    #[error("you have already chosen {0} in this round; wait for the others")]
    AlreadyChosen(Card),
    #[error("you do not hold {0}; `hand` shows your cards")]
    NotHeld(Card),
    #[error("you have just received {0}, and must keep it for a round; pass another card")]
    JustReceived(Card),
    #[error("you are out of this race; wait for its end")]
    Out,
    #[error(transparent)]
    OffField(#[from] SizeError),
    #[error("cell {0} is flagged; `flag {0}` takes the flag away")]
    Flagged(Cell),
    #[error("cell {0} is open; only a hidden cell takes a flag")]
    FlagOnOpen(Cell),
    #[error("cell {0} is hidden; a chord is made on an open number")]
    ChordOnHidden(Cell),
    #[error(
        "cell {cell} shows {number} but touches {flags} flags; a chord needs as many as it shows"
    )]
    ChordFlags { cell: Cell, number: u8, flags: usize },
    #[error(
        "you have used all the flag changes and hints that one game allows (1,000, and {MAX_NOTES_A_CELL} for each cell); you can still step"
    )]
    TooManyNotes,
}

/// A fact that cannot follow the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a recorded fact does not fit its game")]
pub struct Corrupt;

/// What a game needs in order to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Awaiting {
    /// [`Game::next_fact`], at once.
    Dealer,
    /// [`Game::next_fact`], after a pause that lets people follow.
    Beat,
    /// One choice from each of these seats.
    Choices(Seats),
    /// Any number of moves from any of these seats.
    Steps(Seats),
    Nothing,
}

#[derive(Clone, Debug)]
enum State {
    Cards(CardGame),
    Mines(MinesGame),
    Over,
}

/// A game, with every fact since its start.
#[derive(Clone, Debug)]
pub struct Game {
    state: State,
    /// Begins with `Fact::Began`.
    facts: Vec<Fact>,
}

impl Game {
    pub fn new(start: Start) -> Result<Self, Corrupt> {
        let lineup = &start.lineup;
        lineup.settings.kind().check_players(lineup.players.len()).map_err(|_| Corrupt)?;
        let state = match &start.setup {
            Setup::Cards { hands, .. } => State::Cards(CardGame::new(lineup, hands)?),
            Setup::Field(layout) => State::Mines(MinesGame::new(lineup, layout)),
        };
        // A usual card game gets just its room, where doubling would leave half as much again unused.
        let rounds = usize::from(lineup.settings.rounds().unwrap_or(0));
        let mut facts = Vec::with_capacity((2 + rounds * (2 * lineup.players.len() + 1)).min(256));
        facts.push(Fact::Began(Box::new(start)));
        Ok(Self { state, facts })
    }

    pub fn facts(&self) -> &[Fact] {
        &self.facts
    }

    /// The game so far, as `viewer` may know it.
    pub fn seen_by(&self, viewer: Viewer) -> impl Iterator<Item = Event> {
        self.facts.iter().filter_map(move |fact| fact.seen_by(viewer))
    }

    fn start(&self) -> &Start {
        let Fact::Began(start) = &self.facts[0] else { unreachable!("`new` puts the start first") };
        start
    }

    pub fn lineup(&self) -> &Lineup {
        &self.start().lineup
    }

    pub fn ending(&self) -> Option<&Ending> {
        if let Some(Fact::Ended(ending)) = self.facts.last() { Some(ending) } else { None }
    }

    /// The game's clock at its last move. Card games have none.
    pub fn clock(&self) -> Duration {
        if let State::Mines(game) = &self.state { game.clock() } else { Duration::ZERO }
    }

    pub fn awaiting(&self) -> Awaiting {
        match &self.state {
            State::Cards(game) => game.awaiting(),
            State::Mines(game) => game.awaiting(),
            State::Over => Awaiting::Nothing,
        }
    }

    /// What happens next without any player, if anything.
    pub fn next_fact(&self) -> Option<Fact> {
        match (&self.state, &self.start().setup) {
            (State::Cards(game), Setup::Cards { secrets, .. }) => {
                game.next_fact(self.lineup(), secrets.as_ref())
            }
            (State::Mines(game), _) => game.next_fact(self.lineup()),
            _ => None,
        }
    }

    /// What `action` would cause, `clock` into the game. `None` if it has been done already.
    pub fn decide(
        &self,
        seat: Seat,
        action: Action,
        clock: Duration,
    ) -> Result<Option<Fact>, Refusal> {
        match (&self.state, action) {
            (State::Over, _) => Err(Refusal::Over),
            _ if seat.index() >= self.lineup().players.len() => Err(Refusal::OtherGame),
            (State::Cards(game), Action::Pass { round, card }) => {
                game.decide(seat, round, card).map(Some)
            }
            (State::Cards(_), _) => Err(Refusal::OtherGame),
            (State::Mines(game), action) => game.decide(seat, action, clock),
        }
    }

    /// The fact that `seat` takes a hint.
    pub fn hinted(&self, seat: Seat, clock: Duration) -> Result<Fact, Refusal> {
        self.mines()?.note(seat, Change::Hinted, clock)
    }

    /// The fact that `seat` drops out of a race.
    pub fn retired(&self, seat: Seat, clock: Duration) -> Result<Fact, Refusal> {
        self.mines()?.retire(seat, clock)
    }

    fn mines(&self) -> Result<&MinesGame, Refusal> {
        match &self.state {
            State::Mines(game) => Ok(game),
            State::Cards(_) => Err(Refusal::OtherGame),
            State::Over => Err(Refusal::Over),
        }
    }

    /// Folds in an outcome. It runs no rule and draws no random number, so recovery can call it.
    pub fn apply(&mut self, fact: Fact) -> Result<(), Corrupt> {
        match (&mut self.state, &fact) {
            (State::Over, _) => return Err(Corrupt),
            (state, Fact::Ended(_)) => *state = State::Over,
            (State::Cards(game), _) => game.apply(&fact)?,
            (State::Mines(game), _) => game.apply(&fact)?,
        }
        self.facts.push(fact);
        if matches!(self.state, State::Over) {
            self.facts.shrink_to_fit();
        }
        Ok(())
    }
}

//! What the table needs in order to think for one seat. It knows only what that seat is told.

use std::time::Duration;

use switch_games::{Action, Game, Seen};
use switch_protocol::{Seat, Viewer};

/// A bot's next moves.
#[derive(Debug, Default)]
pub(super) enum Intention {
    #[default]
    None,
    /// A job is working them out.
    Thinking,
    /// The first of these is legal.
    Fresh(Vec<Action>),
    /// Earlier moves may have made these needless.
    Rest(std::vec::IntoIter<Action>),
}

#[derive(Debug, Default)]
pub(super) struct StandIn {
    seen: Option<Seen>,
    /// How many of the game's events `seen` has been offered.
    read: usize,
    pub intention: Intention,
    /// When it last moved.
    pub rested_since: Duration,
    /// From 0 to 1: how long it takes over its next move, between the least and the most.
    pub slowness: f64,
}

impl StandIn {
    /// What `seat` knows of `game` now. Each event is read once.
    pub fn catch_up(&mut self, game: &Game, seat: Seat) -> &Seen {
        let unread = std::mem::replace(&mut self.read, game.events())..game.events();
        for event in unread.filter_map(|index| game.event(index, Viewer::Player(seat))) {
            Seen::fold(&mut self.seen, &event).expect("a game's own events fit its view");
        }
        self.seen.as_ref().expect("every game has a start")
    }

    pub fn is_thinking(&self) -> bool {
        matches!(self.intention, Intention::Thinking)
    }
}

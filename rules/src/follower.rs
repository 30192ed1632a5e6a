//! A seat's view of a game, for bots and hints. It is built from that seat's events alone.

use switch_protocol::{Event, Seat, View, Viewer};

use crate::Game;

/// Follows one seat through one game, reading each fact once.
#[derive(Debug, Default)]
pub struct Follower {
    view: Option<Box<View>>,
    read: usize,
}

impl Follower {
    /// What `seat` knows of `game` now.
    pub fn catch_up(&mut self, game: &Game, seat: Seat) -> Option<&View> {
        for fact in game.facts().iter().skip(self.read) {
            match (fact.seen_by(Viewer::Player(seat)), &mut self.view) {
                (Some(Event::Began(began)), view) => {
                    *view = Some(Box::new(View::new(*began).ok()?))
                }
                (Some(event), Some(view)) => view.apply(&event).ok()?,
                _ => {}
            }
            self.read += 1;
        }
        self.view.as_deref()
    }
}

//! All that has been told of a game, and to whom. It is the only way from a fact to a viewer.

use switch_protocol::{Name, Seat, Viewer};

/// Who is told a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    All,
    Only(Seat),
    /// Spectators too.
    AllBut(Seat),
    Players,
}

impl Audience {
    pub fn includes(self, viewer: Viewer) -> bool {
        match self {
            Self::All => true,
            Self::Only(seat) => viewer == Viewer::Player(seat),
            Self::AllBut(seat) => viewer != Viewer::Player(seat),
            Self::Players => viewer != Viewer::Spectator,
        }
    }
}

pub(super) enum Entry<S> {
    Step(Audience, S),
    /// The index of the change in `heirs`, which keeps every entry small.
    Handed(u16),
}

/// A game's steps so far.
pub struct Transcript<S> {
    pub(super) entries: Vec<Entry<S>>,
    pub(super) heirs: Vec<(Seat, Name)>,
}

impl<S> Default for Transcript<S> {
    fn default() -> Self {
        Self { entries: Vec::new(), heirs: Vec::new() }
    }
}

impl<S> Transcript<S> {
    pub fn to(&mut self, audience: Audience, step: S) {
        self.entries.push(Entry::Step(audience, step));
    }

    pub fn all(&mut self, step: S) {
        self.to(Audience::All, step);
    }

    /// Tells `seat` one thing, and everybody else another.
    pub fn apart(&mut self, seat: Seat, own: S, others: S) {
        self.to(Audience::Only(seat), own);
        self.to(Audience::AllBut(seat), others);
    }

    /// Returns the index of the change in `heirs`.
    pub(super) fn hand_over(&mut self, seat: Seat, heir: Name) -> u16 {
        let index = self.heirs.len() as u16;
        self.entries.push(Entry::Handed(index));
        self.heirs.push((seat, heir));
        index
    }
}

//! What comes from the player.

/// What comes from the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Line(String),
    /// There will be no more lines.
    End,
    /// Leave now.
    Interrupt,
    /// Nothing for the session: the screen wants to be shown it again.
    Redraw,
}

/// Where lines come from, and whether more will.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Typist {
    Person,
    Script,
    /// A script whose input has ended.
    Gone,
}

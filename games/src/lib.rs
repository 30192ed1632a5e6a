//! The games of SWITCH. Each has a folder with its rules, view, bot, words and page module, behind
//! the traits of the [`kit`]. Everything else knows a game only as a [`Game`], which is the dealer's
//! half, or as [`Seen`], which is a player's.

pub mod command;
pub mod kit;

kit::games! {
    switch { Classic, Sets }
    mines { Mines, Race }
    shed { Shed }
}

pub use kit::{
    Awaiting, BadOptions, Contest, Corrupt, Effort, Facts, Game, Glyph, Grid, Hint, House,
    Inconsistent, Info, Intent, Line, Look, Mark, Mistake, Mover, Options, Press, Report, Seen,
    Series, Setup, Tempo, Tone, Verb,
};

kit::concrete! {
    Answer, Began, ClientMessage, Denied, Ending, Event, Farewell, GameSummary, Lineup, Meaning,
    Notice, Order, Overview, Rankings, Rating, Request, ServerMessage, TableInfo, TableLine, Turn
}

/// The commitments to a deal of a listed game.
pub type Seal = switch_protocol::fair::Seal<Listed>;

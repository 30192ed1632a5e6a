//! Options, names and files, as people write them.

mod decks;
pub mod layouts;
mod names;
mod options;
mod readme;

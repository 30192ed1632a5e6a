//! The games, played through [`switch_games::Game`] and [`switch_games::Seen`] alone.
//!
//! A game gets the checks in `listed` and `twins` by being listed. The other modules try one
//! folder's own rules.

mod listed;
mod mines;
mod shed;
mod shed_bot;
mod switch;
mod table;
mod twins;

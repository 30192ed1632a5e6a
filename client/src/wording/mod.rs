//! The lines that a terminal's user reads round a game, each with its keys for programs. A game's
//! own lines come from its folder in `switch_games`.
//!
//! A name never starts a line, where it could pass for a fixed one. In a list it comes last in its
//! row, since a right-to-left name could reorder what follows it.

mod answers;
mod denied;
mod lists;
mod notice;
mod prompt;
mod records;
mod standings;
mod table;
mod timers;
mod verdict;

pub use answers::Answers;
pub use denied::{denied, farewell};
pub use lists::table_line;
pub use notice::connection;
pub(crate) use notice::{chat, claiming, confirmation, notice};
pub(crate) use prompt::{arguments, prompt_between_games};
pub(crate) use standings::{standings, standings_in_brief};
pub(crate) use table::{changes, lobby, placed, players};
pub(crate) use timers::{stalling, waiting_for};
pub(crate) use verdict::verdict;

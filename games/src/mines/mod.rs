//! Minesweeper at a table: `mines`, on one field for everybody, and `race`, on a copy each.

mod grid;
mod info;
mod log;
mod patch;
mod picture;
mod rules;
mod view;
mod wire;
mod words;

pub use patch::{Patch, Run};
pub use rules::Sweep;
pub use view::MinesView;
pub use wire::{Advice, Aftermath, Field, MinesAction, MinesRefusal, MinesStep};

pub type Mines = Sweep<false>;
pub type Race = Sweep<true>;

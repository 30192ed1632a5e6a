//! Minesweeper as a player knows it.

mod sight;
mod size;
mod view;

pub use sight::{Sight, Tile};
pub use size::{Cell, Level, Placement, Size, SizeError};
pub use view::{Change, MinesView, Move};

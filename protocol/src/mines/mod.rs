//! Minesweeper as a player knows it.

mod sight;
mod size;

pub use sight::{Sight, Tile};
pub use size::{Cell, Level, Placement, Size, SizeError};

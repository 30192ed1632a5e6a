//! Minesweeper: layouts, the model, the generator, and the solver behind hints and bots.

mod bot;
mod draft;
mod formats;
mod generate;
mod grid;
mod hint;
mod layout;
mod model;
mod repair;
mod sight;
mod size;
mod solver;

pub use bot::next_steps;
pub use formats::LayoutError;
pub use generate::{GenerateError, generate};
pub use hint::{Hint, HintError, hint, probabilities};
pub use layout::Layout;
pub use model::Minesweeper;
pub use sight::{Sight, Tile};
pub use size::{Cell, Level, Placement, Size, SizeError};

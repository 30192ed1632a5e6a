//! Options that more than one command takes.

mod data_dir;
mod field;
mod files;
mod game;
mod values;

pub use data_dir::DataDir;
pub use field::FieldOptions;
pub use files::read_deck;
pub use game::GameOptions;
pub use values::{count, seed, whole};

//! SWITCH: players, the board, the two card games, and a bot for sets.

mod board;
mod bot;
mod game;
mod player;

pub use board::{Board, BoardError};
pub use bot::choose_card;
pub(crate) use game::CardGame;
pub use player::Player;

//! Playing cards: the deck, hands, players, and the board that seats them in a circle.

mod board;
mod card;
mod deck;
mod deck_text;
mod hand;
mod java_random;
mod player;

pub use board::{Board, BoardError};
pub use card::{Card, NotACard, Rank, Suit};
pub use deck::{Deck, DuplicateCard, IndexSource};
pub use deck_text::DeckError;
pub use hand::{BadIndex, Hand};
pub use java_random::JavaRandom;
pub use player::Player;

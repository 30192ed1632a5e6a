//! Playing cards, and what every player can work out about a game of them.

mod card;
mod deck;
mod hand;
mod java_random;
pub mod lines;
mod view;

pub use card::{Card, NotACard, Rank, Suit};
pub use deck::{Deck, DuplicateCard, IndexSource};
pub use hand::{BadIndex, Hand, set_bonus};
pub use java_random::JavaRandom;
pub use view::CardsView;

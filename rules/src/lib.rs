//! What only the dealer knows: the board with every hand, the games and the minefields, and the
//! solver and bots. Nothing here does IO, reads a clock or draws on a global generator.
//!
//! ```
//! use switch_protocol::cards::{Deck, JavaRandom};
//! use switch_protocol::{Lineup, Seat, Settings};
//! use switch_rules::{Game, Start};
//!
//! let players = ["Daenerys", "Jon", "Cersei"].iter().map(|name| name.parse()).collect::<Result<_, _>>()?;
//! let lineup = Lineup { key: 0, settings: Settings::Classic { rounds: 5 }, players, first: Seat(0), seeded: true };
//! let mut game = Game::new(Start::cards(lineup, Deck::shuffled(&mut JavaRandom::new(42)), None))?;
//! while let Some(fact) = game.next_fact() {
//!     game.apply(fact)?;
//! }
//! assert_eq!(game.ending().ok_or("unfinished")?.scores.iter().sum::<u32>(), 340);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod cards;
pub mod mines;

mod fact;
mod follower;
mod game;
mod mines_game;

pub use fact::{Fact, Setup, Start};
pub use follower::Follower;
pub use game::{Awaiting, Corrupt, Game, Refusal};

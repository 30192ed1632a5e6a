//! Sockets: listening, who gets in, the connections of those who do, and how others find them.

pub mod websocket;

mod addresses;
mod announcement;
mod connection;
mod connections;
mod door;
mod key;
mod listen;
mod listening;
mod pacer;
mod wake_list;

pub use announcement::Announcement;
pub(crate) use connections::Connections;
pub(crate) use door::Arrival;
pub use door::{Door, Pass, TurnedAway, Welcome};
pub use key::{IfLost, KEY_FILE, KeyError, load_key};
pub use listen::{every_interface, listen};
pub use listening::{Directions, Listening};

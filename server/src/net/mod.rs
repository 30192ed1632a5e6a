//! Sockets: listening, who gets in, the connections of those who do, and how others find them.

mod addresses;
mod announce;
mod connections;
mod door;
mod listen;

pub use addresses::{Reachable, reachable};
pub use announce::Announcement;
pub(crate) use connections::Connections;
pub(crate) use door::Arrival;
pub use door::{Door, Pass, TurnedAway, Welcome};
pub use listen::{every_interface, listen};

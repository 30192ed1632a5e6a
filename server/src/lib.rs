//! The SWITCH server. The [`hall`] holds the lobby and the tables and does no IO; round it are
//! the sockets, the [`journal`] and the [`log`], which a [`Server`] ties together.

pub mod hall;
pub mod journal;
pub mod limits;
pub mod log;
pub mod net;

mod config;
mod driver;
mod workers;

pub use config::Config;
pub use driver::Server;

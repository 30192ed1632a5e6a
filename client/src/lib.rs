//! The SWITCH client. A [`Session`] turns typed lines into messages and messages into reports,
//! without IO. [`link`] runs one over a connection, and [`console`] shows it in a terminal or a pipe.
//! It names no game.

pub mod address;
pub mod console;
pub mod discovery;
pub mod link;
pub mod token;
pub mod wording;

mod session;

pub use session::{Exit, Input, Mode, Options, Session, Witness};

//! The SWITCH client. A [`Session`] turns typed lines into messages and messages into [`Report`]s,
//! without IO. [`link`] runs one over a connection, and [`console`] shows it in a terminal or a pipe.

pub mod address;
pub mod command;
pub mod console;
pub mod discovery;
pub mod link;
pub mod token;
pub mod wording;

mod report;
mod session;

pub use report::{Data, Line, Report, Standing, Tone};
pub use session::{Exit, Input, Options, Session, Witness, solo_seats};

//! The two programs, `switch-server` and `switch-client`: their arguments, and the wiring between
//! the crates that do the work.

pub mod client;
pub mod server;

mod options;
mod program;

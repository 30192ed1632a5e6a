//! What people type and read: the client's terminal, the host's console and the log.

mod alone;
mod commands;
mod log;
#[cfg(unix)]
mod terminal;

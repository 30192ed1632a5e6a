//! End-to-end tests: the real programs, over real sockets. `harness` says how to write one.

mod harness;

mod alone;
mod classic;
mod commands;
mod control;
mod dead_links;
mod hosting;
mod layouts;
mod lobby;
mod log;
mod mines;
mod names;
#[cfg(target_os = "linux")]
mod networks;
mod options;
mod returning;
mod secrets;
mod sets;
#[cfg(unix)]
mod terminal;
mod wire;

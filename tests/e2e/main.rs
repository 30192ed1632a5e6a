//! End-to-end tests: the real programs, over real sockets. `harness` says how to write one.

mod harness;
mod party;

#[cfg(target_os = "linux")]
mod abuse;
mod alone;
mod classic;
mod commands;
mod control;
mod crashes;
mod dead_links;
mod fair_deal;
#[cfg(target_os = "linux")]
mod full_disk;
mod hosting;
mod journal;
mod layouts;
#[cfg(target_os = "linux")]
mod limits;
mod lobby;
mod log;
mod mines;
mod names;
#[cfg(target_os = "linux")]
mod networks;
mod old_journal;
mod options;
mod readme;
mod records;
mod returning;
mod secrets;
mod sets;
#[cfg(unix)]
mod terminal;
mod wire;

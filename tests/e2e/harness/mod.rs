//! Runs the programs as their users do.
//!
//! A test makes a [`Machine`], starts a [`Server`] and clients on it, and waits for their lines.
//! When it fails, everything that each process printed is shown. Nothing outlives the test.

mod json;
mod machine;
#[cfg(target_os = "linux")]
mod namespace;
mod peer;
mod process;
mod proxy;
#[path = "../../../client/src/console/scrollback.rs"]
mod scrollback;
mod server;
mod tap;
#[cfg(unix)]
mod terminal;
mod watched;

pub use json::{strings, vectors};
pub use machine::{CLIENT, Machine, SERVER};
pub use peer::{Peer, dial, hello, pick_up};
pub use process::{Outcome, Process, shared_log};
pub use proxy::{Direction, Proxy};
pub use server::Server;
pub use tap::Tap;
#[cfg(unix)]
pub use terminal::Terminal;

/// How long anything may take before its test fails. It is no measure of speed.
pub const PATIENCE: std::time::Duration = std::time::Duration::from_secs(40);

/// For the few things that no line announces: asks `look` again and again until it has an answer.
#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let started = std::time::Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
}

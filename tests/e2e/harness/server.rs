//! A running server, whose output is its log.

use std::fmt;
use std::net::{Ipv4Addr, SocketAddr};
use std::ops::{Deref, DerefMut};
use std::process::Command;
use std::sync::atomic::{AtomicU8, Ordering};

use super::Process;

/// It prints as its address.
pub struct Server {
    pub address: SocketAddr,
    process: Process,
}

impl Server {
    /// Runs `command`, and waits until it listens.
    #[track_caller]
    pub fn start(command: &mut Command) -> Self {
        let process = Process::spawn(command);
        Self { address: Self::address_in(&process.expect("listening on ")), process }
    }

    /// A loopback address that no other test uses, so that none can take a dead server's port.
    pub fn own_ip() -> Ipv4Addr {
        static NEXT: AtomicU8 = AtomicU8::new(1);
        let [.., high, low] = std::process::id().to_be_bytes();
        let own = Ipv4Addr::new(127, high | 1, low, NEXT.fetch_add(1, Ordering::Relaxed));
        if cfg!(target_os = "linux") { own } else { Ipv4Addr::LOCALHOST }
    }

    /// The address in the log's `listening on` line, as text or as JSON.
    pub fn address_in(line: &str) -> SocketAddr {
        let (_, rest) = line.split_once("listening on ").unwrap();
        rest.split(['"', ' ', '\n']).next().unwrap().parse().unwrap()
    }
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.address.fmt(f)
    }
}

impl Deref for Server {
    type Target = Process;

    fn deref(&self) -> &Process {
        &self.process
    }
}

impl DerefMut for Server {
    fn deref_mut(&mut self) -> &mut Process {
        &mut self.process
    }
}

//! What no peer may exceed. Each is far above real use; docs/hosting.md lists them for hosts.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

pub const CONNECTIONS: usize = 16_384;
/// Connected players, and dropped ones whose seats are kept.
pub const PLAYERS: usize = 32_768;
/// Connections, and also players, from one address other than loopback.
pub const FROM_ONE_ADDRESS: usize = 1024;
pub const TABLES: usize = 10_000;
pub const TIME_TO_GREET: Duration = Duration::from_secs(10);
pub const UNSENT_BYTES: usize = 4 << 20;
pub const ALL_UNSENT_BYTES: usize = 32 << 20;
pub const CHAT: Rate = Rate { burst: 50, every: Duration::from_millis(500) };
/// Commands other than chat, moves and starting a game.
pub const COMMANDS: Rate = Rate { burst: 500, every: Duration::from_millis(20) };

/// What one person's games add to the journal and the log, in KiB. Past it their next deal waits.
pub const STORED: Rate = Rate { burst: 256, every: Duration::from_micros(1400) };
/// Those who wait for a seat at one table.
pub const QUEUE: usize = 52;
/// Kicks that one table remembers, and that the server does. The oldest is forgotten first.
pub const TABLE_BANS: usize = 50;
pub const SERVER_BANS: usize = 500;
/// Connections that wait to be let into an absent player's seat, and for how long.
pub const CLAIMS: usize = 256;
pub const TIME_TO_ADMIT: Duration = Duration::from_secs(120);

/// A command also counts as one more for every so many bytes that it has sent or stored.
pub const BYTES_A_COMMAND: usize = 4096;

/// `burst` at once, and then one `every` so often.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub burst: u32,
    pub every: Duration,
}

/// One player's use of a [`Rate`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Allowance {
    repaid_at: Duration,
}

impl Allowance {
    pub fn spend(&mut self, rate: Rate, now: Duration) -> bool {
        let repaid_at = self.repaid_at.max(now) + rate.every;
        let allowed = repaid_at <= now + rate.every * rate.burst;
        if allowed {
            self.repaid_at = repaid_at;
        }
        allowed
    }

    /// Adds a cost that was not known beforehand.
    pub fn owe(&mut self, rate: Rate, count: usize, now: Duration) {
        self.repaid_at = self.repaid_at.max(now) + rate.every * count as u32;
    }

    /// When what is owed is within the burst again.
    pub fn clear_at(&self, rate: Rate) -> Duration {
        self.repaid_at.saturating_sub(rate.every * rate.burst)
    }
}

/// How many of something each address has.
#[derive(Debug, Default)]
pub(crate) struct PerAddress(HashMap<IpAddr, usize>);

impl PerAddress {
    pub fn is_full(&self, address: IpAddr) -> bool {
        !address.is_loopback()
            && self.0.get(&address).is_some_and(|&count| count >= FROM_ONE_ADDRESS)
    }

    pub fn add(&mut self, address: IpAddr) {
        *self.0.entry(address).or_default() += 1;
    }

    pub fn remove(&mut self, address: IpAddr) {
        match self.0.get_mut(&address) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(self.0.remove(&address)),
        }
    }
}

//! Finding servers on the LAN by mDNS. An announcement proves nothing: only a handshake does.

use std::collections::BTreeMap;
use std::fmt;
use std::net::{SocketAddr, SocketAddrV6};
use std::time::Duration;

use mdns_sd::{Receiver, ResolvedService, ScopedIp, ServiceDaemon, ServiceEvent};
use switch_protocol::channel::Fingerprint;
use switch_protocol::{SERVICE_TYPE, Text};
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout_at};

use crate::address::{LOCAL_NETWORK_ADVICE, dial_any};
use crate::link::Connection;

const TIME_TO_FIND: Duration = Duration::from_millis(2200);
/// A server may not repeat itself within a second, so one that has just spoken answers only the
/// second query.
const TIME_FOR_ALL_TO_ANSWER: Duration = Duration::from_millis(1300);
/// A server is reported several times, and at first often without its IPv4 address.
const TIME_TO_GATHER: Duration = Duration::from_millis(400);
/// Time for one lost packet to be sent again.
const TIME_TO_CHECK: Duration = Duration::from_millis(1500);
const MOST_SERVERS: usize = 50;
const ASK: &str = "ask the host for its address, and type: switch-client ADDRESS";

/// Why a search gives no server to join.
#[derive(Debug, thiserror::Error)]
pub enum NotFound {
    /// The search could not begin.
    #[error("no server was found on this network ({0}); {ASK}{LOCAL_NETWORK_ADVICE}")]
    NoSearch(#[from] mdns_sd::Error),
    /// Nobody answered it.
    #[error(
        "no server was found on this network (some networks block the search); {ASK}{LOCAL_NETWORK_ADVICE}"
    )]
    Silence,
    /// This server answered the search, but neither it nor any other takes a connection.
    #[error(
        "{} is announced, but takes no connection: the host's firewall must let in TCP port {}{LOCAL_NETWORK_ADVICE}", .0, .0.address.port()
    )]
    Blocked(Found),
}

/// A server that has announced itself. It prints as its address and label.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub address: SocketAddr,
    pub label: Text,
    /// `None` for an earlier release.
    pub key: Option<Fingerprint>,
    /// Whether it has taken a connection.
    pub is_reachable: bool,
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ({})", self.address, self.label)
    }
}

/// Every server that is announced, each once. At least one of them is reachable.
pub async fn search() -> Result<Vec<Found>, NotFound> {
    let browser = Browser::start()?;
    let started = Instant::now();
    let mut deadline = started + TIME_TO_FIND;
    let mut services = BTreeMap::new();
    while let Ok(Some(service)) = timeout_at(deadline, browser.next()).await {
        let gathered = (Instant::now() + TIME_TO_GATHER).max(started + TIME_FOR_ALL_TO_ANSWER);
        deadline = deadline.min(gathered);
        if services.len() < MOST_SERVERS {
            services.insert(service.get_fullname().to_owned(), service);
        }
    }
    let checks: JoinSet<_> = services.into_values().map(check).collect();
    let mut found: Vec<Found> = checks.join_all().await.into_iter().flatten().collect();
    found.sort_by_key(|server| server.address);
    found.dedup_by_key(|server| server.address);
    if found.iter().any(|server| server.is_reachable) {
        return Ok(found);
    }
    Err(found.into_iter().next().map_or(NotFound::Silence, NotFound::Blocked))
}

async fn check(service: ResolvedService) -> Option<Found> {
    let addresses = addresses(&service);
    let first = *addresses.first()?;
    let dialled = dial_any(addresses, Instant::now() + TIME_TO_CHECK).await;
    let reached = dialled.and_then(|stream| stream.peer_addr()).ok();
    Some(Found {
        address: reached.unwrap_or(first),
        label: service.get_property_val_str("label").unwrap_or_default().into(),
        key: announced_key(&service),
        is_reachable: reached.is_some(),
    })
}

/// A connection to the server that proves to have `key`, if one search finds it. A server that is
/// still announced at `unless_at` is left alone.
pub(crate) async fn locate(key: Fingerprint, unless_at: Option<SocketAddr>) -> Option<Connection> {
    let browser = Browser::start().ok()?;
    let deadline = Instant::now() + TIME_TO_FIND;
    // Each report is tried beside the others, so that a false or stale one holds up no true one.
    let mut attempts = JoinSet::new();
    loop {
        tokio::select! {
            Ok(Some(service)) = timeout_at(deadline, browser.next()), if Instant::now() < deadline => {
                let addresses = addresses(&service);
                let has_stayed = unless_at.is_some_and(|old| !has_left(old, &addresses));
                if announced_key(&service) == Some(key) && !has_stayed && attempts.len() < MOST_SERVERS {
                    attempts.spawn(open(addresses));
                }
            }
            Some(attempt) = attempts.join_next() => {
                if let Ok(Some(connection)) = attempt
                    && connection.key().fingerprint() == key
                {
                    return Some(connection);
                }
            }
            else => return None,
        }
    }
}

/// A report without an address of the old one's family may only be incomplete.
fn has_left(old: SocketAddr, announced: &[SocketAddr]) -> bool {
    !announced.contains(&old) && announced.iter().any(|new| new.is_ipv4() == old.is_ipv4())
}

async fn open(addresses: Vec<SocketAddr>) -> Option<Connection> {
    let stream = dial_any(addresses, Instant::now() + TIME_TO_CHECK).await.ok()?;
    Connection::open(stream).await.ok()
}

fn announced_key(service: &ResolvedService) -> Option<Fingerprint> {
    service.get_property_val_str("key")?.parse().ok()
}

/// IPv4 first.
fn addresses(service: &ResolvedService) -> Vec<SocketAddr> {
    let with_port = |ip: &ScopedIp| match ip {
        ScopedIp::V6(v6) if v6.addr().is_unicast_link_local() => {
            SocketAddrV6::new(*v6.addr(), service.get_port(), 0, v6.scope_id().index).into()
        }
        other => SocketAddr::new(other.to_ip_addr(), service.get_port()),
    };
    let mut addresses: Vec<SocketAddr> = service.get_addresses().iter().map(with_port).collect();
    addresses.sort();
    addresses
}

/// A search that runs until it is dropped.
struct Browser {
    daemon: ServiceDaemon,
    events: Receiver<ServiceEvent>,
}

impl Browser {
    fn start() -> Result<Self, mdns_sd::Error> {
        let daemon = ServiceDaemon::new()?;
        let events = daemon.browse(SERVICE_TYPE)?;
        Ok(Self { daemon, events })
    }

    /// The next report of a server. `None` if the search has broken down.
    async fn next(&self) -> Option<ResolvedService> {
        loop {
            if let ServiceEvent::ServiceResolved(service) = self.events.recv_async().await.ok()? {
                return Some(*service);
            }
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // It fails only if the daemon has ended already.
        let _ = self.daemon.shutdown();
    }
}

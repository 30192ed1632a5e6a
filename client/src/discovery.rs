//! Finding servers on the LAN by mDNS.

use std::collections::BTreeMap;
use std::net::{SocketAddr, SocketAddrV6};
use std::time::Duration;

use mdns_sd::{ResolvedService, ScopedIp, ServiceDaemon, ServiceEvent};
use switch_protocol::{SERVICE_TYPE, Text};
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout_at};

use crate::address::dial_any;

const TIME_TO_FIND: Duration = Duration::from_millis(2200);
/// A server is reported several times, and at first often without its IPv4 address.
const TIME_TO_GATHER: Duration = Duration::from_millis(400);
const TIME_TO_CHECK: Duration = Duration::from_millis(700);
const MOST_SERVERS: usize = 50;

#[derive(Debug, thiserror::Error)]
#[error("no server was found on this network{}; ask the host for its address, and type: switch-client ADDRESS", match .0 {
    Some(cause) => format!(" ({cause})"),
    None => " (some networks block the search)".into(),
})]
pub struct NotFound(Option<mdns_sd::Error>);

/// A server that has taken a connection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub address: SocketAddr,
    pub label: Text,
}

/// Every server that answers, each once. Never empty.
pub async fn search() -> Result<Vec<Found>, NotFound> {
    let daemon = ServiceDaemon::new().map_err(|cause| NotFound(Some(cause)))?;
    let events = daemon.browse(SERVICE_TYPE).map_err(|cause| NotFound(Some(cause)))?;
    let (mut deadline, mut servers) = (Instant::now() + TIME_TO_FIND, BTreeMap::new());
    while let Ok(Ok(event)) = timeout_at(deadline, events.recv_async()).await {
        if let ServiceEvent::ServiceResolved(service) = event
            && servers.len() < MOST_SERVERS
        {
            deadline = deadline.min(Instant::now() + TIME_TO_GATHER);
            servers.insert(service.get_fullname().to_owned(), service);
        }
    }
    // The search is over either way.
    let _ = daemon.shutdown();
    // A server that died without a goodbye is still announced for a while.
    let checks: JoinSet<_> = servers.into_values().map(|service| check(*service)).collect();
    let mut found: Vec<Found> = checks.join_all().await.into_iter().flatten().collect();
    found.sort_by_key(|server| server.address);
    found.dedup_by_key(|server| server.address);
    if found.is_empty() { Err(NotFound(None)) } else { Ok(found) }
}

async fn check(service: ResolvedService) -> Option<Found> {
    let with_port = |ip: &ScopedIp| match ip {
        ScopedIp::V6(v6) if v6.addr().is_unicast_link_local() => {
            SocketAddrV6::new(*v6.addr(), service.get_port(), 0, v6.scope_id().index).into()
        }
        other => SocketAddr::new(other.to_ip_addr(), service.get_port()),
    };
    // IPv4 sorts first. The same order each time means the same address, and so the same token.
    let mut addresses: Vec<SocketAddr> = service.get_addresses().iter().map(with_port).collect();
    addresses.sort();
    let (_, address) = dial_any(addresses, Instant::now() + TIME_TO_CHECK).await.ok()?;
    Some(Found { address, label: service.get_property_val_str("label").unwrap_or_default().into() })
}

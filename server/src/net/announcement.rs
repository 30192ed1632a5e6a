//! Telling the LAN, by mDNS, that the server is here.

use std::net::SocketAddr;
use std::time::Duration;

use mdns_sd::{IfKind, ServiceDaemon, ServiceInfo};
use switch_protocol::SERVICE_TYPE;
use switch_protocol::channel::Fingerprint;

const SECONDS_BETWEEN_ADDRESS_CHECKS: u32 = 2;
const TIME_FOR_GOODBYE: Duration = Duration::from_millis(500);

/// The server is announced for as long as this is kept, at whatever addresses it then has.
pub struct Announcement(ServiceDaemon);

impl Announcement {
    /// Announces the server at `bound` as `label`, on the interfaces that it listens on, and
    /// answers to its key's [`.local` name](Fingerprint::local_name).
    pub fn start(bound: SocketAddr, label: &str, key: Fingerprint) -> Result<Self, mdns_sd::Error> {
        let daemon = ServiceDaemon::new()?;
        daemon.set_ip_check_interval(SECONDS_BETWEEN_ADDRESS_CHECKS)?;
        if !bound.ip().is_unspecified() {
            daemon.disable_interface(IfKind::All)?;
            daemon.enable_interface(bound.ip())?;
        } else if bound.is_ipv4() {
            daemon.disable_interface(IfKind::IPv6)?;
        }
        // Random names cannot clash, so the second that probing for a clash takes is saved.
        let instance = format!("switch-{:016x}", rand::random::<u64>());
        let host = format!("{}.", key.local_name());
        let properties = [("label", label), ("key", &key.to_string())];
        let mut service =
            ServiceInfo::new(SERVICE_TYPE, &instance, &host, (), bound.port(), &properties[..])?;
        service.set_requires_probe(false);
        daemon.register(service.enable_addr_auto())?;
        Ok(Self(daemon))
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        // Without the goodbye, clients would list the server for minutes more.
        if let Ok(done) = self.0.shutdown() {
            let _ = done.recv_timeout(TIME_FOR_GOODBYE);
        }
    }
}

//! Telling the LAN, by mDNS, that the server is here.

use std::net::SocketAddr;
use std::time::Duration;

use mdns_sd::{IfKind, ServiceDaemon, ServiceInfo};
use switch_protocol::SERVICE_TYPE;

/// The server is announced for as long as this is kept.
pub struct Announcement(ServiceDaemon);

impl Announcement {
    /// Announces the server at `bound` as `label`, on the interfaces that it listens on.
    pub fn start(bound: SocketAddr, label: &str) -> Result<Self, mdns_sd::Error> {
        let daemon = ServiceDaemon::new()?;
        if !bound.ip().is_unspecified() {
            daemon.disable_interface(IfKind::All)?;
            daemon.enable_interface(bound.ip())?;
        } else if bound.is_ipv4() {
            daemon.disable_interface(IfKind::IPv6)?;
        }
        // A random name cannot clash, so the second that probing for a clash takes is saved.
        let name = format!("switch-{:016x}", rand::random::<u64>());
        let properties = [("label", label)];
        let mut service = ServiceInfo::new(
            SERVICE_TYPE,
            &name,
            &format!("{name}.local."),
            (),
            bound.port(),
            &properties[..],
        )?;
        service.set_requires_probe(false);
        daemon.register(service.enable_addr_auto())?;
        Ok(Self(daemon))
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        // Waits for the goodbye to go out, or clients would list the server for minutes more.
        let _ = self.0.shutdown().map(|done| done.recv_timeout(Duration::from_millis(500)));
    }
}

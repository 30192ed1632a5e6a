//! The addresses at which other machines can reach this one, and which peers count as near.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};

use if_addrs::{IfAddr, Interface};
use ipnet::{IpNet, Ipv4Net};

/// Where Tailscale and its like put their machines; so do some carriers.
const SHARED_RANGE: Ipv4Net = Ipv4Net::new_assert(Ipv4Addr::new(100, 64, 0, 0), 10);
/// Kept for documentation, so only a default route leads there.
const FAR_AWAY: Ipv4Addr = Ipv4Addr::new(198, 51, 100, 1);

const VPN_PREFIXES: [&str; 7] = ["tun", "tap", "utun", "wg", "tailscale", "zt", "ppp"];
const VIRTUAL_PREFIXES: [&str; 12] = [
    "docker",
    "br-",
    "virbr",
    "vmnet",
    "vmware",
    "vbox",
    "virtualbox",
    "vethernet",
    "lxc",
    "lxd",
    "podman",
    "cni",
];

/// An address to give to players, and what kind of network it is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Reachable {
    pub address: SocketAddr,
    pub network: Network,
}

/// In the order in which a player is likely to need them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Network {
    /// The LAN that the default route leads through, whatever its adapter is called.
    Main,
    Lan,
    /// Guests in the room are not on it, even if the default route is.
    Vpn,
    Virtual,
    Loopback,
}

impl Network {
    fn of(interface: &Interface, default_route: Option<IpAddr>) -> Self {
        let name = interface.name.to_lowercase();
        let is_any = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
        if interface.is_loopback() {
            Self::Loopback
        } else if interface.is_p2p() || is_any(&VPN_PREFIXES) {
            Self::Vpn
        } else if Some(interface.ip()) == default_route {
            Self::Main
        } else if is_any(&VIRTUAL_PREFIXES) {
            Self::Virtual
        } else {
            Self::Lan
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Main | Self::Lan => "LAN",
            Self::Vpn => "VPN",
            Self::Virtual => "containers",
            Self::Loopback => "this machine",
        }
    }
}

/// Where a socket bound to `bound` can be reached, the likely LAN first. Never empty.
pub(super) fn reachable(bound: SocketAddr) -> Vec<Reachable> {
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let mut default_route = None;
    if bound.ip().is_unspecified() {
        interfaces.retain(|interface| {
            let is_typable =
                interface.ip().is_ipv4() || (bound.is_ipv6() && !interface.is_link_local());
            is_typable && interface.is_oper_up() && !interface.is_loopback()
        });
        default_route = default_route_address();
    } else {
        interfaces.retain(|interface| interface.ip() == bound.ip());
    }
    // IPv6 addresses are long and many, so they are offered only where there is no other.
    let has_ipv4 =
        |name: &str| interfaces.iter().any(|other| other.name == name && other.ip().is_ipv4());
    let mut offered: Vec<&Interface> =
        interfaces.iter().filter(|found| found.ip().is_ipv4() || !has_ipv4(&found.name)).collect();
    offered.sort_by_key(|found| {
        let network = Network::of(found, default_route);
        (network, found.is_link_local(), found.ip().is_ipv6(), !is_private(found.ip()))
    });
    if offered.is_empty() {
        let ip = if bound.ip().is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { bound.ip() };
        return vec![Reachable { address: (ip, bound.port()).into(), network: Network::Loopback }];
    }
    let describe = |found: &Interface| Reachable {
        address: (found.ip(), bound.port()).into(),
        network: Network::of(found, default_route),
    };
    offered.into_iter().map(describe).collect()
}

/// Connecting a UDP socket only looks the route up: nothing is sent.
fn default_route_address() -> Option<IpAddr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect((FAR_AWAY, 9)).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

fn is_private(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(v4) => v4.is_loopback() || v4.is_private() || v4.is_link_local(),
        IpAddr::V6(v6) => v6.is_loopback() || v6.is_unique_local() || v6.is_unicast_link_local(),
    }
}

/// Whether `peer` is on loopback, in a private range, or on one of this machine's own subnets.
pub(super) fn is_local(peer: IpAddr) -> bool {
    let holds_peer = |interface: &Interface| subnet(interface).is_some_and(|it| it.contains(&peer));
    is_private(peer) || if_addrs::get_if_addrs().unwrap_or_default().iter().any(holds_peer)
}

fn subnet(interface: &Interface) -> Option<IpNet> {
    match &interface.addr {
        // Tailscale gives each machine a subnet of one address.
        IfAddr::V4(v4) if SHARED_RANGE.contains(&v4.ip) => Some(SHARED_RANGE.into()),
        IfAddr::V4(v4) => IpNet::new(v4.ip.into(), v4.prefixlen).ok(),
        IfAddr::V6(v6) => IpNet::new(v6.ip.into(), v6.prefixlen).ok(),
    }
}

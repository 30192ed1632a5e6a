//! The addresses at which other machines can reach this one.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use if_addrs::Interface;
use ipnet::IpNet;

/// An address to give to players, and what kind of network it is on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reachable {
    pub address: SocketAddr,
    pub network: String,
}

/// In the order in which a player is likely to need them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Network {
    Lan,
    Vpn,
    Virtual,
    Loopback,
}

impl Network {
    fn of(interface: &Interface) -> Self {
        let name = interface.name.to_lowercase();
        let is_any = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
        if interface.is_loopback() {
            Self::Loopback
        } else if interface.is_p2p()
            || is_any(&["tun", "tap", "utun", "wg", "tailscale", "zt", "ppp"])
        {
            Self::Vpn
        } else if is_any(&[
            "docker",
            "br-",
            "virbr",
            "vmnet",
            "vbox",
            "vethernet",
            "lxc",
            "lxd",
            "podman",
            "cni",
        ]) {
            Self::Virtual
        } else {
            Self::Lan
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Lan => "LAN",
            Self::Vpn => "VPN",
            Self::Virtual => "containers or virtual machines",
            Self::Loopback => "this machine only",
        }
    }
}

/// Where a socket bound to `bound` can be reached, the likely LAN first. Never empty.
pub fn reachable(bound: SocketAddr) -> Vec<Reachable> {
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|interface| match bound.ip() {
        any if any.is_unspecified() => {
            let is_typable =
                interface.ip().is_ipv4() || (any.is_ipv6() && !interface.is_link_local());
            is_typable && interface.is_oper_up() && !interface.is_loopback()
        }
        one => interface.ip() == one,
    });
    interfaces.sort_by_key(|found| {
        (Network::of(found), found.is_link_local(), found.ip().is_ipv6(), !is_private(found.ip()))
    });
    // IPv6 addresses are long and many, so they are offered only where there is no other.
    let with_ipv4: Vec<String> = interfaces
        .iter()
        .filter(|found| found.ip().is_ipv4())
        .map(|found| found.name.clone())
        .collect();
    interfaces.retain(|found| found.ip().is_ipv4() || !with_ipv4.contains(&found.name));
    let describe = |found: &Interface| Reachable {
        address: (found.ip(), bound.port()).into(),
        network: format!("{} ({})", Network::of(found).label(), found.name),
    };
    if interfaces.is_empty() {
        let ip = if bound.ip().is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { bound.ip() };
        return vec![Reachable {
            address: (ip, bound.port()).into(),
            network: Network::Loopback.label().into(),
        }];
    }
    interfaces.iter().map(describe).collect()
}

fn is_private(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(v4) => v4.is_loopback() || v4.is_private() || v4.is_link_local(),
        IpAddr::V6(v6) => v6.is_loopback() || v6.is_unique_local() || v6.is_unicast_link_local(),
    }
}

/// Whether `peer` is on loopback, in a private range, or on one of this machine's own subnets.
pub(super) fn is_local(peer: IpAddr) -> bool {
    let shares_subnet = |interface: &Interface| {
        let prefix = match &interface.addr {
            if_addrs::IfAddr::V4(v4) => v4.prefixlen,
            if_addrs::IfAddr::V6(v6) => v6.prefixlen,
        };
        IpNet::new(interface.ip(), prefix).is_ok_and(|subnet| subnet.contains(&peer))
    };
    is_private(peer) || if_addrs::get_if_addrs().unwrap_or_default().iter().any(shares_subnet)
}

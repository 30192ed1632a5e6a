//! Binding a port.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};

use socket2::{Domain, Socket, Type};

/// Room for everybody reconnecting at once; tokio's own is 128.
const BACKLOG: i32 = 4096;

/// The address of `port` on every interface: IPv6 and IPv4, or IPv4 where IPv6 is off.
pub fn every_interface(port: u16) -> SocketAddr {
    let any_port = SocketAddr::from((Ipv6Addr::UNSPECIFIED, 0));
    match Socket::new(Domain::IPV6, Type::STREAM, None)
        .and_then(|socket| socket.bind(&any_port.into()))
    {
        Ok(()) => (Ipv6Addr::UNSPECIFIED, port).into(),
        Err(_) => (Ipv4Addr::UNSPECIFIED, port).into(),
    }
}

/// Listens on `address`. The socket is ready to be handed to tokio.
pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // On Windows this would let a second server take a port that is in use.
    #[cfg(unix)]
    socket.set_reuse_address(true)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    Ok(socket.into())
}

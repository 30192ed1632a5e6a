//! From an address as somebody types it to an open connection, or a reason that helps.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;
use std::time::Duration;

use switch_protocol::DEFAULT_PORT;
use tokio::net::{TcpStream, lookup_host};
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout, timeout_at};

const TIME_TO_CONNECT: Duration = Duration::from_secs(4);
/// A name with several addresses gives each this head start on the next.
const HEAD_START: Duration = Duration::from_millis(250);

#[derive(Debug, thiserror::Error)]
pub enum AddressError {
    #[error(
        "write an address as HOST or HOST:PORT, with a port from 1 to 65535, like 192.168.1.20:5252"
    )]
    Malformed,
    #[error(
        "that is a web address: open it in a browser, or give the HOST:PORT that the server printed for switch-client"
    )]
    Web,
    #[error(
        "cannot find the host {0}; check its spelling, or use the address that the server printed"
    )]
    Unknown(String),
    #[error(
        "{0} refused the connection: no server is running at that port; start switch-server there, or check the port"
    )]
    Refused(Address),
    #[error(
        "{0} did not answer: check the address, that you are on the same network, and that the host's firewall lets that port in"
    )]
    NoAnswer(Address),
    #[error("cannot reach {0}: {1}; check the address and your network")]
    Unreachable(Address, io::Error),
}

/// A host, by name or number, and a port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    host: String,
    port: u16,
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        let text = address.to_string();
        let host = text.rsplit_once(':').map_or("", |(host, _)| host).trim_matches(['[', ']']);
        Self { host: host.into(), port: address.port() }
    }
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let text = text.trim();
        let (host, port) = match text.rsplit_once(':') {
            _ if text.contains("://") => return Err(AddressError::Web),
            // A bare IPv6 address has colons of its own.
            Some((host, port)) if host.ends_with(']') || !host.contains(':') => {
                (host, port.parse().unwrap_or(0))
            }
            _ => (text, DEFAULT_PORT),
        };
        let host = host.trim_matches(['[', ']']);
        // The system would read `5252` or `192.168.20` as some other machine's number.
        let is_number = host.chars().all(|c| c.is_ascii_digit() || c == '.');
        if (is_number && host.parse::<IpAddr>().is_err())
            || port == 0
            || host.contains(|c: char| c.is_whitespace() || c.is_control())
        {
            return Err(AddressError::Malformed);
        }
        Ok(Self { host: host.into(), port })
    }
}

impl std::fmt::Display for Address {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { host, port } = self;
        if host.contains(':') { write!(f, "[{host}]:{port}") } else { write!(f, "{host}:{port}") }
    }
}

pub(crate) async fn dial(server: SocketAddr) -> io::Result<TcpStream> {
    let stream = TcpStream::connect(server).await?;
    stream.set_nodelay(true)?;
    Ok(stream)
}

/// Connects to whichever of `candidates` answers first. `None` is a time-out.
pub(crate) async fn dial_any(
    candidates: Vec<SocketAddr>,
    deadline: Instant,
) -> Result<(TcpStream, SocketAddr), Option<io::Error>> {
    let (mut untried, mut attempts, mut failure) =
        (candidates.into_iter(), JoinSet::new(), None::<io::Error>);
    let race = async {
        loop {
            if let Some(server) = untried.next() {
                attempts.spawn(async move { dial(server).await.map(|stream| (stream, server)) });
            }
            match timeout(HEAD_START, attempts.join_next()).await {
                Ok(Some(Ok(Ok(connected)))) => return Ok(connected),
                // A refusal says more than another address's lack of a route.
                Ok(Some(Ok(Err(error))))
                    if failure.is_none() || error.kind() == ErrorKind::ConnectionRefused =>
                {
                    failure = Some(error);
                }
                Ok(None) => return Err(failure),
                _ => {}
            }
        }
    };
    timeout_at(deadline, race).await.unwrap_or(Err(None))
}

impl Address {
    pub async fn connect(&self) -> Result<(TcpStream, SocketAddr), AddressError> {
        let deadline = Instant::now() + TIME_TO_CONNECT;
        let found = match self.host.parse::<IpAddr>() {
            Ok(ip) => vec![SocketAddr::new(ip, self.port)],
            Err(_) => {
                match timeout_at(deadline, lookup_host((self.host.as_str(), self.port))).await {
                    Ok(Ok(found)) => found.collect(),
                    _ => return Err(AddressError::Unknown(self.host.clone())),
                }
            }
        };
        dial_any(found, deadline).await.map_err(|failure| match failure {
            None => AddressError::NoAnswer(self.clone()),
            Some(error) if error.kind() == ErrorKind::ConnectionRefused => {
                AddressError::Refused(self.clone())
            }
            Some(error) => AddressError::Unreachable(self.clone(), error),
        })
    }
}

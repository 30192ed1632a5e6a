//! From an address as somebody types it to an open connection, or a reason that helps.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::str::FromStr;
use std::time::Duration;

use switch_protocol::DEFAULT_PORT;
use switch_protocol::channel::{ChannelError, Fingerprint};
use tokio::net::{TcpStream, lookup_host};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout, timeout_at};

use crate::discovery;
use crate::link::{Connection, Lost};

const TIME_TO_CONNECT: Duration = Duration::from_secs(4);
/// A name with several addresses gives each this head start on the next.
const HEAD_START: Duration = Duration::from_millis(250);
/// The address that was given has this long before the LAN is asked for the key.
const BEFORE_SEARCH: Duration = Duration::from_secs(1);

/// macOS fails a program without this permission just as a broken network would.
pub(crate) const LOCAL_NETWORK_ADVICE: &str = if cfg!(target_os = "macos") {
    "; also allow your terminal under System Settings > Privacy & Security > Local Network"
} else {
    ""
};

/// Why text is no address, or why no server was reached at one.
#[derive(Debug, thiserror::Error)]
pub enum AddressError {
    /// It is not a host with an optional port.
    #[error(
        "write an address as HOST or HOST:PORT, with a port from 1 to 65535, like 192.168.1.20:5252"
    )]
    Malformed,
    /// It is a URL.
    #[error(
        "that is a web address: open it in a browser, or give the HOST:PORT that the server printed for switch-client"
    )]
    Web,
    /// The name does not resolve.
    #[error(
        "cannot find the host {0}; check its spelling, or use the address that the server printed"
    )]
    Unknown(String),
    /// Nothing listens at the port.
    #[error(
        "{0} refused the connection: no server is running at that port; start switch-server there, or check the port"
    )]
    Refused(Address),
    /// Nothing came back in time.
    #[error(
        "{0} did not answer: check the address, that you are on the same network, and that the host's firewall lets that port in{LOCAL_NETWORK_ADVICE}"
    )]
    NoAnswer(Address),
    /// The system has no way there.
    #[error("cannot reach {0}: {1}; check the address and your network{LOCAL_NETWORK_ADVICE}")]
    Unreachable(Address, io::Error),
    /// Something listens there, but the handshake with it fails.
    #[error("cannot play at {}: {}; {}", .0, .1, advice(.1))]
    NoServer(Address, Lost),
    /// The server there has this key, and not the one asked for.
    #[error(
        "the server at {0} has the key {1}, not the one that you gave, so it was told nothing; ask the host for the join command"
    )]
    OtherKey(Address, Fingerprint),
}

fn advice(cause: &Lost) -> &'static str {
    if matches!(cause, Lost::Garbled(ChannelError::Version(_))) {
        return "use the same release of SWITCH at both ends";
    }
    "check that this is the address and port of a SWITCH server, and not of its web page"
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

/// Connects to whichever of `candidates` answers first by `deadline`.
pub(crate) async fn dial_any(
    candidates: Vec<SocketAddr>,
    deadline: Instant,
) -> io::Result<TcpStream> {
    let mut untried = candidates.into_iter();
    let mut attempts = JoinSet::new();
    let mut failure = None;
    let race = async {
        loop {
            if let Some(server) = untried.next() {
                attempts.spawn(dial(server));
            }
            let Ok(ended) = timeout(HEAD_START, attempts.join_next()).await else { continue };
            let Some(attempt) = ended else {
                return Err(failure.unwrap_or_else(|| ErrorKind::TimedOut.into()));
            };
            match attempt? {
                Ok(stream) => return Ok(stream),
                // A refusal says more than another address's lack of a route.
                Err(error) if failure.is_none() || error.kind() == ErrorKind::ConnectionRefused => {
                    failure = Some(error);
                }
                Err(_) => {}
            }
        }
    };
    timeout_at(deadline, race).await?
}

impl Address {
    /// Connects and does the handshake. Given a `key`, it accepts no server with another, and
    /// also asks the LAN for that one, which may have moved.
    pub async fn connect(&self, key: Option<Fingerprint>) -> Result<Connection, AddressError> {
        let mut direct = pin!(self.connect_here(key));
        let Some(key) = key.filter(|_| !self.is_loopback()) else { return direct.await };
        let mut elsewhere = pin!(async {
            sleep(BEFORE_SEARCH).await;
            discovery::locate(key, None).await
        });
        tokio::select! {
            connected = &mut direct => match connected {
                Ok(connection) => Ok(connection),
                Err(failure) => elsewhere.await.ok_or(failure),
            },
            found = &mut elsewhere => match found {
                Some(connection) => Ok(connection),
                None => direct.await,
            },
        }
    }

    async fn connect_here(&self, key: Option<Fingerprint>) -> Result<Connection, AddressError> {
        let connection = Connection::open(self.dial().await?)
            .await
            .map_err(|cause| AddressError::NoServer(self.clone(), cause))?;
        let found = connection.key().fingerprint();
        if key.is_some_and(|key| key != found) {
            return Err(AddressError::OtherKey(self.clone(), found));
        }
        Ok(connection)
    }

    /// Sees whether anything listens here, and hangs up without a word.
    pub async fn probe(&self) -> Result<(), AddressError> {
        self.dial().await.map(drop)
    }

    async fn dial(&self) -> Result<TcpStream, AddressError> {
        let deadline = Instant::now() + TIME_TO_CONNECT;
        let Ok(Ok(found)) = timeout_at(deadline, lookup_host((&*self.host, self.port))).await
        else {
            return Err(AddressError::Unknown(self.host.clone()));
        };
        dial_any(found.collect(), deadline).await.map_err(|failure| match failure.kind() {
            ErrorKind::TimedOut => AddressError::NoAnswer(self.clone()),
            ErrorKind::ConnectionRefused => AddressError::Refused(self.clone()),
            _ => AddressError::Unreachable(self.clone(), failure),
        })
    }

    fn is_loopback(&self) -> bool {
        self.host.eq_ignore_ascii_case("localhost")
            || self.host.parse().is_ok_and(|ip: IpAddr| ip.to_canonical().is_loopback())
    }
}

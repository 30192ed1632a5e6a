//! The time without a server, and the search for it.

use std::net::SocketAddr;
use std::time::Duration;

use switch_protocol::channel::{ChannelError, PublicKey};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::{Connection, Lost};
use crate::{address, discovery};

const RETRY_FOR: Duration = Duration::from_secs(300);
const FIRST_RETRY: Duration = Duration::from_millis(50);
const SLOWEST_RETRY: Duration = Duration::from_secs(1);
/// Time for one lost packet to be sent again.
const TIME_TO_DIAL: Duration = Duration::from_millis(1900);
/// A server that only restarts is back before its players all start asking the LAN for it.
const BETWEEN_SEARCHES: Duration = Duration::from_secs(2);
/// Time for a few lost packets to be sent again, before the server is looked for elsewhere.
pub(super) const TIME_TO_ANSWER: Duration = Duration::from_secs(2);

/// The server that a session belongs to, and where it last was.
#[derive(Clone, Copy)]
pub(super) struct Home {
    pub address: SocketAddr,
    pub key: PublicKey,
}

impl Home {
    /// Ends only if the server, which has owed an answer `since` then, is found at another address.
    /// While the LAN has it at the old one, the old connection keeps all its time to recover.
    pub async fn find_moved(self, since: Option<Instant>) -> Connection {
        let Some(since) = since else { return std::future::pending().await };
        self.search(since + TIME_TO_ANSWER, Some(self.address)).await
    }

    /// Asks the LAN for the key from `start` on. A server on loopback cannot have moved.
    async fn search(self, start: Instant, unless_at: Option<SocketAddr>) -> Connection {
        if self.address.ip().to_canonical().is_loopback() {
            return std::future::pending().await;
        }
        sleep_until(start).await;
        loop {
            if let Some(found) = discovery::locate(self.key.fingerprint(), unless_at).await
                && found.key() == self.key
            {
                return found;
            }
            sleep(BETWEEN_SEARCHES).await;
        }
    }
}

/// What one try at the old address finds.
pub(super) enum Knock {
    Server(Box<Connection>),
    /// Another program, for this reason.
    Stranger(Stranger),
    Nothing,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Stranger {
    #[error("it has another key")]
    OtherKey,
    #[error(transparent)]
    OtherProtocol(ChannelError),
}

#[derive(Clone, Copy)]
pub(super) struct Outage {
    home: Home,
    since: Instant,
}

impl Outage {
    pub fn begin(home: Home) -> Self {
        Self { home, since: Instant::now() }
    }

    pub fn gives_up_at(self) -> Instant {
        self.since + RETRY_FOR
    }

    /// When to try again, after a try that began at `last`.
    pub fn next_try(self, last: Instant) -> Instant {
        last + (self.since.elapsed() / 2).clamp(FIRST_RETRY, SLOWEST_RETRY)
    }

    /// Tries the old address once, at `time`.
    pub async fn knock(self, time: Instant) -> Knock {
        sleep_until(time).await;
        let Ok(Ok(stream)) = timeout(TIME_TO_DIAL, address::dial(self.home.address)).await else {
            return Knock::Nothing;
        };
        match Connection::open(stream).await {
            Ok(found) if found.key() == self.home.key => Knock::Server(Box::new(found)),
            Ok(_) => Knock::Stranger(Stranger::OtherKey),
            Err(Lost::Garbled(fault @ (ChannelError::NotSwitch | ChannelError::Version(_)))) => {
                Knock::Stranger(Stranger::OtherProtocol(fault))
            }
            Err(Lost::Garbled(_) | Lost::Io(_) | Lost::Closed | Lost::Silent) => Knock::Nothing,
        }
    }

    /// Asks the LAN for the server until it is found.
    pub async fn search(self) -> Connection {
        self.home.search(Instant::now() + BETWEEN_SEARCHES, None).await
    }
}

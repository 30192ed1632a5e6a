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

/// The server that a session belongs to, and where it last was.
#[derive(Clone, Copy)]
pub(super) struct Home {
    pub address: SocketAddr,
    pub key: PublicKey,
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

    /// Asks the LAN for the server's key until it is found. A server on loopback cannot have moved.
    pub async fn search(self) -> Connection {
        if self.home.address.ip().to_canonical().is_loopback() {
            return std::future::pending().await;
        }
        loop {
            sleep(BETWEEN_SEARCHES).await;
            if let Some(found) = discovery::locate(self.home.key.fingerprint()).await
                && found.key() == self.home.key
            {
                return found;
            }
        }
    }
}

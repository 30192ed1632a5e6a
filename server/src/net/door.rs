//! Who gets in. Every connection, to the game or to the page, needs a [`Pass`] from here.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use switch_games::Farewell;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tracing::{error, warn};

use super::addresses::is_local;
use super::websocket;
use crate::limits::{self, PerAddress};

/// Descriptors kept for the journal, the listeners and for explaining refusals.
const SPARE_DESCRIPTORS: u64 = 96;
const REFUSALS_AT_ONCE: usize = 16;
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

/// Which addresses a server lets in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Welcome {
    /// Loopback, private ranges and the host's own subnets.
    Local,
    Anybody,
}

/// Why a connection is not let in.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum TurnedAway {
    /// Its address is not among those that are [`Welcome`].
    #[error(
        "this server takes only players on its own network; its host can start it with --allow-public"
    )]
    NotLocal,
    /// The server, or the peer's address, has its limit of connections.
    #[error("the server has all the connections it can take; try again later")]
    Full,
}

impl TurnedAway {
    pub(super) fn farewell(self) -> Farewell {
        match self {
            Self::NotLocal => Farewell::NotLocal,
            Self::Full => Farewell::Full,
        }
    }
}

/// A new connection, on its way to the server's loop.
pub(crate) struct Arrival {
    pub(super) stream: TcpStream,
    pub(super) peer: IpAddr,
    pub(super) admission: Admission,
    pub(super) carrier: Carrier,
}

pub(super) enum Admission {
    Granted {
        _pass: Pass,
    },
    /// It stays only to be told why, which takes a handshake like anything else.
    Refused {
        reason: TurnedAway,
        _permit: OwnedSemaphorePermit,
    },
}

/// What the channel's bytes travel in.
pub(super) enum Carrier {
    Tcp,
    WebSocket(Box<websocket::Decoder>),
}

impl Carrier {
    /// Appends what must come before `length` bytes of the channel.
    pub fn begin_message(&self, length: usize, out: &mut Vec<u8>) {
        match self {
            Self::Tcp => {}
            Self::WebSocket(_) => websocket::begin_message(length, out),
        }
    }
}

#[derive(Debug, Default)]
struct Inside {
    total: usize,
    by_address: PerAddress,
}

/// Counts as one connection until it is dropped.
#[derive(Debug)]
pub struct Pass {
    peer: IpAddr,
    inside: Arc<Mutex<Inside>>,
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut inside = self.inside.lock().unwrap_or_else(PoisonError::into_inner);
        inside.total -= 1;
        inside.by_address.remove(self.peer);
    }
}

/// The way into a running server.
#[derive(Clone)]
pub struct Door {
    welcome: Welcome,
    capacity: usize,
    inside: Arc<Mutex<Inside>>,
    arrivals: mpsc::UnboundedSender<Arrival>,
}

impl Door {
    pub(crate) fn new(welcome: Welcome) -> (Self, mpsc::UnboundedReceiver<Arrival>) {
        let wanted = limits::CONNECTIONS as u64 + SPARE_DESCRIPTORS;
        let descriptors = rlimit::increase_nofile_limit(wanted).unwrap_or(wanted).min(wanted);
        let capacity = descriptors.saturating_sub(SPARE_DESCRIPTORS).max(descriptors / 2) as usize;
        let (arrivals, receiver) = mpsc::unbounded_channel();
        (Self { welcome, capacity, inside: Arc::default(), arrivals }, receiver)
    }

    fn admit(&self, peer: IpAddr) -> Result<Pass, TurnedAway> {
        if self.welcome == Welcome::Local && !is_local(peer) {
            return Err(TurnedAway::NotLocal);
        }
        let mut inside = self.inside.lock().unwrap_or_else(PoisonError::into_inner);
        if inside.total >= self.capacity || inside.by_address.is_full(peer) {
            return Err(TurnedAway::Full);
        }
        inside.total += 1;
        inside.by_address.add(peer);
        Ok(Pass { peer, inside: self.inside.clone() })
    }

    /// The next connection to `listener`, and whether it may come in. It outlasts any failure.
    pub async fn accept(
        &self,
        listener: &TcpListener,
    ) -> (TcpStream, IpAddr, Result<Pass, TurnedAway>) {
        let mut accepted = listener.accept().await;
        if let Err(cause) = &accepted {
            error!(%cause, "cannot accept connections for now; games go on");
        }
        let (stream, peer) = loop {
            match accepted {
                Ok((stream, peer)) => break (stream, peer.ip().to_canonical()),
                Err(_) => tokio::time::sleep(ACCEPT_RETRY).await,
            }
            accepted = listener.accept().await;
        };
        // This fails only if the peer has gone, which the first read will show.
        let _ = stream.set_nodelay(true);
        let pass = self.admit(peer);
        if let Err(reason) = &pass {
            warn!(from = %peer, %reason, "turned away");
        }
        (stream, peer, pass)
    }

    /// Hands the server a connection that has just been upgraded to a WebSocket, and of which
    /// nothing after the request has been read.
    pub fn enter_websocket(&self, stream: TcpStream, pass: Pass) {
        self.enter(Arrival {
            stream,
            peer: pass.peer,
            admission: Admission::Granted { _pass: pass },
            carrier: Carrier::WebSocket(Box::default()),
        });
    }

    fn enter(&self, arrival: Arrival) {
        // If the server has stopped, dropping the stream tells its other end.
        let _ = self.arrivals.send(arrival);
    }

    /// Lets in the players who connect to `listener`, for ever.
    pub(crate) async fn attend(self, listener: TcpListener) {
        let refusals = Arc::new(Semaphore::new(REFUSALS_AT_ONCE));
        loop {
            let (stream, peer, pass) = self.accept(&listener).await;
            let admission = match pass {
                Ok(pass) => Admission::Granted { _pass: pass },
                Err(reason) => {
                    let Ok(permit) = refusals.clone().try_acquire_owned() else { continue };
                    Admission::Refused { reason, _permit: permit }
                }
            };
            self.enter(Arrival { stream, peer, admission, carrier: Carrier::Tcp });
        }
    }
}

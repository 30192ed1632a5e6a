//! Who gets in. Every connection, to the game or to the page, needs a [`Pass`] from here.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use switch_protocol::{Farewell, ServerMessage, frame};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, DuplexStream};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, mpsc};
use tracing::{error, warn};

use super::addresses::is_local;
use crate::limits::{self, PerAddress};

/// Descriptors kept for the journal, the listeners and for explaining refusals.
const SPARE_DESCRIPTORS: u64 = 96;
const REFUSALS_AT_ONCE: usize = 16;
const TIME_TO_REFUSE: Duration = Duration::from_secs(1);
const ACCEPT_RETRY: Duration = Duration::from_millis(100);
const IN_MEMORY_BUFFER: usize = 64 << 10;

/// Which addresses a server lets in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Welcome {
    /// Loopback, private ranges and the host's own subnets.
    Local,
    Anybody,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum TurnedAway {
    #[error(
        "this server takes only players on its own network; its host can start it with --allow-public"
    )]
    NotLocal,
    #[error("the server has all the connections it can take; try again later")]
    Full,
}

pub(crate) trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}
impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}

pub(crate) struct Arrival {
    pub stream: Box<dyn Stream>,
    pub pass: Pass,
}

#[derive(Debug, Default)]
struct Inside {
    total: usize,
    by_address: PerAddress,
}

/// Counts as one connection until it is dropped.
#[derive(Debug)]
pub struct Pass {
    pub(crate) peer: IpAddr,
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

    pub fn admit(&self, peer: IpAddr) -> Result<Pass, TurnedAway> {
        let peer = peer.to_canonical();
        let refuse = |reason: TurnedAway| {
            warn!(from = %peer, %reason, "turned away");
            Err(reason)
        };
        if self.welcome == Welcome::Local && !is_local(peer) {
            return refuse(TurnedAway::NotLocal);
        }
        let mut inside = self.inside.lock().unwrap_or_else(PoisonError::into_inner);
        if inside.total >= self.capacity || inside.by_address.is_full(peer) {
            return refuse(TurnedAway::Full);
        }
        inside.total += 1;
        inside.by_address.add(peer);
        Ok(Pass { peer, inside: self.inside.clone() })
    }

    /// A connection without a socket, for a client that runs in this process on behalf of `peer`.
    pub fn connect(&self, peer: IpAddr) -> Result<DuplexStream, TurnedAway> {
        let (near, far) = tokio::io::duplex(IN_MEMORY_BUFFER);
        self.enter(far, self.admit(peer)?);
        Ok(near)
    }

    fn enter(&self, stream: impl Stream + 'static, pass: Pass) {
        // If the server has stopped, dropping the stream tells its other end.
        let _ = self.arrivals.send(Arrival { stream: Box::new(stream), pass });
    }

    /// The next connection to `listener`, and whether it may come in. It outlasts any failure.
    pub async fn accept(
        &self,
        listener: &TcpListener,
    ) -> (TcpStream, IpAddr, Result<Pass, TurnedAway>) {
        let mut has_complained = false;
        loop {
            match listener.accept().await {
                Ok((stream, peer)) => {
                    // This fails only if the peer has gone, which the first read will show.
                    let _ = stream.set_nodelay(true);
                    return (stream, peer.ip(), self.admit(peer.ip()));
                }
                Err(cause) if !std::mem::replace(&mut has_complained, true) => {
                    error!(%cause, "cannot accept connections for now; games go on");
                }
                Err(_) => tokio::time::sleep(ACCEPT_RETRY).await,
            }
        }
    }

    /// Lets in the players who connect to `listener`, for ever.
    pub(crate) async fn attend(self, listener: TcpListener) {
        let refusals = Arc::new(Semaphore::new(REFUSALS_AT_ONCE));
        loop {
            match self.accept(&listener).await {
                (stream, _, Ok(pass)) => self.enter(stream, pass),
                (stream, _, Err(reason)) => {
                    let Ok(permit) = refusals.clone().try_acquire_owned() else { continue };
                    tokio::spawn(async move {
                        let _ = tokio::time::timeout(TIME_TO_REFUSE, explain(stream, reason)).await;
                        drop(permit);
                    });
                }
            }
        }
    }
}

async fn explain(mut stream: TcpStream, reason: TurnedAway) -> std::io::Result<u64> {
    let mut bytes = frame::GREETING.to_vec();
    frame::encode(&ServerMessage::Bye(Farewell::Refused(reason.to_string().into())), &mut bytes);
    stream.write_all(&bytes).await?;
    stream.shutdown().await?;
    // Closing with bytes unread would reset the connection, and the reason could be lost.
    tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
}

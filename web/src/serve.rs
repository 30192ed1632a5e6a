//! Takes HTTP connections through the server's door, and bounds how long each may last.

use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::io::DuplexStream;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::routes::{self, Shared, Visitor};

/// A connection that has not become a WebSocket takes no further request after this long, and is
/// cut off [`TIME_TO_FINISH`] later. That bounds slow headers and slow readers alike.
const TIME_TO_ASK: Duration = Duration::from_secs(10);
const TIME_TO_FINISH: Duration = Duration::from_secs(5);
const TIME_TO_REFUSE: Duration = Duration::from_secs(1);
const REFUSALS_AT_ONCE: usize = 16;
/// Room for the cookies of other programs on the same host.
const HEADER_BYTES: usize = 32 << 10;

/// The way into the game server. An error is the reason for a refusal, worded for the player.
pub trait Door: Send + Sync + 'static {
    /// Counts as one connection until it is dropped.
    type Pass: Send + Sync + 'static;

    /// The next connection to `listener`, who it is from, and whether it may come in.
    fn accept(
        &self,
        listener: &TcpListener,
    ) -> impl Future<Output = (TcpStream, IpAddr, Result<Self::Pass, String>)> + Send;

    /// A connection to the game on behalf of `peer`.
    fn connect(&self, peer: IpAddr) -> Result<DuplexStream, String>;
}

/// What the page is called.
#[derive(Clone, Debug)]
pub struct Site {
    /// The `HOST:PORT` to put in invitations made on the server's own machine.
    pub address: String,
    /// Public DNS names to answer to, besides addresses and local names.
    pub names: Vec<String>,
}

/// Serves the page on `listener`, for ever.
pub async fn serve<D: Door>(listener: TcpListener, door: D, site: Site) {
    let shared = Arc::new(Shared { door, site });
    let router = routes::router(shared.clone());
    let refusals = Arc::new(Semaphore::new(REFUSALS_AT_ONCE));
    loop {
        match shared.door.accept(&listener).await {
            (stream, peer, Ok(pass)) => {
                let visitor = Extension(Arc::new(Visitor { peer, _pass: pass }));
                tokio::spawn(answer(stream, router.clone().layer(visitor)));
            }
            (stream, _, Err(reason)) => {
                let Ok(permit) = refusals.clone().try_acquire_owned() else { continue };
                let refusal =
                    Router::new().fallback(routes::refusal(StatusCode::FORBIDDEN, reason));
                tokio::spawn(async move {
                    let _ = timeout(TIME_TO_REFUSE, answer(stream, refusal)).await;
                    drop(permit);
                });
            }
        }
    }
}

async fn answer(stream: TcpStream, router: Router) {
    let connection = http1::Builder::new()
        .max_buf_size(HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), TowerToHyperService::new(router));
    let mut connection = pin!(connection.with_upgrades());
    // hyper has already answered whatever failure it can answer.
    if timeout(TIME_TO_ASK, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        let _ = timeout(TIME_TO_FINISH, connection).await;
    }
}

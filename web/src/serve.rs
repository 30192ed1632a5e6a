//! Takes HTTP connections through the server's door, and bounds how long each may last.

use std::convert::Infallible;
use std::future::ready;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::Site;
use crate::routes::{self, Response, Routes};

/// A connection that has not become a WebSocket takes no further request after this long, and is
/// cut off [`TIME_TO_FINISH`] later. That bounds slow headers and slow readers alike.
const TIME_TO_ASK: Duration = Duration::from_secs(10);
const TIME_TO_FINISH: Duration = Duration::from_secs(5);
const TIME_TO_REFUSE: Duration = Duration::from_secs(1);
const REFUSALS_AT_ONCE: usize = 16;
/// Room for the cookies of other programs on the same host.
const HEADER_BYTES: usize = 32 << 10;

/// The way into the game server.
pub trait Door: Send + Sync + 'static {
    /// Counts as one connection until it is dropped.
    type Pass: Send + 'static;

    /// The next connection to `listener`, who it is from, and its pass; or else why it may not come
    /// in, worded for the player.
    fn accept(
        &self,
        listener: &TcpListener,
    ) -> impl Future<Output = (TcpStream, IpAddr, Result<Self::Pass, String>)> + Send;

    /// Takes over a connection whose next byte begins a WebSocket frame.
    fn enter(&self, stream: TcpStream, pass: Self::Pass);
}

/// Serves the page on `listener`, for ever.
pub async fn serve<D: Door>(listener: TcpListener, door: D, site: Site) {
    let door = Arc::new(door);
    let routes = Arc::new(Routes::new(site));
    let refusals = Arc::new(Semaphore::new(REFUSALS_AT_ONCE));
    loop {
        match door.accept(&listener).await {
            (stream, _, Ok(pass)) => {
                let door = door.clone();
                let routes = routes.clone();
                tokio::spawn(async move {
                    let respond = |request: &_| routes.respond(request);
                    if let Some(socket) = converse(stream, respond).await {
                        door.enter(socket, pass);
                    }
                });
            }
            (stream, _, Err(reason)) => {
                let Ok(permit) = refusals.clone().try_acquire_owned() else { continue };
                tokio::spawn(async move {
                    let refuse = |_: &_| routes::refusal(StatusCode::FORBIDDEN, &reason);
                    let _ = timeout(TIME_TO_REFUSE, converse(stream, refuse)).await;
                    drop(permit);
                });
            }
        }
    }
}

/// Answers requests until the connection ends, or returns it once it has become a WebSocket.
async fn converse(
    stream: TcpStream,
    respond: impl Fn(&Request<Incoming>) -> Response,
) -> Option<TcpStream> {
    let upgrade = OnceLock::new();
    let service = service_fn(|request| {
        let response = respond(&request);
        if response.status() == StatusCode::SWITCHING_PROTOCOLS {
            upgrade.get_or_init(|| hyper::upgrade::on(request));
        }
        ready(Ok::<_, Infallible>(response))
    });
    {
        let connection = http1::Builder::new()
            .max_buf_size(HEADER_BYTES)
            .auto_date_header(false)
            .serve_connection(TokioIo::new(stream), service);
        let mut connection = pin!(connection.with_upgrades());
        // hyper has already answered whatever failure it can answer.
        if timeout(TIME_TO_ASK, connection.as_mut()).await.is_err() {
            connection.as_mut().graceful_shutdown();
            let _ = timeout(TIME_TO_FINISH, connection).await;
        }
    }
    let parts = upgrade.into_inner()?.await.ok()?.downcast::<TokioIo<TcpStream>>().ok()?;
    // A client must wait for the answer before it sends a frame.
    parts.read_buf.is_empty().then(|| parts.io.into_inner())
}

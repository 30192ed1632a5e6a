//! Runs a [`Session`] over a connection, with heartbeats, and over new ones when that fails.

use std::net::SocketAddr;
use std::pin::pin;
use std::time::Duration;

use switch_protocol::frame::{self, Decoder, FrameError};
use switch_protocol::{ClientMessage, Farewell, PING_EVERY, SILENCE_LIMIT, ServerMessage};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep_until, timeout};

use crate::{Data, Exit, Input, Line, Report, Session, Tone, address};

const TIME_TO_GREET: Duration = Duration::from_secs(4);
const TIME_TO_PART: Duration = Duration::from_secs(1);
const RETRY_FOR: Duration = Duration::from_secs(300);
const FIRST_RETRY: Duration = Duration::from_millis(50);
const SLOWEST_RETRY: Duration = Duration::from_secs(1);
const TIME_TO_RECONNECT: Duration = Duration::from_millis(1900);
const READ_BYTES: usize = 16 << 10;

/// The player's end of a session: a terminal, a pipe or a browser.
pub trait Player {
    /// The next input. Unless `wants_line`, only [`Input::Interrupt`]. It must be safe to cancel.
    fn input(&mut self, wants_line: bool) -> impl Future<Output = Input> + Send;

    /// Takes the session's reports and shows them. `now` is on the session's clock.
    fn show(&mut self, session: &mut Session, now: Duration) -> impl Future<Output = ()> + Send;
}

/// Why a connection ended before its session did.
#[derive(Debug, thiserror::Error)]
pub enum Lost {
    #[error("{0}")]
    Io(#[from] std::io::Error),
    #[error("it closed the connection")]
    Closed,
    #[error("it does not answer")]
    Silent,
    #[error(transparent)]
    Garbled(#[from] FrameError),
}

/// Why a session ended, other than by the player's wish.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Ended(Exit),
    #[error("cannot play at {server}: {cause}; {}", match cause {
        Lost::Garbled(FrameError::Version(_)) => "use the same release of SWITCH at both ends",
        _ => "check that this is the address and port of a SWITCH server, and not of its web page",
    })]
    NoServer { server: SocketAddr, cause: Lost },
    #[error(
        "gave up on {0} after five minutes; run the same command again when the server is back"
    )]
    GaveUp(SocketAddr),
}

/// A session with its player, and the clock that it runs on.
pub struct Link<'a, P> {
    pub session: Session,
    player: &'a mut P,
    started: Instant,
}

impl<'a, P: Player> Link<'a, P> {
    pub fn new(session: Session, player: &'a mut P) -> Self {
        Self { session, player, started: Instant::now() }
    }

    /// Plays over `stream`, and reconnects to `server` whenever the connection is lost.
    pub async fn play(&mut self, stream: TcpStream, server: SocketAddr) -> Result<(), Failure> {
        let (mut ended, mut outage) = (self.converse(stream).await, None);
        loop {
            let was_connected = self.session.is_connected();
            match ended {
                Ok(Exit::Finished) => return Ok(()),
                // A server that is full just now may have room at the next try.
                Ok(Exit::Dismissed(Farewell::Refused(_))) if outage.is_some() && !was_connected => {
                }
                Ok(exit) => return Err(Failure::Ended(exit)),
                Err(cause) if !self.session.has_arrived() || matches!(cause, Lost::Garbled(_)) => {
                    return Err(Failure::NoServer { server, cause });
                }
                Err(cause) if was_connected => {
                    let text =
                        format!("* Lost the server ({cause}). Trying again for five minutes.");
                    self.session.report(Report::new(
                        Data::Connection { connected: false },
                        [Line::toned(Tone::Alarm, text)],
                    ));
                    outage = None;
                }
                Err(_) => {}
            }
            self.session.disconnected();
            let since = *outage.get_or_insert_with(Instant::now);
            match self.redial(server, since).await? {
                Some(stream) => ended = self.converse(stream).await,
                None => return Ok(()),
            }
        }
    }

    /// A new connection, or `None` if the player leaves first.
    async fn redial(
        &mut self,
        server: SocketAddr,
        since: Instant,
    ) -> Result<Option<TcpStream>, Failure> {
        let mut dialling = pin!(async {
            let mut last_try = Instant::now();
            while since.elapsed() < RETRY_FOR {
                sleep_until(last_try + (since.elapsed() / 2).clamp(FIRST_RETRY, SLOWEST_RETRY))
                    .await;
                last_try = Instant::now();
                if let Ok(Ok(stream)) = timeout(TIME_TO_RECONNECT, address::dial(server)).await {
                    return Ok(Some(stream));
                }
            }
            Err(Failure::GaveUp(server))
        });
        while self.session.exit() != Some(&Exit::Finished) {
            self.player.show(&mut self.session, self.started.elapsed()).await;
            tokio::select! {
                dialled = &mut dialling => return dialled,
                input = self.player.input(self.session.wants_line()) => self.session.input(input, self.started.elapsed()),
            }
        }
        Ok(None)
    }

    /// Plays over one connection, until the session or the connection ends.
    pub async fn converse(
        &mut self,
        mut stream: impl AsyncRead + AsyncWrite + Unpin,
    ) -> Result<Exit, Lost> {
        let (mut decoder, mut incoming) =
            (Decoder::<ServerMessage>::default(), Vec::with_capacity(READ_BYTES));
        let mut unsent = frame::GREETING.to_vec();
        let (mut gives_up_at, mut pings_at) =
            (Instant::now() + TIME_TO_GREET, Instant::now() + PING_EVERY);
        let is_return = self.session.has_arrived();
        self.session.connected();
        loop {
            let (session, now) = (&mut self.session, self.started.elapsed());
            session.take_outgoing().iter().for_each(|message| frame::encode(message, &mut unsent));
            let written = timeout(SILENCE_LIMIT, stream.write_all(&unsent)).await;
            unsent.clear();
            session.settle(now);
            self.player.show(session, now).await;
            if let Some(exit) = session.exit() {
                // The server's hanging up shows that it has freed the seat and the name.
                let _ = timeout(TIME_TO_PART, tokio::io::copy(&mut stream, &mut tokio::io::sink()))
                    .await;
                return Ok(exit.clone());
            }
            // After a failed write the server's last words may still be there to read.
            if written.is_err() {
                return Err(Lost::Silent);
            }
            let tick = session.is_ticking().then(|| Instant::now() + Duration::from_millis(250));
            let alarm = tick.unwrap_or(pings_at).min(pings_at).min(gives_up_at);
            tokio::select! {
                biased;
                input = self.player.input(session.wants_line()) => session.input(input, self.started.elapsed()),
                read = stream.read_buf(&mut incoming) => {
                    if read? == 0 {
                        return Err(Lost::Closed);
                    }
                    let now = self.started.elapsed();
                    decoder.feed(&incoming, |message| {
                        if is_return && matches!(message, ServerMessage::Welcome(_)) {
                            session.report(Report::new(Data::Connection { connected: true }, [Line::new("* Connected again.")]));
                        }
                        session.receive(message, now);
                    })?;
                    incoming.clear();
                    gives_up_at = Instant::now() + if session.is_connected() { SILENCE_LIMIT } else { TIME_TO_GREET };
                }
                () = sleep_until(alarm) => if gives_up_at <= Instant::now() {
                    return Err(Lost::Silent);
                }
            }
            if pings_at <= Instant::now() {
                frame::encode(&ClientMessage::Ping, &mut unsent);
                pings_at = Instant::now() + PING_EVERY;
            }
        }
    }
}

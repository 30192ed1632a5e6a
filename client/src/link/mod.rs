//! Runs a [`Session`] over a connection, with heartbeats, and over new ones when that fails.

mod connection;
mod outage;

use std::net::SocketAddr;
use std::pin::pin;
use std::time::Duration;

use switch_games::{ClientMessage, Report};
use switch_protocol::channel::ChannelError;
use switch_protocol::frame::FrameError;
use switch_protocol::{PING_EVERY, SILENCE_LIMIT};
use tokio::time::{Instant, sleep_until};

use crate::{Exit, Input, Session, wording};
use connection::TIME_TO_GREET;
pub use connection::{Connection, Lost};
use outage::{Home, Knock, Outage, TIME_TO_ANSWER};

/// How often a session that shows a running clock is drawn.
const TICK: Duration = Duration::from_millis(250);

/// The player's end of a session: a terminal or a pipe.
pub trait Player {
    /// The next input. Unless `wants_line`, only [`Input::Interrupt`]. It must be safe to cancel.
    fn input(&mut self, wants_line: bool) -> impl Future<Output = Input> + Send;

    /// Takes the session's reports and shows them. `now` is on the session's clock.
    fn show(&mut self, session: &mut Session, now: Duration) -> impl Future<Output = ()> + Send;
}

/// Why a session ended, other than by the player's wish.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The session itself has ended it.
    #[error(transparent)]
    Ended(Exit),
    /// The first connection failed before the server had let the player in.
    #[error("cannot play at {server}: {cause}; try again")]
    NotLetIn { server: SocketAddr, cause: Lost },
    /// The server itself sent something that is no message.
    #[error("cannot play at {server}: {cause}; use the same release of SWITCH at both ends")]
    Garbled { server: SocketAddr, cause: FrameError },
    /// The server did not come back.
    #[error(
        "gave up on {0} after five minutes; run the same command again when the server is back"
    )]
    GaveUp(SocketAddr),
}

/// How the use of one connection ends, unless it is lost.
enum Parting {
    Exit(Exit),
    /// The server has stopped answering there, and answers here.
    Moved(Box<Connection>),
}

/// A session with its player, and the clock that it runs on.
pub struct Link<'a, P> {
    session: Session,
    player: &'a mut P,
    started: Instant,
}

impl<'a, P: Player> Link<'a, P> {
    pub fn new(session: Session, player: &'a mut P) -> Self {
        Self { session, player, started: Instant::now() }
    }

    /// Plays over `connection` until the session ends. Whenever a connection is lost it looks for
    /// the server with the same key, at the same address and on the LAN, and talks to no other.
    pub async fn play(&mut self, mut connection: Connection) -> Result<(), Failure> {
        let mut outage = None;
        loop {
            let home = Home { address: connection.address(), key: connection.key() };
            let ended = self.converse(connection, home).await;
            let was_connected = self.session.is_connected();
            match ended {
                Ok(Parting::Moved(found)) => {
                    self.session
                        .report(wording::connection(false, "Lost the server (it has moved)."));
                    self.session.disconnected();
                    self.tell_of_move(home.address, &found);
                    outage = Some(Outage::begin(Home { address: found.address(), ..home }));
                    connection = *found;
                    continue;
                }
                Ok(Parting::Exit(Exit::Finished)) => return Ok(()),
                Ok(Parting::Exit(exit))
                    if exit.may_pass() && outage.is_some() && !was_connected => {}
                Ok(Parting::Exit(exit)) => return Err(Failure::Ended(exit)),
                Err(Lost::Garbled(ChannelError::Frame(cause))) => {
                    return Err(Failure::Garbled { server: home.address, cause });
                }
                Err(cause) if !self.session.has_arrived() => {
                    return Err(Failure::NotLetIn { server: home.address, cause });
                }
                Err(cause) if was_connected => {
                    let text = format!("Lost the server ({cause}). Trying again for five minutes.");
                    self.session.report(wording::connection(false, text));
                    outage = None;
                }
                Err(_) => {}
            }
            self.session.disconnected();
            let outage = *outage.get_or_insert_with(|| Outage::begin(home));
            match self.reconnect(outage, home.address).await? {
                Some(found) => connection = found,
                None => return Ok(()),
            }
        }
    }

    /// A new connection, or `None` if the player leaves first.
    async fn reconnect(
        &mut self,
        outage: Outage,
        old: SocketAddr,
    ) -> Result<Option<Connection>, Failure> {
        let mut next_try = outage.next_try(Instant::now());
        let mut knocking = pin!(outage.knock(next_try));
        let mut searching = pin!(outage.search());
        let mut has_warned = false;
        while !matches!(self.session.exit(), Some(Exit::Finished)) {
            self.player.show(&mut self.session, self.started.elapsed()).await;
            tokio::select! {
                knock = &mut knocking => {
                    match knock {
                        Knock::Server(found) => return Ok(Some(*found)),
                        Knock::Stranger(sign) if !has_warned => {
                            has_warned = true;
                            self.session.report(Report::notice(format_args!(
                                "What answers at {old} now is not your server: {sign}. It has been told nothing. Still looking for yours"
                            )));
                        }
                        Knock::Stranger(_) | Knock::Nothing => {}
                    }
                    next_try = outage.next_try(next_try).max(Instant::now());
                    knocking.set(outage.knock(next_try));
                }
                found = &mut searching => {
                    self.tell_of_move(old, &found);
                    return Ok(Some(found));
                }
                input = self.player.input(self.session.wants_line()) => {
                    self.session.input(input, self.started.elapsed());
                }
                () = sleep_until(outage.gives_up_at()) => return Err(Failure::GaveUp(old)),
            }
        }
        Ok(None)
    }

    fn tell_of_move(&mut self, old: SocketAddr, found: &Connection) {
        if found.address() != old {
            let moved = format!("The server is now at {}", found.address());
            self.session.report(Report::notice(moved));
        }
    }

    /// Plays over one connection, until the session or the connection ends.
    async fn converse(&mut self, mut connection: Connection, home: Home) -> Result<Parting, Lost> {
        let session = &mut self.session;
        let mut gives_up_at = Instant::now() + TIME_TO_GREET;
        let mut pinged_at = Instant::now();
        // Since when the server has owed an answer, and sent nothing at all.
        let mut asked_at = None;
        let mut moved = pin!(home.find_moved(asked_at));
        session.connected();
        loop {
            let now = self.started.elapsed();
            session.settle(now);
            let mut outgoing = session.take_outgoing();
            if next_ping(pinged_at, asked_at) <= Instant::now() {
                outgoing.push(ClientMessage::Ping);
                pinged_at = Instant::now();
            }
            if asked_at.is_none() && session.is_connected() && outgoing.iter().any(gets_an_answer) {
                asked_at = Some(Instant::now());
                moved.set(home.find_moved(asked_at));
            }
            let sent = connection.send(&outgoing).await;
            self.player.show(session, now).await;
            if let Some(exit) = session.exit() {
                connection.part().await;
                return Ok(Parting::Exit(exit.clone()));
            }
            sent?;
            let pings_at = next_ping(pinged_at, asked_at);
            let redraws_at = if session.is_ticking() { Instant::now() + TICK } else { pings_at };
            tokio::select! {
                biased;
                input = self.player.input(session.wants_line()) => {
                    session.input(input, self.started.elapsed());
                }
                messages = connection.receive() => {
                    let now = self.started.elapsed();
                    for message in messages? {
                        session.receive(message, now);
                    }
                    let patience = if session.is_answered() { SILENCE_LIMIT } else { TIME_TO_GREET };
                    gives_up_at = Instant::now() + patience;
                    if asked_at.take().is_some() {
                        moved.set(home.find_moved(None));
                    }
                }
                found = &mut moved => return Ok(Parting::Moved(Box::new(found))),
                () = sleep_until(redraws_at.min(pings_at).min(gives_up_at)) => {
                    if gives_up_at <= Instant::now() {
                        return Err(Lost::Silent);
                    }
                }
            }
        }
    }
}

/// An answer may only be slow to work out, so a ping asks whether the server is still there.
fn next_ping(last: Instant, asked_at: Option<Instant>) -> Instant {
    let usual = last + PING_EVERY;
    let early = asked_at.map(|asked_at| asked_at + TIME_TO_ANSWER / 2);
    early.filter(|&early| early > last).map_or(usual, |early| early.min(usual))
}

fn gets_an_answer(message: &ClientMessage) -> bool {
    matches!(message, ClientMessage::Request(..) | ClientMessage::Ping)
}

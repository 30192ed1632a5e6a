//! The way to the server: how far the current connection has come, and what is to go over it.

use switch_games::{ClientMessage, Request};
use switch_protocol::{Dial, Hello, Secret, Serial};

use super::requests::{Backlogged, Requests};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Down,
    /// `Hello` has gone, and `Ready` has not come.
    Greeting,
    /// The server has asked a table's owner to let the player in.
    Claiming,
    Open,
}

#[derive(Debug)]
pub(super) struct Connection {
    stage: Stage,
    run: u32,
    attempts: u32,
    has_been_open: bool,
    requests: Requests,
    /// The key that made the player the host. Each new connection shows it again.
    host_key: Option<Secret>,
    outgoing: Vec<ClientMessage>,
}

impl Connection {
    /// `randomness` tells this run from every other.
    pub fn new(randomness: Secret) -> Self {
        // The deals take their secrets from the start of the same series.
        let [a, b, c, d, ..] = randomness.derive(u64::MAX).0;
        Self {
            stage: Stage::Down,
            run: u32::from_le_bytes([a, b, c, d]),
            attempts: 0,
            has_been_open: false,
            requests: Requests::default(),
            host_key: None,
            outgoing: Vec::new(),
        }
    }

    /// Begins a new connection. Whatever was to go over the last one is dropped.
    pub fn greet(&mut self, hello: impl FnOnce(Dial) -> Hello) {
        self.stage = Stage::Greeting;
        self.attempts += 1;
        let dial = Dial { run: self.run, attempt: self.attempts, sent: self.requests.last_sent() };
        self.outgoing = vec![ClientMessage::Hello(Box::new(hello(dial)))];
    }

    pub fn claim(&mut self) {
        self.stage = Stage::Claiming;
    }

    /// The greeting has been answered, so every unanswered request goes, in order.
    pub fn open(&mut self) {
        self.stage = Stage::Open;
        self.has_been_open = true;
        if let Some(key) = self.host_key
            && self.requests.make(Request::Host(key)).is_ok()
        {
            self.host_key = None;
        }
        self.requests.send(0, &mut self.outgoing);
    }

    pub fn lose(&mut self) {
        self.stage = Stage::Down;
    }

    pub fn is_open(&self) -> bool {
        self.stage == Stage::Open
    }

    pub fn is_answered(&self) -> bool {
        matches!(self.stage, Stage::Claiming | Stage::Open)
    }

    pub fn has_been_open(&self) -> bool {
        self.has_been_open
    }

    /// Sends `request` now, or else when a connection is open.
    pub fn request(&mut self, request: Request) -> Result<(), Backlogged> {
        self.requests.make(request)?;
        if self.is_open() {
            self.requests.send(self.requests.last_sent(), &mut self.outgoing);
        }
        Ok(())
    }

    /// The request that the server has done. `None` if none with this serial waits.
    pub fn done(&mut self, serial: Serial) -> Option<Request> {
        let request = self.requests.answer(serial)?;
        if let Request::Host(key) = request {
            self.host_key = Some(key);
        }
        Some(request)
    }

    /// The request that the server has refused. `None` if none with this serial waits.
    pub fn refused(&mut self, serial: Serial) -> Option<Request> {
        self.requests.answer(serial)
    }

    /// Oldest first.
    pub fn unanswered(&self) -> impl Iterator<Item = &Request> {
        self.requests.unanswered()
    }

    /// Sends a message that has no answer, and is not sent again.
    pub fn send(&mut self, message: ClientMessage) {
        self.outgoing.push(message);
    }

    /// Whether the client's secret for a deal has yet to leave.
    pub fn holds_a_secret(&self) -> bool {
        self.outgoing.iter().any(|message| matches!(message, ClientMessage::Reveal { .. }))
    }

    pub fn take_outgoing(&mut self) -> Vec<ClientMessage> {
        std::mem::take(&mut self.outgoing)
    }
}

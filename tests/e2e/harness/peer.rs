//! One end of a connection that speaks the wire format itself, and so can break any rule.

use std::collections::VecDeque;
use std::fmt::Debug;
use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};

use switch_games::{Began, ClientMessage, Denied, Event, Request, ServerMessage};
use switch_protocol::channel::{Channel, PublicKey, ServerKey};
use switch_protocol::frame::{self, Message};
use switch_protocol::{Dial, Digest, Hello, Secret, Serial, Wish};

use super::PATIENCE;

/// A greeting whose token and device follow from the name, and whose secret for the deal is that
/// token.
pub fn hello(name: &str, wish: Wish) -> ClientMessage {
    let token = Secret(Digest::of(name.as_bytes()).0);
    ClientMessage::Hello(Box::new(Hello {
        name: name.into(),
        token,
        device: token.derive(u64::MAX),
        dial: Dial { run: rand::random(), attempt: 1, sent: 0 },
        commitment: Some(token.digest()),
        wish,
        seen: None,
    }))
}

/// Connects, and sends nothing. Reads give up when patience runs out.
pub fn dial(server: SocketAddr) -> TcpStream {
    patient(TcpStream::connect(server).unwrap())
}

/// Takes the next connection, and sends nothing.
pub fn pick_up(listener: &TcpListener) -> TcpStream {
    listener.set_nonblocking(true).unwrap();
    let (stream, _) = super::eventually("a connection", || listener.accept().ok());
    stream.set_nonblocking(false).unwrap();
    patient(stream)
}

fn patient(stream: TcpStream) -> TcpStream {
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}

/// It hears `M`: a `Peer` is a client, and a `Peer<ClientMessage>` a server. It sends no pings.
pub struct Peer<M = ServerMessage> {
    pub stream: TcpStream,
    channel: Channel<M>,
    unread: VecDeque<M>,
    serial: Serial,
}

impl<M: Message + Debug> Peer<M> {
    fn over(stream: TcpStream, channel: Channel<M>) -> Self {
        Self { stream, channel, unread: VecDeque::new(), serial: 0 }
    }

    /// The key that the server has proved.
    pub fn server_key(&self) -> PublicKey {
        self.channel.server_key().unwrap()
    }

    /// Writes past the channel. The other end may have hung up, which the next read shows.
    pub fn write(&mut self, bytes: &[u8]) {
        let _ = self.stream.write_all(bytes);
    }

    /// `frames` as this end's next records, not yet written.
    pub fn seal(&mut self, frames: &[u8]) -> Vec<u8> {
        let mut sealed = Vec::new();
        self.channel.seal(frames, &mut sealed);
        sealed
    }

    /// Sends any bytes through the channel, as if they were frames.
    pub fn send_frames(&mut self, frames: &[u8]) {
        let sealed = self.seal(frames);
        self.write(&sealed);
    }

    /// Sends all of `messages` in one write.
    pub fn send(&mut self, messages: &[impl Message]) {
        let mut frames = Vec::new();
        for message in messages {
            frame::encode(message, &mut frames);
        }
        self.send_frames(&frames);
    }

    /// Reads once. Returns false if the other end has hung up.
    #[track_caller]
    fn read(&mut self) -> bool {
        let mut bytes = [0; 4096];
        let length = match self.stream.read(&mut bytes) {
            Err(error) if error.kind() == ErrorKind::ConnectionReset => return false,
            Err(error) if error.kind() == ErrorKind::Interrupted => return true,
            read => read.expect("the other end says something, or hangs up"),
        };
        self.channel.feed(&mut bytes[..length], |message| self.unread.push_back(message)).unwrap();
        length > 0
    }

    /// The next message, or `None` once the other end has hung up.
    #[track_caller]
    pub fn receive(&mut self) -> Option<M> {
        while self.unread.is_empty() && self.read() {}
        self.unread.pop_front()
    }

    /// The first thing that `pick` makes of a message.
    #[track_caller]
    pub fn expect<T>(&mut self, mut pick: impl FnMut(&M) -> Option<T>) -> T {
        let mut passed = Vec::new();
        while let Some(message) = self.receive() {
            match pick(&message) {
                Some(picked) => return picked,
                None => passed.push(message),
            }
        }
        panic!("the connection ended after {passed:#?}");
    }

    /// Every message until the other end hangs up.
    pub fn rest(&mut self) -> Vec<M> {
        std::iter::from_fn(|| self.receive()).collect()
    }
}

impl Peer {
    /// Connects and does the handshake, and sends no message.
    #[track_caller]
    pub fn connect(server: SocketAddr) -> Self {
        Self::call(dial(server))
    }

    /// Does the handshake on `stream`.
    #[track_caller]
    pub fn call(stream: TcpStream) -> Self {
        let mut call = Vec::new();
        let mut peer = Self::over(stream, Channel::call(&mut call).unwrap());
        peer.write(&call);
        while !peer.channel.is_open() {
            assert!(peer.read(), "the server hung up in the handshake");
        }
        peer
    }

    /// Connects and greets, and waits until the server has found it a place.
    #[track_caller]
    pub fn join(server: SocketAddr, name: &str, wish: Wish) -> Self {
        let mut peer = Self::connect(server);
        peer.send(&[hello(name, wish)]);
        peer.ready();
        peer
    }

    /// Passes over the answer to a greeting.
    #[track_caller]
    pub fn ready(&mut self) {
        self.expect(|message| matches!(message, ServerMessage::Ready).then_some(()));
    }

    /// The start of the next game.
    #[track_caller]
    pub fn began(&mut self) -> Box<Began> {
        self.expect(|message| match message {
            ServerMessage::Event(Event::Began(began)) => Some(began.clone()),
            _ => None,
        })
    }

    /// Sends `requests` in one write, with the next serials.
    pub fn ask(&mut self, requests: impl IntoIterator<Item = Request>) {
        let mut messages = Vec::new();
        for request in requests {
            self.serial += 1;
            messages.push(ClientMessage::Request(self.serial, request));
        }
        self.send(&messages);
    }

    /// Sends `request`, and waits for its answer.
    #[track_caller]
    pub fn request(&mut self, request: Request) -> Result<(), Denied> {
        self.ask([request]);
        self.answer()
    }

    /// The next `Done`, or the reason in the next refusal.
    #[track_caller]
    pub fn answer(&mut self) -> Result<(), Denied> {
        self.expect(|message| match message {
            ServerMessage::Done(_) => Some(Ok(())),
            ServerMessage::Refused(_, reason) => Some(Err(reason.clone())),
            _ => None,
        })
    }
}

impl Peer<ClientMessage> {
    /// Takes the next connection and does the handshake, always with the same key.
    #[track_caller]
    pub fn accept(listener: &TcpListener) -> Self {
        Self::pick_up_as(pick_up(listener), &ServerKey::new(Secret([7; 32])))
            .expect("the client does the handshake")
    }

    /// Answers the handshake on `stream` with `key`. `None` if the client hangs up first.
    pub fn pick_up_as(stream: TcpStream, key: &ServerKey) -> Option<Self> {
        let mut peer = Self::over(stream, Channel::listen());
        while !peer.channel.is_called() {
            peer.read().then_some(())?;
        }
        let mut answer = Vec::new();
        peer.channel.answer(key, &mut answer).unwrap();
        peer.write(&answer);
        Some(peer)
    }
}

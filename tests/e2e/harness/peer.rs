//! One end of a connection that speaks the wire format itself, and so can break any rule.

use std::collections::VecDeque;
use std::fmt::Debug;
use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};

use switch_protocol::frame::{self, Decoder, GREETING, Message};
use switch_protocol::{ClientMessage, Digest, Hello, Request, Secret, ServerMessage, Wish};

use super::PATIENCE;

/// A greeting whose token follows from the name, and whose secret for the deal is that token.
pub fn hello(name: &str, wish: Wish) -> ClientMessage {
    let token = Secret(Digest::of(name.as_bytes()).0);
    let hello = Hello { name: name.into(), token, commitment: token.digest(), wish, seen: None };
    ClientMessage::Hello(Box::new(hello))
}

/// It hears `M`: a `Peer` is a client, and a `Peer<ClientMessage>` a server. It sends no pings.
pub struct Peer<M = ServerMessage> {
    pub stream: TcpStream,
    decoder: Decoder<M>,
    unread: VecDeque<M>,
}

impl<M: Message + Debug> Peer<M> {
    fn over(stream: TcpStream) -> Self {
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        Self { stream, decoder: Decoder::default(), unread: VecDeque::new() }
    }

    /// The other end may have hung up, which the next read shows.
    pub fn write(&mut self, bytes: &[u8]) {
        let _ = self.stream.write_all(bytes);
    }

    /// Sends all of `messages` in one write.
    pub fn send(&mut self, messages: &[impl Message]) {
        let mut bytes = Vec::new();
        messages.iter().for_each(|message| frame::encode(message, &mut bytes));
        self.write(&bytes);
    }

    /// The next message, or `None` once the other end has hung up.
    #[track_caller]
    pub fn receive(&mut self) -> Option<M> {
        let mut bytes = [0; 4096];
        while self.unread.is_empty() {
            let length = match self.stream.read(&mut bytes) {
                Err(error) if error.kind() == ErrorKind::ConnectionReset => return None,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Ok(0) => return None,
                read => read.expect("the other end says something, or hangs up"),
            };
            self.decoder.feed(&bytes[..length], |message| self.unread.push_back(message)).unwrap();
        }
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
    /// Connects, and sends nothing.
    pub fn connect(server: SocketAddr) -> Self {
        Self::over(TcpStream::connect(server).unwrap())
    }

    /// Connects and greets, and waits until the server has found it a place.
    #[track_caller]
    pub fn join(server: SocketAddr, name: &str, wish: Wish) -> Self {
        let mut peer = Self::connect(server);
        peer.write(&GREETING);
        peer.send(&[hello(name, wish)]);
        peer.answer().unwrap();
        peer
    }

    #[track_caller]
    pub fn request(&mut self, request: Request) -> Result<(), String> {
        self.send(&[ClientMessage::Request(request)]);
        self.answer()
    }

    /// The next `Done`, or the reason in the next refusal.
    #[track_caller]
    pub fn answer(&mut self) -> Result<(), String> {
        self.expect(|message| match message {
            ServerMessage::Done => Some(Ok(())),
            ServerMessage::Refused(reason) => Some(Err(reason.to_string())),
            _ => None,
        })
    }
}

impl Peer<ClientMessage> {
    /// Takes the next connection, and sends nothing.
    pub fn accept(listener: &TcpListener) -> Self {
        listener.set_nonblocking(true).unwrap();
        let (stream, _) = super::eventually("a connection", || listener.accept().ok());
        stream.set_nonblocking(false).unwrap();
        Self::over(stream)
    }
}

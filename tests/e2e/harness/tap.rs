//! A relay that holds a key of its own, and so sees the messages between a client and its server.

use std::fmt;
use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use switch_games::{ClientMessage, ServerMessage};
use switch_protocol::Secret;
use switch_protocol::channel::{Channel, ServerKey};
use switch_protocol::frame::{self, Message};

use super::watched::Watched;

/// It prints as its address, which one client uses instead of the server's.
pub struct Tap {
    pub address: SocketAddr,
    to_client: Watched<Vec<ServerMessage>>,
    to_server: Watched<Vec<ClientMessage>>,
}

/// One of the tap's two connections.
struct Leg<M> {
    stream: TcpStream,
    channel: Mutex<Channel<M>>,
}

impl Tap {
    pub fn new(server: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let tap = Self {
            address: listener.local_addr().unwrap(),
            to_client: Watched::new(Vec::new()),
            to_server: Watched::new(Vec::new()),
        };
        let to_client = tap.to_client.clone();
        let to_server = tap.to_server.clone();
        std::thread::spawn(move || {
            let client = Arc::new(Leg::answer(super::pick_up(&listener)));
            let server = Arc::new(Leg::call(super::dial(server)));
            let from = client.clone();
            let to = server.clone();
            std::thread::spawn(move || from.relay(&to, &to_server));
            server.relay(&client, &to_client);
        });
        tap
    }

    /// Every message that the client has been given.
    pub fn received(&self) -> Vec<ServerMessage> {
        self.to_client.lock().clone()
    }

    /// Every message that the client has sent.
    pub fn sent(&self) -> Vec<ClientMessage> {
        self.to_server.lock().clone()
    }
}

impl Leg<ClientMessage> {
    fn answer(stream: TcpStream) -> Self {
        let leg = Self { stream, channel: Mutex::new(Channel::listen()) };
        while !leg.channel.lock().unwrap().is_called() {
            leg.read().unwrap();
        }
        let mut answer = Vec::new();
        leg.channel.lock().unwrap().answer(&ServerKey::new(Secret([9; 32])), &mut answer).unwrap();
        (&leg.stream).write_all(&answer).unwrap();
        leg
    }
}

impl Leg<ServerMessage> {
    fn call(mut stream: TcpStream) -> Self {
        let mut call = Vec::new();
        let channel = Mutex::new(Channel::call(&mut call).unwrap());
        stream.write_all(&call).unwrap();
        let leg = Self { stream, channel };
        while !leg.channel.lock().unwrap().is_open() {
            leg.read().unwrap();
        }
        leg
    }
}

impl<M: Message + Clone> Leg<M> {
    /// The messages that one read completes. `None` at the end.
    fn read(&self) -> Option<Vec<M>> {
        let mut bytes = [0; 4096];
        let length = (&self.stream).read(&mut bytes).ok().filter(|&length| length > 0)?;
        let mut messages = Vec::new();
        let mut channel = self.channel.lock().unwrap();
        channel.feed(&mut bytes[..length], |message| messages.push(message)).unwrap();
        Some(messages)
    }

    fn relay<N: Message>(&self, to: &Leg<N>, record: &Watched<Vec<M>>) {
        while let Some(messages) = self.read() {
            record.lock().extend_from_slice(&messages);
            let mut frames = Vec::new();
            let mut sealed = Vec::new();
            for message in &messages {
                frame::encode(message, &mut frames);
            }
            to.channel.lock().unwrap().seal(&frames, &mut sealed);
            let _ = (&to.stream).write_all(&sealed);
        }
        let _ = to.stream.shutdown(Shutdown::Write);
    }
}

impl fmt::Display for Tap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.address.fmt(f)
    }
}

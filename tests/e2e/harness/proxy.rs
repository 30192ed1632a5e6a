//! The network between a client and its server: it records what passes, and can fail.

use std::fmt;
use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};

use super::watched::Watched;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Open,
    Cut,
    BlackHole,
    Closed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    ToClient,
    ToServer,
}

struct State {
    server: SocketAddr,
    mode: Mode,
    sockets: Vec<TcpStream>,
    to_clients: Vec<u8>,
    to_server: Vec<u8>,
    /// The next bytes in this direction get one bit flipped.
    damage: Option<Direction>,
    /// How many more bytes clients get before their connections break.
    allowance: Option<usize>,
    attempts: usize,
}

impl State {
    fn hang_up(&mut self) {
        for socket in self.sockets.drain(..) {
            let _ = socket.shutdown(Shutdown::Both);
        }
    }
}

/// It prints as its address, which clients use instead of the server's.
pub struct Proxy {
    pub address: SocketAddr,
    state: Watched<State>,
}

impl Proxy {
    pub fn new(server: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let state = Watched::new(State {
            server,
            mode: Mode::Open,
            sockets: Vec::new(),
            to_clients: Vec::new(),
            to_server: Vec::new(),
            damage: None,
            allowance: None,
            attempts: 0,
        });
        let proxy = Self { address: listener.local_addr().unwrap(), state: state.clone() };
        std::thread::spawn(move || {
            while let Ok((client, _)) = listener.accept()
                && state.lock().mode != Mode::Closed
            {
                state.change(|now| connect(client, now, &state));
            }
        });
        proxy
    }

    /// Breaks every connection, and hangs up on new ones until [`Proxy::mend`].
    pub fn cut(&self) {
        self.state.change(|state| {
            state.mode = Mode::Cut;
            state.hang_up();
        });
    }

    /// Breaks the connections once, when `bytes` more have reached the clients.
    pub fn break_after(&self, bytes: usize) {
        self.state.lock().allowance = Some(bytes);
    }

    /// Flips a bit in the last byte of the next piece that goes in `direction`.
    pub fn damage(&self, direction: Direction) {
        self.state.lock().damage = Some(direction);
    }

    /// Swallows everything, even a hang-up, until [`Proxy::mend`].
    pub fn black_hole(&self) {
        self.state.lock().mode = Mode::BlackHole;
    }

    /// Lets new connections through. The old ones have lost bytes, so they are broken.
    pub fn mend(&self) {
        self.state.change(|state| {
            state.hang_up();
            state.mode = Mode::Open;
        });
    }

    /// Waits until clients have tried to connect `count` more times.
    #[track_caller]
    pub fn await_attempts(&self, count: usize) {
        let wanted = self.state.lock().attempts + count;
        assert!(self.state.wait(|state| state.attempts >= wanted).attempts >= wanted);
    }

    /// Every byte that clients have been given.
    pub fn received(&self) -> Vec<u8> {
        self.state.lock().to_clients.clone()
    }

    /// Every byte that the server has been given.
    pub fn sent(&self) -> Vec<u8> {
        self.state.lock().to_server.clone()
    }
}

fn connect(client: TcpStream, now: &mut State, state: &Watched<State>) {
    now.attempts += 1;
    if now.mode == Mode::BlackHole {
        now.sockets.push(client);
    } else if now.mode == Mode::Open
        && let Ok(server) = TcpStream::connect(now.server)
    {
        let ways =
            [(&client, &server, Direction::ToServer), (&server, &client, Direction::ToClient)];
        for (from, to, direction) in ways {
            let _ = to.set_nodelay(true);
            let from = from.try_clone().unwrap();
            let to = to.try_clone().unwrap();
            let state = state.clone();
            std::thread::spawn(move || relay(from, to, direction, &state));
        }
        now.sockets.extend([client, server]);
    }
}

fn relay(mut from: TcpStream, mut to: TcpStream, direction: Direction, state: &Watched<State>) {
    let is_to_client = direction == Direction::ToClient;
    let mut bytes = [0; 4096];
    while let Ok(mut length @ 1..) = from.read(&mut bytes) {
        let mut now = state.lock();
        if now.mode != Mode::Open {
            continue;
        }
        if now.damage.take_if(|wanted| *wanted == direction).is_some() {
            bytes[length - 1] ^= 1;
        }
        let last = now.allowance.take_if(|left| is_to_client && *left <= length);
        if is_to_client {
            length = last.unwrap_or(length);
            now.allowance = now.allowance.map(|left| left - length);
            now.to_clients.extend(&bytes[..length]);
        } else {
            now.to_server.extend(&bytes[..length]);
        }
        drop(now);
        if to.write_all(&bytes[..length]).is_err() {
            break;
        }
        if last.is_some() {
            return state.lock().hang_up();
        }
    }
    if state.lock().mode != Mode::BlackHole {
        let _ = to.shutdown(Shutdown::Write);
    }
}

impl fmt::Display for Proxy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.address.fmt(f)
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.cut();
        self.state.lock().mode = Mode::Closed;
        // Wakes the thread that accepts.
        let _ = TcpStream::connect(self.address);
    }
}

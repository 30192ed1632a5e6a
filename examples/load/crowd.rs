//! Many connections on one epoll thread, with a clock on each table's move in flight.
//! The floor's driver runs on this too, so that the two cost their CPU the same.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, ToSocketAddrs};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};
use switch_protocol::PING_EVERY;

use crate::plan::Plan;

/// Fewer than any listener's backlog, since a dropped connection attempt costs a second.
const ARRIVALS_AT_ONCE: usize = 100;
const TIME_TO_ARRIVE: Duration = Duration::from_secs(10);

/// What a player made of some bytes.
#[derive(Default)]
pub struct Heard {
    /// The player has a place, and cards if that is a seat.
    pub arrived: bool,
    /// The move of the seat before.
    pub landed: bool,
    pub my_turn: bool,
}

/// One connection's side of a protocol. What it appends to `out` is sent.
pub trait Role {
    fn table(&self) -> u32;
    fn hear(&mut self, bytes: &[u8], out: &mut Vec<u8>) -> anyhow::Result<Heard>;
    fn choose(&mut self, out: &mut Vec<u8>);
    fn greet(&self, _out: &mut Vec<u8>) {}
    fn ping(&self, _out: &mut Vec<u8>) {}
    fn quit(&self, _out: &mut Vec<u8>) {}
}

pub struct Crowd<R> {
    /// In microseconds, for each move that has landed.
    pub latencies: Vec<f32>,
    address: SocketAddr,
    table_size: usize,
    think: Duration,
    poll: Poll,
    members: Vec<(TcpStream, R)>,
    arrived: usize,
    is_playing: bool,
    /// Whose turn it is, and when they will have thought enough.
    thinking: BinaryHeap<Reverse<(Instant, usize)>>,
    sent_at: HashMap<u32, Instant>,
    /// Members ping in rotation, evenly spread as real clients are.
    next_ping: (Instant, usize),
    out: Vec<u8>,
}

impl<R: Role> Crowd<R> {
    pub fn new(plan: &Plan) -> anyhow::Result<Self> {
        rlimit::increase_nofile_limit(u64::MAX)?;
        let address = plan.address.to_socket_addrs().ok().and_then(Iterator::min);
        Ok(Self {
            latencies: Vec::new(),
            address: address.context("write the server's address like 127.0.0.1:5252")?,
            table_size: plan.players.into(),
            think: plan.think,
            poll: Poll::new()?,
            members: Vec::new(),
            arrived: 0,
            is_playing: false,
            thinking: BinaryHeap::new(),
            sent_at: HashMap::new(),
            next_ping: (Instant::now(), 0),
            out: Vec::new(),
        })
    }

    /// Connects `count` more members, whole tables at a time, and waits until all have arrived.
    pub fn admit(&mut self, count: usize, role: impl Fn(usize) -> R) -> anyhow::Result<()> {
        let total = self.members.len() + count;
        while self.members.len() < total {
            let batch = ARRIVALS_AT_ONCE.next_multiple_of(self.table_size);
            for index in (self.members.len()..total).take(batch) {
                self.connect(role(index))
                    .with_context(|| format!("cannot connect to {}", self.address))?;
            }
            let all_arrived = |crowd: &Self| crowd.arrived == crowd.members.len();
            self.run(TIME_TO_ARRIVE, all_arrived)?;
            ensure!(all_arrived(self), "a table was not dealt; is anybody else on the server?");
        }
        Ok(())
    }

    fn connect(&mut self, role: R) -> anyhow::Result<()> {
        let stream = std::net::TcpStream::connect(self.address)?;
        stream.set_nodelay(true)?;
        stream.set_nonblocking(true)?;
        let (mut stream, index) = (TcpStream::from_std(stream), self.members.len());
        self.poll.registry().register(&mut stream, Token(index), Interest::READABLE)?;
        role.greet(&mut self.out);
        self.members.push((stream, role));
        self.send(index)
    }

    #[allow(dead_code, reason = "the floor's driver has no spectators to place")]
    pub fn first(&self) -> Option<&R> {
        self.members.first().map(|(_, role)| role)
    }

    /// Lets the players move. Those who are waiting begin to think now.
    pub fn start(&mut self) {
        self.is_playing = true;
        for Reverse((_, index)) in std::mem::take(&mut self.thinking) {
            self.ponder(index);
        }
    }

    pub fn stop(&mut self) {
        self.is_playing = false;
    }

    pub fn leave(mut self) -> anyhow::Result<()> {
        (0..self.members.len()).try_for_each(|index| {
            self.members[index].1.quit(&mut self.out);
            self.send(index)
        })
    }

    /// Serves every connection for `time`, or until `is_done`.
    pub fn run(&mut self, time: Duration, is_done: impl Fn(&Self) -> bool) -> anyhow::Result<()> {
        let (mut events, mut buffer) = (Events::with_capacity(1024), [0; 8192]);
        let end = Instant::now() + time;
        loop {
            let now = Instant::now();
            if now >= end || is_done(self) {
                return Ok(());
            }
            let wake = end.min(self.do_what_is_due(now)?);
            match self.poll.poll(&mut events, Some(wake - now)) {
                Err(cause) if cause.kind() == ErrorKind::Interrupted => continue,
                polled => polled?,
            }
            for event in &events {
                self.read(event.token().0, &mut buffer)?;
            }
        }
    }

    /// Sends the pings and moves whose time has come, and says when the next is due.
    fn do_what_is_due(&mut self, now: Instant) -> anyhow::Result<Instant> {
        let count = self.members.len();
        while count > 0 && self.next_ping.0 <= now {
            let (time, index) = self.next_ping;
            self.members[index].1.ping(&mut self.out);
            self.send(index)?;
            self.next_ping = (time + PING_EVERY / count as u32, (index + 1) % count);
        }
        let next_ping = if count > 0 { self.next_ping.0 } else { now + PING_EVERY };
        while let Some(&Reverse((time, index))) = self.thinking.peek().filter(|_| self.is_playing) {
            if time > now {
                return Ok(time.min(next_ping));
            }
            self.thinking.pop();
            self.choose(index);
            self.send(index)?;
        }
        Ok(next_ping)
    }

    fn read(&mut self, index: usize, buffer: &mut [u8]) -> anyhow::Result<()> {
        loop {
            let (stream, role) = &mut self.members[index];
            let length = match stream.read(buffer) {
                Ok(0) => bail!("the server closed a connection"),
                Err(cause) if cause.kind() == ErrorKind::WouldBlock => return Ok(()),
                read => read.context("a connection failed")?,
            };
            let heard = role.hear(&buffer[..length], &mut self.out)?;
            self.arrived += usize::from(heard.arrived);
            if let Some(sent) = heard.landed.then(|| self.sent_at.remove(&role.table())).flatten() {
                self.latencies.push(sent.elapsed().as_secs_f32() * 1e6);
            }
            match heard.my_turn {
                true if self.is_playing && self.think.is_zero() => self.choose(index),
                true => self.ponder(index),
                false => {}
            }
            self.send(index)?;
            // A short read has emptied the socket, so another would only waste a system call.
            if length < buffer.len() {
                return Ok(());
            }
        }
    }

    fn ponder(&mut self, index: usize) {
        let time = self.think.mul_f64(rand::random_range(0.0..2.0));
        self.thinking.push(Reverse((Instant::now() + time, index)));
    }

    fn choose(&mut self, index: usize) {
        let role = &mut self.members[index].1;
        role.choose(&mut self.out);
        self.sent_at.insert(role.table(), Instant::now());
    }

    fn send(&mut self, index: usize) -> anyhow::Result<()> {
        self.members[index].0.write_all(&self.out).context("the server is not taking messages")?;
        self.out.clear();
        Ok(())
    }
}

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
    /// The move in flight has reached the seat that it was waiting for.
    pub landed: bool,
    pub my_turn: bool,
}

/// One connection's side of a protocol.
pub trait Role {
    fn table(&self) -> u32;
    /// Takes the next bytes from the server, which it may overwrite.
    fn hear(&mut self, bytes: &mut [u8]) -> anyhow::Result<Heard>;
    fn choose(&mut self);
    /// Pings if the real client would, and returns when to be asked again.
    fn keep_alive(&mut self, now: Instant) -> Instant {
        now + PING_EVERY
    }
    fn quit(&mut self) {}
    /// Appends to `out` what it has to send.
    fn flush(&mut self, out: &mut Vec<u8>) -> anyhow::Result<()>;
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
    /// When each member may next have to ping.
    pinging: BinaryHeap<Reverse<(Instant, usize)>>,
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
            pinging: BinaryHeap::new(),
            out: Vec::new(),
        })
    }

    /// Connects `count` more members, whole tables at a time, and waits until all have arrived.
    /// `role` makes a member from its index, and may append its first bytes. Returns the table of
    /// the first of them.
    pub fn admit(
        &mut self,
        count: usize,
        role: impl Fn(usize, &mut Vec<u8>) -> anyhow::Result<R>,
    ) -> anyhow::Result<Option<u32>> {
        let first = self.members.len();
        let total = first + count;
        while self.members.len() < total {
            let batch = ARRIVALS_AT_ONCE.next_multiple_of(self.table_size);
            for index in (self.members.len()..total).take(batch) {
                let role = role(index, &mut self.out)?;
                self.connect(role)
                    .with_context(|| format!("cannot connect to {}", self.address))?;
            }
            let all_arrived = |crowd: &Self| crowd.arrived == crowd.members.len();
            self.run(TIME_TO_ARRIVE, all_arrived)?;
            ensure!(all_arrived(self), "a table was not dealt; is anybody else on the server?");
        }
        Ok(self.members.get(first).map(|(_, role)| role.table()))
    }

    fn connect(&mut self, role: R) -> anyhow::Result<()> {
        let stream = std::net::TcpStream::connect(self.address)?;
        stream.set_nodelay(true)?;
        stream.set_nonblocking(true)?;
        let mut stream = TcpStream::from_std(stream);
        let index = self.members.len();
        self.poll.registry().register(&mut stream, Token(index), Interest::READABLE)?;
        self.members.push((stream, role));
        // Real clients do not all come at once, so their pings are spread.
        self.pinging.push(Reverse((Instant::now() + PING_EVERY.mul_f64(rand::random()), index)));
        self.send(index)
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
        for index in 0..self.members.len() {
            self.members[index].1.quit();
            self.send(index)?;
        }
        Ok(())
    }

    /// Serves every connection for `time`, or until `is_done`.
    pub fn run(&mut self, time: Duration, is_done: impl Fn(&Self) -> bool) -> anyhow::Result<()> {
        let mut events = Events::with_capacity(1024);
        let mut buffer = [0; 8192];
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
        while let Some(&Reverse((time, index))) = self.pinging.peek()
            && time <= now
        {
            self.pinging.pop();
            let next = self.members[index].1.keep_alive(now);
            self.pinging.push(Reverse((next, index)));
            self.send(index)?;
        }
        let next_ping = self.pinging.peek().map_or(now + PING_EVERY, |&Reverse((time, _))| time);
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
            let heard = role.hear(&mut buffer[..length])?;
            self.arrived += usize::from(heard.arrived);
            if heard.landed
                && let Some(sent) = self.sent_at.remove(&role.table())
            {
                self.latencies.push(sent.elapsed().as_secs_f32() * 1e6);
            }
            if heard.my_turn && self.is_playing && self.think.is_zero() {
                self.choose(index);
            } else if heard.my_turn {
                self.ponder(index);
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
        role.choose();
        self.sent_at.insert(role.table(), Instant::now());
    }

    fn send(&mut self, index: usize) -> anyhow::Result<()> {
        let (stream, role) = &mut self.members[index];
        role.flush(&mut self.out)?;
        stream.write_all(&self.out).context("the server is not taking messages")?;
        self.out.clear();
        Ok(())
    }
}

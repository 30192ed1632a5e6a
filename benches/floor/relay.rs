//! The floor: for each move one read, and one write to each seat, on one epoll thread.
//!
//! Connections form tables in the order accepted. This is a yardstick, not a server: it has no
//! game, and trusts its clients to send one whole move at a time and to keep reading.

mod wire;

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, SocketAddr};

use anyhow::Context;
use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token};

use wire::{DEALT_LEN, PASS_LEN, SWITCHED_LEN};

const LISTENER: Token = Token(usize::MAX);

struct Relay {
    seats: usize,
    players: Vec<TcpStream>,
}

fn main() -> anyhow::Result<()> {
    let number = |index| {
        let number = std::env::args().nth(index).and_then(|text| text.parse::<u16>().ok());
        number.filter(|&number| number > 0).context("usage: relay PORT SEATS")
    };
    let mut relay = Relay { seats: number(2)?.into(), players: Vec::new() };
    let mut listener = TcpListener::bind(SocketAddr::from((Ipv4Addr::LOCALHOST, number(1)?)))?;
    let mut poll = Poll::new()?;
    let mut events = Events::with_capacity(1024);
    poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;
    loop {
        poll.poll(&mut events, None)?;
        for event in &events {
            match event.token() {
                LISTENER => relay.accept_all(&listener, &poll)?,
                Token(player) => relay.pass_on(player),
            }
        }
    }
}

impl Relay {
    fn accept_all(&mut self, listener: &TcpListener, poll: &Poll) -> io::Result<()> {
        while let Ok((mut stream, _)) = listener.accept() {
            stream.set_nodelay(true)?;
            poll.registry().register(&mut stream, Token(self.players.len()), Interest::READABLE)?;
            self.players.push(stream);
            if self.players.len().is_multiple_of(self.seats) {
                for (seat, mut stream) in self.table_of(self.players.len() - 1).enumerate() {
                    let mut frame = [0; DEALT_LEN];
                    frame[..4].copy_from_slice(&[0, DEALT_LEN as u8 - 2, 0, seat as u8]);
                    let _ = stream.write(&frame);
                }
            }
        }
        Ok(())
    }

    fn pass_on(&self, player: usize) {
        let mut buffer = [0; 64];
        let Ok(PASS_LEN) = (&self.players[player]).read(&mut buffer) else { return };
        let (from, to) = (player % self.seats, (player + 1) % self.seats);
        let frame: [u8; SWITCHED_LEN] = [0, 4, 1, from as u8, to as u8, buffer[PASS_LEN - 1]];
        for mut stream in self.table_of(player) {
            let _ = stream.write(&frame);
        }
    }

    fn table_of(&self, player: usize) -> impl Iterator<Item = &TcpStream> {
        self.players[player - player % self.seats..].iter().take(self.seats)
    }
}

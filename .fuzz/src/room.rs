//! A hall with four connections, driven by the pieces of an input.

use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use switch_games::{ClientMessage, Denied, House, Options, ServerMessage};
use switch_protocol::Secret;
use switch_protocol::frame::Decoder;
use switch_rules::mines::Placement;
use switch_server::Config;
use switch_server::hall::{ConnId, Cost, Hall, Job};

use crate::store::Store;
use crate::{decode, session};

const FROM: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

/// A piece's first byte is a player (the low two bits) plus one of these. Any other sends its body.
pub const WAIT: u8 = 1 << 2;
pub const DROP: u8 = 2 << 2;
pub const RESTART: u8 = 3 << 2;

pub struct Room {
    hall: Hall,
    store: Store,
    now: Duration,
    conns: [Option<ConnId>; 4],
    opened: u64,
    decoder: Decoder<ServerMessage>,
    /// All that the first player has been sent.
    pub told: Vec<ServerMessage>,
}

fn hall(lives: u64) -> Hall {
    let options = Options { rounds: Some(2), size: None, placement: Some(Placement::Opening) };
    let config = Config {
        house: House { options, ..House::default() },
        grace: Duration::from_secs(100),
        host_key: Some(Secret([1; 32]).digest()),
        ..Config::default()
    };
    Hall::new(config, Secret([0; 32]).derive(lives))
}

impl Default for Room {
    fn default() -> Self {
        Self {
            hall: hall(0),
            store: Store::default(),
            now: Duration::ZERO,
            conns: [None; 4],
            opened: 0,
            decoder: Decoder::default(),
            told: Vec::new(),
        }
    }
}

impl Room {
    pub fn take(&mut self, lead: u8, body: &[u8]) {
        let player = usize::from(lead & 3);
        match lead & !3 {
            WAIT => {
                for &seconds in body.iter().take(16) {
                    self.wait(seconds);
                }
            }
            DROP => {
                if let Some(conn) = self.conns[player].take() {
                    self.hall.lose(conn, FROM, "dropped", self.now);
                }
            }
            RESTART => self.restart(),
            _ => {
                if let Some(message) = decode(body) {
                    self.send(player, message);
                }
            }
        }
        self.deliver();
    }

    /// A player who is not connected greets as a real client would, unless this is a greeting.
    fn send(&mut self, player: usize, message: ClientMessage) {
        let conn = *self.conns[player].get_or_insert_with(|| {
            self.opened += 1;
            let conn = ConnId(self.opened);
            if !matches!(message, ClientMessage::Hello(_)) {
                for hello in session(player).take_outgoing() {
                    self.hall.receive(conn, FROM, hello, self.now);
                }
            }
            conn
        });
        self.hall.receive(conn, FROM, message, self.now);
    }

    fn wait(&mut self, seconds: u8) {
        self.now += Duration::from_secs(seconds.into());
        self.hall.tick(self.now);
        self.deliver();
    }

    fn restart(&mut self) {
        self.opened += 1;
        self.hall = hall(self.opened);
        self.conns = [None; 4];
        let damaged = self.hall.restore(self.store.saved(), self.now);
        assert!(damaged.is_empty(), "the hall cannot read its own records");
    }

    fn deliver(&mut self) {
        for job in std::mem::take(&mut self.hall.outputs().jobs) {
            // Such a field takes the solver's whole budget, and would leave no time for the rest.
            if !(matches!(job, Job::Lay { .. }) && job.cost() == Cost::Heavy) {
                self.hall.finish(job.run(|_| Err(Denied::Fault)), self.now);
            }
        }
        loop {
            self.hall.pump();
            self.take_outputs();
            if !self.hall.has_backlog() {
                return;
            }
        }
    }

    fn take_outputs(&mut self) {
        let outputs = self.hall.outputs();
        for record in outputs.take_records() {
            self.store.keep(record);
        }
        outputs.take_frames(|conn, frames, _| {
            if self.conns[0] == Some(conn) {
                let fed = self.decoder.feed(frames, |message| self.told.push(message));
                fed.expect("a sound frame");
            }
            true
        });
        for closed in outputs.closes.drain(..) {
            self.conns = self.conns.map(|conn| conn.filter(|&conn| conn != closed));
        }
    }

    /// Once everybody has gone and every timer has run out, nothing is left.
    pub fn close(mut self) {
        for player in 0..4 {
            self.take(DROP | player, &[]);
        }
        for _ in 0..3 {
            self.wait(u8::MAX);
        }
        assert_eq!((self.hall.population(), self.hall.deadline()), ((0, 0), None));
    }
}

//! A hall with four connections, driven by the pieces of an input.

use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use switch_protocol::frame::{Decoder, GREETING};
use switch_protocol::mines::{Level, Placement};
use switch_protocol::{ClientMessage, Field, Secret, ServerMessage};
use switch_server::Config;
use switch_server::hall::{ConnId, Hall, Job};

use crate::{decode, session};

const FROM: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);
/// Larger fields take the solver's whole budget, and would leave no time for anything else.
const LARGEST_FIELD: usize = 100;

/// A piece's first byte is a player (the low two bits) plus one of these. Any other sends its body.
pub const WAIT: u8 = 1 << 2;
pub const DROP: u8 = 2 << 2;
pub const RESTART: u8 = 3 << 2;

pub struct Room {
    hall: Hall,
    now: Duration,
    conns: [Option<ConnId>; 4],
    opened: u64,
    /// All that the first player has been sent.
    pub told: Vec<ServerMessage>,
}

fn hall(lives: u64) -> Hall {
    let config = Config {
        field: Field { size: Level::Beginner.size(), placement: Some(Placement::Opening) },
        rounds: Some(2),
        grace: Duration::from_secs(100),
        host_key: Some(Secret([1; 32]).digest()),
        ..Config::default()
    };
    Hall::new(config, Secret([0; 32]).derive(lives))
}

impl Default for Room {
    fn default() -> Self {
        Self { hall: hall(0), now: Duration::ZERO, conns: [None; 4], opened: 0, told: Vec::new() }
    }
}

impl Room {
    pub fn take(&mut self, lead: u8, body: &[u8]) {
        let player = usize::from(lead & 3);
        match lead & !3 {
            WAIT => (0..body.len().min(16)).for_each(|step| self.wait(body[step])),
            DROP => {
                if let Some(conn) = self.conns[player].take() {
                    self.hall.lose(conn, FROM, "dropped", self.now);
                }
            }
            RESTART => self.restart(),
            _ => decode(body).into_iter().for_each(|message| self.send(player, message)),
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
        let tables = self.hall.population().0;
        let records: Vec<_> = self.hall.snapshot().collect();
        self.opened += 1;
        (self.hall, self.conns) = (hall(self.opened), [None; 4]);
        self.hall.restore(records, self.now);
        assert!(self.hall.population().0 <= tables);
    }

    fn deliver(&mut self) {
        for job in std::mem::take(&mut self.hall.outputs().jobs) {
            if !matches!(job, Job::Lay { size, .. } if size.cells() > LARGEST_FIELD) {
                self.hall.finish(job.run(|_, _| Ok(Vec::new())), self.now);
            }
        }
        let (outputs, mut bytes) = (self.hall.outputs(), GREETING.to_vec());
        outputs.take_for_journal();
        outputs.take_frames(|conn, frames| {
            if self.conns[0] == Some(conn) {
                bytes.extend(frames);
            }
        });
        Decoder::default().feed(&bytes, |message| self.told.push(message)).expect("a sound frame");
        for closed in outputs.closes.drain(..) {
            self.conns = self.conns.map(|conn| conn.filter(|&conn| conn != closed));
        }
    }

    /// Once everybody has gone and the grace time has passed, nothing is left.
    pub fn close(mut self) {
        (0..4).for_each(|player| self.take(DROP | player, &[]));
        self.wait(u8::MAX);
        assert_eq!((self.hall.population(), self.hall.deadline()), ((0, 0), None));
    }
}

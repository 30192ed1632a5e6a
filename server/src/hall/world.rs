//! What every table shares.

use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::ChaCha20Rng;
use switch_games::{Notice, ServerMessage};
use switch_protocol::Secret;

use super::outputs::{Frame, Haste, Outputs};
use super::people::{People, PersonId};
use crate::Config;

pub(super) struct World {
    pub config: Config,
    pub people: People,
    pub out: Outputs,
    pub rng: ChaCha20Rng,
    pub now: Duration,
}

impl World {
    pub fn new(config: Config, randomness: Secret) -> Self {
        Self {
            config,
            people: People::default(),
            out: Outputs::default(),
            rng: ChaCha20Rng::from_seed(randomness.0),
            now: Duration::ZERO,
        }
    }

    /// Somebody who is not connected misses it.
    pub fn tell(&mut self, person: PersonId, message: &ServerMessage) {
        if let Some(conn) = self.people[person].conn {
            self.out.send(conn, message);
        }
    }

    pub fn notify(&mut self, person: PersonId, notice: Notice) {
        self.tell(person, &ServerMessage::Notice(notice));
    }

    pub fn notify_everybody(&mut self, notice: Notice) {
        let everybody: Vec<PersonId> = self.people.ids().collect();
        let mut frame = self.out.frame(&ServerMessage::Notice(notice));
        self.send_later(everybody, &mut frame);
    }

    pub fn send(
        &mut self,
        audience: impl IntoIterator<Item = PersonId>,
        frame: &mut Frame,
        haste: Haste,
    ) {
        for conn in audience.into_iter().filter_map(|person| self.people[person].conn) {
            self.out.send_frame(conn, frame, haste);
        }
    }

    /// For an audience that may be large, and that no game waits for.
    pub fn send_later(&mut self, audience: impl IntoIterator<Item = PersonId>, frame: &mut Frame) {
        for conn in audience.into_iter().filter_map(|person| self.people[person].conn) {
            self.out.queue_frame(conn, frame);
        }
    }
}

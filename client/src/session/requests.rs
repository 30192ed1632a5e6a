//! The requests of one run: each gets a serial, and is kept until the server answers it.

use std::collections::VecDeque;

use switch_games::{ClientMessage, Request};
use switch_protocol::Serial;

/// More than anybody types or clicks during an outage, and less than a server's allowance.
const MOST_UNANSWERED: usize = 256;

/// Too many requests wait for an answer.
#[derive(Debug, thiserror::Error)]
#[error("the server has not answered what you did before; wait for it")]
pub(super) struct Backlogged;

#[derive(Debug, Default)]
pub(super) struct Requests {
    /// Oldest first.
    unanswered: VecDeque<(Serial, Request)>,
    last_made: Serial,
    last_sent: Serial,
}

impl Requests {
    /// Gives `request` the next serial. It goes with the next [`Requests::send`].
    pub fn make(&mut self, request: Request) -> Result<(), Backlogged> {
        if self.unanswered.len() >= MOST_UNANSWERED {
            return Err(Backlogged);
        }
        self.last_made += 1;
        self.unanswered.push_back((self.last_made, request));
        Ok(())
    }

    /// Adds to `outgoing` the unanswered requests whose serial is above `after`.
    pub fn send(&mut self, after: Serial, outgoing: &mut Vec<ClientMessage>) {
        for (serial, request) in self.unanswered.iter().filter(|(serial, _)| *serial > after) {
            outgoing.push(ClientMessage::Request(*serial, request.clone()));
        }
        self.last_sent = self.last_made;
    }

    /// Removes the request with this serial. `None` if no such request waits.
    pub fn answer(&mut self, serial: Serial) -> Option<Request> {
        let index = self.unanswered.iter().position(|(own, _)| *own == serial)?;
        self.unanswered.remove(index).map(|(_, request)| request)
    }

    pub fn last_sent(&self) -> Serial {
        self.last_sent
    }

    pub fn unanswered(&self) -> impl Iterator<Item = &Request> {
        self.unanswered.iter().map(|(_, request)| request)
    }
}

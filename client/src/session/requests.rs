//! The requests of one run: each gets a serial, and is kept until the server answers it.

use std::collections::VecDeque;

use switch_games::{ClientMessage, Request};
use switch_protocol::Serial;

/// More than anybody types or clicks during an outage, and less than a server's allowance.
const MOST_UNANSWERED: usize = 256;

/// How often a request has gone to the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sent {
    /// It was made while there was no connection.
    Never,
    Once,
    /// The server may have done it before the connection was lost.
    Again,
}

/// A request that has not been answered.
#[derive(Debug)]
pub(super) struct Pending {
    serial: Serial,
    pub request: Request,
    pub sent: Sent,
}

/// Too many requests wait for an answer.
#[derive(Debug, thiserror::Error)]
#[error("the server has not answered what you did before; wait for it")]
pub(super) struct Backlogged;

#[derive(Debug, Default)]
pub(super) struct Requests {
    /// Oldest first.
    pending: VecDeque<Pending>,
    last_made: Serial,
    last_sent: Serial,
}

impl Requests {
    /// Queues `request` for [`Requests::send_new`].
    pub fn make(&mut self, request: Request) -> Result<(), Backlogged> {
        if self.pending.len() >= MOST_UNANSWERED {
            return Err(Backlogged);
        }
        self.last_made += 1;
        self.pending.push_back(Pending { serial: self.last_made, request, sent: Sent::Never });
        Ok(())
    }

    /// Adds to `outgoing` the requests that have never been sent.
    pub fn send_new(&mut self, outgoing: &mut Vec<ClientMessage>) {
        for pending in self.pending.iter_mut().filter(|pending| pending.sent == Sent::Never) {
            pending.sent = Sent::Once;
            outgoing.push(ClientMessage::Request(pending.serial, pending.request.clone()));
        }
        self.last_sent = self.last_made;
    }

    /// Adds to `outgoing` the requests that an earlier connection left unanswered.
    pub fn send_again(&mut self, outgoing: &mut Vec<ClientMessage>) {
        for pending in self.pending.iter_mut().filter(|pending| pending.sent != Sent::Never) {
            pending.sent = Sent::Again;
            outgoing.push(ClientMessage::Request(pending.serial, pending.request.clone()));
        }
    }

    /// Removes the request with this serial. `None` if no such request waits.
    pub fn answer(&mut self, serial: Serial) -> Option<Pending> {
        let index = self.pending.iter().position(|pending| pending.serial == serial)?;
        self.pending.remove(index)
    }

    pub fn last_sent(&self) -> Serial {
        self.last_sent
    }

    pub fn unanswered(&self) -> impl Iterator<Item = &Request> {
        self.pending.iter().map(|pending| &pending.request)
    }
}

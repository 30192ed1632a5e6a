//! Which of a client's connections is its latest, and which of its requests have been done.

use switch_protocol::{Dial, Repeat, Serial};

/// What to do with a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Handling {
    Do,
    /// It has been done.
    Skip,
    /// An earlier server may have done it, so a refusal now means nothing.
    Retry,
    /// An earlier server may have done it, and it must not be done twice.
    Refuse,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ledger {
    latest: Option<Dial>,
    handled: Serial,
    /// Requests up to this one were first sent before this server knew the client.
    unsure: Serial,
}

impl Ledger {
    /// Whether a later connection of the same client has been here already.
    pub fn is_stale(&self, dial: Dial) -> bool {
        self.latest.is_some_and(|latest| latest.run == dial.run && latest.attempt > dial.attempt)
    }

    pub fn open(&mut self, dial: Dial) {
        if self.latest.is_none_or(|latest| latest.run != dial.run) {
            self.handled = 0;
            self.unsure = dial.sent;
        }
        self.latest = Some(dial);
    }

    pub fn enter(&mut self, serial: Serial, repeat: Repeat) -> Handling {
        let is_handled = serial <= self.handled;
        self.handled = self.handled.max(serial);
        match repeat {
            Repeat::Asks => Handling::Do,
            Repeat::Harmless | Repeat::Doubles if is_handled => Handling::Skip,
            Repeat::Harmless if serial <= self.unsure => Handling::Retry,
            Repeat::Doubles if serial <= self.unsure => Handling::Refuse,
            Repeat::Harmless | Repeat::Doubles => Handling::Do,
        }
    }
}

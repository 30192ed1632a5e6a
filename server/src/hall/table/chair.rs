//! A seat at a table, and who is behind it. A seat outlives its connection.

use std::time::Duration;

use switch_protocol::{Digest, Name, Presence, Seat};
use switch_rules::Follower;

use super::racing::Racer;
use crate::hall::PersonId;

/// After this many missed turns in a row the table stops waiting for a player.
const PATIENCE: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holder {
    Here(PersonId),
    /// Dropped. The seat is kept until the given time.
    Away(PersonId, Duration),
    /// Quit in mid-game. They may still return before its end, or the given time.
    Quit(PersonId, Duration),
    /// Left, kicked, or away too long.
    Nobody,
    Bot,
}

#[derive(Debug)]
pub(super) struct Chair {
    pub name: Name,
    /// The hash of the holder's token. A bot has none.
    pub token: Option<Digest>,
    pub holder: Holder,
    pub wins: u32,
    /// Its seat in the table's latest game, if it was dealt in.
    pub dealt: Option<Seat>,
    pub missed: u8,
    /// The holder's input has ended.
    pub unattended: bool,
    pub wants_game: bool,
    pub follower: Follower,
    pub racer: Option<Box<Racer>>,
}

impl Chair {
    pub fn new(name: Name, token: Option<Digest>, holder: Holder) -> Self {
        let follower = Follower::default();
        Self {
            name,
            token,
            holder,
            wins: 0,
            dealt: None,
            missed: 0,
            unattended: false,
            wants_game: false,
            follower,
            racer: None,
        }
    }

    pub fn person(&self) -> Option<PersonId> {
        match self.holder {
            Holder::Here(person) | Holder::Away(person, _) | Holder::Quit(person, _) => {
                Some(person)
            }
            Holder::Nobody | Holder::Bot => None,
        }
    }

    pub fn is_here(&self) -> bool {
        matches!(self.holder, Holder::Here(_))
    }

    pub fn is_away(&self) -> bool {
        matches!(self.holder, Holder::Away(..))
    }

    pub fn has_left(&self) -> bool {
        matches!(self.holder, Holder::Quit(..) | Holder::Nobody)
    }

    /// Nobody is going to choose for this seat.
    pub fn is_automatic(&self) -> bool {
        self.unattended || self.has_left() || self.holder == Holder::Bot
    }

    pub fn is_idle(&self) -> bool {
        self.missed >= PATIENCE
    }

    pub fn presence(&self) -> Presence {
        match self.holder {
            Holder::Here(_) if self.is_idle() => Presence::Idle,
            Holder::Here(_) => Presence::Here,
            Holder::Away(..) => Presence::Away,
            Holder::Quit(..) | Holder::Nobody => Presence::Left,
            Holder::Bot => Presence::Bot,
        }
    }
}

//! Somebody who plays at a table, or waits to. Their place outlives their connection.

use std::time::Duration;

use switch_protocol::{Digest, Name, Place, Presence, Seat};

use crate::hall::PersonId;

/// After this many missed turns in a row the table stops waiting for a player.
const PATIENCE: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holder {
    Here(PersonId),
    /// Dropped at this time. The place is kept for the grace time.
    Away(PersonId, Duration),
    /// Quit in mid-game at this time. They may still return before its end.
    Quit(PersonId, Duration),
    /// Left, kicked, or away too long.
    Nobody,
    Bot,
}

/// Whether the table waits for somebody's choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attention {
    /// They have let this many turns in a row run out.
    Missed(u8),
    /// Their input has ended.
    Unattended,
}

#[derive(Debug)]
pub(super) struct Member {
    pub name: Name,
    /// A bot has none.
    pub identity: Option<Digest>,
    pub holder: Holder,
    /// Their place in join order, which gives the order of the seats and the owner.
    pub ticket: u32,
    /// How many games in a row they have played, or below zero sat out.
    pub streak: i32,
    /// Their seat in the table's latest game, if they were dealt in.
    pub dealt: Option<Seat>,
    pub attention: Attention,
    /// They have asked for the next game.
    pub is_ready: bool,
    pub is_claimed: bool,
    /// Where they were last told that they are.
    pub told: Option<Place>,
}

impl Member {
    pub fn new(name: Name, identity: Option<Digest>, holder: Holder, ticket: u32) -> Self {
        Self {
            name,
            identity,
            holder,
            ticket,
            streak: 0,
            dealt: None,
            attention: Attention::Missed(0),
            is_ready: false,
            is_claimed: false,
            told: None,
        }
    }

    pub fn person(&self) -> Option<PersonId> {
        match self.holder {
            Holder::Here(id) | Holder::Away(id, _) | Holder::Quit(id, _) => Some(id),
            Holder::Nobody | Holder::Bot => None,
        }
    }

    pub fn here(&self) -> Option<PersonId> {
        if let Holder::Here(person) = self.holder { Some(person) } else { None }
    }

    pub fn is_here(&self) -> bool {
        self.here().is_some()
    }

    pub fn away_since(&self) -> Option<Duration> {
        if let Holder::Away(_, since) = self.holder { Some(since) } else { None }
    }

    pub fn is_away(&self) -> bool {
        self.away_since().is_some()
    }

    pub fn is_bot(&self) -> bool {
        self.holder == Holder::Bot
    }

    pub fn has_left(&self) -> bool {
        matches!(self.holder, Holder::Quit(..) | Holder::Nobody)
    }

    /// Nobody is going to choose for this seat.
    pub fn is_automatic(&self) -> bool {
        self.attention == Attention::Unattended || self.has_left() || self.is_bot()
    }

    pub fn is_idle(&self) -> bool {
        matches!(self.attention, Attention::Missed(PATIENCE..))
    }

    pub fn miss_turn(&mut self) {
        if let Attention::Missed(turns) = &mut self.attention {
            *turns = turns.saturating_add(1);
        }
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

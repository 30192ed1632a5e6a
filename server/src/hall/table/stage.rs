//! Where a table is between one game and the next.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use switch_games::{Game, Seal};
use switch_protocol::fair::Secrets;
use switch_protocol::{GameKey, Phase, Seat, Secret};

use super::member::Member;
use super::running::Running;
use super::seating::Seating;

pub(super) enum Stage {
    Waiting(Wait),
    Dealing(Deal),
    Playing(Box<Running>),
}

/// What will make a waiting table deal, besides players who are ready and an owner who is silent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Call {
    None,
    WhenFull,
    /// Somebody with the right has started a game.
    Ordered,
}

pub(super) struct Wait {
    pub call: Call,
    /// When the owner last had a reason to act, or did.
    pub quiet_since: Duration,
    /// After a restart, a deal waits until this time for players who are not yet back.
    pub back_by: Duration,
}

/// A game on its way. Its players are fixed.
pub(super) enum Deal {
    Sealing(Box<Sealing>),
    /// A job is setting up the game with this key.
    Laying(GameKey),
    /// `count` is the next number to call, and 0 the start.
    Counting {
        game: Game,
        count: u8,
        at: Duration,
    },
}

/// A deal whose commitments have gone round.
pub(super) struct Sealing {
    pub seal: Seal,
    pub secrets: Secrets,
    pub until: Duration,
}

impl Stage {
    pub fn waiting(call: Call, now: Duration) -> Self {
        Self::Waiting(Wait { call, quiet_since: now, back_by: Duration::ZERO })
    }

    pub fn is_waiting(&self) -> bool {
        matches!(self, Self::Waiting(_))
    }

    pub fn wait_mut(&mut self) -> Option<&mut Wait> {
        if let Self::Waiting(wait) = self { Some(wait) } else { None }
    }

    pub fn running(&self) -> Option<&Running> {
        if let Self::Playing(running) = self { Some(running) } else { None }
    }

    pub fn running_mut(&mut self) -> Option<&mut Running> {
        if let Self::Playing(running) = self { Some(running) } else { None }
    }

    /// What would make the table deal if it were restarted now.
    pub fn call(&self) -> Call {
        match self {
            Self::Waiting(wait) => wait.call,
            Self::Dealing(_) => Call::Ordered,
            Self::Playing(_) => Call::None,
        }
    }

    pub fn phase(&self) -> Phase {
        match self {
            Self::Playing(_) => Phase::Playing,
            Self::Waiting(_) | Self::Dealing(_) if self.call() == Call::Ordered => Phase::Dealing,
            Self::Waiting(_) | Self::Dealing(_) => Phase::Waiting,
        }
    }
}

impl Deal {
    /// When it can go on by itself.
    pub fn due(&self, seating: &Seating) -> Option<Duration> {
        match self {
            Self::Sealing(sealing) if seating.seats().any(|it| sealing.awaits(it)) => {
                Some(sealing.until)
            }
            Self::Sealing(_) => Some(Duration::ZERO),
            Self::Laying(_) => None,
            Self::Counting { at, .. } => Some(*at),
        }
    }
}

impl Sealing {
    fn awaits(&self, (seat, chair): (Seat, &Member)) -> bool {
        chair.is_here()
            && self.seal.seats[seat.index()].is_some()
            && self.secrets.seats[seat.index()].is_none()
    }

    /// Takes `secret`, if it is the one that `seat` committed to.
    pub fn reveal(&mut self, seat: Seat, secret: Secret) {
        if self.seal.seats[seat.index()] == Some(secret.digest()) {
            self.secrets.seats[seat.index()] = Some(secret);
        }
    }
}

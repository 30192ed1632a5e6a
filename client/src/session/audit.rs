//! The client's part in a fair deal: commit, reveal once the seal is in hand, check afterwards.

use switch_protocol::fair::{self, Foul, Seal};
use switch_protocol::{Began, ClientMessage, Digest, Seats, Secret, View};

/// A deal in which nothing was found wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// The player's secret went in. A second call for secrets, or a promised one that was withheld,
    /// would each let a dishonest server choose between two decks.
    Own { calls: u32, withheld: Seats },
    /// This client was not at a seat when the deal was made.
    Onlooker,
    /// It was, and its secret was not used.
    LeftOut,
}

/// What the client knew of a deal before any card was shown.
#[derive(Debug, Default)]
struct Witnessed {
    was_seated: bool,
    seal: Option<Seal>,
    revealed: Option<Secret>,
    calls: u32,
}

#[derive(Debug)]
pub(super) struct Audit {
    randomness: Secret,
    /// No secret is revealed twice.
    used: u64,
    coming: Witnessed,
    current: Witnessed,
}

impl Audit {
    pub fn new(randomness: Secret) -> Self {
        Self { randomness, used: 0, coming: Witnessed::default(), current: Witnessed::default() }
    }

    pub fn commitment(&self) -> Digest {
        self.randomness.derive(self.used).digest()
    }

    /// The player has a seat before a deal, so the server has no excuse not to ask for a secret.
    pub fn expect_seal(&mut self, is_seated: bool) {
        self.coming.was_seated = is_seated;
    }

    pub fn answer(&mut self, seal: Seal) -> Option<ClientMessage> {
        let revealed = seal
            .seats
            .contains(&Some(self.commitment()))
            .then(|| self.randomness.derive(self.used));
        self.used += u64::from(revealed.is_some());
        let calls = self.coming.calls + u32::from(revealed.is_some());
        self.coming = Witnessed {
            was_seated: self.coming.was_seated || calls > 0,
            seal: Some(seal),
            revealed,
            calls,
        };
        revealed.map(|secret| ClientMessage::Reveal { secret, next: self.commitment() })
    }

    pub fn game_began(&mut self, began: &Began) {
        let coming = std::mem::take(&mut self.coming);
        let is_sealed =
            coming.seal.as_ref().is_some_and(|seal| seal.lineup.key == began.lineup.key);
        // Somebody who lost their seat before this deal knows nothing of it.
        self.current =
            if began.seat.is_some() || is_sealed { coming } else { Witnessed::default() };
    }

    pub fn left_table(&mut self) {
        self.coming = Witnessed::default();
    }

    pub fn check(&self, view: &View) -> Result<Verdict, Foul> {
        let (secrets, deal) = (fair::replay(view)?, &self.current);
        let used = view.seat.and_then(|seat| *secrets.seats.get(seat.index())?);
        match &deal.seal {
            // A seal from before a restart says nothing of a deal that was made without us.
            Some(seal) if used.is_some() || seal.lineup.key == view.lineup.key => {
                seal.check(&view.lineup, secrets)?
            }
            _ => {}
        }
        match (view.seat.filter(|_| deal.was_seated), used) {
            (None, _) => Ok(Verdict::Onlooker),
            (Some(_), None) => Ok(Verdict::LeftOut),
            (Some(_), used) if used == deal.revealed => {
                let promises = deal.seal.iter().flat_map(|seal| &seal.seats);
                let seats = view.seats().zip(promises.zip(&secrets.seats));
                let withheld =
                    seats.filter(|(_, (promise, secret))| promise.is_some() && secret.is_none());
                Ok(Verdict::Own {
                    calls: deal.calls,
                    withheld: withheld.map(|(seat, _)| seat).collect(),
                })
            }
            (Some(_), Some(_)) => Err(Foul::Commitment),
        }
    }
}

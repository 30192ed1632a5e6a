//! The client's part in a fair deal: commit, reveal once the seal is in hand, check afterwards.

use serde::{Deserialize, Serialize};
use switch_protocol::fair::{self, Foul, Seal};
use switch_protocol::{Began, ClientMessage, Digest, Seats, Secret, View};

/// A deal in which nothing was found wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// The player's secret went in. A second call for secrets, or a promised one that was withheld,
    /// would each let a dishonest server choose between two decks.
    Own { calls: u32, withheld: Seats },
    /// The player had no seat at the deal.
    Onlooker,
    /// They had, and no secret of theirs was used.
    LeftOut,
}

/// What a client knew of a deal before any card was shown. Kept on disk, it lets a client that
/// starts again in mid-game check that deal too.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Witness {
    seal: Seal,
    revealed: Secret,
    calls: u32,
}

#[derive(Debug)]
pub(super) struct Audit {
    randomness: Secret,
    /// No secret is revealed twice.
    used: u64,
    /// Secrets revealed since a game last began.
    calls: u32,
    pub coming: Option<Witness>,
    pub unsaved: Option<Witness>,
    current: Option<Witness>,
    was_dealt_in: bool,
}

impl Audit {
    pub fn new(randomness: Secret) -> Self {
        Self {
            randomness,
            used: 0,
            calls: 0,
            coming: None,
            unsaved: None,
            current: None,
            was_dealt_in: false,
        }
    }

    pub fn commitment(&self) -> Digest {
        self.randomness.derive(self.used).digest()
    }

    pub fn answer(&mut self, seal: Seal) -> Option<ClientMessage> {
        let revealed = self.randomness.derive(self.used);
        if !seal.seats.contains(&Some(revealed.digest())) {
            return None;
        }
        (self.used, self.calls) = (self.used + 1, self.calls + 1);
        self.coming = Some(Witness { seal, revealed, calls: self.calls });
        self.unsaved = self.coming.clone();
        Some(ClientMessage::Reveal { secret: revealed, next: self.commitment() })
    }

    pub fn game_began(&mut self, began: &Began) {
        (self.current, self.calls, self.was_dealt_in) =
            (self.coming.take(), 0, began.seat.is_some());
    }

    /// A seeded game has no secrets, unless it was called seeded only after they were revealed.
    pub fn applies_to(&self, view: &View) -> bool {
        let is_sealed =
            self.current.as_ref().is_some_and(|it| it.seal.lineup.key == view.lineup.key);
        view.cards().is_some() && (!view.lineup.seeded || is_sealed)
    }

    pub fn check(&self, view: &View) -> Result<Verdict, Foul> {
        let secrets = fair::replay(view)?;
        let is_used = |witness: &Witness| secrets.seats.contains(&Some(witness.revealed));
        // Any other seal is from a deal that a restart cut short.
        let witness = self
            .current
            .as_ref()
            .filter(|&it| it.seal.lineup.key == view.lineup.key || is_used(it));
        witness.map(|witness| witness.seal.check(&view.lineup, secrets)).transpose()?;
        Ok(match witness.filter(|&witness| is_used(witness)) {
            Some(witness) => {
                let seats = view.seats().zip(witness.seal.seats.iter().zip(&secrets.seats));
                let withheld =
                    seats.filter(|(_, (promise, secret))| promise.is_some() && secret.is_none());
                Verdict::Own {
                    calls: witness.calls,
                    withheld: withheld.map(|(seat, _)| seat).collect(),
                }
            }
            None if self.was_dealt_in => Verdict::LeftOut,
            None => Verdict::Onlooker,
        })
    }
}

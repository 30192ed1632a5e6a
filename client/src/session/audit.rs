//! The client's part in a fair deal: commit, reveal once the seal is in hand, check afterwards.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use switch_games::{ClientMessage, Seal, Seen};
use switch_protocol::fair::Foul;
use switch_protocol::{Digest, Seat, Seats, Secret};

/// A server that has every secret deals at once. If the deal comes this long after the client's
/// secret left, the server was still waiting for one.
const SLOW_DEAL: Duration = Duration::from_secs(1);

/// A deal in which nothing was found wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// The player's secret went in. A second call for secrets, or a promised one that was withheld,
    /// would each let a dishonest server choose between two decks.
    Own { calls: u32, withheld: Seats },
    /// The player had no seat at the deal.
    Onlooker,
    /// No secret of theirs was used, and the client knows that it was offline or late.
    Late,
    /// No secret of theirs was used, although it was there to be had.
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

/// The part that the client could have had in a deal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Part {
    #[default]
    Onlooker,
    Late,
    InTime,
}

#[derive(Debug)]
pub(super) struct Audit {
    randomness: Secret,
    /// No secret is revealed twice.
    used: u64,
    /// Secrets revealed since a game last began.
    calls: u32,
    revealed_at: Option<Duration>,
    coming: Option<Witness>,
    unsaved: Option<Witness>,
    current: Option<Witness>,
    part: Part,
}

impl Audit {
    pub fn new(randomness: Secret) -> Self {
        Self {
            randomness,
            used: 0,
            calls: 0,
            revealed_at: None,
            coming: None,
            unsaved: None,
            current: None,
            part: Part::default(),
        }
    }

    pub fn commitment(&self) -> Digest {
        self.randomness.derive(self.used).digest()
    }

    /// The reveal, if `seal` holds the client's commitment.
    pub fn answer(&mut self, seal: Seal, now: Duration) -> Option<ClientMessage> {
        if !seal.seats.contains(&Some(self.commitment())) {
            return None;
        }
        let revealed = self.randomness.derive(self.used);
        self.used += 1;
        self.calls += 1;
        self.revealed_at = Some(now);
        self.coming = Some(Witness { seal, revealed, calls: self.calls });
        self.unsaved = self.coming.clone();
        Some(ClientMessage::Reveal { secret: revealed, next: self.commitment() })
    }

    pub fn take_witness(&mut self) -> Option<Witness> {
        self.unsaved.take()
    }

    pub fn recall(&mut self, witness: Witness) {
        self.coming = Some(witness);
    }

    /// A game has begun, with the player in `seat`. `is_behind` says that the client hears of it
    /// only on connecting, or before its secret has even left.
    pub fn game_began(&mut self, seat: Option<Seat>, is_behind: bool, now: Duration) {
        let was_slow = self.revealed_at.take().is_some_and(|then| now >= then + SLOW_DEAL);
        self.part = match seat {
            None => Part::Onlooker,
            Some(_) if is_behind || was_slow => Part::Late,
            Some(_) => Part::InTime,
        };
        self.current = self.coming.take();
        self.calls = 0;
    }

    /// Checks a finished game. `None` if it was not dealt from secrets.
    pub fn judge(&self, seen: &Seen) -> Option<Result<Verdict, Foul>> {
        let lineup = seen.lineup();
        // A game that is called seeded only after the secrets were revealed is still checked.
        let was_sealed = self.current.as_ref().is_some_and(|it| it.seal.lineup.key == lineup.key);
        let applies = was_sealed || (seen.kind().info().is_sealed && !lineup.seeded);
        applies.then(|| self.check(seen))
    }

    fn check(&self, seen: &Seen) -> Result<Verdict, Foul> {
        let secrets = seen.verify()?;
        // A seal of another game, whose secret was not used, is from a deal that a restart cut short.
        if let Some(Witness { seal, revealed, calls }) = &self.current {
            let is_used = secrets.seats.contains(&Some(*revealed));
            if is_used || seal.lineup.key == seen.lineup().key {
                seal.check(seen.lineup(), secrets)?;
            }
            if is_used {
                let is_withheld = |seat: &Seat| {
                    seal.seats[seat.index()].is_some() && secrets.seats[seat.index()].is_none()
                };
                let seats = seal.seats.len().min(seen.names().len());
                let withheld = Seat::all(seats).filter(is_withheld).collect();
                return Ok(Verdict::Own { calls: *calls, withheld });
            }
        }
        Ok(match self.part {
            Part::Onlooker => Verdict::Onlooker,
            Part::Late => Verdict::Late,
            Part::InTime => Verdict::LeftOut,
        })
    }
}

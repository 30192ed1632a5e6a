//! A deal that no one party can choose. Everybody commits to a secret, the deck comes from all
//! the secrets, and afterwards anybody can check it. docs/protocol.md specifies each step.

use rand::rngs::ChaCha20Rng;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::cards::{Card, Deck, Hand, IndexSource};
use crate::{Digest, Kind, Lineup, Seat, Secret, Shown, View};

const DOMAIN: &[u8] = b"switch deal 1";

/// The commitments to a deal, sent round before anybody reveals.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seal {
    pub lineup: Lineup,
    pub server: Digest,
    /// `None` for a bot, or a player who is not there.
    pub seats: Vec<Option<Digest>>,
}

/// The secrets that a deck came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secrets {
    pub server: Secret,
    /// `None` where none was revealed in time.
    pub seats: Vec<Option<Secret>>,
}

impl Secrets {
    pub fn deck(&self) -> Deck {
        let mut input = [DOMAIN, &self.server.0].concat();
        for secret in &self.seats {
            input.push(secret.is_some().into());
            input.extend(secret.iter().flat_map(|secret| secret.0));
        }
        Deck::shuffled(&mut Keystream::new(Secret(Digest::of(&input).0)))
    }
}

/// Uniform numbers from raw ChaCha20 output, which no release of `rand` can change.
pub struct Keystream(ChaCha20Rng);

impl Keystream {
    pub fn new(key: Secret) -> Self {
        Self(ChaCha20Rng::from_seed(key.0))
    }
}

impl IndexSource for Keystream {
    fn below(&mut self, bound: u32) -> u32 {
        let whole_multiples = (1 << 32) / u64::from(bound) * u64::from(bound);
        loop {
            let word = self.0.next_u32();
            if u64::from(word) < whole_multiples {
                return word % bound;
            }
        }
    }
}

/// How a finished game differs from an honest one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Foul {
    #[error("the server did not show the secrets behind the deal")]
    NoSecrets,
    #[error("the seats or settings changed after the secrets were revealed")]
    Lineup,
    #[error("a secret differs from the one that was committed to")]
    Commitment,
    #[error("the cards played are not the ones that the secrets give")]
    Cards,
    #[error("the scores or the winner do not follow from the cards")]
    Result,
}

impl Seal {
    /// Checks that `secrets` and `lineup` are the ones that this seal fixed.
    pub fn check(&self, lineup: &Lineup, secrets: &Secrets) -> Result<(), Foul> {
        if self.lineup != *lineup {
            return Err(Foul::Lineup);
        }
        let kept = |(promise, secret): (&Option<Digest>, &Option<Secret>)| {
            secret.is_none_or(|secret| *promise == Some(secret.digest()))
        };
        let all_kept = self.server == secrets.server.digest()
            && self.seats.len() == secrets.seats.len()
            && self.seats.iter().zip(&secrets.seats).all(kept);
        if all_kept { Ok(()) } else { Err(Foul::Commitment) }
    }
}

/// Deals a finished card game again from the secrets shown, plays its announced switches, and
/// compares the result with what the viewer was told. Returns the secrets.
pub fn replay(view: &View) -> Result<&Secrets, Foul> {
    let (Some(cards), Some(ending)) = (view.cards(), &view.ending) else {
        return Err(Foul::NoSecrets);
    };
    let Shown::Hands { hands: shown, secrets: Some(secrets) } = &ending.shown else {
        return Err(Foul::NoSecrets);
    };
    let lineup = &view.lineup;
    let hands = switched_hands(lineup, secrets.deck(), &cards.switches).ok_or(Foul::Cards)?;
    if hands != *shown || view.seat.is_some_and(|seat| hands[seat.index()] != cards.hand) {
        return Err(Foul::Cards);
    }
    let scores: Vec<u32> = hands.iter().map(|hand| view.kind().score(hand)).collect();
    if scores != ending.scores || lineup.leader(&scores).as_slice() != ending.winners {
        return Err(Foul::Result);
    }
    Ok(secrets)
}

/// The hands after `switches`, if the rules allow exactly those.
fn switched_hands(lineup: &Lineup, mut deck: Deck, switches: &[(Seat, Card)]) -> Option<Vec<Hand>> {
    let (kind, seats) = (lineup.settings.kind(), lineup.players.len());
    let mut hands = deck.deal_hands(kind, seats, lineup.first);
    for (done, &(from, card)) in switches.iter().enumerate() {
        let hand = hands.get_mut(from.index())?;
        if from != lineup.switcher(done) || (kind == Kind::Classic && hand.get(0) != Ok(card)) {
            return None;
        }
        hand.remove(card)?;
        hands[from.next(seats).index()].push(card);
    }
    (switches.len() == seats * usize::from(lineup.settings.rounds()?)).then_some(hands)
}

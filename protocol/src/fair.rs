//! A deal that no one party can choose. Everybody commits to a secret, all chance in the game comes
//! from the secrets together, and afterwards anybody can check it. docs/protocol.md has each step.

use rand::rngs::ChaCha20Rng;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::{Catalogue, Digest, Lineup, Secret};

const DOMAIN: &[u8] = b"switch deal 1";

/// The commitments to a deal, sent round before anybody reveals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Seal<C: Catalogue> {
    pub lineup: Lineup<C>,
    pub server: Digest,
    /// `None` for a bot, or a client that made no commitment.
    pub seats: Vec<Option<Digest>>,
}

/// The secrets that a deal came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secrets {
    pub server: Secret,
    /// `None` where none was revealed in time.
    pub seats: Vec<Option<Secret>>,
}

impl Secrets {
    /// The key of the deal's [`Keystream`].
    pub fn key(&self) -> Secret {
        let mut input = [DOMAIN, &self.server.0].concat();
        for secret in &self.seats {
            input.push(secret.is_some().into());
            input.extend(secret.iter().flat_map(|secret| secret.0));
        }
        Secret(Digest::of(&input).0)
    }
}

/// Uniform numbers from raw ChaCha20 output, which no release of `rand` can change.
pub struct Keystream(ChaCha20Rng);

impl Keystream {
    pub fn new(key: Secret) -> Self {
        Self(ChaCha20Rng::from_seed(key.0))
    }

    /// A uniform number in `0..bound`. `bound` must be at least 1.
    pub fn below(&mut self, bound: u32) -> u32 {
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

impl<C: Catalogue> Seal<C> {
    /// Checks that `secrets` and `lineup` are the ones that this seal fixed.
    pub fn check(&self, lineup: &Lineup<C>, secrets: &Secrets) -> Result<(), Foul> {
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

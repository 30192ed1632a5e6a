//! Random 256-bit values (tokens, the host's key, shares of a deal) and their hashes.

use std::fmt;
use std::str::FromStr;

use rand::TryRng;
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

/// The operating system would not supply random bytes.
#[derive(Debug, thiserror::Error)]
#[error("the operating system gave no random numbers: {0}")]
pub struct NoRandomness(rand::rngs::SysError);

/// 32 bytes that are hard to guess. `Debug` hides them, so that they cannot reach a log.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret(#[serde(with = "bytes_or_hex")] pub [u8; 32]);

impl Secret {
    pub fn from_os() -> Result<Self, NoRandomness> {
        let mut bytes = [0; 32];
        rand::rngs::SysRng.try_fill_bytes(&mut bytes).map_err(NoRandomness)?;
        Ok(Self(bytes))
    }

    /// A stand-in for a random secret, where the host has asked for a reproducible one.
    pub fn seeded(seed: i64) -> Self {
        Self(Digest::of(&seed.to_be_bytes()).0)
    }

    pub fn digest(&self) -> Digest {
        Digest::of(&self.0)
    }

    /// The `index`th of a series that cannot be linked to this secret or to each other.
    #[must_use]
    pub fn derive(&self, index: u64) -> Self {
        Self(Digest::of(&[&self.0[..], &index.to_be_bytes()].concat()).0)
    }

    pub fn to_hex(&self) -> String {
        hex::encode(self.0)
    }
}

impl FromStr for Secret {
    type Err = hex::FromHexError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        hex::FromHex::from_hex(text.trim()).map(Self)
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

/// A SHA-256 hash. It prints in hexadecimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Digest(#[serde(with = "bytes_or_hex")] pub [u8; 32]);

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        Self(Sha256::digest(bytes).into())
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&hex::encode(self.0))
    }
}

mod bytes_or_hex {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, ser::Error};

    pub fn serialize<S: Serializer>(bytes: &[u8; 32], to: S) -> Result<S::Ok, S::Error> {
        if !to.is_human_readable() {
            return bytes.serialize(to);
        }
        // `hex::serialize` builds a string a character at a time, which showed in the journal's profile.
        let mut digits = [0; 64];
        hex::encode_to_slice(bytes, &mut digits).map_err(S::Error::custom)?;
        to.serialize_str(str::from_utf8(&digits).map_err(S::Error::custom)?)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<[u8; 32], D::Error> {
        if from.is_human_readable() {
            hex::deserialize(from)
        } else {
            Deserialize::deserialize(from)
        }
    }
}

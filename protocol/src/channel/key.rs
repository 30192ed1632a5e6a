//! A server's long-lived key, and the short form in which people see it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use snow::params::DHChoice;
use snow::resolvers::{CryptoResolver, DefaultResolver};

use crate::{Digest, Secret};

/// Both halves of a server's X25519 key. `Debug` hides the private one.
#[derive(Clone, Debug)]
pub struct ServerKey {
    private: Secret,
    public: PublicKey,
}

impl ServerKey {
    /// Any 32 bytes are a private key.
    pub fn new(private: Secret) -> Self {
        let mut curve =
            DefaultResolver.resolve_dh(&DHChoice::Curve25519).expect("snow is built with X25519");
        curve.set(&private.0);
        let mut public = [0; 32];
        public.copy_from_slice(curve.pubkey());
        Self { private, public: PublicKey(public) }
    }

    pub fn public(&self) -> PublicKey {
        self.public
    }

    pub(super) fn private(&self) -> &[u8] {
        &self.private.0
    }
}

/// What a client knows a server by, whatever its address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PublicKey(pub [u8; 32]);

impl PublicKey {
    pub fn fingerprint(&self) -> Fingerprint {
        let mut start = [0; Fingerprint::BYTES];
        start.copy_from_slice(&Digest::of(&self.0).0[..Fingerprint::BYTES]);
        Fingerprint(start)
    }
}

/// The first 80 bits of a public key's SHA-256, written as 20 hexadecimal digits.
///
/// ```
/// use switch_protocol::channel::Fingerprint;
///
/// let key: Fingerprint = "1A2B3C4D5E6F70819203".parse()?;
/// assert_eq!(key.to_string(), "1a2b3c4d5e6f70819203");
/// assert_eq!(key.local_name(), "switch-1a2b3c4d.local");
/// # Ok::<(), switch_protocol::channel::BadFingerprint>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(#[serde(with = "hex")] [u8; Fingerprint::BYTES]);

impl Fingerprint {
    const BYTES: usize = 10;

    /// The name that the server with this key announces by mDNS.
    pub fn local_name(&self) -> String {
        format!("switch-{self:.8}.local")
    }
}

/// Text that is no [`Fingerprint`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a server's key is the 20 hexadecimal digits in the join command that it prints")]
pub struct BadFingerprint;

impl FromStr for Fingerprint {
    type Err = BadFingerprint;

    fn from_str(text: &str) -> Result<Self, BadFingerprint> {
        hex::FromHex::from_hex(text.trim()).map(Self).map_err(|_| BadFingerprint)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&hex::encode(self.0))
    }
}

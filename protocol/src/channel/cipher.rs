//! One direction of an open channel.
//!
//! snow's own transport is either five times slower or six times larger, so only the keys that its
//! handshake yields are kept, and ring does the sealing.

use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey};

pub(super) const TAG_BYTES: usize = 16;

/// Noise's `CipherState`.
pub(super) struct Cipher {
    key: [u8; 32],
    /// Counts records. No connection lives to see it wrap.
    nonce: u64,
}

impl Cipher {
    pub fn new(key: [u8; 32]) -> Self {
        Self { key, nonce: 0 }
    }

    /// Appends `plain` to `out`, encrypted and followed by its tag.
    pub fn seal(&mut self, plain: &[u8], out: &mut Vec<u8>) {
        let start = out.len();
        out.extend_from_slice(plain);
        let tag = self
            .key()
            .seal_in_place_separate_tag(self.next_nonce(), Aad::empty(), &mut out[start..])
            .expect("a record is far below the cipher's limit");
        out.extend_from_slice(tag.as_ref());
    }

    /// What `record` holds, or `None` if it is not the next one that the other end sealed.
    pub fn open<'a>(&mut self, record: &'a mut [u8]) -> Option<&'a mut [u8]> {
        self.key().open_in_place(self.next_nonce(), Aad::empty(), record).ok()
    }

    /// ring's key has room for AES's tables, so it is made for each record; that is only a copy.
    fn key(&self) -> LessSafeKey {
        LessSafeKey::new(
            UnboundKey::new(&CHACHA20_POLY1305, &self.key).expect("the key has 32 bytes"),
        )
    }

    fn next_nonce(&mut self) -> Nonce {
        let mut nonce = [0; 12];
        nonce[4..].copy_from_slice(&self.nonce.to_le_bytes());
        self.nonce += 1;
        Nonce::assume_unique_for_key(nonce)
    }
}

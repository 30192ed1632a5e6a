//! Bytes on the wire: a frozen greeting, then length-prefixed bincode frames.
//! Every call to bincode is here, and every decode has a limit.

use std::marker::PhantomData;

use bincode::config::standard;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Catalogue, ClientMessage, ServerMessage};

pub const VERSION: u16 = 2;
const MAGIC: &[u8; 6] = b"SWITCH";
/// What each side sends first. Its layout never changes, so any two versions can name each other.
pub const GREETING: [u8; 8] = {
    let ([s, w, i, t, c, h], [high, low]) = (*MAGIC, VERSION.to_be_bytes());
    [s, w, i, t, c, h, high, low]
};
const HEADER: usize = 4;

/// Why a peer's bytes cannot be read. The connection is of no further use.
#[derive(Debug, thiserror::Error)]
pub enum FrameError {
    #[error("the other end does not speak the SWITCH protocol")]
    NotSwitch,
    #[error("the other end speaks protocol version {0}, and this program version {VERSION}")]
    Version(u16),
    #[error("a frame of {length} bytes is over the limit of {limit}")]
    TooLong { length: usize, limit: usize },
    #[error("a frame is malformed")]
    Malformed,
}

/// A message type, with the limits for its direction.
pub trait Message: Serialize + DeserializeOwned {
    const MAX_BYTES: usize;

    #[doc(hidden)]
    fn decode_limited(body: &[u8]) -> Option<(Self, usize)>;
}

/// bincode's limit counts decoded bytes, which can be 8 times the encoded ones.
macro_rules! limit {
    ($message:ty, $bytes:expr) => {
        impl<C: Catalogue> Message for $message {
            const MAX_BYTES: usize = $bytes;

            fn decode_limited(body: &[u8]) -> Option<(Self, usize)> {
                bincode::serde::decode_from_slice(body, standard().with_limit::<{ 8 * $bytes }>())
                    .ok()
            }
        }
    };
}

limit!(ClientMessage<C>, 4 << 10);
limit!(ServerMessage<C>, 1 << 20);

/// Appends `message` to `bytes` as one frame.
pub fn encode(message: &impl Message, bytes: &mut Vec<u8>) {
    let start = bytes.len();
    bytes.extend([0; HEADER]);
    let length = bincode::serde::encode_into_std_write(message, bytes, standard())
        .expect("messages are plain data, and a Vec takes any write");
    bytes[start..start + HEADER].copy_from_slice(&(length as u32).to_be_bytes());
}

/// Turns a stream's bytes into messages. Between reads it keeps only an unfinished frame, and it
/// never reserves room for a length that is merely claimed.
#[derive(Debug)]
pub struct Decoder<M> {
    greeted: bool,
    unfinished: Vec<u8>,
    message: PhantomData<fn() -> M>,
}

impl<M> Default for Decoder<M> {
    fn default() -> Self {
        Self { greeted: false, unfinished: Vec::new(), message: PhantomData }
    }
}

impl<M: Message> Decoder<M> {
    /// Hands `receive` each message that `bytes` completes, up to the first fault.
    pub fn feed(&mut self, bytes: &[u8], mut receive: impl FnMut(M)) -> Result<(), FrameError> {
        let mut joined = std::mem::take(&mut self.unfinished);
        if joined.is_empty() {
            self.unfinished = self.take_frames(bytes, &mut receive)?.to_vec();
            return Ok(());
        }
        joined.extend_from_slice(bytes);
        let rest = self.take_frames(&joined, &mut receive)?;
        self.unfinished = if rest.len() == joined.len() { joined } else { rest.to_vec() };
        Ok(())
    }

    fn take_frames<'a>(
        &mut self,
        mut bytes: &'a [u8],
        receive: &mut impl FnMut(M),
    ) -> Result<&'a [u8], FrameError> {
        if !self.greeted {
            if bytes.iter().zip(MAGIC).any(|(byte, magic)| byte != magic) {
                return Err(FrameError::NotSwitch);
            }
            let Some((&[.., high, low], rest)) = bytes.split_first_chunk::<{ GREETING.len() }>()
            else {
                return Ok(bytes);
            };
            match u16::from_be_bytes([high, low]) {
                VERSION => (self.greeted, bytes) = (true, rest),
                other => return Err(FrameError::Version(other)),
            }
        }
        while let Some((&header, rest)) = bytes.split_first_chunk::<HEADER>() {
            let length = u32::from_be_bytes(header) as usize;
            if length > M::MAX_BYTES {
                return Err(FrameError::TooLong { length, limit: M::MAX_BYTES });
            }
            let Some((body, rest)) = rest.split_at_checked(length) else { break };
            match M::decode_limited(body) {
                Some((message, used)) if used == length => receive(message),
                _ => return Err(FrameError::Malformed),
            }
            bytes = rest;
        }
        Ok(bytes)
    }

    /// Whether no byte has come yet.
    pub fn is_fresh(&self) -> bool {
        !self.greeted && !self.is_mid_frame()
    }

    /// Whether a frame has begun and not ended.
    pub fn is_mid_frame(&self) -> bool {
        !self.unfinished.is_empty()
    }
}

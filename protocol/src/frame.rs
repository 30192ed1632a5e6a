//! Messages as bytes: each is its length and then its bincode encoding. Every call to bincode is
//! here, and every decode has a limit. A [`Channel`](crate::channel::Channel) carries the frames.

use std::marker::PhantomData;

use bincode::config::standard;
use bincode::error::DecodeError;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Catalogue, ClientMessage, ServerMessage};

/// bincode writes a smaller number as one byte.
const SHORT_LENGTHS: u8 = 251;

/// Why a peer's frames cannot be read. The connection is of no further use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FrameError {
    /// A frame claims more bytes than its direction allows.
    #[error("a frame of {length} bytes is over the limit of {limit}")]
    TooLong { length: usize, limit: usize },
    /// A frame is not exactly one message.
    #[error("a frame is malformed")]
    Malformed,
}

/// A message type, with the limit for its direction.
pub trait Message: Serialize + DeserializeOwned {
    /// The most bytes in one encoded message.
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
    bytes.push(0);
    let length = append(message, bytes);
    if length < usize::from(SHORT_LENGTHS) {
        bytes[start] = length as u8;
    } else {
        let mut header = Vec::new();
        append(&length, &mut header);
        bytes.splice(start..=start, header);
    }
}

fn append(value: &impl Serialize, bytes: &mut Vec<u8>) -> usize {
    bincode::serde::encode_into_std_write(value, bytes, standard())
        .expect("messages are plain data, and a Vec takes any write")
}

/// Turns a stream of frames into messages. Between reads it keeps only an unfinished frame, and it
/// never reserves room for a length that is merely claimed.
#[derive(Debug)]
pub struct Decoder<M> {
    unfinished: Vec<u8>,
    message: PhantomData<fn() -> M>,
}

impl<M> Default for Decoder<M> {
    fn default() -> Self {
        Self { unfinished: Vec::new(), message: PhantomData }
    }
}

impl<M: Message> Decoder<M> {
    /// Hands `receive` each message that `bytes` completes, up to the first fault.
    pub fn feed(&mut self, bytes: &[u8], mut receive: impl FnMut(M)) -> Result<(), FrameError> {
        let mut joined = std::mem::take(&mut self.unfinished);
        if joined.is_empty() {
            self.unfinished = take_frames(bytes, &mut receive)?.to_vec();
            return Ok(());
        }
        joined.extend_from_slice(bytes);
        let rest = take_frames(&joined, &mut receive)?;
        self.unfinished = if rest.len() == joined.len() { joined } else { rest.to_vec() };
        Ok(())
    }

    /// Whether a frame has begun and not ended.
    pub fn is_mid_frame(&self) -> bool {
        !self.unfinished.is_empty()
    }
}

/// Returns the bytes after the last whole frame.
fn take_frames<'a, M: Message>(
    mut bytes: &'a [u8],
    receive: &mut impl FnMut(M),
) -> Result<&'a [u8], FrameError> {
    while !bytes.is_empty() {
        let (length, header) = match bincode::decode_from_slice::<u32, _>(bytes, standard()) {
            Ok((length, header)) => (length as usize, header),
            Err(DecodeError::UnexpectedEnd { .. }) => break,
            Err(_) => return Err(FrameError::Malformed),
        };
        if length > M::MAX_BYTES {
            return Err(FrameError::TooLong { length, limit: M::MAX_BYTES });
        }
        let Some((body, rest)) = bytes[header..].split_at_checked(length) else { break };
        match M::decode_limited(body) {
            Some((message, used)) if used == length => receive(message),
            _ => return Err(FrameError::Malformed),
        }
        bytes = rest;
    }
    Ok(bytes)
}

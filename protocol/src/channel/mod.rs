//! The secure channel: a greeting in the clear, a Noise handshake that proves the server's key,
//! and then sealed records, which carry [frames](crate::frame).

mod cipher;
mod handshake;
mod key;

use crate::frame::{Decoder, FrameError, Message};
use cipher::{Cipher, TAG_BYTES};
use handshake::{Call, Caller};
pub use key::{BadFingerprint, Fingerprint, PublicKey, ServerKey};

/// Any change to the channel, or to a message or what it holds, needs a new one.
pub const VERSION: u16 = 2;

/// What each side sends first. Its layout never changes, so any two versions can name each other.
pub const GREETING: [u8; 8] = {
    let [high, low] = VERSION.to_be_bytes();
    [b'S', b'W', b'I', b'T', b'C', b'H', high, low]
};

/// The most bytes of frames in one record. It bounds what a peer can make the other end keep.
const PLAIN_BYTES: usize = 4096;
const HEADER_BYTES: usize = size_of::<u16>();

/// Why a channel is of no further use.
#[derive(Debug, thiserror::Error)]
pub enum ChannelError {
    /// The first bytes are no greeting.
    #[error("the other end does not speak the SWITCH protocol")]
    NotSwitch,
    /// The greeting names this other version.
    #[error("the other end speaks protocol version {0}, and this program version {VERSION}")]
    Version(u16),
    /// A handshake message has the wrong length, comes out of turn or does not verify.
    #[error("the handshake is not valid")]
    Handshake,
    /// A record's length is impossible or its tag is wrong.
    #[error("a record was damaged or forged on the way")]
    Record,
    /// The records are genuine, but what they hold is not.
    #[error(transparent)]
    Frame(#[from] FrameError),
    /// This end could not begin a handshake, as when the system gives no random numbers.
    #[error("cannot make a key for the connection: {0}")]
    Local(snow::Error),
}

enum Stage {
    /// A client that awaits the server's answer.
    Calling(Box<Caller>),
    /// A server that awaits a client's call.
    Listening,
    /// A server that has yet to answer this call.
    Called(Call),
    Open(Keys),
}

struct Keys {
    server: PublicKey,
    sending: Cipher,
    hearing: Cipher,
}

/// One end of a connection, without IO. It hears messages of the type `M`.
///
/// A client begins with [`call`](Self::call), and checks [`server_key`](Self::server_key) before
/// it seals anything. A server begins with [`listen`](Self::listen), and [`answer`](Self::answer)s
/// when it has the time.
pub struct Channel<M> {
    stage: Stage,
    /// The start of a handshake message or of a record.
    unfinished: Vec<u8>,
    frames: Decoder<M>,
}

impl<M: Message> Channel<M> {
    /// A client's end. Its greeting and its half of the handshake are appended to `out`.
    pub fn call(out: &mut Vec<u8>) -> Result<Self, ChannelError> {
        Ok(Self::at(Stage::Calling(Box::new(Caller::new(out)?))))
    }

    /// A server's end.
    pub fn listen() -> Self {
        Self::at(Stage::Listening)
    }

    fn at(stage: Stage) -> Self {
        Self { stage, unfinished: Vec::new(), frames: Decoder::default() }
    }

    /// Appends the server's greeting and its half of the handshake to `out`, which opens the
    /// channel. This is the costly step. It fails unless the channel [is called](Self::is_called).
    pub fn answer(&mut self, key: &ServerKey, out: &mut Vec<u8>) -> Result<(), ChannelError> {
        let Stage::Called(call) = &self.stage else { return Err(ChannelError::Handshake) };
        self.stage = Stage::Open(call.answer(key, out)?);
        Ok(())
    }

    /// Hands `receive` each message that `bytes` completes, up to the first fault. Records are
    /// opened in place, so `bytes` is overwritten.
    pub fn feed(
        &mut self,
        bytes: &mut [u8],
        mut receive: impl FnMut(M),
    ) -> Result<(), ChannelError> {
        let mut joined = std::mem::take(&mut self.unfinished);
        let all = if joined.is_empty() {
            bytes
        } else {
            joined.extend_from_slice(bytes);
            &mut joined
        };
        let mut used = 0;
        while used < all.len()
            && let Some(length) = self.take(&mut all[used..], &mut receive)?
        {
            used += length;
        }
        self.unfinished = all[used..].to_vec();
        Ok(())
    }

    /// Takes the handshake message or record that `bytes` starts with, if it is whole, and returns
    /// its length.
    fn take(
        &mut self,
        bytes: &mut [u8],
        receive: impl FnMut(M),
    ) -> Result<Option<usize>, ChannelError> {
        match &mut self.stage {
            Stage::Calling(caller) => {
                let Some(keys) = caller.hear(bytes)? else { return Ok(None) };
                self.stage = Stage::Open(keys);
                Ok(Some(Caller::ANSWER_BYTES))
            }
            Stage::Listening => {
                let Some(call) = Call::read(bytes)? else { return Ok(None) };
                self.stage = Stage::Called(call);
                Ok(Some(Call::BYTES))
            }
            Stage::Called(_) => Err(ChannelError::Handshake),
            Stage::Open(keys) => {
                let Some((header, rest)) = bytes.split_first_chunk_mut() else { return Ok(None) };
                let length = usize::from(u16::from_be_bytes(*header));
                if !(TAG_BYTES + 1..=TAG_BYTES + PLAIN_BYTES).contains(&length) {
                    return Err(ChannelError::Record);
                }
                let Some(record) = rest.get_mut(..length) else { return Ok(None) };
                let plain = keys.hearing.open(record).ok_or(ChannelError::Record)?;
                self.frames.feed(plain, receive)?;
                Ok(Some(HEADER_BYTES + length))
            }
        }
    }

    /// Appends `frames` to `out` as records, [`sealed_length`] bytes in all. A channel that is not
    /// open has no key to seal with, and appends nothing.
    pub fn seal(&mut self, frames: &[u8], out: &mut Vec<u8>) {
        let Stage::Open(keys) = &mut self.stage else { return };
        for plain in frames.chunks(PLAIN_BYTES) {
            out.extend_from_slice(&((plain.len() + TAG_BYTES) as u16).to_be_bytes());
            keys.sending.seal(plain, out);
        }
    }

    /// The key that the server has proved to hold. `None` until the channel is open.
    pub fn server_key(&self) -> Option<PublicKey> {
        let Stage::Open(keys) = &self.stage else { return None };
        Some(keys.server)
    }

    /// Whether the handshake is over.
    pub fn is_open(&self) -> bool {
        matches!(self.stage, Stage::Open(_))
    }

    /// Whether a client's call awaits its [`answer`](Self::answer).
    pub fn is_called(&self) -> bool {
        matches!(self.stage, Stage::Called(_))
    }

    /// Whether a handshake message, a record or a frame has begun and not ended.
    pub fn is_midway(&self) -> bool {
        !self.unfinished.is_empty() || self.frames.is_mid_frame()
    }
}

/// How many bytes [`Channel::seal`] makes of `plain` bytes.
pub fn sealed_length(plain: usize) -> usize {
    plain + plain.div_ceil(PLAIN_BYTES) * (HEADER_BYTES + TAG_BYTES)
}

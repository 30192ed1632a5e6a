//! The two messages of the handshake. Each is the greeting and then one record of a fixed length.

use snow::{Builder, HandshakeState};

use super::cipher::{Cipher, TAG_BYTES};
use super::{ChannelError, GREETING, HEADER_BYTES, Keys, PublicKey, ServerKey, VERSION};

const PATTERN: &str = "Noise_NX_25519_ChaChaPoly_SHA256";
const KEY_BYTES: usize = 32;
/// `-> e`
const CALL: usize = KEY_BYTES;
/// `<- e, ee, s, es`
const ANSWER: usize = 2 * (KEY_BYTES + TAG_BYTES);
const PREFIX_BYTES: usize = GREETING.len() + HEADER_BYTES;

/// A client's handshake, between its call and the answer.
pub(super) struct Caller(HandshakeState);

impl Caller {
    pub const ANSWER_BYTES: usize = PREFIX_BYTES + ANSWER;

    pub fn new(out: &mut Vec<u8>) -> Result<Self, ChannelError> {
        let mut noise =
            builder().and_then(Builder::build_initiator).map_err(ChannelError::Local)?;
        write(&mut noise, out)?;
        Ok(Self(noise))
    }

    /// `None` until `bytes` holds the whole answer.
    pub fn hear(&mut self, bytes: &[u8]) -> Result<Option<Keys>, ChannelError> {
        let Some(answer) = read::<ANSWER>(bytes)? else { return Ok(None) };
        self.0.read_message(answer, &mut []).map_err(|_| ChannelError::Handshake)?;
        let server = self.0.get_remote_static().and_then(|key| key.try_into().ok());
        let server = PublicKey(server.ok_or(ChannelError::Handshake)?);
        let (to_server, to_client) = self.0.dangerously_get_raw_split();
        Ok(Some(Keys { server, sending: Cipher::new(to_server), hearing: Cipher::new(to_client) }))
    }
}

/// A client's ephemeral key: all that a server keeps until it answers.
pub(super) struct Call([u8; CALL]);

impl Call {
    pub const BYTES: usize = PREFIX_BYTES + CALL;

    /// `None` until `bytes` holds the whole call.
    pub fn read(bytes: &[u8]) -> Result<Option<Self>, ChannelError> {
        Ok(read(bytes)?.copied().map(Self))
    }

    pub fn answer(&self, key: &ServerKey, out: &mut Vec<u8>) -> Result<Keys, ChannelError> {
        let mut noise = builder()
            .and_then(|builder| builder.local_private_key(key.private())?.build_responder())
            .map_err(ChannelError::Local)?;
        noise.read_message(&self.0, &mut []).map_err(|_| ChannelError::Handshake)?;
        write(&mut noise, out)?;
        let (to_server, to_client) = noise.dangerously_get_raw_split();
        Ok(Keys {
            server: key.public(),
            sending: Cipher::new(to_client),
            hearing: Cipher::new(to_server),
        })
    }
}

/// The greeting is the prologue, so nobody in between can change the version unnoticed.
fn builder<'a>() -> Result<Builder<'a>, snow::Error> {
    Builder::new(PATTERN.parse()?).prologue(&GREETING)
}

fn write(noise: &mut HandshakeState, out: &mut Vec<u8>) -> Result<(), ChannelError> {
    let mut message = [0; ANSWER];
    let length = noise.write_message(&[], &mut message).map_err(ChannelError::Local)?;
    out.extend_from_slice(&GREETING);
    out.extend_from_slice(&(length as u16).to_be_bytes());
    out.extend_from_slice(&message[..length]);
    Ok(())
}

/// The Noise message of `N` bytes after the greeting. A wrong start is refused at once, without
/// waiting for the rest.
fn read<const N: usize>(bytes: &[u8]) -> Result<Option<&[u8; N]>, ChannelError> {
    let [magic @ .., _, _] = GREETING;
    if bytes.iter().zip(magic).any(|(byte, expected)| *byte != expected) {
        return Err(ChannelError::NotSwitch);
    }
    let Some((&[.., high, low], rest)) = bytes.split_first_chunk::<{ GREETING.len() }>() else {
        return Ok(None);
    };
    let version = u16::from_be_bytes([high, low]);
    if version != VERSION {
        return Err(ChannelError::Version(version));
    }
    let Some((&header, rest)) = rest.split_first_chunk() else { return Ok(None) };
    if usize::from(u16::from_be_bytes(header)) != N {
        return Err(ChannelError::Handshake);
    }
    Ok(rest.first_chunk())
}

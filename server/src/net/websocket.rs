//! The server's half of WebSocket framing (RFC 6455), without IO.
//!
//! Binary messages are read as one stream of bytes, so nothing is gathered: a payload is unmasked
//! where it lies and handed on piece by piece. A library would keep buffers for every page.

/// The most bytes in one frame from a client.
pub const MAX_PAYLOAD: usize = 64 << 10;
const MAX_CONTROL_PAYLOAD: usize = 125;
const MAX_HEADER: usize = 14;

const FINAL: u8 = 0x80;
const RESERVED: u8 = 0x70;
const OPCODE: u8 = 0x0f;
const MASKED: u8 = 0x80;
const LENGTH_IN_TWO_BYTES: u8 = 126;
const LENGTH_IN_EIGHT_BYTES: u8 = 127;

const CONTINUATION: u8 = 0;
const TEXT: u8 = 1;
const BINARY: u8 = 2;
const CLOSE: u8 = 8;
const PING: u8 = 9;
const PONG: u8 = 10;

/// Why a client's frames cannot be read. The connection is of no further use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WebSocketError {
    /// A client must mask every frame.
    #[error("a WebSocket frame is not masked")]
    Unmasked,
    /// Only binary messages are taken.
    #[error("a WebSocket message is text; reload the page")]
    Text,
    /// A frame claims this many bytes.
    #[error("a WebSocket frame of {0} bytes is over the limit of {MAX_PAYLOAD}")]
    TooLong(u64),
    /// A reserved bit or opcode, a long or fragmented control frame, or fragments out of order.
    #[error("a WebSocket frame is malformed")]
    Malformed,
}

/// What a client has sent.
#[derive(Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    /// The next bytes of its binary messages.
    Data(&'a mut [u8]),
    /// It wants these bytes back in a [`pong`].
    Ping(&'a [u8]),
    /// It is closing the connection.
    Close,
}

#[derive(Clone, Copy, Debug)]
enum Purpose {
    Data,
    Ping,
    Pong,
    Close,
}

#[derive(Debug)]
enum Reading {
    Header {
        bytes: [u8; MAX_HEADER],
        count: u8,
    },
    /// `mask` is turned so that its first byte fits the next one of the payload.
    Payload {
        purpose: Purpose,
        left: u32,
        mask: [u8; 4],
    },
}

impl Default for Reading {
    fn default() -> Self {
        Self::Header { bytes: [0; MAX_HEADER], count: 0 }
    }
}

/// Turns a client's bytes into [`Piece`]s, wherever they are cut.
#[derive(Debug, Default)]
pub struct Decoder {
    reading: Reading,
    /// A message has begun, and its final fragment has not.
    is_mid_message: bool,
    /// The part of a ping that has come.
    ping: Vec<u8>,
}

impl Decoder {
    /// Hands `receive` what `bytes` holds, up to the first fault of either. It unmasks in place.
    pub fn feed<E: From<WebSocketError>>(
        &mut self,
        mut bytes: &mut [u8],
        mut receive: impl FnMut(Piece) -> Result<(), E>,
    ) -> Result<(), E> {
        loop {
            match &mut self.reading {
                Reading::Header { bytes: header, count } => {
                    let Some(&mut byte) = bytes.split_off_first_mut() else { return Ok(()) };
                    header[usize::from(*count)] = byte;
                    *count += 1;
                    let header = &header[..usize::from(*count)];
                    if let Some(payload) = parse_header(header, &mut self.is_mid_message)? {
                        self.reading = payload;
                    }
                }
                Reading::Payload { purpose, left, mask } => {
                    let (payload, rest) = bytes.split_at_mut(bytes.len().min(*left as usize));
                    bytes = rest;
                    for (index, byte) in payload.iter_mut().enumerate() {
                        *byte ^= mask[index % 4];
                    }
                    mask.rotate_left(payload.len() % 4);
                    *left -= payload.len() as u32;
                    match purpose {
                        Purpose::Data => receive(Piece::Data(payload))?,
                        Purpose::Ping => self.ping.extend_from_slice(payload),
                        Purpose::Pong | Purpose::Close => {}
                    }
                    if *left > 0 {
                        return Ok(());
                    }
                    match purpose {
                        Purpose::Ping => receive(Piece::Ping(&std::mem::take(&mut self.ping)))?,
                        Purpose::Close => receive(Piece::Close)?,
                        Purpose::Data | Purpose::Pong => {}
                    }
                    self.reading = Reading::default();
                }
            }
        }
    }

    /// Whether a frame has begun and not ended.
    pub fn is_mid_frame(&self) -> bool {
        !matches!(self.reading, Reading::Header { count: 0, .. })
    }
}

/// `None` until `header` is whole.
fn parse_header(
    header: &[u8],
    is_mid_message: &mut bool,
) -> Result<Option<Reading>, WebSocketError> {
    let &[first, second, ref rest @ ..] = header else { return Ok(None) };
    if second & MASKED == 0 {
        return Err(WebSocketError::Unmasked);
    }
    let Some((length, &mask)) = rest.split_last_chunk() else { return Ok(None) };
    let length = match (second & !MASKED, length.len()) {
        (LENGTH_IN_TWO_BYTES, 2) | (LENGTH_IN_EIGHT_BYTES, 8) => {
            length.iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte))
        }
        (LENGTH_IN_TWO_BYTES | LENGTH_IN_EIGHT_BYTES, _) => return Ok(None),
        (short, _) => u64::from(short),
    };
    if first & RESERVED != 0 {
        return Err(WebSocketError::Malformed);
    }
    if length > MAX_PAYLOAD as u64 {
        return Err(WebSocketError::TooLong(length));
    }
    let is_final = first & FINAL != 0;
    let fits_control = is_final && length <= MAX_CONTROL_PAYLOAD as u64;
    let purpose = match first & OPCODE {
        TEXT => return Err(WebSocketError::Text),
        BINARY if !*is_mid_message => Purpose::Data,
        CONTINUATION if *is_mid_message => Purpose::Data,
        CLOSE if fits_control => Purpose::Close,
        PING if fits_control => Purpose::Ping,
        PONG if fits_control => Purpose::Pong,
        _ => return Err(WebSocketError::Malformed),
    };
    if matches!(purpose, Purpose::Data) {
        *is_mid_message = !is_final;
    }
    Ok(Some(Reading::Payload { purpose, left: length as u32, mask }))
}

/// Appends the header of a binary message, whose `length` bytes must follow.
pub(super) fn begin_message(length: usize, out: &mut Vec<u8>) {
    begin_frame(BINARY, length, out);
}

/// Appends the answer to a [`Piece::Ping`].
pub fn pong(payload: &[u8], out: &mut Vec<u8>) {
    begin_frame(PONG, payload.len(), out);
    out.extend_from_slice(payload);
}

/// Appends the last frame: a normal close, or a protocol error if there is a `fault`.
pub(super) fn close(fault: Option<&str>, out: &mut Vec<u8>) {
    const NORMAL: u16 = 1000;
    const PROTOCOL_ERROR: u16 = 1002;
    let code = if fault.is_some() { PROTOCOL_ERROR } else { NORMAL }.to_be_bytes();
    let reason = fault.unwrap_or_default();
    let reason = &reason[..reason.floor_char_boundary(MAX_CONTROL_PAYLOAD - code.len())];
    begin_frame(CLOSE, code.len() + reason.len(), out);
    out.extend_from_slice(&code);
    out.extend_from_slice(reason.as_bytes());
}

fn begin_frame(opcode: u8, length: usize, out: &mut Vec<u8>) {
    out.push(FINAL | opcode);
    if length < usize::from(LENGTH_IN_TWO_BYTES) {
        out.push(length as u8);
    } else if let Ok(length) = u16::try_from(length) {
        out.push(LENGTH_IN_TWO_BYTES);
        out.extend_from_slice(&length.to_be_bytes());
    } else {
        out.push(LENGTH_IN_EIGHT_BYTES);
        out.extend_from_slice(&(length as u64).to_be_bytes());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MASK: [u8; 4] = [0x37, 0xfa, 0x21, 0x3d];

    fn frame(first: u8, payload: &[u8]) -> Vec<u8> {
        let mut frame = Vec::new();
        begin_frame(0, payload.len(), &mut frame);
        frame[0] = first;
        frame[1] |= MASKED;
        frame.extend(MASK);
        frame.extend(payload.iter().zip(MASK.iter().cycle()).map(|(byte, mask)| byte ^ mask));
        frame
    }

    /// The data, with each ping in brackets and a close as a full stop.
    fn decode(bytes: &[u8], piece: usize) -> Result<Vec<u8>, WebSocketError> {
        let mut decoder = Decoder::default();
        let mut told = Vec::new();
        for bytes in bytes.to_vec().chunks_mut(piece) {
            decoder.feed(bytes, |piece| {
                match piece {
                    Piece::Data(data) => told.extend_from_slice(data),
                    Piece::Ping(payload) => told.extend([b"[", payload, b"]"].concat()),
                    Piece::Close => told.push(b'.'),
                }
                Ok(())
            })?;
        }
        assert!(!decoder.is_mid_frame());
        Ok(told)
    }

    #[test]
    fn the_rfcs_examples_are_read_and_written() {
        let masked = [0x82, 0x85, 0x37, 0xfa, 0x21, 0x3d, 0x7f, 0x9f, 0x4d, 0x51, 0x58];
        assert_eq!(decode(&masked, 99).unwrap(), b"Hello");
        let mut headers = Vec::new();
        begin_message(256, &mut headers);
        begin_message(65_536, &mut headers);
        assert_eq!(headers, [0x82, 0x7e, 1, 0, 0x82, 0x7f, 0, 0, 0, 0, 0, 1, 0, 0]);
    }

    #[test]
    fn fragments_control_frames_and_every_length_are_read_wherever_they_are_cut() {
        let long: Vec<u8> = (0..=250).cycle().take(MAX_PAYLOAD).collect();
        let bytes = [
            frame(BINARY, b"one"),
            frame(FINAL | PING, b"there?"),
            frame(CONTINUATION, b""),
            frame(FINAL | PONG, b"unasked"),
            frame(FINAL | CONTINUATION, &long[..126]),
            frame(FINAL | BINARY, &long),
            frame(FINAL | CLOSE, b""),
        ];
        let expected = [b"one[there?]", &long[..126], &long, b"."].concat();
        for piece in [1, 2, 3, 5, 7, 2048, usize::MAX] {
            assert_eq!(decode(&bytes.concat(), piece).unwrap(), expected, "pieces of {piece}");
        }
    }

    #[test]
    fn anything_malformed_is_refused_by_its_header() {
        let cases = [
            (vec![0x82, 0x05], WebSocketError::Unmasked),
            (frame(FINAL | TEXT, b""), WebSocketError::Text),
            ([&[0x82, 0xff][..], &[0xff; 12]].concat(), WebSocketError::TooLong(u64::MAX)),
            (frame(FINAL | BINARY, &[0; MAX_PAYLOAD + 1]), WebSocketError::TooLong(65_537)),
            (frame(FINAL | 0x40 | BINARY, b""), WebSocketError::Malformed),
            (frame(FINAL | 3, b""), WebSocketError::Malformed),
            (frame(PING, b""), WebSocketError::Malformed),
            (frame(FINAL | PING, &[0; 126]), WebSocketError::Malformed),
            (frame(FINAL | CONTINUATION, b""), WebSocketError::Malformed),
            (frame(BINARY, b"").repeat(2), WebSocketError::Malformed),
        ];
        for (bytes, fault) in cases {
            assert_eq!(decode(&bytes[..bytes.len().min(MAX_HEADER)], 1), Err(fault), "{fault}");
        }
    }
}

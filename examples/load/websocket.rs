//! A browser's side of a WebSocket: the upgrade, masked messages out, and payload in.

use anyhow::{Context, bail, ensure};

const END_OF_HEAD: &[u8] = b"\r\n\r\n";
/// A whole binary message in one frame.
const BINARY: u8 = 0x82;
const CLOSE: u8 = 0x88;
const MASKED: u8 = 0x80;
const TWO_LENGTH_BYTES: u8 = 126;
const EIGHT_LENGTH_BYTES: u8 = 127;

pub struct WebSocket {
    is_open: bool,
    /// The start of the server's answer, or of a frame.
    unfinished: Vec<u8>,
}

impl WebSocket {
    /// Appends to `out` the request that the page at `address` makes.
    pub fn request(address: &str, out: &mut Vec<u8>) -> Self {
        let request = format!(
            "GET /socket HTTP/1.1\r\nHost: {address}\r\nOrigin: http://{address}\r\n\
             Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
             Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"
        );
        out.extend(request.bytes());
        Self { is_open: false, unfinished: Vec::new() }
    }

    /// Whether the server has agreed, so that messages may be sent.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Appends to `payload` what the frames that `bytes` completes hold.
    pub fn feed(&mut self, bytes: &[u8], payload: &mut Vec<u8>) -> anyhow::Result<()> {
        self.unfinished.extend_from_slice(bytes);
        if !self.is_open {
            self.read_answer()?;
        }
        let mut used = 0;
        while self.is_open
            && let Some((message, length)) = read_frame(&self.unfinished[used..])?
        {
            payload.extend_from_slice(message);
            used += length;
        }
        self.unfinished.drain(..used);
        Ok(())
    }

    fn read_answer(&mut self) -> anyhow::Result<()> {
        ensure!(
            self.unfinished.iter().zip(b"HTTP/1.1 101").all(|(byte, expected)| byte == expected),
            "the server opened no WebSocket; with --web, ADDR is the page's"
        );
        let mut places = self.unfinished.windows(END_OF_HEAD.len());
        if let Some(end) = places.position(|bytes| bytes == END_OF_HEAD) {
            self.unfinished.drain(..end + END_OF_HEAD.len());
            self.is_open = true;
        }
        Ok(())
    }
}

/// Appends `payload` to `out` as one message.
pub fn write_message(payload: &[u8], out: &mut Vec<u8>) -> anyhow::Result<()> {
    let length = u8::try_from(payload.len()).ok().filter(|&length| length < TWO_LENGTH_BYTES);
    match length {
        Some(length) => out.extend([BINARY, MASKED | length]),
        None => {
            out.extend([BINARY, MASKED | TWO_LENGTH_BYTES]);
            out.extend(
                u16::try_from(payload.len()).context("a message is too long")?.to_be_bytes(),
            );
        }
    }
    let mask: [u8; 4] = rand::random();
    out.extend(mask);
    out.extend(payload.iter().zip(mask.iter().cycle()).map(|(byte, mask)| byte ^ mask));
    Ok(())
}

/// The payload and the length of the frame that `bytes` starts with, if it is whole.
fn read_frame(bytes: &[u8]) -> anyhow::Result<Option<(&[u8], usize)>> {
    let Some((&[kind, short_length], rest)) = bytes.split_first_chunk() else { return Ok(None) };
    match kind {
        BINARY => {}
        CLOSE => bail!("the server closed a connection"),
        _ => bail!("the server sent a WebSocket frame that begins {kind:#04x}"),
    }
    let header = match short_length {
        TWO_LENGTH_BYTES => rest.first_chunk().map(|&it| (4, u16::from_be_bytes(it).into())),
        EIGHT_LENGTH_BYTES => rest.first_chunk().map(|&it| (10, u64::from_be_bytes(it) as usize)),
        _ => Some((2, short_length.into())),
    };
    let Some((start, length)) = header else { return Ok(None) };
    Ok(bytes[start..].get(..length).map(|payload| (payload, start + length)))
}

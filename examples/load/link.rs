//! One player's channel to the server, by either way in.

use std::time::Instant;

use switch_games::{ClientMessage, ServerMessage};
use switch_protocol::PING_EVERY;
use switch_protocol::channel::Channel;
use switch_protocol::frame::encode;

use crate::websocket::{self, WebSocket};

pub struct Link {
    channel: Channel<ServerMessage>,
    /// `None` by TCP.
    websocket: Option<WebSocket>,
    /// Frames that wait for the channel to open, or for the next flush.
    frames: Vec<u8>,
    /// The channel's bytes that wait for the WebSocket to open.
    records: Vec<u8>,
    payload: Vec<u8>,
    sent_at: Instant,
}

impl Link {
    /// Begins to connect: as the page at the address `page` does, or else as a terminal does.
    pub fn open(page: Option<&str>, out: &mut Vec<u8>) -> anyhow::Result<Self> {
        let mut records = Vec::new();
        Ok(Self {
            channel: Channel::call(&mut records)?,
            websocket: page.map(|address| WebSocket::request(address, out)),
            frames: Vec::new(),
            records,
            payload: Vec::new(),
            sent_at: Instant::now(),
        })
    }

    /// The messages that `bytes` completes.
    pub fn hear(&mut self, bytes: &mut [u8]) -> anyhow::Result<Vec<ServerMessage>> {
        let mut messages = Vec::new();
        match &mut self.websocket {
            Some(websocket) => {
                self.payload.clear();
                websocket.feed(bytes, &mut self.payload)?;
                self.channel.feed(&mut self.payload, |message| messages.push(message))?;
            }
            None => self.channel.feed(bytes, |message| messages.push(message))?,
        }
        Ok(messages)
    }

    pub fn send(&mut self, message: &ClientMessage) {
        encode(message, &mut self.frames);
        self.sent_at = Instant::now();
    }

    /// As [`Role::keep_alive`](crate::crowd::Role::keep_alive). A terminal always pings, and a page
    /// only when it has been silent.
    pub fn keep_alive(&mut self, now: Instant) -> Instant {
        if self.websocket.is_none() || now >= self.sent_at + PING_EVERY {
            self.send(&ClientMessage::Ping);
        }
        self.sent_at + PING_EVERY
    }

    /// Appends to `out` all that can go now.
    pub fn flush(&mut self, out: &mut Vec<u8>) -> anyhow::Result<()> {
        if self.channel.is_open() {
            self.channel.seal(&self.frames, &mut self.records);
            self.frames.clear();
        }
        match &self.websocket {
            None => out.append(&mut self.records),
            Some(websocket) if websocket.is_open() && !self.records.is_empty() => {
                websocket::write_message(&self.records, out)?;
                self.records.clear();
            }
            Some(_) => {}
        }
        Ok(())
    }
}

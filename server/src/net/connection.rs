//! One socket with its channel, over plain TCP or inside a WebSocket. It owns no buffer but an
//! unfinished record and whatever its peer has not yet taken.

use std::io;
use std::net::IpAddr;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use switch_games::{ClientMessage, Farewell, ServerMessage};
use switch_protocol::channel::{self, Channel, ChannelError, GREETING, ServerKey};
use switch_protocol::{SILENCE_LIMIT, frame};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

use super::door::{Admission, Arrival, Carrier};
use super::websocket::{self, Piece, WebSocketError};
use crate::limits;

/// How long a connection that is closing, or has been turned away, has to receive its last words.
const TIME_TO_CLOSE: Duration = Duration::from_secs(2);

/// Why a connection ends other than by the hall's wish.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("the other end closed it")]
    HungUp,
    #[error("it is not reading")]
    NotReading,
    #[error("it did not greet in time")]
    NoGreeting,
    #[error("a frame stalled")]
    Stalled,
    #[error("it fell silent")]
    Silent,
    #[error("the host's address has gone")]
    Stranded,
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Channel(#[from] ChannelError),
    #[error(transparent)]
    WebSocket(#[from] WebSocketError),
    #[error("the other end closed it")]
    WebSocketClosed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// No message has come yet.
    Greeting,
    Open,
    /// The hall is done with it. It is read to its end, since closing with bytes unread would
    /// reset the connection and could destroy the farewell.
    Closing,
}

pub(super) struct Connection {
    stream: TcpStream,
    peer: IpAddr,
    admission: Admission,
    waker: Waker,
    carrier: Carrier,
    channel: Channel<ClientMessage>,
    unsent: Vec<u8>,
    state: State,
    expires: Duration,
}

impl Connection {
    /// `waker` is woken whenever the connection can be read or written.
    pub fn new(arrival: Arrival, waker: Waker, now: Duration) -> Self {
        let Arrival { stream, peer, admission, carrier } = arrival;
        let time = match admission {
            Admission::Granted { .. } => limits::TIME_TO_GREET,
            Admission::Refused { .. } => TIME_TO_CLOSE,
        };
        waker.wake_by_ref();
        Self {
            stream,
            peer,
            admission,
            waker,
            carrier,
            channel: Channel::listen(),
            unsent: Vec::new(),
            state: State::Greeting,
            expires: now + time,
        }
    }

    pub fn peer(&self) -> IpAddr {
        self.peer
    }

    pub fn unsent(&self) -> usize {
        self.unsent.len()
    }

    pub fn awaits_answer(&self) -> bool {
        self.state == State::Greeting && self.channel.is_called()
    }

    /// Whether the hall should be told that `fault` has ended this connection.
    pub fn is_news(&self, fault: &Fault) -> bool {
        // A client may connect and hang up, only to see that we are here.
        let has_only_looked = matches!(fault, Fault::HungUp | Fault::WebSocketClosed)
            && !self.is_midway()
            && !self.channel.is_called()
            && !self.channel.is_open();
        match self.state {
            State::Greeting => {
                matches!(self.admission, Admission::Granted { .. }) && !has_only_looked
            }
            State::Open => true,
            State::Closing => false,
        }
    }

    /// Why its time is up, if it is.
    pub fn expiry(&self, now: Duration) -> Option<Fault> {
        if now < self.expires {
            return None;
        }
        Some(match self.state {
            _ if self.is_midway() => Fault::Stalled,
            State::Greeting => Fault::NoGreeting,
            State::Open | State::Closing => Fault::Silent,
        })
    }

    /// Whether it came to an address that is not among those that this machine has now.
    pub fn is_stranded(&self, own: &[IpAddr]) -> bool {
        let address = self.stream.local_addr().map(|address| address.ip().to_canonical());
        address.is_ok_and(|address| !address.is_loopback() && !own.contains(&address))
    }

    fn is_midway(&self) -> bool {
        self.channel.is_midway()
            || matches!(&self.carrier, Carrier::WebSocket(decoder) if decoder.is_mid_frame())
    }

    /// Reads at most two `buffer`s' worth, and is woken again if there may be more.
    pub fn read(
        &mut self,
        buffer: &mut [u8],
        now: Duration,
        mut receive: impl FnMut(ClientMessage),
    ) -> Result<(), Fault> {
        // After a short read tokio knows that the socket is empty, so the second poll costs no
        // system call. It leaves the waker in place.
        for _ in 0..2 {
            let mut read = ReadBuf::new(buffer);
            let mut context = Context::from_waker(&self.waker);
            if Pin::new(&mut self.stream).poll_read(&mut context, &mut read)?.is_pending() {
                return Ok(());
            }
            if read.filled().is_empty() {
                return Err(Fault::HungUp);
            }
            if self.state != State::Closing
                && let Err(fault) = self.feed(read.filled_mut(), now, &mut receive)
            {
                // What is left is still to be read, up to the peer's hanging up.
                self.waker.wake_by_ref();
                return Err(fault);
            }
        }
        self.waker.wake_by_ref();
        Ok(())
    }

    fn feed(
        &mut self,
        bytes: &mut [u8],
        now: Duration,
        mut receive: impl FnMut(ClientMessage),
    ) -> Result<(), Fault> {
        let mut hear = |message| {
            self.state = State::Open;
            self.expires = now + SILENCE_LIMIT;
            receive(message);
        };
        match &mut self.carrier {
            Carrier::Tcp => Ok(self.channel.feed(bytes, hear)?),
            Carrier::WebSocket(decoder) => decoder.feed(bytes, |piece| match piece {
                Piece::Data(bytes) => Ok(self.channel.feed(bytes, &mut hear)?),
                Piece::Ping(payload) => {
                    websocket::pong(payload, &mut self.unsent);
                    Ok(())
                }
                Piece::Close => Err(Fault::WebSocketClosed),
            }),
        }
    }

    /// Queues the server's half of the handshake, and the reason if the peer was turned away.
    pub fn answer(&mut self, key: &ServerKey, now: Duration) -> Result<(), Fault> {
        let mut answer = Vec::new();
        self.channel.answer(key, &mut answer)?;
        self.queue_clear(&answer);
        if let Admission::Refused { reason, .. } = self.admission {
            self.queue_farewell(reason.farewell());
            self.close(None, now);
        }
        Ok(())
    }

    /// Seals `frames` once, in `scratch`, and writes what the socket takes. The rest is kept for
    /// [`Connection::write`], which also finds any failure.
    pub fn send(&mut self, frames: &[u8], scratch: &mut Vec<u8>) {
        if self.state == State::Closing || frames.is_empty() {
            return;
        }
        scratch.clear();
        self.seal(frames, scratch);
        let mut rest = scratch.as_slice();
        if self.unsent.is_empty()
            && let Ok(written) = self.stream.try_write(rest)
        {
            rest = &rest[written..];
        }
        self.unsent.extend_from_slice(rest);
    }

    fn seal(&mut self, frames: &[u8], out: &mut Vec<u8>) {
        if self.channel.is_open() {
            self.carrier.begin_message(channel::sealed_length(frames.len()), out);
            self.channel.seal(frames, out);
        }
    }

    fn queue_clear(&mut self, bytes: &[u8]) {
        self.carrier.begin_message(bytes.len(), &mut self.unsent);
        self.unsent.extend_from_slice(bytes);
    }

    fn queue_farewell(&mut self, farewell: Farewell) {
        let mut frame = Vec::new();
        frame::encode(&ServerMessage::Bye(farewell), &mut frame);
        let mut unsent = std::mem::take(&mut self.unsent);
        self.seal(&frame, &mut unsent);
        self.unsent = unsent;
    }

    /// Queues what the peer should know of `fault`, and closes. Returns false if nothing more can
    /// reach the peer, so that the connection is best dropped at once.
    pub fn explain(&mut self, fault: &Fault, now: Duration) -> bool {
        match fault {
            Fault::HungUp
            | Fault::NotReading
            | Fault::NoGreeting
            | Fault::Stalled
            | Fault::Silent
            | Fault::Stranded
            | Fault::Io(_) => return false,
            Fault::WebSocketClosed => self.close(None, now),
            Fault::Channel(ChannelError::Frame(fault)) => {
                let reason = fault.to_string();
                self.queue_farewell(Farewell::Garbled(reason.as_str().into()));
                self.close(Some(&reason), now);
            }
            // A client of another version needs our greeting in order to name both.
            Fault::Channel(ChannelError::Version(_) | ChannelError::NotSwitch) => {
                self.queue_clear(&GREETING);
                self.close(Some(&fault.to_string()), now);
            }
            // The network may be to blame, and after a farewell the client would not come back.
            Fault::Channel(
                ChannelError::Handshake | ChannelError::Record | ChannelError::Local(_),
            )
            | Fault::WebSocket(_) => self.close(Some(&fault.to_string()), now),
        }
        true
    }

    /// Nothing more is sent or heard. The socket is shut once what is queued has been written.
    pub fn close(&mut self, fault: Option<&str>, now: Duration) {
        if self.state == State::Closing {
            return;
        }
        if matches!(self.carrier, Carrier::WebSocket(_)) {
            websocket::close(fault, &mut self.unsent);
        }
        self.state = State::Closing;
        self.expires = now + TIME_TO_CLOSE;
    }

    /// Writes as much of what is queued as the socket takes.
    pub fn write(&mut self) -> Result<(), Fault> {
        let mut context = Context::from_waker(&self.waker);
        while !self.unsent.is_empty() {
            match Pin::new(&mut self.stream).poll_write(&mut context, &self.unsent)? {
                Poll::Pending if self.unsent.len() > limits::UNSENT_BYTES => {
                    return Err(Fault::NotReading);
                }
                Poll::Pending => return Ok(()),
                Poll::Ready(0) => return Err(Fault::HungUp),
                Poll::Ready(written) => drop(self.unsent.drain(..written)),
            }
        }
        self.unsent = Vec::new();
        if self.state == State::Closing {
            let _always_ready = Pin::new(&mut self.stream).poll_shutdown(&mut context)?;
        }
        Ok(())
    }
}

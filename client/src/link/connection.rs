//! A socket on which the handshake is done.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use switch_games::{ClientMessage, ServerMessage};
use switch_protocol::channel::{Channel, ChannelError, PublicKey};
use switch_protocol::{SILENCE_LIMIT, frame};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;

/// For the handshake, and again for the answer to `Hello`.
pub(super) const TIME_TO_GREET: Duration = Duration::from_secs(4);
const TIME_TO_PART: Duration = Duration::from_secs(1);
const READ_BYTES: usize = 16 << 10;

/// Why a connection ended before its session did.
#[derive(Debug, thiserror::Error)]
pub enum Lost {
    /// The system reports a failure.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// The other end hung up.
    #[error("it closed the connection")]
    Closed,
    /// Nothing came in time.
    #[error("it does not answer")]
    Silent,
    /// What came cannot be read.
    #[error(transparent)]
    Garbled(#[from] ChannelError),
}

/// A connection to a server that has proved its [`key`](Self::key). A new one has told the server
/// nothing, so it can be dropped if that key is not the one expected.
pub struct Connection {
    stream: TcpStream,
    address: SocketAddr,
    key: PublicKey,
    channel: Channel<ServerMessage>,
    incoming: Vec<u8>,
    heard: Vec<ServerMessage>,
}

impl Connection {
    /// Does the handshake on `stream`.
    pub(crate) async fn open(stream: TcpStream) -> Result<Self, Lost> {
        timeout(TIME_TO_GREET, Self::shake_hands(stream)).await.unwrap_or(Err(Lost::Silent))
    }

    async fn shake_hands(mut stream: TcpStream) -> Result<Self, Lost> {
        let address = stream.peer_addr()?;
        let mut call = Vec::new();
        let mut channel = Channel::call(&mut call)?;
        stream.write_all(&call).await?;
        let mut incoming = Vec::with_capacity(READ_BYTES);
        let mut heard = Vec::new();
        loop {
            read(&mut stream, &mut incoming, &mut channel, &mut heard).await?;
            if let Some(key) = channel.server_key() {
                return Ok(Self { stream, address, key, channel, incoming, heard });
            }
        }
    }

    pub fn key(&self) -> PublicKey {
        self.key
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Fails only if the server takes nothing for a long time. After any other failure its last
    /// words may still be there to read, and reading then shows the end.
    pub(super) async fn send(&mut self, messages: &[ClientMessage]) -> Result<(), Lost> {
        let mut frames = Vec::new();
        for message in messages {
            frame::encode(message, &mut frames);
        }
        let mut sealed = Vec::new();
        self.channel.seal(&frames, &mut sealed);
        match timeout(SILENCE_LIMIT, self.stream.write_all(&sealed)).await {
            Ok(_) => Ok(()),
            Err(_) => Err(Lost::Silent),
        }
    }

    /// Waits for any bytes, and returns the messages that they complete, perhaps none. It is safe
    /// to cancel.
    pub(super) async fn receive(&mut self) -> Result<Vec<ServerMessage>, Lost> {
        if self.heard.is_empty() {
            read(&mut self.stream, &mut self.incoming, &mut self.channel, &mut self.heard).await?;
        }
        Ok(std::mem::take(&mut self.heard))
    }

    /// Waits a moment for the server to hang up, which shows that it has freed the seat and the name.
    pub(super) async fn part(mut self) {
        let _ =
            timeout(TIME_TO_PART, tokio::io::copy(&mut self.stream, &mut tokio::io::sink())).await;
    }
}

async fn read(
    stream: &mut TcpStream,
    incoming: &mut Vec<u8>,
    channel: &mut Channel<ServerMessage>,
    heard: &mut Vec<ServerMessage>,
) -> Result<(), Lost> {
    incoming.clear();
    if stream.read_buf(incoming).await? == 0 {
        return Err(Lost::Closed);
    }
    Ok(channel.feed(incoming, |message| heard.push(message))?)
}

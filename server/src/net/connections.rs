//! Every open connection, served by one task. Each has a waker that only queues its number, so
//! one turn reads all that are ready and then writes once to each. A connection owns no buffer
//! but an unfinished frame and whatever its peer has not yet taken.

use std::collections::VecDeque;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Wake, Waker};
use std::time::Duration;

use slab::Slab;
use switch_protocol::frame::{Decoder, GREETING};
use switch_protocol::{ClientMessage, SILENCE_LIMIT};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

use super::Arrival;
use crate::hall::{ConnId, Hall};
use crate::limits;

/// Small, so that a peer who floods gets only a short turn.
const READ_BYTES: usize = 2048;
/// How long a closing connection may take to receive its last words.
const TIME_TO_CLOSE: Duration = Duration::from_secs(2);
const NOT_READING: &str = "it is not reading";
/// A turn reads no further once it has this much to send, so that it stays short and small.
const TURN_BYTES: usize = 32 << 10;

#[derive(Default)]
struct Woken {
    connections: Vec<ConnId>,
    task: Option<Waker>,
}

#[derive(Clone, Default)]
struct WakeList(Arc<Mutex<Woken>>);

impl WakeList {
    fn lock(&self) -> MutexGuard<'_, Woken> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct ConnWaker(ConnId, WakeList);

impl Wake for ConnWaker {
    fn wake(self: Arc<Self>) {
        let mut woken = self.1.lock();
        woken.connections.push(self.0);
        if let Some(task) = woken.task.take() {
            task.wake();
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Greeting,
    Open,
    /// The hall is done with it. It is read to its end, since closing with bytes unread would
    /// reset the connection and could destroy the farewell.
    Closing,
}

struct Connection {
    id: ConnId,
    link: Arrival,
    waker: Waker,
    decoder: Decoder<ClientMessage>,
    unsent: Vec<u8>,
    state: State,
    expires: Duration,
    /// In the list of those to write to.
    is_listed: bool,
}

#[derive(Default)]
pub(crate) struct Connections {
    all: Slab<Connection>,
    opened: u32,
    wake_list: WakeList,
    to_read: VecDeque<ConnId>,
    to_write: Vec<ConnId>,
    unsent_bytes: usize,
}

fn slot(id: ConnId) -> usize {
    id.0 as u32 as usize
}

impl Connections {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    fn get(&mut self, id: ConnId) -> Option<&mut Connection> {
        self.all.get_mut(slot(id)).filter(|connection| connection.id == id)
    }

    pub fn ids(&self) -> Vec<ConnId> {
        self.all.iter().map(|(_, connection)| connection.id).collect()
    }

    pub fn add(&mut self, link: Arrival, now: Duration) {
        self.opened = self.opened.wrapping_add(1);
        let id = ConnId(u64::from(self.opened) << 32 | self.all.vacant_key() as u64);
        let waker = Waker::from(Arc::new(ConnWaker(id, self.wake_list.clone())));
        waker.wake_by_ref();
        let (decoder, expires) = (Decoder::default(), now + limits::TIME_TO_GREET);
        self.all.insert(Connection {
            id,
            link,
            waker,
            decoder,
            unsent: Vec::new(),
            state: State::Greeting,
            expires,
            is_listed: false,
        });
        self.queue(id, &GREETING);
    }

    /// Ready when some connection is.
    pub fn poll_ready(&self, context: &Context) -> Poll<()> {
        let mut woken = self.wake_list.lock();
        if !woken.connections.is_empty() || !self.to_read.is_empty() {
            return Poll::Ready(());
        }
        woken.task = Some(context.waker().clone());
        Poll::Pending
    }

    /// Gives the hall what the ready connections have brought, or a turn's worth of it.
    pub fn read(&mut self, hall: &mut Hall, now: Duration) {
        {
            let mut woken = self.wake_list.lock();
            self.to_read.extend(woken.connections.drain(..));
            woken.task = None;
        }
        let mut buffer = [0; READ_BYTES];
        while let Some(id) = self.to_read.pop_front() {
            let Some(connection) = self.get(id) else { continue };
            let (peer, has_unsent) = (connection.link.pass.peer, !connection.unsent.is_empty());
            match connection.read(&mut buffer, now, |message| hall.receive(id, peer, message, now))
            {
                Ok(()) if has_unsent => self.queue(id, &[]),
                Ok(()) => {}
                Err(reason) => self.abandon(id, &reason, hall, now),
            }
            if hall.outputs().bytes_to_send() > TURN_BYTES {
                return;
            }
        }
    }

    /// Writes `bytes` at once if it can. [`Connections::write`] sees to the rest, and to failures.
    pub fn send(&mut self, id: ConnId, bytes: &[u8]) {
        let ready = self.get(id).filter(|connection| connection.unsent.is_empty());
        let written = ready.map_or(0, |connection| connection.write_now(bytes));
        if written < bytes.len() {
            self.queue(id, &bytes[written..]);
        }
    }

    fn queue(&mut self, id: ConnId, bytes: &[u8]) {
        let Some(connection) = self.get(id) else { return };
        connection.unsent.extend_from_slice(bytes);
        if !std::mem::replace(&mut connection.is_listed, true) {
            self.to_write.push(id);
        }
        self.unsent_bytes += bytes.len();
    }

    /// Closes `id` once what has been sent to it is written.
    pub fn close(&mut self, id: ConnId, now: Duration) {
        if let Some(connection) = self.get(id) {
            (connection.state, connection.expires) = (State::Closing, now + TIME_TO_CLOSE);
            self.queue(id, &[]);
        }
    }

    /// Writes what is still unsent. A peer that falls too far behind is cut off, and can resume.
    /// Returns whether any connection was lost, which the hall may have something to say about.
    pub fn write(&mut self, hall: &mut Hall, now: Duration) -> bool {
        let (mut listed, count) = (std::mem::take(&mut self.to_write), self.all.len());
        for id in listed.drain(..) {
            let Some(connection) = self.get(id) else { continue };
            let before = connection.unsent.len();
            let result = connection.write();
            let after = connection.unsent.len();
            self.unsent_bytes -= before - after;
            match result {
                Err(error) => self.abandon(id, &error.to_string(), hall, now),
                Ok(()) if after > limits::UNSENT_BYTES => self.abandon(id, NOT_READING, hall, now),
                Ok(()) => {}
            }
        }
        self.to_write = listed;
        while self.unsent_bytes > limits::ALL_UNSENT_BYTES
            && let Some((_, worst)) = self.all.iter().max_by_key(|(_, it)| it.unsent.len())
        {
            self.abandon(worst.id, NOT_READING, hall, now);
        }
        self.all.len() < count
    }

    /// Cuts off the connections that have been silent for too long.
    pub fn sweep(&mut self, hall: &mut Hall, now: Duration) {
        let expired = self.all.iter().filter(|(_, connection)| connection.expires <= now);
        let with_reason = |(_, connection): (usize, &Connection)| match connection.state {
            _ if connection.decoder.is_mid_frame() => (connection.id, "a frame stalled"),
            State::Greeting => (connection.id, "it did not greet in time"),
            State::Open | State::Closing => (connection.id, "it fell silent"),
        };
        for (id, reason) in expired.map(with_reason).collect::<Vec<_>>() {
            self.abandon(id, reason, hall, now);
        }
    }

    fn abandon(&mut self, id: ConnId, reason: &str, hall: &mut Hall, now: Duration) {
        let mut connection = self.all.remove(slot(id));
        self.unsent_bytes -= connection.unsent.len();
        if connection.state == State::Greeting {
            // A client of another version needs our greeting in order to name both.
            let _ = connection.write();
        }
        if connection.state != State::Closing {
            hall.lose(id, connection.link.pass.peer, reason, now);
        }
    }
}

impl Connection {
    fn read(
        &mut self,
        buffer: &mut [u8],
        now: Duration,
        mut receive: impl FnMut(ClientMessage),
    ) -> Result<(), String> {
        // After a short read tokio knows that the socket is empty, so the second poll costs no
        // system call. It leaves the waker in place.
        for _ in 0..2 {
            let mut filled = ReadBuf::new(buffer);
            match Pin::new(&mut self.link.stream)
                .poll_read(&mut Context::from_waker(&self.waker), &mut filled)
            {
                Poll::Pending => return Ok(()),
                Poll::Ready(result) if filled.filled().is_empty() => {
                    // A client may connect and hang up, only to see that we are here.
                    if self.state == State::Greeting && self.decoder.is_fresh() {
                        self.state = State::Closing;
                    }
                    result.map_err(|error| error.to_string())?;
                    return Err("the other end closed it".into());
                }
                Poll::Ready(_) if self.state == State::Closing => {}
                Poll::Ready(_) => {
                    let fed = self.decoder.feed(filled.filled(), |message| {
                        (self.state, self.expires) = (State::Open, now + SILENCE_LIMIT);
                        receive(message);
                    });
                    fed.map_err(|fault| fault.to_string())?;
                }
            }
        }
        self.waker.wake_by_ref();
        Ok(())
    }

    fn write_now(&mut self, bytes: &[u8]) -> usize {
        let mut context = Context::from_waker(&self.waker);
        match Pin::new(&mut self.link.stream).poll_write(&mut context, bytes) {
            Poll::Ready(Ok(written)) => written,
            Poll::Ready(Err(_)) | Poll::Pending => 0,
        }
    }

    fn write(&mut self) -> std::io::Result<()> {
        self.is_listed = false;
        let mut context = Context::from_waker(&self.waker);
        while !self.unsent.is_empty() {
            match Pin::new(&mut self.link.stream).poll_write(&mut context, &self.unsent)? {
                Poll::Pending => return Ok(()),
                Poll::Ready(0) => return Err(std::io::ErrorKind::WriteZero.into()),
                Poll::Ready(written) => drop(self.unsent.drain(..written)),
            }
        }
        self.unsent = Vec::new();
        if self.state == State::Closing {
            let _ = Pin::new(&mut self.link.stream).poll_shutdown(&mut context)?;
        }
        Ok(())
    }
}

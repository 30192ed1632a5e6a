//! What the hall asks of the outside.

use foldhash::{HashMap, HashMapExt};
use switch_protocol::{Farewell, ServerMessage, frame};

use super::{Finished, Job, Record};

/// Names one connection, and is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConnId(pub u64);

/// An encoded message among the outputs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    start: usize,
    end: usize,
}

#[derive(Debug, Default)]
pub struct Outputs {
    pub(super) records: Vec<Record>,
    pub finished: Vec<Finished>,
    pub jobs: Vec<Job>,
    /// To be closed once their frames are sent.
    pub closes: Vec<ConnId>,
    bytes: Vec<u8>,
    sends: Vec<(ConnId, Frame)>,
    bytes_to_send: usize,
}

impl Outputs {
    /// Buffers keep this much room between batches, and give the rest back after a burst.
    const KEPT_BYTES: usize = 64 << 10;

    pub fn take_for_journal(&mut self) -> (Vec<Record>, Vec<Finished>) {
        (std::mem::take(&mut self.records), std::mem::take(&mut self.finished))
    }

    pub fn bytes_to_send(&self) -> usize {
        self.bytes_to_send
    }

    /// As [`Outputs::bytes_to_send`], but a frame that goes to many counts once.
    pub(super) fn bytes_encoded(&self) -> usize {
        self.bytes.len()
    }

    /// Hands over each connection's frames in one piece. Whoever was first sent one comes first.
    pub fn take_frames(&mut self, mut deliver: impl FnMut(ConnId, &[u8])) {
        // Going backwards chains each send to its connection's next, and leaves each chain's first.
        let mut first = HashMap::with_capacity(self.sends.len());
        let mut next = vec![None; self.sends.len()];
        for (index, (conn, _)) in self.sends.iter().enumerate().rev() {
            next[index] = first.insert(*conn, index);
        }
        let mut joined = Vec::new();
        for (conn, _) in &self.sends {
            let Some(first) = first.remove(conn) else { continue };
            joined.clear();
            for index in std::iter::successors(Some(first), |&index| next[index]) {
                let (_, Frame { start, end }) = self.sends[index];
                joined.extend_from_slice(&self.bytes[start..end]);
            }
            deliver(*conn, &joined);
        }
        self.sends.clear();
        self.bytes.clear();
        self.bytes_to_send = 0;
        self.bytes.shrink_to(Self::KEPT_BYTES);
        self.sends.shrink_to(Self::KEPT_BYTES / size_of::<(ConnId, Frame)>());
    }

    pub(super) fn frame(&mut self, message: &ServerMessage) -> Frame {
        let start = self.bytes.len();
        frame::encode(message, &mut self.bytes);
        Frame { start, end: self.bytes.len() }
    }

    pub(super) fn send_frame(&mut self, conn: ConnId, frame: Frame) {
        self.bytes_to_send += frame.end - frame.start;
        match self.sends.last_mut() {
            Some((last, before)) if *last == conn && before.end == frame.start => {
                before.end = frame.end
            }
            _ => self.sends.push((conn, frame)),
        }
    }

    pub(super) fn send(&mut self, conn: ConnId, message: &ServerMessage) {
        let frame = self.frame(message);
        self.send_frame(conn, frame);
    }

    pub(super) fn dismiss(&mut self, conn: ConnId, farewell: Farewell) {
        self.send(conn, &ServerMessage::Bye(farewell));
        self.closes.push(conn);
    }
}

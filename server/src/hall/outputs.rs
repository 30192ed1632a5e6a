//! What the hall asks of the outside.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};
use switch_games::{Farewell, Game, ServerMessage};
use switch_protocol::{GameKey, TableId, frame};

use super::backlog::{Backlog, Overtaken, PIECE_BYTES, Parcel};
use super::{Job, Record};
use crate::limits;

/// Buffers keep this much room between turns, and give the rest back after a burst.
const KEPT_BYTES: usize = 64 << 10;
/// A turn serves this many backlogs, or this many bytes of them, so that players never wait long.
const BACKLOGS_A_TURN: usize = 32;
const BACKLOG_BYTES_A_TURN: usize = 4 * PIECE_BYTES;
/// A shared frame outlasts its first reader, so each further one is charged as one of this many.
const SHARERS: usize = 16;

/// Names one connection, and is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConnId(pub u64);

/// How soon a connection needs a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Haste {
    /// It is news of a game that does not wait for this reader, so it may share a later write.
    Soon,
    Now,
}

/// Some of the turn's bytes, for one connection.
struct Piece {
    conn: ConnId,
    range: Range<usize>,
    haste: Haste,
}

/// A message that has been encoded once, for any number of connections.
pub(super) struct Frame {
    range: Range<usize>,
    /// The copy that backlogs share.
    shared: Option<Arc<[u8]>>,
}

#[derive(Default)]
pub struct Outputs {
    pub jobs: Vec<Job>,
    /// To be closed once their frames are sent.
    pub closes: Vec<ConnId>,
    records: Vec<Record>,
    bytes: Vec<u8>,
    sends: Vec<Piece>,
    bytes_to_send: usize,
    backlogs: HashMap<ConnId, Backlog>,
    /// Backlogs whose sockets have room.
    ready: VecDeque<ConnId>,
    backlog_bytes: usize,
    /// Those whose backlogs were given up, and who have therefore missed something.
    behind: Vec<ConnId>,
    /// Bytes encoded or stored, ever.
    work: usize,
}

impl Outputs {
    pub fn take_records(&mut self) -> Vec<Record> {
        std::mem::take(&mut self.records)
    }

    pub fn bytes_to_send(&self) -> usize {
        self.bytes_to_send
    }

    /// Hands over each connection's frames together, with the haste of the most urgent. Whoever was
    /// first sent one comes first.
    /// `deliver` returns whether the socket took it all; if not, call [`Outputs::drained`] later.
    pub fn take_frames(&mut self, mut deliver: impl FnMut(ConnId, &[u8], Haste) -> bool) {
        let mut sends = std::mem::take(&mut self.sends);
        // Going backwards chains each send to its connection's next, and leaves each chain's first.
        let mut first = HashMap::with_capacity(sends.len());
        let mut next = vec![None; sends.len()];
        for (index, Piece { conn, .. }) in sends.iter().enumerate().rev() {
            next[index] = first.insert(*conn, index);
        }
        let mut joined = Vec::new();
        for Piece { conn, .. } in &sends {
            let Some(first) = first.remove(conn) else { continue };
            joined.clear();
            let mut haste = Haste::Soon;
            for index in std::iter::successors(Some(first), |&index| next[index]) {
                joined.extend_from_slice(&self.bytes[sends[index].range.clone()]);
                haste = haste.max(sends[index].haste);
            }
            if deliver(*conn, &joined, haste) {
                self.drained(*conn);
            }
        }
        sends.clear();
        sends.shrink_to(KEPT_BYTES / size_of::<Piece>());
        self.sends = sends;
        self.bytes.clear();
        self.bytes.shrink_to(KEPT_BYTES);
        self.bytes_to_send = 0;
    }

    /// All that was handed over for `conn` has been written.
    pub fn drained(&mut self, conn: ConnId) {
        if let Some(backlog) = self.backlogs.get_mut(&conn)
            && !std::mem::replace(&mut backlog.is_listed, true)
        {
            self.ready.push_back(conn);
        }
    }

    /// Says `farewell`, ahead of any backlog, and closes the connection.
    pub fn dismiss(&mut self, conn: ConnId, farewell: Farewell) {
        let start = self.bytes.len();
        if let Some(backlog) = self.backlogs.get(&conn) {
            self.bytes.extend_from_slice(backlog.unfinished());
        }
        frame::encode(&ServerMessage::Bye(farewell), &mut self.bytes);
        self.send_range(conn, start..self.bytes.len(), Haste::Now);
        self.close(conn);
    }

    pub(super) fn close(&mut self, conn: ConnId) {
        self.forget(conn);
        self.closes.push(conn);
    }

    /// Drops whatever waits for `conn`.
    pub(super) fn forget(&mut self, conn: ConnId) {
        if let Some(backlog) = self.backlogs.remove(&conn) {
            self.backlog_bytes -= backlog.weight().held;
        }
    }

    pub(super) fn record(&mut self, record: Record) {
        if let Record::Table(_, json) | Record::Bans(json) = &record {
            self.work = self.work.wrapping_add(json.len());
        }
        self.records.push(record);
    }

    /// Grows by each byte that is encoded, or stored outside a game. It wraps round.
    pub(super) fn work(&self) -> usize {
        self.work
    }

    pub(super) fn frame(&mut self, message: &ServerMessage) -> Frame {
        let start = self.bytes.len();
        frame::encode(message, &mut self.bytes);
        self.work = self.work.wrapping_add(self.bytes.len() - start);
        Frame { range: start..self.bytes.len(), shared: None }
    }

    pub(super) fn send(&mut self, conn: ConnId, message: &ServerMessage) {
        self.send_with(conn, message, Haste::Now);
    }

    pub(super) fn send_with(&mut self, conn: ConnId, message: &ServerMessage, haste: Haste) {
        let mut frame = self.frame(message);
        self.send_frame(conn, &mut frame, haste);
    }

    /// In this turn, unless it is large or something else waits for `conn`.
    pub(super) fn send_frame(&mut self, conn: ConnId, frame: &mut Frame, haste: Haste) {
        if frame.range.len() > PIECE_BYTES || self.is_behind(conn) {
            self.queue_frame(conn, frame);
        } else {
            self.send_range(conn, frame.range.clone(), haste);
        }
    }

    fn is_behind(&self, conn: ConnId) -> bool {
        self.backlogs.contains_key(&conn) || self.behind.contains(&conn)
    }

    fn send_range(&mut self, conn: ConnId, range: Range<usize>, haste: Haste) {
        self.bytes_to_send += range.len();
        match self.sends.last_mut() {
            Some(last) if last.conn == conn && last.range.end == range.start => {
                last.range.end = range.end;
                last.haste = last.haste.max(haste);
            }
            _ => self.sends.push(Piece { conn, range, haste }),
        }
    }

    /// When `conn` next has its turn among the backlogs.
    pub(super) fn queue_frame(&mut self, conn: ConnId, frame: &mut Frame) {
        let charged = frame.range.len() / if frame.shared.is_none() { 1 } else { SHARERS };
        let bytes = frame.shared.get_or_insert_with(|| self.bytes[frame.range.clone()].into());
        self.queue(conn, Parcel::Frames { bytes: bytes.clone(), given: 0, charged });
    }

    pub(super) fn queue(&mut self, conn: ConnId, parcel: Parcel) {
        if self.behind.contains(&conn) {
            return;
        }
        let backlog = self.backlogs.entry(conn).or_default();
        let (is_new, before) = (backlog.is_empty(), backlog.weight());
        backlog.push(parcel);
        let after = backlog.weight();
        self.backlog_bytes += after.held - before.held;
        if is_new {
            self.drained(conn);
        }
        if after.behind > limits::UNSENT_BYTES {
            self.give_up(conn);
        }
        while self.backlog_bytes > limits::ALL_UNSENT_BYTES
            && let Some((&worst, _)) = self.backlogs.iter().max_by_key(|(_, it)| it.weight().held)
        {
            self.give_up(worst);
        }
    }

    fn give_up(&mut self, conn: ConnId) {
        self.forget(conn);
        self.behind.push(conn);
    }

    pub(super) fn is_replaying(&self, conn: ConnId) -> bool {
        self.backlogs.get(&conn).is_some_and(Backlog::has_replay)
    }

    pub(super) fn has_backlog(&self) -> bool {
        !self.ready.is_empty() || !self.behind.is_empty()
    }

    /// Sends a piece of each of the next few backlogs, and tells `charge` what each had encoded.
    /// Returns the connections that have fallen too far behind.
    pub(super) fn pump<'a>(
        &mut self,
        find: impl Fn(TableId, GameKey) -> Option<&'a Game>,
        mut charge: impl FnMut(ConnId, usize),
    ) -> Vec<ConnId> {
        let enough = self.bytes.len() + BACKLOG_BYTES_A_TURN;
        for _ in 0..BACKLOGS_A_TURN {
            let Some(conn) = self.ready.pop_front() else { break };
            let Some(mut backlog) = self.backlogs.remove(&conn) else { continue };
            self.backlog_bytes -= backlog.weight().held;
            let start = self.bytes.len();
            match backlog.give(&mut self.bytes, &find) {
                Ok(encoded) => charge(conn, encoded),
                Err(Overtaken) => {
                    self.behind.push(conn);
                    continue;
                }
            }
            if self.bytes.len() > start {
                self.send_range(conn, start..self.bytes.len(), Haste::Now);
            }
            if !backlog.is_empty() {
                backlog.is_listed = false;
                self.backlog_bytes += backlog.weight().held;
                self.backlogs.insert(conn, backlog);
            }
            if self.bytes.len() >= enough {
                break;
            }
        }
        std::mem::take(&mut self.behind)
    }
}

//! Every open connection, served by one task: a turn reads all that are ready, and then writes
//! once to each.

use std::collections::VecDeque;
use std::task::{Context, Poll};
use std::time::Duration;

use slab::Slab;
use switch_protocol::channel::ServerKey;

use super::Arrival;
use super::connection::{Connection, Fault};
use super::pacer::{PAUSE, Pacer};
use super::wake_list::WakeList;
use crate::hall::{ConnId, Hall, Haste};
use crate::limits;

/// Small, so that a peer who floods gets only a short turn.
const READ_BYTES: usize = 2048;
/// A turn reads no further once it has this much to send, so that it stays short and small.
const TURN_BYTES: usize = 32 << 10;
/// A handshake costs as much as some dozens of moves. A turn answers one call, and one more for so
/// many connections read, so that neither a flood of calls nor a busy hall starves the other.
const READS_A_HANDSHAKE: usize = 64;
/// The buffer for sealing keeps this much room after a burst.
const KEPT_BYTES: usize = 64 << 10;

struct Slot {
    id: ConnId,
    connection: Connection,
    pacer: Pacer,
    /// Its share of `Connections::unsent_bytes`.
    counted: usize,
    /// In the list of those to write to.
    is_listed: bool,
}

pub(crate) struct Connections {
    key: ServerKey,
    slots: Slab<Slot>,
    opened: u32,
    wake_list: WakeList,
    to_read: VecDeque<ConnId>,
    to_write: Vec<ConnId>,
    to_answer: VecDeque<ConnId>,
    /// When held frames are due, unless they have gone meanwhile. The earliest is first.
    to_release: VecDeque<(Duration, ConnId)>,
    /// Since calls were last answered.
    reads: usize,
    unsent_bytes: usize,
    sealed: Vec<u8>,
}

fn index(id: ConnId) -> usize {
    id.0 as u32 as usize
}

/// The slot of `id`, unless that connection has gone.
fn find(slots: &mut Slab<Slot>, id: ConnId) -> Option<&mut Slot> {
    slots.get_mut(index(id)).filter(|slot| slot.id == id)
}

impl Connections {
    pub fn new(key: ServerKey) -> Self {
        Self {
            key,
            slots: Slab::new(),
            opened: 0,
            wake_list: WakeList::default(),
            to_read: VecDeque::new(),
            to_write: Vec::new(),
            to_answer: VecDeque::new(),
            to_release: VecDeque::new(),
            reads: 0,
            unsent_bytes: 0,
            sealed: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    pub fn ids(&self) -> impl Iterator<Item = ConnId> {
        self.slots.iter().map(|(_, slot)| slot.id)
    }

    pub fn add(&mut self, arrival: Arrival, now: Duration) {
        self.opened = self.opened.wrapping_add(1);
        let id = ConnId(u64::from(self.opened) << 32 | self.slots.vacant_key() as u64);
        let connection = Connection::new(arrival, self.wake_list.waker(id), now);
        let pacer = Pacer::default();
        self.slots.insert(Slot { id, connection, pacer, counted: 0, is_listed: false });
    }

    /// Ready when some connection is to be read, written or answered.
    pub fn poll_ready(&self, context: &Context) -> Poll<()> {
        if self.to_read.is_empty() && self.to_write.is_empty() && self.to_answer.is_empty() {
            return self.wake_list.poll(context);
        }
        Poll::Ready(())
    }

    /// Gives the hall what the ready connections have brought, or a turn's worth of it.
    pub fn read(&mut self, hall: &mut Hall, now: Duration) {
        self.wake_list.move_to(&mut self.to_read);
        let mut buffer = [0; READ_BYTES];
        while let Some(id) = self.to_read.pop_front() {
            let Some(Slot { connection, .. }) = find(&mut self.slots, id) else { continue };
            self.reads += 1;
            let peer = connection.peer();
            let was_waiting = connection.awaits_answer();
            let read =
                connection.read(&mut buffer, now, |message| hall.receive(id, peer, message, now));
            if connection.awaits_answer() && !was_waiting {
                self.to_answer.push_back(id);
            }
            match read {
                Ok(()) if connection.unsent() > 0 => self.list(id),
                Ok(()) => {}
                Err(fault) => self.fail(id, &fault, hall, now),
            }
            if hall.outputs().bytes_to_send() > TURN_BYTES {
                return;
            }
        }
    }

    /// Does a turn's worth of handshakes, the oldest call first.
    pub fn answer_calls(&mut self, hall: &mut Hall, now: Duration) {
        let mut allowance = 1 + std::mem::take(&mut self.reads) / READS_A_HANDSHAKE;
        while allowance > 0
            && let Some(id) = self.to_answer.pop_front()
        {
            let Some(Slot { connection, .. }) = find(&mut self.slots, id) else { continue };
            if !connection.awaits_answer() {
                continue;
            }
            allowance -= 1;
            match connection.answer(&self.key, now) {
                Ok(()) => self.list(id),
                Err(fault) => self.fail(id, &fault, hall, now),
            }
        }
    }

    /// Seals `frames` and writes them at once, unless they can wait for more. Returns whether the
    /// socket has room left; [`Connections::write`] sees to the rest, and to failures.
    pub fn send(&mut self, id: ConnId, frames: &[u8], haste: Haste, now: Duration) -> bool {
        let Some(Slot { connection, pacer, .. }) = find(&mut self.slots, id) else { return false };
        let was_holding = pacer.is_holding();
        pacer.pass(frames, haste, now, |frames| connection.send(frames, &mut self.sealed));
        if pacer.is_holding() && !was_holding {
            self.to_release.push_back((now + PAUSE, id));
        }
        let is_taken = connection.unsent() == 0;
        if !is_taken {
            self.list(id);
        }
        is_taken
    }

    /// When [`Connections::release`] may next have something to do.
    pub fn deadline(&self) -> Option<Duration> {
        self.to_release.front().map(|&(due, _)| due)
    }

    /// Writes the frames that have been held for long enough.
    pub fn release(&mut self, now: Duration) {
        while let Some((_, id)) = self.to_release.pop_front_if(|(due, _)| *due <= now) {
            if find(&mut self.slots, id).is_some_and(|slot| slot.pacer.is_due(now)) {
                self.send(id, &[], Haste::Now, now);
            }
        }
    }

    /// Closes `id` once what has been sent to it is written.
    pub fn close(&mut self, id: ConnId, now: Duration) {
        self.send(id, &[], Haste::Now, now);
        if let Some(slot) = find(&mut self.slots, id) {
            slot.connection.close(None, now);
            self.list(id);
        }
    }

    fn list(&mut self, id: ConnId) {
        if let Some(slot) = find(&mut self.slots, id)
            && !slot.is_listed
        {
            slot.is_listed = true;
            self.to_write.push(id);
        }
    }

    /// Writes what is still unsent. A peer that falls too far behind is cut off, and can resume.
    /// Returns whether any connection was lost, which the hall may have something to say about.
    pub fn write(&mut self, hall: &mut Hall, now: Duration) -> bool {
        let count = self.slots.len();
        let mut listed = std::mem::take(&mut self.to_write);
        for id in listed.drain(..) {
            let Some(slot) = find(&mut self.slots, id) else { continue };
            slot.is_listed = false;
            let written = slot.connection.write();
            self.unsent_bytes -= slot.counted;
            slot.counted = slot.connection.unsent();
            self.unsent_bytes += slot.counted;
            match written {
                Ok(()) if slot.counted == 0 => hall.outputs().drained(id),
                Ok(()) => {}
                Err(fault) => self.fail(id, &fault, hall, now),
            }
        }
        self.to_write = listed;
        while self.unsent_bytes > limits::ALL_UNSENT_BYTES
            && let Some((_, worst)) = self.slots.iter().max_by_key(|(_, slot)| slot.counted)
        {
            self.fail(worst.id, &Fault::NotReading, hall, now);
        }
        self.sealed.clear();
        self.sealed.shrink_to(KEPT_BYTES);
        self.slots.len() < count
    }

    /// Cuts off the connections that have been silent for too long.
    pub fn sweep(&mut self, hall: &mut Hall, now: Duration) {
        let expired = |(_, slot): (usize, &Slot)| Some((slot.id, slot.connection.expiry(now)?));
        for (id, fault) in self.slots.iter().filter_map(expired).collect::<Vec<_>>() {
            self.fail(id, &fault, hall, now);
        }
    }

    /// Cuts off the connections to addresses that this machine has lost. Their silence would take
    /// long to show, and meanwhile their players' turns would run out.
    pub fn drop_stranded(&mut self, hall: &mut Hall, now: Duration) {
        if self.is_empty() {
            return;
        }
        let Ok(interfaces) = if_addrs::get_if_addrs() else { return };
        let own: Vec<_> = interfaces.iter().map(if_addrs::Interface::ip).collect();
        let stranded = self.slots.iter().filter(|(_, slot)| slot.connection.is_stranded(&own));
        for id in stranded.map(|(_, slot)| slot.id).collect::<Vec<_>>() {
            self.fail(id, &Fault::Stranded, hall, now);
        }
    }

    /// Ends `id` for `fault`. The hall hears of it once, and logs it.
    fn fail(&mut self, id: ConnId, fault: &Fault, hall: &mut Hall, now: Duration) {
        let Some(slot) = find(&mut self.slots, id) else { return };
        if slot.connection.is_news(fault) {
            hall.lose(id, slot.connection.peer(), &fault.to_string(), now);
        }
        if slot.connection.explain(fault, now) {
            self.list(id);
        } else {
            self.unsent_bytes -= slot.counted;
            self.slots.remove(index(id));
        }
    }
}

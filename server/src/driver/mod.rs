//! The server's loop. Each turn feeds the hall whatever is ready, commits what it recorded, and
//! only then writes to the players: nobody sees what a crash could lose.

mod clock;

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll};
use std::time::Duration;

use switch_games::Farewell;
use switch_protocol::channel::ServerKey;
use switch_protocol::{NoRandomness, Secret, Text};
use tokio::net::TcpListener;
use tokio::sync::mpsc;
use tokio::task::coop::unconstrained;
use tokio::time::{Instant, Sleep};

use crate::Config;
use crate::hall::Hall;
use crate::journal::{Journal, Unstored};
use crate::net::{Arrival, Connections, Door, Welcome};
use crate::workers::Workers;
use clock::Clock;

const SWEEP_EVERY: Duration = Duration::from_secs(1);
const TIME_TO_STOP: Duration = Duration::from_secs(1);

/// A server that is ready to [`run`](Server::run).
pub struct Server {
    hall: Hall,
    journal: Option<Journal>,
    workers: Workers,
    connections: Connections,
    door: Door,
    arrivals: mpsc::UnboundedReceiver<Arrival>,
    moves: Option<mpsc::UnboundedReceiver<Option<Text>>>,
    clock: Clock,
    next_sweep: Duration,
}

impl Server {
    /// Resumes the tables that `journal` holds.
    pub fn new(
        config: Config,
        welcome: Welcome,
        key: ServerKey,
        mut journal: Option<Journal>,
    ) -> Result<Self, NoRandomness> {
        let mut hall = Hall::new(config, Secret::from_os()?);
        if let Some(journal) = &mut journal {
            journal.resume(&mut hall);
        }
        let (door, arrivals) = Door::new(welcome);
        Ok(Self {
            hall,
            workers: Workers::new(journal.as_ref().map(|journal| journal.path().into())),
            journal,
            connections: Connections::new(key),
            door,
            arrivals,
            moves: None,
            clock: Clock::starting_at(Instant::now()),
            next_sweep: Duration::ZERO,
        })
    }

    /// The way in for connections that arrive at another listener.
    pub fn door(&self) -> Door {
        self.door.clone()
    }

    /// Where to say that this machine's addresses have changed, with the URL at which other devices
    /// now open the page.
    pub fn follow_moves(&mut self) -> mpsc::UnboundedSender<Option<Text>> {
        let (sender, receiver) = mpsc::unbounded_channel();
        self.moves = Some(receiver);
        sender
    }

    /// Serves `listener` until `stop` completes, and then tells the players. It fails if the
    /// journal could not store everything.
    ///
    /// Spawn it as a task: a runtime wakes a task of its own without a system call.
    pub async fn run(
        mut self,
        listener: TcpListener,
        stop: impl Future<Output = ()>,
    ) -> Result<(), Unstored> {
        let accepting = tokio::spawn(self.door().attend(listener));
        let mut stop = pin!(stop);
        let mut alarm = pin!(tokio::time::sleep(Duration::ZERO));
        let mut goes_on = |context: &mut Context| {
            let has_more = self.turn(context, alarm.as_mut());
            match stop.as_mut().poll(context) {
                Poll::Ready(()) => Poll::Ready(false),
                Poll::Pending if has_more => Poll::Ready(true),
                Poll::Pending => Poll::Pending,
            }
        };
        // A turn bounds its own work, and tokio's budget would only split its batches.
        while unconstrained(poll_fn(&mut goes_on)).await {
            // A task that wakes itself runs dozens of times before tokio looks at the sockets again.
            tokio::task::yield_now().await;
        }
        accepting.abort();
        self.say_goodbye().await;
        self.journal.map_or(Ok(()), |journal| journal.close(&mut self.hall))
    }

    /// Returns whether there is more to do at once.
    fn turn(&mut self, context: &mut Context, alarm: Pin<&mut Sleep>) -> bool {
        let now = self.clock.read(Instant::now());
        while let Poll::Ready(Some(arrival)) = self.arrivals.poll_recv(context) {
            self.connections.add(arrival, now);
        }
        while let Some(moves) = &mut self.moves
            && let Poll::Ready(Some(url)) = moves.poll_recv(context)
        {
            self.connections.drop_stranded(&mut self.hall, now);
            self.hall.page_moved(url);
        }
        self.workers.collect(&mut self.hall, now, context);
        self.connections.read(&mut self.hall, now);
        if now >= self.next_sweep {
            self.connections.sweep(&mut self.hall, now);
            self.next_sweep = now + SWEEP_EVERY;
        }
        self.hall.tick(now);
        self.hall.pump();
        self.deliver(now);
        // Handshakes come last, so that no move that has been read waits for one.
        self.connections.answer_calls(&mut self.hall, now);
        let has_started_jobs = self.workers.start(&mut self.hall);
        self.set_alarm(alarm, now, context)
            || has_started_jobs
            || self.hall.has_backlog()
            || self.connections.poll_ready(context).is_ready()
    }

    fn deliver(&mut self, now: Duration) {
        loop {
            match &mut self.journal {
                Some(journal) => journal.commit(&mut self.hall, now),
                None => drop(self.hall.outputs().take_records()),
            }
            let outputs = self.hall.outputs();
            outputs
                .take_frames(|conn, frames, haste| self.connections.send(conn, frames, haste, now));
            self.connections.release(now);
            for conn in outputs.closes.drain(..) {
                self.connections.close(conn, now);
            }
            if !self.connections.write(&mut self.hall, now) {
                return;
            }
        }
    }

    /// Arranges the next turn that time calls for. Returns whether that is now.
    fn set_alarm(
        &mut self,
        mut alarm: Pin<&mut Sleep>,
        now: Duration,
        context: &mut Context,
    ) -> bool {
        let sweep = (!self.connections.is_empty()).then_some(self.next_sweep);
        let journal = self.journal.as_ref().and_then(Journal::deadline);
        let deadlines = [self.hall.deadline(), self.connections.deadline(), sweep, journal];
        let deadline = deadlines.into_iter().flatten().min();
        let Some(next) = self.clock.plan(deadline) else { return false };
        if deadline.is_some_and(|deadline| deadline <= now) {
            return true;
        }
        // An alarm that rings early is harmless, and moving it costs a system call.
        if alarm.is_elapsed() || next < alarm.deadline() {
            alarm.as_mut().reset(next);
        }
        alarm.poll(context).is_ready()
    }

    /// The hall is not told, so the journal keeps every game for the next start.
    async fn say_goodbye(&mut self) {
        let now = self.clock.read(Instant::now());
        for conn in self.connections.ids() {
            self.hall.outputs().dismiss(conn, Farewell::Stopping);
        }
        self.deliver(now);
        let closed = poll_fn(|context| {
            self.connections.read(&mut self.hall, now);
            self.connections.answer_calls(&mut self.hall, now);
            self.connections.write(&mut self.hall, now);
            if self.connections.poll_ready(context).is_ready() {
                context.waker().wake_by_ref();
            }
            if self.connections.is_empty() { Poll::Ready(()) } else { Poll::Pending }
        });
        // Whoever has not hung up by then is cut off.
        let _ = tokio::time::timeout(TIME_TO_STOP, unconstrained(closed)).await;
    }
}

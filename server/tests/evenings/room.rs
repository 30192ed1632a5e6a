//! A hall, its journal and some clients, joined by queues instead of sockets.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::LazyLock;
use std::time::Duration;

use switch_client::{Exit, Input, Mode, Options, Session};
use switch_games::{ClientMessage, House, Kind, Look, Request};
use switch_protocol::frame::Decoder;
use switch_protocol::{Secret, Wish};
use switch_server::Config;
use switch_server::hall::{ConnId, Hall, Job, JobResult};
use switch_server::journal::{self, Journal};
use tempfile::TempDir;

use crate::checks;
use crate::chronicle::Chronicle;
use crate::guest::{Guest, Wire};

pub const HOST_KEY: Secret = Secret([9; 32]);
pub const ADDRESS: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);
/// A socket takes this much before it is full.
const SOCKET_BYTES: usize = 1000;

/// `TRACE=1` prints what every guest types and reads.
static TRACE: LazyLock<bool> = LazyLock::new(|| std::env::var_os("TRACE").is_some());

pub struct Room {
    pub hall: Hall,
    pub config: Config,
    pub now: Duration,
    pub guests: Vec<Guest>,
    pub chronicle: Chronicle,
    /// Stands in for the workers. A job that it gives no result for is lost.
    pub worker: fn(Job, &Journal) -> Option<JobResult>,
    /// A fault in the server is no failure.
    pub expects_faults: bool,
    journal: Option<Journal>,
    directory: TempDir,
    /// The hall's clock starts afresh with each server.
    started: Duration,
    jobs: Vec<Job>,
    randomness: Secret,
    draws: u64,
}

pub fn work(job: Job, journal: &Journal) -> Option<JobResult> {
    Some(job.run(|inquiry| journal::inquire(journal.path(), inquiry)))
}

/// The usual options, for this game.
pub fn playing(kind: Kind) -> Config {
    Config { house: House { kind, ..House::default() }, ..Config::default() }
}

impl Room {
    pub fn new(config: Config, guests: usize, seed: u64) -> Self {
        let config = Config { host_key: Some(HOST_KEY.digest()), ..config };
        // In memory where that can be had, since every crash syncs the journal.
        let directory = TempDir::new_in("/dev/shm").or_else(|_| TempDir::new()).unwrap();
        let randomness = Secret::seeded(seed as i64);
        let mut room = Self {
            hall: Hall::new(config.clone(), randomness),
            config,
            now: Duration::ZERO,
            guests: (0..guests).map(Guest::new).collect(),
            chronicle: Chronicle::default(),
            worker: work,
            expects_faults: false,
            journal: None,
            directory,
            started: Duration::ZERO,
            jobs: Vec::new(),
            randomness,
            draws: 0,
        };
        room.crash_server();
        room
    }

    /// A room whose first `seated` guests have arrived, one after another.
    pub fn gathered(config: Config, seated: usize, guests: usize) -> Self {
        let mut room = Self::new(config, guests, 1);
        (0..seated).for_each(|guest| room.arrive(guest, Wish::AnySeat));
        room
    }

    pub fn journal(&self) -> &Journal {
        self.journal.as_ref().unwrap()
    }

    /// The time on the hall's clock.
    pub fn uptime(&self) -> Duration {
        self.now - self.started
    }

    fn draw(&mut self) -> Secret {
        self.draws += 1;
        self.randomness.derive(self.draws)
    }

    /// Starts the guest's client, as after a crash if one was running.
    pub fn launch(&mut self, guest: usize, wish: Wish) {
        self.cut(guest);
        let randomness = self.draw();
        let Guest { name, token, device, .. } = &self.guests[guest];
        let (name, token, device) = (name.clone(), *token, *device);
        let options =
            Options { name, token, device, randomness, wish, scripted: true, mode: Mode::Lan };
        let mut session = Session::new(options);
        session.set_look(Look { pictures: false, ..Look::default() });
        self.guests[guest].session = Some(session);
        self.dial(guest);
    }

    pub fn arrive(&mut self, guest: usize, wish: Wish) {
        self.launch(guest, wish);
        self.settle();
    }

    /// Gives the guest's session a new connection. The server may not have noticed the old one end.
    pub fn dial(&mut self, guest: usize) {
        self.draws += 1;
        let Guest { session: Some(session), wire, .. } = &mut self.guests[guest] else { return };
        session.disconnected();
        session.connected();
        let (conn, decoder) = (ConnId(self.draws), Decoder::default());
        *wire = Some(Wire { conn, decoder, under_way: Vec::new(), is_closed: false });
        self.send(guest);
    }

    pub fn cut(&mut self, index: usize) {
        let guest = &mut self.guests[index];
        let Some(wire) = guest.wire.take() else { return };
        guest.disturbed_at = Some(self.now);
        guest.session.iter_mut().for_each(Session::disconnected);
        if !wire.is_closed {
            self.hall.lose(wire.conn, ADDRESS, "cut", self.uptime());
        }
        self.commit();
    }

    pub fn input(&mut self, guest: usize, input: Input) {
        let Guest { name, session: Some(session), .. } = &mut self.guests[guest] else { return };
        if session.wants_line() {
            if *TRACE {
                println!("{:?} {name} types {input:?}", self.now);
            }
            session.input(input, self.now);
            self.send(guest);
        }
    }

    pub fn type_line(&mut self, guest: usize, line: &str) {
        self.input(guest, Input::Line(line.into()));
    }

    /// Types `line`, and returns the error that it brings, if any.
    #[track_caller]
    pub fn attempt(&mut self, guest: usize, line: &str) -> Option<String> {
        assert!(self.guests[guest].session().wants_line(), "{line:?} would not be read");
        let before = self.guests[guest].reports.len();
        self.type_line(guest, line);
        self.settle();
        let error = self.guests[guest].reports[before..].iter().find(|report| report.is("error"));
        error.map(|report| report.lines[0].text.clone())
    }

    #[track_caller]
    pub fn order(&mut self, guest: usize, line: &str) {
        assert_eq!(self.attempt(guest, line), None, "{line}");
    }

    /// Makes the move that a bot would, if the guest may move. Returns whether they may.
    pub fn make_move(&mut self, guest: usize) -> bool {
        let seen = self.guests[guest].running().filter(|seen| seen.may_move());
        let Some(action) = seen.and_then(|seen| seen.bot().into_iter().next()) else {
            return false;
        };
        self.guests[guest].session.as_mut().unwrap().act(action);
        self.send(guest);
        true
    }

    /// Has `players` make every move of theirs until one more game has ended.
    pub fn play_out(&mut self, players: impl IntoIterator<Item = usize> + Clone) {
        let before = self.chronicle.finished.len();
        for _ in 0..10_000 {
            self.settle();
            if self.chronicle.finished.len() > before {
                return;
            }
            if !players.clone().into_iter().any(|guest| self.make_move(guest)) {
                self.wait(Duration::from_secs(1), true);
            }
        }
        panic!("the game does not end");
    }

    pub fn send(&mut self, index: usize) {
        let guest = &mut self.guests[index];
        let (Some(session), Some(wire)) = (&mut guest.session, &guest.wire) else { return };
        let (conn, is_closed, exit) = (wire.conn, wire.is_closed, session.exit().cloned());
        for report in session.take_reports() {
            let text = report.lines.first().map_or("", |line| &line.text);
            if *TRACE && !text.is_empty() {
                println!("{:?} {}: {text}", self.now, guest.name);
            }
            let is_fault = text.contains("fault in the server") && !self.expects_faults;
            assert!(!is_fault && !text.contains("NOT FAIR"), "{}: {text}", guest.name);
            guest.reports.push(report);
        }
        for message in session.take_outgoing().into_iter().filter(|_| !is_closed) {
            self.note_deed(index, &message);
            self.hall.receive(conn, ADDRESS, message, self.uptime());
        }
        self.commit();
        if let Some(exit) = exit {
            assert!(!matches!(exit, Exit::Faulty(_)), "{}: {exit}", self.guests[index].name);
            self.cut(index);
            self.guests[index].session = None;
            self.guests[index].exit = Some(exit);
        }
    }

    fn note_deed(&mut self, guest: usize, message: &ClientMessage) {
        let now = Some(self.now);
        let request = match message {
            ClientMessage::Request(_, request) => request,
            ClientMessage::Quit => &Request::Leave,
            _ => return,
        };
        match request {
            Request::Leave | Request::Again { .. } => self.guests[guest].disturbed_at = now,
            Request::Give { .. } | Request::Admit { .. } | Request::Pause { .. } => {
                self.guests[guest].meddled_at = now
            }
            Request::Kick(name) => {
                self.guests[guest].meddled_at = now;
                let targets = self.guests.iter_mut().filter(|it| it.name.is_called(name.as_str()));
                targets.for_each(|target| target.disturbed_at = now);
            }
            _ => {}
        }
    }

    /// One turn of the server's loop.
    pub fn commit(&mut self) {
        self.hall.pump();
        let (records, finished) =
            (self.hall.outputs().take_records(), self.chronicle.finished.len());
        records.iter().for_each(|record| self.chronicle.note(record, self.now));
        let uptime = self.uptime();
        self.journal.as_mut().unwrap().commit_records(records, &mut self.hall, uptime);
        for game in &self.chronicle.finished[finished..] {
            checks::nobody_gains_or_loses_by_a_trick(game, self);
        }
        let outputs = self.hall.outputs();
        self.jobs.append(&mut outputs.jobs);
        outputs.take_frames(|conn, bytes, _| {
            let is_theirs =
                |guest: &&mut Guest| guest.wire.as_ref().is_some_and(|it| it.conn == conn);
            let Some(guest) = self.guests.iter_mut().find(is_theirs) else { return true };
            guest.received.extend(bytes);
            let under_way = &mut guest.wire.as_mut().unwrap().under_way;
            under_way.extend(bytes);
            under_way.len() <= SOCKET_BYTES
        });
        for wire in self.guests.iter_mut().filter_map(|guest| guest.wire.as_mut()) {
            wire.is_closed |= outputs.closes.contains(&wire.conn);
        }
        outputs.closes.clear();
    }

    /// Delivers at most `bytes` of what is under way to one guest. Returns whether there was any.
    pub fn deliver(&mut self, guest: usize, bytes: usize) -> bool {
        let Guest { session: Some(session), wire: Some(wire), .. } = &mut self.guests[guest] else {
            return false;
        };
        if wire.under_way.is_empty() {
            if wire.is_closed {
                self.cut(guest);
            }
            return false;
        }
        let bytes: Vec<u8> = wire.under_way.drain(..bytes.min(wire.under_way.len())).collect();
        if wire.under_way.is_empty() {
            self.hall.outputs().drained(wire.conn);
        }
        wire.decoder.feed(&bytes, |message| session.receive(message, self.now)).unwrap();
        session.settle(self.now);
        self.send(guest);
        true
    }

    /// Does one job, or what is due. Returns whether there was anything to do.
    fn serve(&mut self) -> bool {
        let uptime = self.uptime();
        let is_due = self.hall.deadline().is_some_and(|deadline| deadline <= uptime);
        let is_busy = is_due || !self.jobs.is_empty() || self.hall.has_backlog();
        if let Some(result) = self.jobs.pop().and_then(|job| (self.worker)(job, self.journal())) {
            self.hall.finish(result, uptime);
        }
        self.hall.tick(uptime);
        self.commit();
        is_busy || self.hall.has_backlog()
    }

    /// Runs until nothing more happens at this instant.
    pub fn settle(&mut self) {
        for _ in 0..100_000 {
            let was_busy = self.serve();
            let guests = 0..self.guests.len();
            if guests.filter(|&guest| self.deliver(guest, usize::MAX)).count() == 0 && !was_busy {
                return;
            }
        }
        panic!("the hall never comes to rest");
    }

    /// Lets time pass. With `attentive`, clients keep up with it.
    pub fn wait(&mut self, time: Duration, attentive: bool) {
        let until = self.now + time;
        loop {
            if attentive {
                self.settle();
            }
            while self.serve() {}
            match self.hall.deadline().map(|deadline| deadline + self.started) {
                Some(deadline) if deadline <= until => self.now = self.now.max(deadline),
                _ => break,
            }
        }
        self.now = until;
    }

    /// As `kill -9`, and a new server on the same directory.
    pub fn crash_server(&mut self) {
        self.journal = None;
        self.jobs.clear();
        self.started = self.now;
        self.hall = Hall::new(self.config.clone(), self.draw());
        let mut journal = Journal::open(self.directory.path()).unwrap();
        journal.resume(&mut self.hall);
        self.journal = Some(journal);
        // A table that only watchers kept open closes at once.
        let Chronicle { states, latest, .. } = &mut self.chronicle;
        states.retain(|_, state| state.contains(r#""holder":"person""#));
        latest.retain(|table, _| states.contains_key(table));
        assert!(self.hall.population().0 >= states.len(), "a table was lost");
        for guest in &mut self.guests {
            guest.wire = None;
            guest.disturbed_at = guest.session.as_ref().map(|_| self.now).or(guest.disturbed_at);
            guest.session.iter_mut().for_each(Session::disconnected);
        }
    }
}

//! A hall, a journal and clients, joined by queues instead of sockets and disks.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv4Addr};
use std::sync::LazyLock;
use std::time::Duration;

use switch_client::{Exit, Input, Options, Session};
use switch_protocol::frame::{Decoder, GREETING};
use switch_protocol::{Name, Secret, ServerMessage, TableId, Wish};
use switch_rules::{Fact, Game};
use switch_server::Config;
use switch_server::hall::{ConnId, Hall, Job, Record};

/// `TRACE=1` prints what every guest reads.
static TRACE: LazyLock<bool> = LazyLock::new(|| std::env::var_os("TRACE").is_some());
const ADDRESS: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

pub struct Wire {
    conn: ConnId,
    decoder: Decoder<ServerMessage>,
    under_way: Vec<u8>,
}

pub struct Guest {
    pub name: Name,
    pub session: Option<Session>,
    pub wire: Option<Wire>,
    /// Every byte that the server has sent this guest.
    pub received: Vec<u8>,
}

pub struct Room {
    pub hall: Hall,
    pub config: Config,
    pub now: Duration,
    pub guests: Vec<Guest>,
    /// Every game by its key, rebuilt from the journal's records.
    pub games: HashMap<u64, Game>,
    pub latest: HashMap<TableId, u64>,
    /// Every game that was to be filed, by its key.
    pub finished: HashMap<u64, String>,
    journal: Vec<String>,
    jobs: Vec<Job>,
    randomness: Secret,
    draws: u64,
}

impl Room {
    pub fn new(config: Config, guests: usize, seed: u64) -> Self {
        let guest = |index| Guest {
            name: format!("Guest {}", char::from(b'A' + index as u8)).parse().unwrap(),
            session: None,
            wire: None,
            received: Vec::new(),
        };
        let randomness = Secret::seeded(seed as i64);
        Self {
            hall: Hall::new(config.clone(), randomness),
            config,
            now: Duration::ZERO,
            guests: (0..guests).map(guest).collect(),
            games: HashMap::new(),
            latest: HashMap::new(),
            finished: HashMap::new(),
            journal: Vec::new(),
            jobs: Vec::new(),
            randomness,
            draws: 0,
        }
    }

    fn draw(&mut self) -> Secret {
        self.draws += 1;
        self.randomness.derive(self.draws)
    }

    /// Starts the guest's client, as after a crash if one was running.
    pub fn launch(&mut self, guest: usize, wish: Wish) {
        self.cut(guest);
        let (name, token, randomness) =
            (self.guests[guest].name.clone(), Secret::seeded(guest as i64), self.draw());
        let options =
            Options { name, token, randomness, wish, scripted: true, verifies: true, alone: false };
        let mut session = Session::new(options);
        session.look.data_only = true;
        self.guests[guest].session = Some(session);
        self.dial(guest);
    }

    /// Gives the guest's session a new connection. The server may not have noticed the old one end.
    pub fn dial(&mut self, guest: usize) {
        self.draws += 1;
        let Guest { session: Some(session), wire, .. } = &mut self.guests[guest] else { return };
        session.disconnected();
        session.connected();
        *wire = Some(Wire {
            conn: ConnId(self.draws),
            decoder: Decoder::default(),
            under_way: GREETING.to_vec(),
        });
        self.send(guest);
    }

    pub fn cut(&mut self, guest: usize) {
        if let Some(wire) = self.guests[guest].wire.take() {
            self.hall.lose(wire.conn, ADDRESS, "cut", self.now);
            self.guests[guest].session.as_mut().map(Session::disconnected);
            self.commit();
        }
    }

    pub fn input(&mut self, guest: usize, input: Input) {
        if let Some(session) =
            self.guests[guest].session.as_mut().filter(|session| session.wants_line())
        {
            session.input(input, self.now);
            self.send(guest);
        }
    }

    pub fn type_line(&mut self, guest: usize, line: &str) {
        self.input(guest, Input::Line(line.into()));
    }

    fn send(&mut self, index: usize) {
        let guest = &mut self.guests[index];
        let (Some(session), Some(wire)) = (&mut guest.session, &guest.wire) else { return };
        for message in session.take_outgoing() {
            self.hall.receive(wire.conn, ADDRESS, message, self.now);
        }
        for report in session.take_reports() {
            let text = report.lines.first().map_or("", |line| &line.text);
            if *TRACE && !text.is_empty() {
                println!("{:?} {}: {text}", self.now, guest.name);
            }
            assert!(
                !text.contains("fault in the server") && !text.contains("NOT FAIR"),
                "{}: {text}",
                guest.name
            );
        }
        if let Some(exit) = session.exit() {
            assert!(!matches!(exit, Exit::Faulty(_)), "{}: {exit}", guest.name);
            self.commit();
            self.cut(index);
            self.guests[index].session = None;
        }
        self.commit();
    }

    pub fn follow(&mut self, table: TableId, fact: Fact) {
        match fact {
            Fact::Began(start) => {
                self.latest.insert(table, start.lineup.key);
                assert!(self.games.insert(start.lineup.key, Game::new(*start).unwrap()).is_none());
            }
            fact => self.games.get_mut(&self.latest[&table]).unwrap().apply(fact).unwrap(),
        }
    }

    fn commit(&mut self) {
        let (records, finished) = self.hall.outputs().take_for_journal();
        for record in records {
            self.journal.push(serde_json::to_string(&record).unwrap());
            match record {
                Record::Fact(table, fact) => self.follow(table, fact),
                Record::Closed(table) => drop(self.latest.remove(&table)),
                Record::Table(_) | Record::Finished(..) => {}
            }
        }
        for game in finished {
            let key = game.key;
            assert!(self.finished.insert(key, format!("{game:?}")).is_none(), "a game ended twice");
        }
        let outputs = self.hall.outputs();
        self.jobs.append(&mut outputs.jobs);
        outputs.closes.clear();
        outputs.take_frames(|conn, bytes| {
            for guest in &mut self.guests {
                if let Some(wire) = guest.wire.as_mut().filter(|wire| wire.conn == conn) {
                    wire.under_way.extend(bytes);
                    guest.received.extend(bytes);
                }
            }
        });
    }

    /// Delivers at most `bytes` of what is under way to one guest. Returns whether there was any.
    pub fn deliver(&mut self, guest: usize, bytes: usize) -> bool {
        let Guest { session: Some(session), wire: Some(wire), .. } = &mut self.guests[guest] else {
            return false;
        };
        let bytes: Vec<u8> = wire.under_way.drain(..bytes.min(wire.under_way.len())).collect();
        wire.decoder.feed(&bytes, |message| session.receive(message, self.now)).unwrap();
        session.settle(self.now);
        self.send(guest);
        !bytes.is_empty()
    }

    /// Runs until nothing more happens at this instant.
    pub fn settle(&mut self) {
        for _ in 0..10_000 {
            let delivered =
                (0..self.guests.len()).filter(|&guest| self.deliver(guest, usize::MAX)).count();
            if let Some(job) = self.jobs.pop() {
                self.hall.finish(job.run(|_, _| Ok(Vec::new())), self.now);
            } else if self.hall.deadline().is_some_and(|deadline| deadline <= self.now) {
                self.hall.tick(self.now);
            } else if delivered == 0 {
                return;
            }
            self.commit();
        }
        panic!("the hall never comes to rest");
    }

    /// Lets time pass. With `attentive`, clients keep up with it.
    pub fn wait(&mut self, time: Duration, attentive: bool) {
        let until = self.now + time;
        while let Some(deadline) = self.hall.deadline().filter(|&deadline| deadline <= until) {
            self.now = self.now.max(deadline);
            self.hall.tick(self.now);
            self.commit();
            if attentive {
                self.settle();
            }
        }
        self.now = until;
    }

    pub fn compact_journal(&mut self) {
        self.journal =
            self.hall.snapshot().map(|record| serde_json::to_string(&record).unwrap()).collect();
    }

    pub fn crash_server(&mut self) {
        self.hall = Hall::new(self.config.clone(), self.draw());
        self.hall.restore(
            self.journal.iter().map(|record| serde_json::from_str(record).unwrap()),
            self.now,
        );
        self.jobs.clear();
        for game in self.hall.outputs().finished.drain(..) {
            assert_eq!(format!("{game:?}"), self.finished[&game.key], "it would be filed wrongly");
        }
        for guest in &mut self.guests {
            guest.wire = None;
            guest.session.as_mut().map(Session::disconnected);
        }
        self.commit();
    }
}

//! The lobby and its tables, as a state machine without IO. It takes an input and the time, and
//! leaves [`Outputs`] and a deadline, so nothing in it can race and tests can make the clock up.

mod arrival;
mod control;
mod denied;
mod jobs;
mod lobby;
mod outputs;
mod people;
mod requests;
mod saved;
mod table;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::net::IpAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::ChaCha20Rng;
use switch_protocol::{ClientMessage, Code, Secret, ServerMessage, TableId};

use crate::Config;
use denied::Denied;
pub use jobs::{Job, JobResult};
pub use outputs::{ConnId, Outputs};
use people::{People, PersonId};
pub use saved::{Credit, Finished, Record};
use table::Table;

/// What every table shares.
struct World {
    config: Config,
    people: People,
    out: Outputs,
    rng: ChaCha20Rng,
    now: Duration,
}

impl World {
    fn tell(&mut self, person: PersonId, message: &ServerMessage) {
        if let Some(conn) = self.people[person].conn {
            self.out.send(conn, message);
        }
    }

    /// Encodes `message` once for all of `audience`.
    fn tell_all(&mut self, audience: impl Iterator<Item = PersonId>, message: &ServerMessage) {
        let frame = self.out.frame(message);
        for conn in audience.filter_map(|person| self.people[person].conn) {
            self.out.send_frame(conn, frame);
        }
    }
}

pub struct Hall {
    world: World,
    tables: foldhash::HashMap<TableId, Box<Table>>,
    last_table: TableId,
    /// Tables that take arrivals who name none.
    open: BTreeSet<TableId>,
    public: BTreeSet<TableId>,
    codes: HashMap<Code, TableId>,
    deadlines: BTreeSet<(Duration, TableId)>,
    /// The likeness keys of muted names.
    muted: HashSet<String>,
    chat: bool,
}

impl Hall {
    /// Every deal, field and code is drawn from `randomness`.
    pub fn new(config: Config, randomness: Secret) -> Self {
        let rng = ChaCha20Rng::from_seed(randomness.0);
        let world = World {
            config,
            people: People::default(),
            out: Outputs::default(),
            rng,
            now: Duration::ZERO,
        };
        Self {
            world,
            tables: HashMap::default(),
            last_table: 0,
            open: BTreeSet::new(),
            public: BTreeSet::new(),
            codes: HashMap::new(),
            deadlines: BTreeSet::new(),
            muted: HashSet::new(),
            chat: true,
        }
    }

    /// What the inputs so far have caused. Store its records before sending its frames.
    pub fn outputs(&mut self) -> &mut Outputs {
        &mut self.world.out
    }

    /// When [`Hall::tick`] next has something to do.
    pub fn deadline(&self) -> Option<Duration> {
        self.deadlines.first().map(|&(deadline, _)| deadline)
    }

    /// Advances each table that is due, once.
    pub fn tick(&mut self, now: Duration) {
        self.world.now = now;
        let due = self.deadlines.iter().take_while(|&&(deadline, _)| deadline <= now);
        for id in due.map(|&(_, id)| id).collect::<Vec<_>>() {
            self.update_table(id, |_, _| {});
        }
    }

    pub fn receive(&mut self, conn: ConnId, from: IpAddr, message: ClientMessage, now: Duration) {
        self.world.now = now;
        if self.world.out.closes.contains(&conn) {
            return;
        }
        match (self.world.people.on(conn), message) {
            (None, ClientMessage::Hello(hello)) => self.greet(conn, from, *hello),
            (None, _) | (Some(_), ClientMessage::Hello(_)) => {
                self.lose(conn, from, "a message came out of order", now);
                self.world.out.closes.push(conn);
            }
            (Some(_), ClientMessage::Ping) => self.world.out.send(conn, &ServerMessage::Pong),
            (Some(person), ClientMessage::Request(request)) => self.answer(person, request),
            (Some(person), ClientMessage::Reveal { secret, next }) => {
                self.world.people[person].commitment = Some(next);
                self.update_table_of(person, |table, _| table.reveal(person, secret));
            }
            (Some(person), ClientMessage::Unattended) => {
                self.update_table_of(person, |table, _| table.stop_waiting_for(person));
            }
            (Some(person), ClientMessage::Quit) => {
                self.quit(person);
                self.world.out.closes.push(conn);
            }
        }
    }

    /// How many tables and players the hall holds.
    pub fn population(&self) -> (usize, usize) {
        (self.tables.len(), self.world.people.len())
    }

    /// The only way to change a table: does `work`, lets the table go on, and files it again.
    fn at_table<T>(
        &mut self,
        id: TableId,
        work: impl FnOnce(&mut Table, &mut World) -> Result<T, Denied>,
    ) -> Result<T, Denied> {
        let table = self.tables.get_mut(&id).ok_or(Denied::NoSuchTable)?;
        let (deadline, was_open) = (table.deadline(), table.takes_arrivals());
        let result = catch_unwind(AssertUnwindSafe(|| {
            let result = work(table, &mut self.world);
            table.advance(&mut self.world);
            result
        }));
        let closing = result.is_err() || table.is_deserted();
        let next = table.deadline().filter(|_| !closing);
        if next != deadline {
            deadline.map(|deadline| self.deadlines.remove(&(deadline, id)));
            self.deadlines.extend(next.map(|next| (next, id)));
        }
        match table.takes_arrivals() {
            true if !was_open => drop(self.open.insert(id)),
            false if was_open => drop(self.open.remove(&id)),
            _ => {}
        }
        if closing {
            self.close_table(id);
        }
        result.unwrap_or(Err(Denied::Fault))
    }

    fn update_table(&mut self, id: TableId, work: impl FnOnce(&mut Table, &mut World)) {
        // The table is gone or has just failed, and either way its players have been told.
        let _ = self.at_table(id, |table, world| {
            work(table, world);
            Ok(())
        });
    }

    fn update_table_of(&mut self, person: PersonId, work: impl FnOnce(&mut Table, &mut World)) {
        if let Some(id) = self.world.people[person].table {
            self.update_table(id, work);
        }
    }
}

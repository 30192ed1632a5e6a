//! The lobby and its tables, as a state machine without IO. It takes an input and the time, and
//! leaves [`Outputs`] and a deadline, so nothing in it can race and tests can make the clock up.

mod arrival;
mod backlog;
mod bans;
mod claims;
mod control;
mod departed;
mod finished;
mod jobs;
mod ledger;
mod lobby;
mod outputs;
mod people;
mod record;
mod requests;
mod table;
mod tables;
mod world;

use std::net::IpAddr;
use std::time::Duration;

use switch_games::{ClientMessage, Notice, ServerMessage};
use switch_protocol::{Secret, TableId, Text};
use tracing::error;

use crate::{Config, limits};
use bans::Bans;
use claims::Claims;
pub use finished::{Count, Credit, Finished};
pub use jobs::{Asker, Cost, Found, Inquiry, Job, JobResult, Reader};
pub use outputs::{ConnId, Haste, Outputs};
use people::PersonId;
pub use record::{Record, Saved, SavedState, Snapshot};
use table::Table;
use tables::Tables;
use world::World;

pub struct Hall {
    world: World,
    tables: Tables,
    claims: Claims,
    /// Those whom the host has put off the server.
    banned: Bans,
    muted: Bans,
    has_chat: bool,
    page: Option<Text>,
}

impl Hall {
    /// Every deal, field and code is drawn from `randomness`.
    pub fn new(config: Config, randomness: Secret) -> Self {
        Self {
            world: World::new(config, randomness),
            tables: Tables::default(),
            claims: Claims::default(),
            banned: Bans::default(),
            muted: Bans::default(),
            has_chat: true,
            page: None,
        }
    }

    /// Brings tables back, with every player away and every timer afresh. Returns those whose
    /// records make no sense, and which are not resumed.
    pub fn restore(&mut self, saved: Saved, now: Duration) -> Vec<TableId> {
        self.world.now = now;
        self.tables.number_after(saved.last_table);
        match saved.bans.as_deref().map(serde_json::from_str) {
            Some(Ok(bans)) => self.banned = bans,
            Some(Err(_)) => error!("the list of the host's kicks is damaged, so they are lifted"),
            None => {}
        }
        let mut damaged = Vec::new();
        for state in saved.tables {
            match Table::restore(&state, &mut self.world) {
                Ok(table) => self.tables.add(table, &mut self.world),
                Err(_) => damaged.push(state.table),
            }
        }
        damaged
    }

    /// What the inputs so far have caused. Store its records before sending its frames.
    pub fn outputs(&mut self) -> &mut Outputs {
        &mut self.world.out
    }

    /// `None` if the table has closed. Every record must have been taken from the outputs.
    pub fn snapshot(&mut self, table: TableId) -> Option<Snapshot> {
        self.tables.snapshot(table)
    }

    /// When [`Hall::tick`] next has something to do.
    pub fn deadline(&self) -> Option<Duration> {
        self.tables.deadline().into_iter().chain(self.claims.deadline()).min()
    }

    /// Advances each table that is due, once.
    pub fn tick(&mut self, now: Duration) {
        self.world.now = now;
        for id in self.tables.due(now) {
            self.tables.update(id, &mut self.world, |_, _| {});
        }
        self.review_claims();
    }

    pub fn receive(&mut self, conn: ConnId, from: IpAddr, message: ClientMessage, now: Duration) {
        self.world.now = now;
        if self.world.out.closes.contains(&conn) {
            return;
        }
        let Some(person) = self.world.people.on(conn) else {
            return self.receive_from_stranger(conn, from, message);
        };
        self.world.people[person].heard_at = now;
        match message {
            ClientMessage::Hello(_) => self.cut_off(conn, from, "a message came out of order"),
            ClientMessage::Ping => self.world.out.send(conn, &ServerMessage::Pong),
            ClientMessage::Request(serial, request) => {
                self.answer(person, Asker { conn, serial }, request);
            }
            ClientMessage::Reveal { secret, next } => {
                self.world.people[person].commitment = Some(next);
                self.update_table_of(person, |table, _| table.reveal(person, secret));
            }
            ClientMessage::Unattended => {
                self.update_table_of(person, |table, _| table.stop_waiting_for(person));
            }
            ClientMessage::Quit => {
                self.quit(person);
                self.world.out.close(conn);
            }
        }
    }

    /// Moves a bounded part of what waits for slow or many readers into the outputs. Call it once
    /// in each turn.
    pub fn pump(&mut self) {
        let (tables, World { out, people, now, .. }) = (&self.tables, &mut self.world);
        let find = |table, key| tables.get(table)?.game(key);
        let behind = out.pump(find, |conn, bytes| {
            if let Some(person) = people.on(conn) {
                people[person].commands.owe(
                    limits::COMMANDS,
                    bytes / limits::BYTES_A_COMMAND,
                    *now,
                );
            }
        });
        for conn in behind {
            if let Some(person) = self.world.people.on(conn) {
                self.lose_person(person, "it is not reading");
            }
            self.world.out.close(conn);
        }
    }

    /// Whether [`Hall::pump`] has something to do at once.
    pub fn has_backlog(&self) -> bool {
        self.world.out.has_backlog()
    }

    /// Tells everybody, now and on arrival, where other devices open the page.
    pub fn page_moved(&mut self, url: Option<Text>) {
        self.page = url;
        if let Some(url) = self.page.clone() {
            self.world.notify_everybody(Notice::PageAt(url));
        }
    }

    /// How many tables and people the hall holds.
    pub fn population(&self) -> (usize, usize) {
        (self.tables.len(), self.world.people.len())
    }

    fn update_table_of(&mut self, person: PersonId, work: impl FnOnce(&mut Table, &mut World)) {
        if let Some(id) = self.world.people[person].table {
            self.tables.update(id, &mut self.world, work);
        }
    }
}

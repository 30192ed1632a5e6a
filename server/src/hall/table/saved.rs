//! A table as the journal keeps it. The names here, and in the parts that it holds, are part of the
//! journal's format.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::time::Duration;

use foldhash::fast::FixedState;
use serde::{Deserialize, Serialize};
use switch_games::{Corrupt, Game};
use switch_protocol::{Digest, Name, Seat};

use super::conduct::Conduct;
use super::gate::Gate;
use super::member::{Holder, Member};
use super::running::Running;
use super::seating::Seating;
use super::stage::{Call, Stage, Wait};
use super::standings::Standings;
use super::{Charter, Plan, Table};
use crate::hall::{Record, SavedState, Snapshot, World};

/// After a restart, a deal waits this long for its players to come back.
const TIME_TO_RETURN: Duration = Duration::from_secs(5);

/// What the journal was last given of a table.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct LastSave {
    hash: u64,
    pub bytes: usize,
}

impl LastSave {
    fn of(json: &str) -> Self {
        Self { hash: FixedState::default().hash_one(json), bytes: json.len() }
    }
}

#[derive(Serialize, Deserialize)]
struct SavedTable<'a> {
    charter: Cow<'a, Charter>,
    plan: Plan,
    chairs: Vec<SavedMember>,
    queue: Vec<SavedMember>,
    gate: Cow<'a, Gate>,
    paused: bool,
    games: u32,
    call: Call,
    standings: Cow<'a, Standings>,
    /// By seat while a game runs, and otherwise empty.
    conduct: Cow<'a, [Conduct]>,
}

#[derive(Serialize, Deserialize)]
struct SavedMember {
    name: Name,
    identity: Option<Digest>,
    holder: SavedHolder,
    ticket: u32,
    streak: i32,
    dealt: Option<Seat>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedHolder {
    Person,
    Quit,
    Nobody,
    Bot,
}

impl SavedMember {
    fn new(member: &Member) -> Self {
        let holder = match member.holder {
            Holder::Here(_) | Holder::Away(..) => SavedHolder::Person,
            Holder::Quit(..) => SavedHolder::Quit,
            Holder::Nobody => SavedHolder::Nobody,
            Holder::Bot => SavedHolder::Bot,
        };
        let &Member { identity, ticket, streak, dealt, .. } = member;
        Self { name: member.name.clone(), identity, holder, ticket, streak, dealt }
    }

    fn restore(self, charter: &Charter, world: &mut World) -> Member {
        let Self { name, identity, holder, ticket, streak, dealt } = self;
        // After damage, somebody may be on record at two tables.
        let is_new = |&identity: &Digest| {
            let namesake = world.people.resembling(&name).map(|id| &world.people[id].name);
            world.people.with_identity(identity).is_none() && namesake != Some(&name)
        };
        let newcomer = identity.filter(is_new);
        let mut seat = |identity| {
            let person = world.people.add(name.clone(), identity, None);
            world.people[person].table = Some(charter.id);
            person
        };
        let holder = match (holder, newcomer) {
            (SavedHolder::Person, Some(identity)) => Holder::Away(seat(identity), world.now),
            (SavedHolder::Quit, Some(identity)) => Holder::Quit(seat(identity), world.now),
            (SavedHolder::Bot, _) => Holder::Bot,
            (SavedHolder::Person | SavedHolder::Quit | SavedHolder::Nobody, _) => Holder::Nobody,
        };
        Member { streak, dealt, ..Member::new(name, identity, holder, ticket) }
    }
}

impl Table {
    /// Gives the journal the table's state, unless it has that already.
    pub(super) fn save(&mut self, world: &mut World) {
        let before = self.saved;
        let json = self.take_state();
        if self.saved != before {
            world.out.record(Record::Table(self.charter.id, json));
        }
    }

    pub fn snapshot(&mut self) -> Snapshot {
        let running = self.stage.running_mut();
        let running = running.map(|it| (it.game().lineup().key, it.take_all_facts().into_text()));
        Snapshot { json: self.take_state(), running }
    }

    fn take_state(&mut self) -> String {
        let saved = SavedTable {
            charter: Cow::Borrowed(&self.charter),
            plan: self.plan,
            chairs: self.seating.chairs().iter().map(SavedMember::new).collect(),
            queue: self.seating.queue().iter().map(SavedMember::new).collect(),
            gate: Cow::Borrowed(&self.gate),
            paused: self.paused_until.is_some(),
            games: self.games,
            call: self.stage.call(),
            standings: Cow::Borrowed(&self.standings),
            conduct: Cow::Borrowed(self.stage.running().map_or(&[], Running::conduct)),
        };
        let json = serde_json::to_string(&saved).expect("a table is plain data");
        self.saved = LastSave::of(&json);
        json
    }

    /// Fails, and changes nothing, if the state makes no sense or its running game is missing.
    pub fn restore(state: &SavedState, world: &mut World) -> Result<Self, Corrupt> {
        let saved: SavedTable = serde_json::from_str(&state.json).map_err(|_| Corrupt)?;
        let games = state.games.iter().filter_map(|facts| Game::restore(facts).ok());
        let (finished, mut running): (Vec<_>, Vec<_>) =
            games.partition(|it| it.outcome().is_some());
        let running = running.pop();
        let seats = running.as_ref().map_or(0, |game| game.names().len());
        let is_whole = saved.charter.id == state.table
            && saved.conduct.len() == seats
            && running.as_ref().is_none_or(|game| {
                saved.chairs.len() == seats && game.lineup().settings == saved.plan.settings
            });
        if !is_whole {
            return Err(Corrupt);
        }
        let (charter, now) = (saved.charter.into_owned(), world.now);
        let mut restore = |members: Vec<SavedMember>| -> Vec<Member> {
            members.into_iter().map(|member| member.restore(&charter, world)).collect()
        };
        let seating = Seating::restored(restore(saved.chairs), restore(saved.queue));
        let stage = match running {
            Some(game) => {
                let running = Running::new(charter.id, game, &seating, now);
                Stage::Playing(Box::new(running.resume(saved.conduct.into_owned())))
            }
            None => Stage::Waiting(Wait {
                call: saved.call,
                quiet_since: now,
                back_by: now + TIME_TO_RETURN,
            }),
        };
        Ok(Self {
            seating,
            gate: saved.gate.into_owned(),
            stage,
            paused_until: saved.paused.then_some(now + world.config.grace),
            finished,
            standings: saved.standings.into_owned(),
            games: saved.games,
            saved: LastSave::of(&state.json),
            ..Self::new(charter, saved.plan, now)
        })
    }
}

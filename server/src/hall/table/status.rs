//! How a table looks from outside: to its people, in lists, and to arrivals.

use switch_games::{TableInfo, TableLine};
use switch_protocol::{Name, Occupant, Queuer};

use super::Table;
use super::member::Member;
use super::running::Outage;
use super::stage::Call;
use crate::Config;
use crate::hall::World;

/// A table's state names this many watchers, so that a crowd's comings and goings cost it nothing.
pub(super) const LISTED_WATCHERS: usize = 20;
const LISTED_BANS: usize = 20;

/// Why an arrival who names no table would go to one. The first is the first choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Appeal {
    /// The lobby opened it, and it is where people are or where filling it starts a game.
    Gathering,
    /// Somebody opened it, and people are there.
    Company,
    /// It has a free seat, but its people are away.
    Empty,
}

impl Table {
    /// `None` if the table takes no arrivals.
    pub fn appeal(&self, config: &Config) -> Option<Appeal> {
        if self.code().is_some() || self.gate.is_locked() {
            return None;
        }
        if config.seats.is_some() {
            let fills = self.charter.is_for_arrivals && self.stage.call() == Call::WhenFull;
            let is_open = fills && self.paused_until.is_none() && self.has_free_seat();
            return is_open.then_some(Appeal::Gathering);
        }
        match (self.seating.members().any(Member::is_here), self.charter.is_for_arrivals) {
            (true, true) => self.has_room().then_some(Appeal::Gathering),
            // Its owner has counted the seats for friends.
            (true, false) if self.plan.seats.is_some() => None,
            (true, false) => self.has_room().then_some(Appeal::Company),
            (false, true) => self.has_free_seat().then_some(Appeal::Empty),
            (false, false) => None,
        }
    }

    fn is_cut_off(&self) -> bool {
        self.stage.running().is_some_and(|running| running.outage == Outage::Waiting)
    }

    fn owner_name(&self) -> Option<Name> {
        self.seating.owner().map(|owner| owner.name.clone())
    }

    pub fn line(&self) -> TableLine {
        let running = self.stage.running();
        let awaited = running.map(|running| running.awaited()).unwrap_or_default();
        let waiting_for = self.seating.seats().filter(|(seat, chair)| {
            if self.is_cut_off() {
                chair.is_away()
            } else {
                awaited.contains(*seat) && !chair.has_left()
            }
        });
        TableLine {
            id: self.id(),
            settings: self.plan.settings,
            players: self.seating.chairs().len() as u8,
            seats: self.plan.capacity() as u8,
            owner: self.owner_name(),
            phase: self.stage.phase(),
            paused: self.paused_until.is_some(),
            locked: self.gate.is_locked(),
            private: self.code().is_some(),
            waiting_for: waiting_for.map(|(_, chair)| chair.name.clone()).collect(),
            progress: running.and_then(|running| running.game().progress()),
        }
    }

    pub(super) fn info(&self, world: &World) -> TableInfo {
        let occupant = |chair: &Member| Occupant {
            name: chair.name.clone(),
            presence: chair.presence(),
            wins: self.standings.wins(chair.identity, &chair.name),
            ready: chair.is_ready,
            claimed: chair.is_claimed,
        };
        let watchers = self.seating.watchers();
        let listed = watchers.iter().take(LISTED_WATCHERS);
        let older_bans = self.gate.bans.names().count().saturating_sub(LISTED_BANS);
        TableInfo {
            id: self.id(),
            code: self.code().cloned(),
            settings: self.plan.settings,
            seats: self.plan.capacity() as u8,
            deals_when_full: self.stage.call() == Call::WhenFull,
            players: self.seating.chairs().iter().map(occupant).collect(),
            queue: self.queuers(),
            watchers: listed.map(|&watcher| world.people[watcher].name.clone()).collect(),
            more_watchers: watchers.len() > LISTED_WATCHERS,
            banned: self.gate.bans.names().skip(older_bans).cloned().collect(),
            owner: self.owner_name(),
            phase: self.stage.phase(),
            paused: self.paused_until.is_some(),
            cut_off: self.is_cut_off(),
            locked: self.gate.is_locked(),
            games: self.games,
        }
    }

    fn queuers(&self) -> Vec<Queuer> {
        if self.seating.queue().is_empty() {
            return Vec::new();
        }
        let mut chosen = self.seating.pecking_order();
        chosen.truncate(self.plan.capacity());
        let mut queue: Vec<&Member> = self.seating.queue().iter().collect();
        queue.sort_by_key(|member| (member.streak, member.ticket));
        let queuer = |member: &Member| Queuer {
            name: member.name.clone(),
            presence: member.presence(),
            ready: member.is_ready,
            plays_next: chosen.contains(&member.ticket),
        };
        queue.into_iter().map(queuer).collect()
    }
}

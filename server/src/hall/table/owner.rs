//! What a table's owner, or the server's host, may do there.

use switch_protocol::{Kind, Name, Notice, Seat, Switch, Text};
use tracing::info;

use super::{Chair, Holder, Table};
use crate::hall::{Denied, PersonId, World};

/// A table forgets the oldest name beyond this many.
const BANS: usize = 100;

impl Table {
    /// The first in join order who is connected, or else the first who may come back.
    pub(super) fn owner(&self) -> Option<Seat> {
        let first = |wanted: fn(&Chair) -> bool| self.seats().find(|(_, chair)| wanted(chair));
        first(Chair::is_here).or_else(|| first(Chair::is_away)).map(|(seat, _)| seat)
    }

    pub fn require_control(&self, person: PersonId, world: &World) -> Result<(), Denied> {
        if world.people[person].is_host {
            return Ok(());
        }
        let seat = self.require_seat(person)?;
        match self.owner().filter(|&owner| owner != seat) {
            Some(owner) => Err(Denied::NotOwner(self.chairs[owner.index()].name.clone())),
            None => Ok(()),
        }
    }

    pub fn add_bot(&mut self, by: PersonId, world: &mut World) -> Result<(), Denied> {
        self.require_control(by, world)?;
        if self.charter.settings.kind() == Kind::Mines {
            return Err(Denied::NoBots);
        }
        if !self.has_free_seat() {
            return Err(if self.is_waiting() { Denied::NoFreeSeat } else { Denied::Playing });
        }
        let is_free = |name: &Name| self.chairs.iter().all(|chair| chair.name != *name);
        let name =
            (0..=self.chairs.len()).map(Name::bot).find(is_free).ok_or(Denied::NoFreeSeat)?;
        self.add_chair(Chair::new(name, None, Holder::Bot), world);
        Ok(())
    }

    pub fn kick(&mut self, person: PersonId, world: &mut World) {
        let name = world.people[person].name.clone();
        self.remove(person, world);
        if self.banned.len() == BANS {
            self.banned.remove(0);
        }
        self.banned.push(name.clone());
        self.announce(Notice::Kicked(name), world);
    }

    pub fn kick_bot(&mut self, by: PersonId, typed: Text, world: &mut World) -> Result<(), Denied> {
        self.require_control(by, world)?;
        let spellings = [typed.to_string(), format!("{typed} (bot)")];
        let is_meant =
            |name: &Name| spellings.iter().any(|typed| typed.eq_ignore_ascii_case(name.as_str()));
        let bot = self
            .chairs
            .iter_mut()
            .find(|chair| chair.holder == Holder::Bot && is_meant(&chair.name));
        let chair = bot.ok_or(Denied::Nobody(typed))?;
        chair.holder = Holder::Nobody;
        let name = chair.name.clone();
        info!(table = self.charter.id, player = name.as_str(), "kicked");
        self.announce(Notice::Kicked(name), world);
        Ok(())
    }

    pub fn set(
        &mut self,
        by: PersonId,
        switch: Switch,
        on: bool,
        world: &mut World,
    ) -> Result<(), Denied> {
        self.require_control(by, world)?;
        let notice = match switch {
            Switch::Pause => {
                self.paused_until = on.then(|| world.now + world.config.grace);
                Notice::Paused(on)
            }
            Switch::Lock => {
                self.locked = on;
                Notice::Locked(on)
            }
        };
        info!(
            table = self.charter.id,
            player = world.people[by].name.as_str(),
            ?switch,
            on,
            "table set"
        );
        if world.people[by].table != Some(self.charter.id) {
            world.tell(by, &switch_protocol::ServerMessage::Notice(notice.clone()));
        }
        self.announce(notice, world);
        Ok(())
    }

    /// A pause lapses, so that an owner who walks off does not hold the table for ever.
    pub(super) fn expire_pause(&mut self, world: &mut World) {
        if self.paused_until.is_some_and(|until| self.has_come(until, world)) {
            self.paused_until = None;
            self.announce(Notice::Paused(false), world);
        }
    }

    /// Hands an absent player's seat, or a bot's, to somebody who is watching.
    pub fn give(
        &mut self,
        by: PersonId,
        seat: Seat,
        heir: PersonId,
        world: &mut World,
    ) -> Result<(), Denied> {
        self.require_control(by, world)?;
        let (name, token) = (world.people[heir].name.clone(), world.people[heir].token);
        let chair = self.chairs.get(seat.index()).ok_or(Denied::NoSuchSeat(seat))?;
        if chair.is_here() {
            return Err(Denied::SeatInUse(seat));
        }
        if self.seat_of(heir).is_some() {
            return Err(Denied::NotWatching(name));
        }
        chair.person().inspect(|&absent| world.people.release(absent));
        self.chairs[seat.index()] = Chair {
            wins: chair.wins,
            dealt: chair.dealt.filter(|_| !self.is_waiting()),
            ..Chair::new(name.clone(), Some(token), Holder::Here(heir))
        };
        self.watchers.retain(|&(watcher, _)| watcher != heir);
        info!(
            table = self.charter.id,
            player = name.as_str(),
            seat = seat.index() + 1,
            "was given a seat"
        );
        self.announce(Notice::Handed { seat, to: name }, world);
        self.brief(heir, world);
        self.catch_up(heir, None, world);
        Ok(())
    }
}

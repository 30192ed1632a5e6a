//! What a table's owner, or the server's host, may do there.

use std::net::IpAddr;

use switch_games::{Denied, Notice, Order, ServerMessage};
use switch_protocol::{Digest, Name, Seat, Text};
use tracing::info;

use super::member::{Holder, Member};
use super::running::Outage;
use super::stage::{Call, Stage};
use super::standings::Standings;
use super::{Plan, Role, Table};
use crate::hall::departed::LostSeat;
use crate::hall::{PersonId, World};
use crate::limits;

/// How often one seat can change hands in a game.
const HEIRS: usize = 8;

impl Table {
    pub fn require_control(&self, person: PersonId, world: &World) -> Result<(), Denied> {
        if world.people[person].is_host() {
            return Ok(());
        }
        self.seating.member(person).ok_or_else(|| Denied::Watching(self.reference()))?;
        match self.seating.owner().filter(|owner| owner.person() != Some(person)) {
            Some(owner) => Err(Denied::NotOwner(owner.name.clone())),
            None => Ok(()),
        }
    }

    /// Tells the table, and `by` too if they are elsewhere.
    fn announce_order(&mut self, by: PersonId, notice: Notice, world: &mut World) {
        if world.people[by].table != Some(self.id()) {
            world.notify(by, notice.clone());
        }
        self.announce(notice, world);
    }

    pub fn change_game(
        &mut self,
        by: PersonId,
        order: &Order,
        world: &mut World,
    ) -> Result<(), Denied> {
        self.require_control(by, world)?;
        if order.private && self.code().is_none() {
            return Err(Denied::CannotGoPrivate);
        }
        let plan = Plan::new(order, self.plan.settings.kind(), &world.config)?;
        let wait = self.stage.wait_mut().filter(|wait| wait.call != Call::Ordered);
        let wait = wait.ok_or(Denied::Playing)?;
        if plan.seats != self.plan.seats {
            wait.call = Call::None;
        }
        // They were ready for another game.
        self.seating.members_mut().for_each(|member| member.is_ready = false);
        self.plan = plan;
        info!(table = self.id(), game = %plan.settings, "game changed");
        self.announce_order(by, Notice::GameChanged(plan.settings), world);
        Ok(())
    }

    pub fn add_bot(&mut self, by: PersonId, world: &mut World) -> Result<(), Denied> {
        self.require_control(by, world)?;
        if !self.plan.info().has_bots() {
            return Err(Denied::NoBots);
        }
        if !self.has_free_seat() {
            return Err(if self.stage.is_waiting() { Denied::NoFreeSeat } else { Denied::Playing });
        }
        let chairs = self.seating.chairs();
        let is_free = |name: &Name| chairs.iter().all(|chair| chair.name != *name);
        let name = (0..=chairs.len()).map(Name::bot).find(is_free).ok_or(Denied::NoFreeSeat)?;
        let bot = Member::new(name, None, Holder::Bot, self.seating.next_ticket());
        self.seat(bot, world);
        Ok(())
    }

    /// Somebody who only stands in for the owner cannot kick anybody who came before them.
    pub fn check_kick(&self, by: PersonId, target: PersonId, world: &World) -> Result<(), Denied> {
        self.require_control(by, world)?;
        match self.seating.member(by).zip(self.seating.member(target)) {
            Some((own, theirs))
                if theirs.ticket < own.ticket
                    && theirs.is_away()
                    && !world.people[by].is_host() =>
            {
                Err(Denied::StandingIn(theirs.name.clone()))
            }
            Some(_) | None => Ok(()),
        }
    }

    /// Call [`Table::check_kick`] first. The host's kick is kept by the server, and not here.
    pub fn kick(&mut self, by: PersonId, target: PersonId, world: &mut World) {
        let name = world.people[target].name.clone();
        let notice = if world.people[by].is_host() {
            Notice::Banned(name)
        } else {
            self.gate.bans.add(target, &world.people, limits::TABLE_BANS);
            Notice::Kicked(name)
        };
        if let Some(conduct) = self.conduct_of(target) {
            conduct.remove();
            self.note_meddling(by);
        }
        self.remove(target, world);
        self.announce(notice, world);
    }

    fn note_meddling(&mut self, by: PersonId) {
        if let Some(conduct) = self.conduct_of(by) {
            conduct.meddle();
        }
    }

    pub fn kick_bot(&mut self, by: PersonId, typed: Text, world: &mut World) -> Result<(), Denied> {
        self.require_control(by, world)?;
        let in_full = format!("{typed} (bot)");
        let is_meant = |(_, chair): &(Seat, &Member)| {
            chair.is_bot()
                && (chair.name.is_called(typed.as_str()) || chair.name.is_called(&in_full))
        };
        let (seat, _) = self.seating.seats().find(is_meant).ok_or(Denied::Nobody(typed))?;
        if let Some(running) = self.stage.running_mut() {
            running.conduct_mut(seat).remove();
        }
        let chair = self.seating.chair_mut(seat);
        chair.holder = Holder::Nobody;
        let name = chair.name.clone();
        info!(table = self.id(), player = name.as_str(), "kicked");
        self.announce(Notice::Kicked(name), world);
        Ok(())
    }

    pub fn has_banned_name(&self, typed: &Text) -> bool {
        self.gate.bans.names().any(|name| name.is_called(typed.as_str()))
    }

    /// Returns the name that was banned.
    pub fn unban(&mut self, by: PersonId, typed: &Text, world: &mut World) -> Result<Name, Denied> {
        self.require_control(by, world)?;
        let name = self.gate.bans.lift(typed).ok_or_else(|| Denied::NotBanned(typed.clone()))?;
        info!(table = self.id(), player = name.as_str(), "unbanned");
        self.announce(Notice::Unbanned(name.clone()), world);
        Ok(name)
    }

    /// Resuming also lets a table that is cut off go on without those who dropped.
    pub fn pause(&mut self, by: PersonId, on: bool, world: &mut World) -> Result<(), Denied> {
        self.require_control(by, world)?;
        self.paused_until = on.then(|| self.paused_until.unwrap_or(world.now + world.config.grace));
        match self.stage.running_mut() {
            Some(running) if on => {
                running.interrupt();
                running.paused_by = running.paused_by.or(self.seating.seat_of(by));
            }
            Some(running) if running.outage == Outage::Waiting => {
                running.outage = Outage::Overruled
            }
            Some(_) | None => {}
        }
        self.log_switch(by, "Pause", on, world);
        self.announce_order(by, Notice::Paused(on), world);
        Ok(())
    }

    pub fn lock(&mut self, by: PersonId, on: bool, world: &mut World) -> Result<(), Denied> {
        self.require_control(by, world)?;
        if on {
            let players = self.seating.members().filter_map(|member| member.identity);
            let watchers = self.seating.watchers().iter().map(|&id| world.people[id].identity);
            let players = players.map(|identity| (identity.into(), Role::Player));
            self.gate.lock(players.chain(watchers.map(|it| (it.into(), Role::Spectator))));
        } else {
            self.gate.unlock();
        }
        self.log_switch(by, "Lock", on, world);
        self.announce_order(by, Notice::Locked(on), world);
        Ok(())
    }

    fn log_switch(&self, by: PersonId, switch: &str, on: bool, world: &World) {
        let player = world.people[by].name.as_str();
        info!(table = self.id(), player, %switch, on, "table set");
    }

    pub fn reset_standings(&mut self, by: PersonId, world: &mut World) -> Result<(), Denied> {
        self.require_control(by, world)?;
        self.standings = Standings::default();
        info!(table = self.id(), player = world.people[by].name.as_str(), "standings reset");
        self.announce_order(by, Notice::StandingsReset, world);
        self.tell_all(&ServerMessage::Standings(Vec::new()), world);
        Ok(())
    }

    /// Whether `identity` has had a seat in the running game, and so has seen a hand of it.
    pub fn has_seated(&self, identity: Digest) -> bool {
        let mut conduct = self.stage.running().into_iter().flat_map(|running| running.conduct());
        conduct.any(|conduct| conduct.has_seated(identity))
    }

    /// Hands an absent player's seat, or a bot's, to somebody who is watching. The heir gets the
    /// cards, and neither the standing nor the seniority.
    pub fn give(
        &mut self,
        by: PersonId,
        seat: Seat,
        heir: PersonId,
        world: &mut World,
    ) -> Result<(), Denied> {
        self.require_control(by, world)?;
        let (name, identity) = (world.people[heir].name.clone(), world.people[heir].identity);
        let chair = self.seating.chairs().get(seat.index()).ok_or(Denied::NoSuchSeat(seat))?;
        if chair.is_here() {
            return Err(Denied::SeatInUse(seat));
        }
        if self.seating.seat_of(heir).is_some() || world.people[heir].conn.is_none() {
            return Err(Denied::NotWatching(name));
        }
        let is_worn =
            self.stage.running().is_some_and(|it| it.conduct()[seat.index()].heirs() >= HEIRS);
        if self.has_seated(identity) || is_worn {
            return Err(Denied::SecondSeat(name));
        }
        if matches!(self.stage, Stage::Dealing(_)) {
            return Err(Denied::Playing);
        }
        let dealt = chair.dealt.filter(|_| !self.stage.is_waiting());
        if let Some(absent) = chair.person() {
            let ticket = chair.is_away().then_some(chair.ticket);
            let lost = LostSeat { table: self.reference(), heir: Some(name.clone()), ticket };
            world.people[absent].lost = Some(Box::new(lost));
            world.people.release(absent);
        }
        let ticket = self.seating.member(heir).map(|queued| queued.ticket);
        let ticket = ticket.unwrap_or_else(|| self.seating.next_ticket());
        self.seating.remove(heir);
        let member = Member::new(name.clone(), Some(identity), Holder::Nobody, ticket);
        *self.seating.chair_mut(seat) = Member { dealt, ..member };
        info!(
            table = self.id(),
            player = name.as_str(),
            seat = seat.index() + 1,
            "was given a seat"
        );
        self.hand_over(by, seat, identity, world);
        // Only now is the heir told anything, so that their game begins afresh from this seat.
        self.seating.chair_mut(seat).holder = Holder::Here(heir);
        self.announce_order(by, Notice::Handed { seat, to: name }, world);
        self.brief(heir, world);
        self.catch_up(heir, None, world);
        Ok(())
    }

    /// Notes that whoever is now in `seat` has taken it over.
    fn hand_over(&mut self, by: PersonId, seat: Seat, heir: Digest, world: &mut World) {
        self.gate.let_in(heir.into());
        self.note_meddling(by);
        if let Some(running) = self.stage.running_mut() {
            running.hand_over(seat, &self.seating.chairs()[seat.index()]);
        }
        self.spread(world);
    }

    /// Keeps the place of `holder`, who is absent, for the same name under the identity `heir`.
    pub fn readmit(
        &mut self,
        by: PersonId,
        holder: PersonId,
        heir: Digest,
        from: IpAddr,
        world: &mut World,
    ) {
        let (name, old) = (world.people[holder].name.clone(), world.people[holder].identity);
        let seat = self.seating.seat_of(holder);
        let Some(member) = self.seating.member_mut(holder) else { return };
        world.people.release(holder);
        let person = world.people.add(name.clone(), heir, Some(from));
        world.people[person].table = Some(self.charter.id);
        member.identity = Some(heir);
        member.holder = Holder::Away(person, world.now);
        member.is_claimed = false;
        self.standings.rekey(old, heir);
        self.has_news = true;
        info!(table = self.id(), player = name.as_str(), "was let back in");
        match seat {
            Some(seat) => self.hand_over(by, seat, heir, world),
            None => self.gate.let_in(heir.into()),
        }
        if world.people[by].table != Some(self.id()) {
            world.notify(by, Notice::Returned(name));
        }
    }
}

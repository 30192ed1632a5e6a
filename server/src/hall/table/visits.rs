//! People entering a table, leaving it, dropping out and coming back, and who sits when.

use switch_games::{Denied, Game, Notice, ServerMessage};
use switch_protocol::{Cursor, Place, Viewer};
use tracing::info;

use super::conduct::Conduct;
use super::member::{Attention, Holder, Member};
use super::status::LISTED_WATCHERS;
use super::{Role, Table};
use crate::hall::backlog::Parcel;
use crate::hall::bans::Suspect;
use crate::hall::departed::LostSeat;
use crate::hall::{PersonId, World};
use crate::limits;

impl Table {
    pub fn place_of(&self, person: PersonId) -> Place {
        self.seating.place_of(person)
    }

    pub fn has_banned(&self, suspect: Suspect) -> bool {
        self.gate.bans.holds(suspect)
    }

    pub(super) fn has_free_seat(&self) -> bool {
        self.stage.is_waiting() && self.seating.chairs().len() < self.plan.capacity()
    }

    pub(super) fn has_room(&self) -> bool {
        self.has_free_seat() || self.seating.queue().len() < limits::QUEUE
    }

    pub fn check_entry(&self, id: PersonId, role: Role, world: &World) -> Result<(), Denied> {
        let (person, suspect) = (&world.people[id], Suspect::new(id, &world.people));
        let place = if person.table == Some(self.id()) { self.place_of(id) } else { Place::Lobby };
        let lost_seat_here = person.lost.as_ref().is_some_and(|it| it.table == self.reference());
        match (place, role) {
            (Place::Seated(_) | Place::Queued, Role::Player)
            | (Place::Watching, Role::Spectator) => Err(Denied::AlreadyThere),
            (Place::Seated(_) | Place::Queued, Role::Spectator) => Ok(()),
            (Place::Lobby, Role::Spectator) if person.is_host() => Ok(()),
            (Place::Lobby, _) if self.has_banned(suspect) => Err(Denied::Banned(self.id())),
            _ if self.gate.locks_out(suspect, role) && !lost_seat_here => {
                Err(Denied::Locked(self.id()))
            }
            (_, Role::Player) if !self.has_room() => Err(Denied::Full(self.id())),
            (Place::Lobby | Place::Watching, _) => Ok(()),
        }
    }

    /// Call [`Table::check_entry`] first. Somebody who is here already changes role.
    pub fn enter(&mut self, id: PersonId, role: Role, seen: Option<Cursor>, world: &mut World) {
        let was_here = world.people[id].table.is_some();
        if was_here {
            self.leave(id, world);
        }
        let person = &mut world.people[id];
        person.table = Some(self.id());
        let (name, identity) = (person.name.clone(), person.identity);
        let old_ticket = person.lost.take().filter(|lost| lost.table == self.reference());
        if role == Role::Spectator {
            info!(table = self.id(), player = name.as_str(), "watching");
            if self.code().is_some() {
                self.announce(Notice::Watching(name), world);
            }
            self.has_news |= self.seating.watchers().len() <= LISTED_WATCHERS;
            self.seating.add_watcher(id);
        } else {
            let is_free = |ticket: &u32| self.seating.members().all(|it| it.ticket != *ticket);
            let ticket = old_ticket.and_then(|lost| lost.ticket).filter(is_free);
            let ticket = ticket.unwrap_or_else(|| self.seating.next_ticket());
            let member = Member::new(name.clone(), Some(identity), Holder::Here(id), ticket);
            if self.has_free_seat() {
                self.seat(member, world);
            } else {
                info!(table = self.id(), player = name.as_str(), "watching");
                self.announce(Notice::Queued(name), world);
                self.seating.enqueue(member);
            }
        }
        self.brief(id, world);
        if !was_here {
            self.catch_up(id, seen, world);
        }
    }

    pub(super) fn seat(&mut self, member: Member, world: &mut World) {
        let name = member.name.clone();
        let seat = self.seating.seat_for(&member);
        info!(table = self.id(), player = name.as_str(), seat = seat.index() + 1, "joined");
        self.announce(Notice::Sat { name, seat }, world);
        self.seating.seat(member);
        self.stir(world);
    }

    /// The owner has a new reason to act.
    pub(super) fn stir(&mut self, world: &World) {
        if let Some(wait) = self.stage.wait_mut() {
            wait.quiet_since = world.now;
        }
    }

    /// How `person` is doing in the running game, if they are in it.
    pub(super) fn conduct_of(&mut self, person: PersonId) -> Option<&mut Conduct> {
        Some(self.stage.running_mut()?.conduct_mut(self.seating.seat_of(person)?))
    }

    fn note_leaving(&mut self, person: PersonId) {
        if let Some((running, seat)) = self.stage.running_mut().zip(self.seating.seat_of(person)) {
            running.leave(seat);
        }
    }

    pub fn leave(&mut self, person: PersonId, world: &mut World) {
        let name = world.people[person].name.clone();
        info!(table = self.id(), player = name.as_str(), "left");
        self.note_leaving(person);
        if self.remove(person, world) != Place::Watching {
            self.announce(Notice::Left(name), world);
        }
    }

    /// Takes `person` off the table without a word, and returns where they were.
    pub(super) fn remove(&mut self, person: PersonId, world: &mut World) -> Place {
        let (place, watchers) = (self.place_of(person), self.seating.watchers());
        self.has_news |= place != Place::Watching
            || watchers.iter().take(LISTED_WATCHERS + 1).any(|&listed| listed == person);
        self.seating.remove(person);
        world.people.release(person);
        place
    }

    pub fn quit(&mut self, person: PersonId, world: &mut World) {
        let Some(seat) = self.seating.seat_of(person).filter(|_| !self.stage.is_waiting()) else {
            return self.leave(person, world);
        };
        self.note_leaving(person);
        self.seating.chair_mut(seat).holder = Holder::Quit(person, world.now);
        let name = world.people[person].name.clone();
        info!(table = self.id(), player = name.as_str(), "left");
        self.announce(Notice::Left(name), world);
    }

    pub fn drop_out(&mut self, person: PersonId, world: &mut World) {
        let Some(member) = self.seating.member_mut(person) else {
            return self.leave(person, world);
        };
        member.holder = Holder::Away(person, world.now);
        member.is_ready = false;
        let heard_at = world.people[person].heard_at;
        if self.stage.running().is_some_and(|running| !running.was_attended(heard_at))
            && let Some(conduct) = self.conduct_of(person)
        {
            conduct.excuse();
        }
        self.announce(Notice::Dropped(world.people[person].name.clone()), world);
    }

    /// Gives up the place of somebody who has been absent for the grace time.
    pub(super) fn expire(&mut self, person: PersonId, world: &mut World) {
        if self.seating.member(person).is_some_and(Member::is_away) {
            let lost = LostSeat { table: self.reference(), heir: None, ticket: None };
            world.people[person].lost = Some(Box::new(lost));
            self.leave(person, world);
        } else {
            self.remove(person, world);
        }
    }

    pub fn welcome_back(&mut self, person: PersonId, seen: Option<Cursor>, world: &mut World) {
        // Somebody whose loss was never noticed needs no announcing.
        if self.seating.member(person).is_some_and(|member| !member.is_here()) {
            let name = world.people[person].name.clone();
            info!(table = self.id(), player = name.as_str(), "came back");
            self.announce(Notice::Returned(name), world);
        }
        if let Some(member) = self.seating.member_mut(person) {
            member.holder = Holder::Here(person);
            member.attention = Attention::Missed(0);
            member.told = None;
            self.has_news = true;
        }
        if let Some(conduct) = self.conduct_of(person) {
            conduct.come_back();
        }
        self.brief(person, world);
        self.catch_up(person, seen, world);
    }

    pub fn stop_waiting_for(&mut self, person: PersonId) {
        if let Some(member) = self.seating.member_mut(person) {
            self.has_news |= member.is_idle();
            member.attention = Attention::Unattended;
        }
    }

    /// Anything that a player asks for shows that they are there.
    pub fn hear_from(&mut self, person: PersonId, world: &World) {
        if self.stage.is_waiting() && self.seating.owner().and_then(Member::here) == Some(person) {
            self.stir(world);
        }
        if let Some(member) = self.seating.member_mut(person)
            && member.attention != Attention::Unattended
        {
            self.has_news |= member.is_idle();
            member.attention = Attention::Missed(0);
        }
    }

    pub fn mark_claimed(&mut self, holder: PersonId, is_claimed: bool, world: &mut World) {
        let Some(member) = self.seating.member_mut(holder) else { return };
        member.is_claimed = is_claimed;
        self.has_news = true;
        if is_claimed {
            self.announce(Notice::Claimed(world.people[holder].name.clone()), world);
        }
    }

    /// Between games: clears the chairs of those who have gone, and seats those who wait.
    pub(super) fn settle_seats(&mut self, world: &mut World) {
        let is_empty = self.seating.is_abandoned() && self.seating.queue().is_empty();
        let has_bots = self.plan.info().has_bots() && !is_empty;
        let (gone, has_changed) =
            self.seating.take_chairs(|chair| chair.has_left() || (chair.is_bot() && !has_bots));
        gone.iter().filter_map(Member::person).for_each(|person| world.people.release(person));
        for bot in gone.into_iter().filter(|member| member.is_bot() && !is_empty) {
            info!(table = self.id(), player = bot.name.as_str(), "left");
            self.announce(Notice::Left(bot.name), world);
        }
        if has_changed {
            self.has_news = true;
            self.stir(world);
        }
        if is_empty {
            self.gate.unlock();
            self.paused_until = None;
        }
        if self.seating.chairs().len() > self.plan.capacity() {
            self.choose_players(world);
        }
        while self.has_free_seat()
            && let Some(member) = self.seating.take_from_queue(Member::is_here)
        {
            self.seat(member, world);
        }
        self.settle_call(world);
    }

    /// Puts in the chairs those who are here and whose go it is. Bots that lose a chair are gone.
    pub(super) fn choose_players(&mut self, world: &mut World) {
        let mut chosen = self.seating.pecking_order();
        chosen.truncate(self.plan.capacity());
        let (unchosen, _) = self.seating.take_chairs(|chair| !chosen.contains(&chair.ticket));
        for member in unchosen {
            let name = member.name.clone();
            if member.is_bot() {
                self.announce(Notice::Left(name), world);
            } else {
                self.seating.enqueue(member);
                self.announce(Notice::SitsOut(name), world);
            }
        }
        while let Some(member) = self.seating.take_from_queue(|it| chosen.contains(&it.ticket)) {
            self.seat(member, world);
        }
    }

    /// Tells `person` where they are.
    pub(super) fn brief(&mut self, person: PersonId, world: &mut World) {
        if self.has_news {
            self.publish(world);
        } else {
            world.tell(person, &ServerMessage::Table(Box::new(self.info(world))));
        }
        if self.seating.member(person).is_none() {
            world.tell(person, &ServerMessage::Placed(Place::Watching));
        }
    }

    /// Sends what `person` has missed. A finished game goes only to those who followed or played it.
    pub(super) fn catch_up(&self, person: PersonId, seen: Option<Cursor>, world: &mut World) {
        let Some(conn) = world.people[person].conn else { return };
        let played = self.seating.member(person).and_then(|member| member.dealt);
        let latest = self.kept_games().next_back().map(|game| game.lineup().key);
        for game in self.kept_games() {
            let key = game.lineup().key;
            let cursor = seen.filter(|seen| seen.key == key);
            let seat = match (game.outcome(), cursor) {
                (None, _) => self.seating.seat_of(person),
                // Nothing in a finished game is secret, so the client's word for its seat will do.
                (Some(_), Some(cursor)) => cursor.seat,
                (Some(_), None) if latest == Some(key) && (played.is_some() || seen.is_some()) => {
                    played
                }
                (Some(_), None) => continue,
            };
            let viewer = Viewer::from(seat.filter(|seat| seat.index() < game.names().len()));
            let told = cursor.filter(|cursor| cursor.seat == seat).map_or(0, |it| it.events);
            let events = first_untold(game, viewer, told)..game.events();
            if !events.is_empty() {
                world
                    .out
                    .queue(conn, Parcel::Events { table: self.id(), game: key, viewer, events });
            }
        }
        if !self.standings.is_empty() {
            world.tell(person, &ServerMessage::Standings(self.standings.rows()));
        }
        if let Some(running) = self.stage.running() {
            let turn = running.turn_for(self.seating.seat_of(person), &self.seating, world);
            world.tell(person, &turn);
        }
    }
}

/// Where to go on for a viewer who has been `told` so many events. A client can be ahead only if
/// the journal's disk failed, and then starts the game anew.
fn first_untold(game: &Game, viewer: Viewer, told: u32) -> usize {
    let mut own = (0..game.events()).filter(|&index| game.tells(index, viewer));
    let last = told.checked_sub(1).and_then(|skipped| own.nth(skipped as usize));
    last.map_or(0, |index| index + 1)
}

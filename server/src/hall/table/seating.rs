//! People entering, leaving, dropping out and coming back. Seats keep join order.

use switch_protocol::{Cursor, Name, Notice, Place, Seat, ServerMessage};
use tracing::info;

use super::{Chair, Holder, Table};
use crate::hall::{Denied, PersonId, World};

/// What somebody has come to a table for. A player who finds it busy watches in the meantime.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Player,
    Spectator,
}

const QUEUE: usize = 52;

impl Table {
    pub fn has_banned(&self, name: &Name) -> bool {
        self.banned.iter().any(|banned| banned.resembles(name))
    }

    pub(super) fn queue(&self) -> impl Iterator<Item = PersonId> {
        self.watchers.iter().filter(|&&(_, role)| role == Role::Player).map(|&(person, _)| person)
    }

    pub(super) fn place_of(&self, person: PersonId) -> Place {
        match (self.seat_of(person), self.watchers.iter().rfind(|&&(watcher, _)| watcher == person))
        {
            (Some(seat), _) => Place::Seated(seat),
            (None, Some((_, Role::Player))) => Place::Queued,
            (None, Some((_, Role::Spectator))) => Place::Watching,
            (None, None) => Place::Lobby,
        }
    }

    pub fn check_entry(
        &self,
        id: PersonId,
        role: Role,
        seen: Option<Cursor>,
        world: &World,
    ) -> Result<(), Denied> {
        let person = &world.people[id];
        let place =
            if person.table == Some(self.charter.id) { self.place_of(id) } else { Place::Lobby };
        // Only somebody who has been here knows the key of a game.
        let was_here = seen.is_some_and(|seen| self.remembers(seen));
        let has_room =
            || if self.is_waiting() { self.has_free_seat() } else { self.queue().count() < QUEUE };
        match (place, role) {
            (Place::Seated(_) | Place::Queued, Role::Player)
            | (Place::Watching, Role::Spectator) => Err(Denied::AlreadyThere),
            _ if person.is_host && role == Role::Spectator => Ok(()),
            _ if self.has_banned(&person.name) => Err(Denied::Banned(self.charter.id)),
            (Place::Lobby | Place::Watching, _) if self.locked && !was_here => {
                Err(Denied::Locked(self.charter.id))
            }
            (_, Role::Player) if !has_room() => Err(Denied::Full(self.charter.id)),
            _ => Ok(()),
        }
    }

    /// Call [`Table::check_entry`] first. Somebody who is here already changes role.
    pub fn enter(&mut self, person: PersonId, role: Role, seen: Option<Cursor>, world: &mut World) {
        let was_here = world.people[person].table.is_some();
        if was_here {
            self.leave(person, world);
        }
        world.people[person].table = Some(self.charter.id);
        if role == Role::Player && self.has_free_seat() {
            self.seat(person, world);
        } else {
            let name = world.people[person].name.clone();
            info!(table = self.charter.id, player = name.as_str(), "watching");
            if role == Role::Player {
                self.announce(Notice::Queued(name), world);
            }
            self.watchers.push((person, role));
            self.has_been_watched = true;
        }
        self.brief(person, world);
        if !was_here {
            self.catch_up(person, seen, world);
        }
    }

    fn seat(&mut self, id: PersonId, world: &mut World) {
        let person = &world.people[id];
        self.add_chair(
            Chair::new(person.name.clone(), Some(person.token), Holder::Here(id)),
            world,
        );
    }

    pub(super) fn add_chair(&mut self, chair: Chair, world: &mut World) {
        let seat = Seat(self.chairs.len() as u8);
        info!(
            table = self.charter.id,
            player = chair.name.as_str(),
            seat = seat.index() + 1,
            "joined"
        );
        self.announce(Notice::Sat { name: chair.name.clone(), seat }, world);
        self.chairs.push(chair);
        self.quiet_since = world.now;
    }

    pub fn leave(&mut self, person: PersonId, world: &mut World) {
        let name = world.people[person].name.clone();
        info!(table = self.charter.id, player = name.as_str(), "left");
        if self.remove(person, world) != Place::Watching {
            self.announce(Notice::Left(name), world);
        }
    }

    /// Takes `person` off the table without a word, and returns where they were.
    pub(super) fn remove(&mut self, person: PersonId, world: &mut World) -> Place {
        let place = self.place_of(person);
        match place {
            Place::Seated(seat) => {
                (self.chairs[seat.index()].holder, self.changed) = (Holder::Nobody, true)
            }
            _ => self.watchers.retain(|&(watcher, _)| watcher != person),
        }
        world.people.release(person);
        place
    }

    pub fn quit(&mut self, person: PersonId, world: &mut World) {
        let Some(seat) = self.seat_of(person).filter(|_| !self.is_waiting()) else {
            return self.leave(person, world);
        };
        let chair = &mut self.chairs[seat.index()];
        chair.holder = Holder::Quit(person, world.now + world.config.grace);
        info!(table = self.charter.id, player = chair.name.as_str(), "left");
        self.announce(Notice::Left(world.people[person].name.clone()), world);
    }

    pub fn drop_out(&mut self, person: PersonId, world: &mut World) {
        let Some(seat) = self.seat_of(person) else { return self.leave(person, world) };
        let chair = &mut self.chairs[seat.index()];
        (chair.holder, chair.wants_game) =
            (Holder::Away(person, world.now + world.config.grace), false);
        self.announce(Notice::Dropped(world.people[person].name.clone()), world);
    }

    pub fn welcome_back(&mut self, person: PersonId, seen: Option<Cursor>, world: &mut World) {
        if let Some(seat) = self.seat_of(person) {
            let name = world.people[person].name.clone();
            info!(table = self.charter.id, player = name.as_str(), "came back");
            // Still marked as away here, so that they are not told of themselves.
            self.chairs[seat.index()].holder = Holder::Away(person, world.now);
            self.announce(Notice::Returned(name), world);
            let chair = &mut self.chairs[seat.index()];
            (chair.holder, chair.missed, chair.unattended) = (Holder::Here(person), 0, false);
        }
        self.brief(person, world);
        self.catch_up(person, seen, world);
    }

    pub fn stop_waiting_for(&mut self, person: PersonId) {
        if let Some(seat) = self.seat_of(person) {
            self.chairs[seat.index()].unattended = true;
        }
    }

    /// Anything that a player types shows that they are there.
    pub fn hear_from(&mut self, person: PersonId, world: &World) {
        let Some(seat) = self.seat_of(person) else { return };
        if self.owner() == Some(seat) {
            self.quiet_since = world.now;
        }
        let chair = &mut self.chairs[seat.index()];
        self.changed |= chair.is_idle();
        chair.missed = 0;
    }

    pub(super) fn expire_absences(&mut self, world: &mut World) {
        for index in 0..self.chairs.len() {
            let holder = self.chairs[index].holder;
            match holder {
                Holder::Away(person, until) if self.has_come(until, world) => {
                    self.leave(person, world)
                }
                Holder::Quit(person, until) if self.has_come(until, world) => {
                    _ = self.remove(person, world)
                }
                _ => {}
            }
        }
    }

    /// Between games: clears the chairs of those who have gone, and seats those who wait.
    pub(super) fn tidy_seats(&mut self, world: &mut World) {
        let abandoned = self.is_abandoned();
        let is_spare = |chair: &mut Chair| abandoned || chair.has_left();
        let mut moved_from = self.chairs.iter_mut().position(is_spare);
        for person in self.chairs.extract_if(.., is_spare).filter_map(|chair| chair.person()) {
            world.people.release(person);
        }
        if moved_from.is_some() {
            (self.changed, self.quiet_since) = (true, world.now);
        }
        if abandoned {
            (self.locked, self.paused_until) = (false, None);
        }
        while self.has_free_seat()
            && let Some(next) = self.watchers.iter().position(|&(_, role)| role == Role::Player)
        {
            moved_from.get_or_insert(self.chairs.len());
            let (person, _) = self.watchers.remove(next);
            self.seat(person, world);
        }
        let Some(moved_from) = moved_from else { return };
        self.publish(world);
        for (seat, chair) in self.seats().skip(moved_from) {
            chair
                .person()
                .inspect(|&person| world.tell(person, &ServerMessage::Placed(Place::Seated(seat))));
        }
    }
}

//! Who is at a table: in its chairs, in the queue for one, or looking on.
//!
//! From the start of a deal to the end of its game, chair `n` is the game's seat `n`: a chair whose
//! player has gone stays, and is cleared away afterwards. Between games chairs are in join order.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use switch_games::ServerMessage;
use switch_protocol::{Place, SILENCE_LIMIT, Seat};

use super::member::{Holder, Member};
use crate::hall::outputs::Frame;
use crate::hall::{Haste, PersonId, World};

/// Connections that are lost together are all noticed within this time.
const AT_ONCE: Duration = SILENCE_LIMIT.saturating_add(Duration::from_secs(5));

/// What somebody has come to a table for. A player who finds it busy watches in the meantime.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Player,
    Spectator,
}

#[derive(Debug, Default)]
pub(super) struct Seating {
    chairs: Vec<Member>,
    queue: Vec<Member>,
    watchers: Vec<PersonId>,
    last_ticket: u32,
    /// Somebody has looked on here, and may be away with no place to show for it.
    has_been_watched: bool,
}

impl Seating {
    /// After a restart, nobody knows who may have been watching.
    pub fn restored(chairs: Vec<Member>, queue: Vec<Member>) -> Self {
        let last_ticket = chairs.iter().chain(&queue).map(|it| it.ticket).max().unwrap_or(0);
        Self { chairs, queue, watchers: Vec::new(), last_ticket, has_been_watched: true }
    }

    pub fn chairs(&self) -> &[Member] {
        &self.chairs
    }

    pub fn queue(&self) -> &[Member] {
        &self.queue
    }

    pub fn watchers(&self) -> &[PersonId] {
        &self.watchers
    }

    pub fn seats(&self) -> impl Iterator<Item = (Seat, &Member)> {
        Seat::all(usize::MAX).zip(&self.chairs)
    }

    pub fn chair_mut(&mut self, seat: Seat) -> &mut Member {
        &mut self.chairs[seat.index()]
    }

    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.chairs.iter().chain(&self.queue)
    }

    pub fn members_mut(&mut self) -> impl Iterator<Item = &mut Member> {
        self.chairs.iter_mut().chain(&mut self.queue)
    }

    pub fn member(&self, person: PersonId) -> Option<&Member> {
        self.members().find(|member| member.person() == Some(person))
    }

    pub fn member_mut(&mut self, person: PersonId) -> Option<&mut Member> {
        self.members_mut().find(|member| member.person() == Some(person))
    }

    pub fn seat_of(&self, person: PersonId) -> Option<Seat> {
        self.seats().find(|(_, chair)| chair.person() == Some(person)).map(|(seat, _)| seat)
    }

    /// Where `person`, who is at this table, is.
    pub fn place_of(&self, person: PersonId) -> Place {
        match self.seat_of(person) {
            Some(seat) => Place::Seated(seat),
            None if self.member(person).is_some() => Place::Queued,
            None => Place::Watching,
        }
    }

    pub fn people(&self) -> impl Iterator<Item = PersonId> {
        self.members().filter_map(Member::person).chain(self.watchers.iter().copied())
    }

    /// Those who are connected and see the game as spectators.
    pub fn onlookers(&self) -> impl Iterator<Item = PersonId> {
        self.queue.iter().filter_map(Member::here).chain(self.watchers.iter().copied())
    }

    pub fn has_onlookers(&self) -> bool {
        !self.queue.is_empty() || !self.watchers.is_empty()
    }

    /// Whether anybody without a chair may yet ask for the end of an earlier game.
    pub fn may_have_stragglers(&self) -> bool {
        self.has_been_watched || !self.queue.is_empty()
    }

    /// Nobody in a chair is here or expected back.
    pub fn is_abandoned(&self) -> bool {
        self.chairs.iter().all(|chair| chair.has_left() || chair.is_bot())
    }

    /// Whether most of the people in the chairs have dropped at about the same time.
    pub fn is_cut_off(&self) -> bool {
        let drops = || self.chairs.iter().filter_map(Member::away_since);
        let Some(latest) = drops().max() else { return false };
        let together = drops().filter(|&since| latest - since <= AT_ONCE).count();
        together >= 2 && together > self.chairs.iter().filter(|chair| chair.is_here()).count()
    }

    pub fn longest_absent(&self) -> Option<(PersonId, Duration)> {
        let absence = |member: &Member| match member.holder {
            Holder::Away(person, since) | Holder::Quit(person, since) => Some((person, since)),
            Holder::Here(_) | Holder::Nobody | Holder::Bot => None,
        };
        self.members().filter_map(absence).min_by_key(|&(_, since)| since)
    }

    /// The first in join order who is connected, or else the first who may come back.
    pub fn owner(&self) -> Option<&Member> {
        let candidates = self.members().filter(|member| member.is_here() || member.is_away());
        candidates.min_by_key(|member| (member.is_away(), member.ticket))
    }

    /// The tickets of all who could be dealt in now, the first choice first: people before bots,
    /// and those who have sat out longest before those who have played longest.
    pub fn pecking_order(&self) -> Vec<u32> {
        let mut able: Vec<&Member> =
            self.members().filter(|member| member.is_here() || member.is_bot()).collect();
        able.sort_by_key(|member| (member.is_bot(), member.streak, member.ticket));
        able.iter().map(|member| member.ticket).collect()
    }

    pub fn next_ticket(&mut self) -> u32 {
        self.last_ticket = self.last_ticket.saturating_add(1);
        self.last_ticket
    }

    /// Where join order would put `member`.
    pub fn seat_for(&self, member: &Member) -> Seat {
        Seat(self.chairs.partition_point(|chair| chair.ticket < member.ticket) as u8)
    }

    /// Only between games.
    pub fn seat(&mut self, member: Member) {
        self.chairs.insert(self.seat_for(&member).index(), member);
    }

    pub fn enqueue(&mut self, member: Member) {
        self.queue.push(member);
    }

    pub fn add_watcher(&mut self, person: PersonId) {
        self.watchers.push(person);
        self.has_been_watched = true;
    }

    /// A chair is left empty, to be cleared away between games.
    pub fn remove(&mut self, person: PersonId) {
        match self.seat_of(person) {
            Some(seat) => self.chairs[seat.index()].holder = Holder::Nobody,
            None => {
                self.queue.retain(|member| member.person() != Some(person));
                self.watchers.retain(|&watcher| watcher != person);
            }
        }
    }

    /// Only between games. Takes out the chairs that are `spare`, and puts the rest in join order.
    /// Returns those, and whether anything changed.
    pub fn take_chairs(&mut self, spare: impl Fn(&Member) -> bool) -> (Vec<Member>, bool) {
        let taken: Vec<Member> = self.chairs.extract_if(.., |chair| spare(chair)).collect();
        let has_changed = !taken.is_empty() || !self.chairs.is_sorted_by_key(|it| it.ticket);
        self.chairs.sort_by_key(|chair| chair.ticket);
        (taken, has_changed)
    }

    /// Takes the first choice among those in the queue who are `wanted`.
    pub fn take_from_queue(&mut self, wanted: impl Fn(&Member) -> bool) -> Option<Member> {
        let candidates = self.queue.iter().enumerate().filter(|(_, member)| wanted(member));
        let (index, _) = candidates.min_by_key(|(_, member)| (member.streak, member.ticket))?;
        Some(self.queue.remove(index))
    }

    /// Notes that those in the chairs have been dealt a game, and that the others sit it out.
    pub fn mark_dealt(&mut self) {
        for (seat, chair) in Seat::all(usize::MAX).zip(&mut self.chairs) {
            chair.dealt = Some(seat);
            chair.streak = chair.streak.max(0).saturating_add(1);
        }
        for member in &mut self.queue {
            member.dealt = None;
            member.streak = member.streak.min(0).saturating_sub(1);
        }
    }

    pub fn tell_all(&self, message: &ServerMessage, world: &mut World) {
        let mut frame = world.out.frame(message);
        world.send(self.chairs.iter().filter_map(Member::here), &mut frame, Haste::Now);
        self.send_to_onlookers(&mut frame, world);
    }

    /// Players are served first, however many look on.
    pub fn send_to_onlookers(&self, frame: &mut Frame, world: &mut World) {
        world.send_later(self.onlookers(), frame);
    }

    /// Tells each member who has moved, or has just come, where they are.
    pub fn tell_new_places(&mut self, world: &mut World) {
        let seats = Seat::all(self.chairs.len()).map(Place::Seated);
        let places = seats.chain(std::iter::repeat(Place::Queued));
        for (member, place) in self.members_mut().zip(places) {
            if let Some(person) = member.here().filter(|_| member.told != Some(place)) {
                member.told = Some(place);
                world.tell(person, &ServerMessage::Placed(place));
            }
        }
    }
}

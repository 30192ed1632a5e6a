//! What a table tells its people and the host's log. Live play, catching up and the log all pass
//! through `Fact::seen_by`, so there is no second route for a secret.

use switch_protocol::cards::lines;
use switch_protocol::{
    Cursor, Event, Lineup, Notice, Occupant, Phase, Seat, ServerMessage, Shown, TableInfo,
    TableLine, Viewer,
};
use switch_rules::{Awaiting, Fact, Game};
use tracing::{debug, info};

use super::{Chair, Holder, Stage, Table};
use crate::hall::{PersonId, World};

impl Table {
    /// Everybody who has a place here, connected or not.
    pub fn people(&self) -> impl Iterator<Item = PersonId> {
        self.chairs.iter().filter_map(Chair::person).chain(self.spectators())
    }

    fn spectators(&self) -> impl Iterator<Item = PersonId> {
        self.watchers.iter().map(|&(person, _)| person)
    }

    fn players_here(&self) -> impl Iterator<Item = (Seat, PersonId)> {
        self.seats().filter_map(|(seat, chair)| match chair.holder {
            Holder::Here(person) => Some((seat, person)),
            _ => None,
        })
    }

    pub fn tell_all(&self, message: &ServerMessage, world: &mut World) {
        world.tell_all(
            self.players_here().map(|(_, person)| person).chain(self.spectators()),
            message,
        );
    }

    pub(super) fn announce(&mut self, notice: Notice, world: &mut World) {
        self.changed = true;
        self.tell_all(&ServerMessage::Notice(notice), world);
    }

    fn phase(&self) -> Phase {
        match self.stage {
            Stage::Waiting if !self.deal_is_due => Phase::Waiting,
            Stage::Waiting | Stage::Sealing(_) | Stage::Laying(_) => Phase::Dealing,
            Stage::Playing => Phase::Playing,
        }
    }

    pub fn line(&self) -> TableLine {
        TableLine {
            id: self.charter.id,
            settings: self.charter.settings,
            players: self.chairs.len() as u8,
            seats: self.capacity() as u8,
            owner: self.owner().map(|seat| self.chairs[seat.index()].name.clone()),
            phase: self.phase(),
            locked: self.locked,
        }
    }

    fn state(&self, world: &World) -> ServerMessage {
        let occupant = |chair: &Chair| Occupant {
            name: chair.name.clone(),
            presence: chair.presence(),
            wins: chair.wins,
        };
        ServerMessage::Table(Box::new(TableInfo {
            id: self.charter.id,
            code: self.charter.code.clone(),
            settings: self.charter.settings,
            seats: self.charter.seats,
            deals_when_full: self.deals_when_full,
            players: self.chairs.iter().map(occupant).collect(),
            queue: self.queue().map(|person| world.people[person].name.clone()).collect(),
            owner: self.owner(),
            phase: self.phase(),
            paused: self.paused_until.is_some(),
            locked: self.locked,
            games: self.games,
        }))
    }

    pub(super) fn tell_state(&self, world: &mut World) {
        self.tell_all(&self.state(world), world);
    }

    /// Tells `person` where they are.
    pub(super) fn brief(&mut self, person: PersonId, world: &mut World) {
        match self.changed {
            true => self.publish(world),
            false => world.tell(person, &self.state(world)),
        }
        world.tell(person, &ServerMessage::Placed(self.place_of(person)));
    }

    fn clock_message(&self, world: &World) -> Option<ServerMessage> {
        let is_timed = matches!(self.running()?.awaiting(), Awaiting::Choices(_));
        let left = (self.turn_began? + world.config.turn_time).saturating_sub(world.now);
        let turn_millis = is_timed.then(|| u32::try_from(left.as_millis()).unwrap_or(u32::MAX));
        Some(ServerMessage::Clock { millis: self.clock(world).as_millis() as u64, turn_millis })
    }

    pub(super) fn tell_clock(&self, world: &mut World) {
        self.clock_message(world).inspect(|message| self.tell_all(message, world));
    }

    pub fn remembers(&self, seen: Cursor) -> bool {
        self.kept_games().any(|game| game.lineup().key == seen.key)
    }

    /// Sends what `person` has missed. A finished game goes only to those who followed or played it.
    pub(super) fn catch_up(&self, person: PersonId, seen: Option<Cursor>, world: &mut World) {
        let seen = seen.filter(|&seen| self.remembers(seen));
        let cursor_in = |game: &Game| seen.filter(|seen| seen.key == game.lineup().key);
        let played = self.seat_of(person).and_then(|seat| self.chairs[seat.index()].dealt);
        let past = self.past.as_deref().filter(|past| cursor_in(past).is_some());
        for game in past.into_iter().chain(&self.game) {
            let seat = match (game.ending(), cursor_in(game)) {
                (None, _) => self.seat_of(person),
                // Nothing in a finished game is secret, so the client's word for its seat will do.
                (Some(_), Some(cursor)) => cursor.seat,
                (Some(_), None) if played.is_some() || seen.is_some() => played,
                (Some(_), None) => continue,
            };
            let viewer = seat.map_or(Viewer::Spectator, Viewer::Player);
            let told = cursor_in(game)
                .filter(|cursor| cursor.seat == seat)
                .map_or(0, |cursor| cursor.events as usize);
            // A client can be ahead only if the journal's disk failed. It then starts the game anew.
            let told = if game.seen_by(viewer).take(told).count() == told { told } else { 0 };
            game.seen_by(viewer)
                .skip(told)
                .for_each(|event| world.tell(person, &ServerMessage::Event(event)));
        }
        self.clock_message(world).inspect(|message| world.tell(person, message));
    }

    pub(super) fn tell_fact(&self, lineup: &Lineup, fact: &Fact, world: &mut World) {
        for (seat, person) in self.players_here().filter(|&(seat, _)| !fact.is_public_to(seat)) {
            if let Some(event) = fact.seen_by(Viewer::Player(seat)) {
                world.tell(person, &ServerMessage::Event(event));
            }
        }
        if let Some(event) = fact.seen_by(Viewer::Spectator) {
            self.log(lineup, &event);
            let players = self.players_here().filter(|&(seat, _)| fact.is_public_to(seat));
            world.tell_all(
                players.map(|(_, person)| person).chain(self.spectators()),
                &ServerMessage::Event(event),
            );
        }
    }

    /// Names hold nothing that a terminal would obey, so they can stand in a message.
    fn log(&self, lineup: &Lineup, event: &Event) {
        let (table, name) = (self.charter.id, |seat: Seat| &lineup.players[seat.index()]);
        match event {
            Event::Began(_) => {
                let (players, seeded) = (lineup.players.len(), lineup.seeded);
                info!(table, game = %lineup.settings, players, seeded, "dealt");
            }
            Event::Round(round) => info!(table, "{}", lines::round(*round)),
            &Event::Switched { from, card } => {
                let line = lines::switch(name(from), card, name(from.next(lineup.players.len())));
                info!(table, player = name(from).as_str(), "{line}");
            }
            Event::Ended(ending) => match (&ending.shown, ending.winners.as_slice()) {
                (Shown::Hands { .. }, &[seat]) => {
                    let line = lines::winner(name(seat), ending.scores[seat.index()]);
                    info!(table, player = name(seat).as_str(), "{line}");
                }
                (&Shown::Field { cleared, millis, .. }, winners) => {
                    let winners: Vec<&str> =
                        winners.iter().map(|&seat| name(seat).as_str()).collect();
                    info!(table, cleared, millis, ?winners, "game over");
                }
                _ => {}
            },
            _ => debug!(table, player = event.seat().map(|seat| name(seat).as_str()), "moved"),
        }
    }
}

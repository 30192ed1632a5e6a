//! From the wish for a game to its first fact: who may start it, and where its cards or mines
//! come from.

use std::time::Duration;

use rand::{Rng, RngExt};
use switch_protocol::cards::{Deck, JavaRandom};
use switch_protocol::fair::{Seal, Secrets};
use switch_protocol::{Field, Lineup, Notice, Seat, Secret, ServerMessage};
use switch_rules::mines::Layout;
use switch_rules::{Setup, Start};
use tracing::warn;

use super::{Chair, Stage, Table};
use crate::hall::{Denied, Job, PersonId, World};

/// How long a deal waits for players' secrets.
const TIME_TO_REVEAL: Duration = Duration::from_secs(2);

/// A deal whose commitments have gone round.
#[derive(Debug)]
pub(super) struct Sealing {
    seal: Seal,
    secrets: Secrets,
    until: Duration,
}

impl Table {
    /// The owner starts a game at once. Anybody else can, once the owner has let their turn pass.
    pub fn start(&mut self, person: PersonId, after: u32, world: &mut World) -> Result<(), Denied> {
        if !self.check_start(person, after)? {
            return Ok(());
        }
        if let Err(Denied::NotOwner(owner)) = self.require_control(person, world)
            && let seconds @ 1.. = self.seconds_for_owner(world)
        {
            return Err(Denied::OwnerFirst { owner, seconds });
        }
        (self.deal_is_due, self.changed) = (true, true);
        Ok(())
    }

    pub fn again(&mut self, person: PersonId, after: u32, world: &mut World) -> Result<(), Denied> {
        // Several players often ask at the same moment.
        if matches!(self.stage, Stage::Sealing(_) | Stage::Laying(_))
            && self.seat_of(person).is_some()
        {
            return Ok(());
        }
        match self.start(person, after, world) {
            Err(Denied::OwnerFirst { seconds, .. }) => {
                let seat = self.require_seat(person)?;
                if !std::mem::replace(&mut self.chairs[seat.index()].wants_game, true) {
                    self.announce(
                        Notice::WantsGame { name: world.people[person].name.clone(), seconds },
                        world,
                    );
                }
                Ok(())
            }
            started => started,
        }
    }

    /// `false` if the game asked for has been dealt already.
    fn check_start(&self, person: PersonId, after: u32) -> Result<bool, Denied> {
        self.require_seat(person)?;
        if after < self.games {
            return Ok(false);
        }
        self.check_ready().map(|()| true)
    }

    fn check_ready(&self) -> Result<(), Denied> {
        if !self.is_waiting() {
            return Err(Denied::Playing);
        }
        if self.paused_until.is_some() {
            return Err(Denied::Paused);
        }
        self.charter.settings.kind().check_players(self.chairs.len()).map_err(Denied::TooFewPlayers)
    }

    /// Until when only the owner can start a game.
    fn owner_has_until(&self, world: &World) -> Duration {
        match self.owner().is_some_and(|owner| self.chairs[owner.index()].unattended) {
            true => world.now,
            false => self.quiet_since + world.config.turn_time,
        }
    }

    fn seconds_for_owner(&self, world: &World) -> u32 {
        self.owner_has_until(world).saturating_sub(world.now).as_secs_f64().ceil() as u32
    }

    pub(super) fn deal_if_due(&mut self, world: &mut World) {
        if self.check_ready().is_err() {
            self.changed |= std::mem::take(&mut self.deal_is_due);
            return;
        }
        if !self.chairs.iter().any(Chair::is_here) {
            return;
        }
        let is_asked_for = self.chairs.iter().any(|chair| chair.wants_game);
        let is_due = self.deal_is_due
            || (self.deals_when_full && !self.has_free_seat())
            || (is_asked_for && self.has_come(self.owner_has_until(world), world));
        if is_due && (!self.chairs.iter().any(Chair::is_away) || self.has_come(self.back_by, world))
        {
            self.begin_deal(world);
        }
    }

    fn begin_deal(&mut self, world: &mut World) {
        (self.deals_when_full, self.deal_is_due, self.changed) = (false, false, true);
        self.chairs.iter_mut().for_each(|chair| chair.wants_game = false);
        let lineup = Lineup {
            key: world.rng.next_u64(),
            settings: self.charter.settings,
            players: self.chairs.iter().map(|chair| chair.name.clone()).collect(),
            first: Seat(0).onward(self.games as usize, self.chairs.len()),
            seeded: world.config.seed.is_some(),
        };
        match (lineup.settings.field(), world.config.seed) {
            (Some(field), _) => self.order_field(lineup, field, world),
            (None, Some(seed)) => {
                let deck = self.seeded_deck(seed);
                self.begin(Start::cards(lineup, deck, None), world);
            }
            (None, None) => self.seal(lineup, world),
        }
    }

    /// Each game takes the seeded generator's next shuffle of a new deck.
    fn seeded_deck(&mut self, seed: i64) -> Deck {
        Deck::shuffled(self.seeded.get_or_insert_with(|| {
            let mut random = JavaRandom::new(seed);
            (0..self.games).for_each(|_| drop(Deck::shuffled(&mut random)));
            random
        }))
    }

    fn seal(&mut self, lineup: Lineup, world: &mut World) {
        let server = Secret(world.rng.random());
        let commitment = |chair: &Chair| {
            chair.person().and_then(|person| world.people[person].commitment.take())
        };
        let seal = Seal {
            lineup,
            server: server.digest(),
            seats: self.chairs.iter().map(commitment).collect(),
        };
        let secrets = Secrets { server, seats: vec![None; self.chairs.len()] };
        let message = ServerMessage::Seal(Box::new(seal.clone()));
        self.stage =
            Stage::Sealing(Box::new(Sealing { seal, secrets, until: world.now + TIME_TO_REVEAL }));
        self.publish(world);
        self.tell_all(&message, world);
    }

    pub fn reveal(&mut self, person: PersonId, secret: Secret) {
        if let (Some(seat), Stage::Sealing(sealing)) = (self.seat_of(person), &mut self.stage)
            && sealing.seal.seats[seat.index()] == Some(secret.digest())
        {
            sealing.secrets.seats[seat.index()] = Some(secret);
        }
    }

    pub(super) fn deal_if_sealed(&mut self, world: &mut World) {
        let Stage::Sealing(sealing) = &self.stage else { return };
        let is_awaited = |(seat, chair): (Seat, &Chair)| {
            chair.is_here()
                && sealing.seal.seats[seat.index()].is_some()
                && sealing.secrets.seats[seat.index()].is_none()
        };
        if self.seats().any(is_awaited) && !self.has_come(sealing.until, world) {
            return;
        }
        if let Stage::Sealing(sealing) = std::mem::replace(&mut self.stage, Stage::Waiting) {
            let Sealing { seal, secrets, .. } = *sealing;
            // Whoever answered the seal had heard all that came before it.
            let has_answered = |(chair, secret): (&Chair, &Option<Secret>)| {
                chair.person().is_none() || secret.is_some()
            };
            if !self.has_been_watched && self.chairs.iter().zip(&secrets.seats).all(has_answered) {
                self.game = None;
            }
            self.begin(Start::cards(seal.lineup, secrets.deck(), Some(secrets)), world);
        }
    }

    fn order_field(&mut self, lineup: Lineup, Field { size, placement }: Field, world: &mut World) {
        let (table, game) = (self.charter.id, lineup.key);
        self.stage = Stage::Laying(Box::new(lineup));
        let Some(placement) = placement else {
            let layout = world.config.layout.clone().filter(|layout| layout.size() == size);
            let gone = || "the host's layout has changed; `new` opens another table".to_owned();
            return self.lay(game, layout.ok_or_else(gone), world);
        };
        let seed = match world.config.seed {
            Some(seed) => Secret::seeded(seed).derive(self.games.into()),
            None => Secret(world.rng.random()),
        };
        world.out.jobs.push(Job::Lay { table, game, size, placement, seed });
    }

    pub fn lay(&mut self, game: u64, layout: Result<Layout, String>, world: &mut World) {
        let Stage::Laying(lineup) = &self.stage else { return };
        match layout {
            _ if lineup.key != game => {}
            Ok(layout) => self
                .begin(Start { lineup: Lineup::clone(lineup), setup: Setup::Field(layout) }, world),
            Err(reason) => {
                warn!(table = self.charter.id, reason, "no field could be laid");
                self.stage = Stage::Waiting;
                self.announce(Notice::Trouble(reason.into()), world);
            }
        }
    }
}

//! The course of a game at a table: who may start it, its deal, its moves and its result.

use std::time::Duration;

use rand::{Rng, RngExt};
use switch_games::{
    Action, Contest, Denied, Game, Hint, Lineup, Meaning, Notice, Seal, ServerMessage, Setup,
    Tempo, command,
};
use switch_protocol::fair::Secrets;
use switch_protocol::{GameKey, Seat, Secret, Text};
use tracing::warn;

use super::Table;
use super::member::{Attention, Member};
use super::running::{Chore, Outage, Running};
use super::stage::{Call, Deal, Sealing, Stage, Wait};
use crate::hall::{Asker, Haste, Job, PersonId, Record, World};
use crate::{Config, limits};

/// How long a deal waits for players' secrets.
const TIME_TO_REVEAL: Duration = Duration::from_secs(2);
/// A table is stored when it deals, when its game begins, and when that ends.
const SAVES_A_GAME: usize = 3;
/// A race is counted down from this, a second a number at the usual pace.
const COUNTDOWN: u8 = 3;
const PACES_A_COUNT: f64 = 5.0 / 3.0;

impl Table {
    /// The owner starts a game at once. Anybody else can, once the owner has let their turn pass.
    pub fn start(
        &mut self,
        by: PersonId,
        after: Option<u32>,
        world: &mut World,
    ) -> Result<(), Denied> {
        let control = self.require_control(by, world);
        if let Err(outsider @ Denied::Watching(_)) = control {
            return Err(outsider);
        }
        if after.is_some_and(|after| after < self.games) {
            return Ok(());
        }
        let Stage::Waiting(wait) = &self.stage else { return Err(Denied::Playing) };
        // Just after a restart the others are on their way back, and the deal will wait for them.
        let awaits_others = wait.back_by > world.now
            && self.paused_until.is_none()
            && self.seating.members().any(Member::is_away);
        if !awaits_others {
            self.check_ready()?;
        }
        let owner_has = self.owner_has_until(wait, world).saturating_sub(world.now);
        if let Err(Denied::NotOwner(owner)) = control
            && !owner_has.is_zero()
        {
            return Err(Denied::OwnerFirst {
                owner,
                seconds: owner_has.as_secs_f64().ceil() as u32,
            });
        }
        self.call(Call::Ordered);
        Ok(())
    }

    fn call(&mut self, call: Call) {
        if let Some(wait) = self.stage.wait_mut() {
            self.has_news |= std::mem::replace(&mut wait.call, call) != call;
        }
    }

    pub fn again(&mut self, by: PersonId, after: u32, world: &mut World) -> Result<(), Denied> {
        // Several players often ask at the same moment.
        if matches!(self.stage, Stage::Dealing(_)) && self.seating.member(by).is_some() {
            return Ok(());
        }
        if after == self.games && self.paused_until.is_none() {
            self.give_up_if_alone(by, world);
        }
        match self.start(by, Some(after), world) {
            Err(Denied::OwnerFirst { seconds, .. }) => {
                if let Some(member) = self.seating.member_mut(by).filter(|it| !it.is_ready) {
                    member.is_ready = true;
                    let name = member.name.clone();
                    self.announce(Notice::WantsGame { name, seconds }, world);
                }
                Ok(())
            }
            started => started,
        }
    }

    /// The only person in a game without turns need not play it out in order to have another.
    fn give_up_if_alone(&mut self, by: PersonId, world: &mut World) {
        let is_alone = self.seating.chairs().iter().all(|it| it.is_bot() || it.here() == Some(by));
        let (Some(running), Some(own)) = (self.stage.running_mut(), self.seating.seat_of(by))
        else {
            return;
        };
        if !is_alone || self.plan.info().tempo != Tempo::Free {
            return;
        }
        running.leave(own);
        while let Some(seat) = running.awaited().iter().next() {
            running.retire(seat, world.now);
        }
        while self.stage.running().is_some() {
            self.do_chore(Chore::GoOn, world);
        }
        self.settle_seats(world);
        self.publish(world);
    }

    /// Whether a waiting table could deal now.
    fn check_ready(&self) -> Result<(), Denied> {
        if self.paused_until.is_some() {
            return Err(Denied::Paused);
        }
        self.plan.check_players(self.seating.pecking_order().len().min(self.plan.capacity()))
    }

    /// Until when only the owner can start a game.
    fn owner_has_until(&self, wait: &Wait, world: &World) -> Duration {
        if self.seating.owner().is_some_and(|owner| owner.attention == Attention::Unattended) {
            return Duration::ZERO;
        }
        wait.quiet_since + world.config.turn_time.unwrap_or(Config::USUAL_TURN_TIME)
    }

    /// Forgets an order that can no longer be carried out.
    pub(super) fn settle_call(&mut self, world: &World) {
        let Stage::Waiting(wait) = &self.stage else { return };
        if wait.call == Call::Ordered && wait.back_by <= world.now && self.check_ready().is_err() {
            self.call(Call::None);
        }
    }

    pub(super) fn deal_time(&self, wait: &Wait, world: &World) -> Option<Duration> {
        let here = || self.seating.members().filter_map(Member::here);
        let is_full = || self.seating.pecking_order().len() >= self.plan.capacity();
        let called = match wait.call {
            Call::Ordered => Duration::ZERO,
            Call::WhenFull if is_full() => Duration::ZERO,
            Call::WhenFull | Call::None => {
                self.seating.members().find(|member| member.is_ready)?;
                self.owner_has_until(wait, world)
            }
        };
        if here().next().is_none() || self.check_ready().is_err() {
            // Then `settle_call` gives up on those who have not come back.
            return Some(wait.back_by).filter(|&time| time > world.now);
        }
        let is_anybody_away = self.seating.members().any(Member::is_away);
        let all_back = if is_anybody_away { wait.back_by } else { Duration::ZERO };
        let affordable = here().map(|person| world.people[person].stored.clear_at(limits::STORED));
        affordable.chain([called, all_back]).max()
    }

    pub(super) fn begin_deal(&mut self, world: &mut World) {
        self.choose_players(world);
        self.seating.members_mut().for_each(|member| member.is_ready = false);
        self.has_news = true;
        let (chairs, house) = (self.seating.chairs(), &world.config.house);
        let lineup = Lineup {
            key: world.rng.next_u64(),
            settings: self.plan.settings,
            players: chairs.iter().map(|chair| chair.name.clone()).collect(),
            first: Seat(0).onward(self.games as usize, chairs.len()),
            seeded: house.fixes(self.plan.settings.kind()),
        };
        let random = Secret(world.rng.random());
        if self.plan.info().is_sealed && !lineup.seeded {
            return self.seal(lineup, random, world);
        }
        let (key, setup) = (lineup.key, self.series.setup(lineup, house, self.games, random));
        self.stage = Stage::Dealing(Deal::Laying(key));
        if self.plan.info().is_sealed {
            self.lay(key, Game::begin(setup).map_err(Denied::Move), world);
        } else {
            world.out.jobs.push(Job::Lay { table: self.id(), setup: Box::new(setup) });
        }
    }

    fn seal(&mut self, lineup: Lineup, server: Secret, world: &mut World) {
        let chairs = self.seating.chairs();
        let commitment = |chair: &Member| world.people[chair.here()?].commitment.take();
        let seats: Vec<_> = chairs.iter().map(commitment).collect();
        let committed = chairs.iter().zip(&seats).filter(|(_, promise)| promise.is_some());
        let committed: Vec<PersonId> = committed.filter_map(|(chair, _)| chair.here()).collect();
        let secrets = Secrets { server, seats: vec![None; seats.len()] };
        let seal = Seal { lineup, server: server.digest(), seats };
        let message = ServerMessage::Seal(Box::new(seal.clone()));
        let until = world.now + TIME_TO_REVEAL;
        self.stage = Stage::Dealing(Deal::Sealing(Box::new(Sealing { seal, secrets, until })));
        if !committed.is_empty() {
            self.publish(world);
            let mut frame = world.out.frame(&message);
            world.send(committed, &mut frame, Haste::Now);
        }
    }

    pub fn reveal(&mut self, person: PersonId, secret: Secret) {
        if let (Some(seat), Stage::Dealing(Deal::Sealing(sealing))) =
            (self.seating.seat_of(person), &mut self.stage)
        {
            sealing.reveal(seat, secret);
        }
    }

    pub(super) fn go_on_dealing(&mut self, world: &mut World) {
        match std::mem::replace(&mut self.stage, Stage::waiting(Call::None, world.now)) {
            Stage::Dealing(Deal::Sealing(sealing)) => {
                let Sealing { seal, secrets, .. } = *sealing;
                // Whoever answered the seal had heard all that came before it.
                let mut answers = self.seating.chairs().iter().zip(&secrets.seats);
                if answers.all(|(chair, secret)| chair.person().is_none() || secret.is_some())
                    && !self.seating.may_have_stragglers()
                {
                    self.keep_finished(0, world);
                }
                let key = seal.lineup.key;
                self.stage = Stage::Dealing(Deal::Laying(key));
                let game = Game::begin(Setup::sealed(seal.lineup, secrets));
                self.lay(key, game.map_err(Denied::Move), world);
            }
            Stage::Dealing(Deal::Counting { game, count: 0, .. }) => self.begin(game, world),
            Stage::Dealing(Deal::Counting { game, count, .. }) => {
                let at = world.now + world.config.pace.mul_f64(PACES_A_COUNT);
                self.stage = Stage::Dealing(Deal::Counting { game, count: count - 1, at });
                self.publish(world);
                self.tell_all(&ServerMessage::Notice(Notice::Countdown(count)), world);
            }
            other => self.stage = other,
        }
    }

    /// Takes the game with `key`, which has been set up, or could not be.
    pub fn lay(&mut self, key: GameKey, game: Result<Game, Denied>, world: &mut World) {
        if !matches!(self.stage, Stage::Dealing(Deal::Laying(awaited)) if awaited == key) {
            return;
        }
        let info = self.plan.info();
        let people = self.seating.chairs().iter().filter(|chair| !chair.is_bot()).count();
        let is_race = info.tempo == Tempo::Free && info.contest != Contest::Together && people > 1;
        match game {
            Ok(game) if is_race && !world.config.pace.is_zero() => {
                self.stage =
                    Stage::Dealing(Deal::Counting { game, count: COUNTDOWN, at: world.now });
            }
            Ok(game) => self.begin(game, world),
            Err(Denied::Move(refusal)) => {
                warn!(table = self.id(), reason = refusal.to_string(), "no game could be laid");
                self.stage = Stage::waiting(Call::None, world.now);
                self.announce(Notice::NoGame(refusal), world);
            }
            Err(_) => panic!("setting up the game failed"),
        }
    }

    fn begin(&mut self, game: Game, world: &mut World) {
        self.keep_finished(1, world);
        self.seating.mark_dealt();
        self.games += 1;
        let mut running = Running::new(self.id(), game, &self.seating, world.now);
        running.charge(SAVES_A_GAME * self.saved.bytes);
        if self.paused_until.is_some() {
            running.interrupt();
        }
        self.stage = Stage::Playing(Box::new(running));
        self.has_news = true;
        self.publish(world);
        self.spread(world);
    }

    fn keep_finished(&mut self, count: usize, world: &mut World) {
        let table = self.id();
        for game in self.finished.drain(..self.finished.len().saturating_sub(count)) {
            world.out.record(Record::Forgotten { table, game: game.lineup().key });
        }
    }

    /// Bots do not finish a game unseen: its timers stand while nobody is here and somebody may
    /// return, and while most of its players have dropped at once.
    pub(super) fn settle_timers(&mut self, world: &mut World) {
        let is_attended = self.seating.chairs().iter().any(Member::is_here)
            || (self.seating.is_abandoned() && !self.is_deserted());
        let Some(running) = self.stage.running_mut() else { return };
        running.paused_by = running.paused_by.filter(|_| self.paused_until.is_some());
        let before = running.outage;
        running.outage = match (before, self.seating.is_cut_off()) {
            (_, false) => Outage::None,
            (Outage::None | Outage::Waiting, true) => Outage::Waiting,
            (Outage::Overruled, true) => Outage::Overruled,
        };
        let is_cut_off = running.outage == Outage::Waiting;
        running.run_timer(is_attended && !is_cut_off && self.paused_until.is_none(), world.now);
        if is_cut_off != (before == Outage::Waiting) {
            self.announce(Notice::CutOff(is_cut_off), world);
        }
    }

    pub(super) fn do_chore(&mut self, chore: Chore, world: &mut World) {
        let Some(running) = self.stage.running_mut() else { return };
        let mut idler = None;
        match chore {
            Chore::GoOn => running.go_on(),
            Chore::Retire(seat) => running.retire(seat, world.now),
            Chore::MoveFor(seat) => _ = running.move_for(seat, world),
            Chore::TimeOut(seat) if running.move_for(seat, world) => {
                let chair = self.seating.chair_mut(seat);
                chair.miss_turn();
                idler = chair.is_idle().then(|| chair.name.clone());
            }
            Chore::TimeOut(_) => {}
        }
        if let Some(name) = idler {
            self.announce(Notice::Idle(name), world);
        }
        self.spread(world);
    }

    /// Tells what has happened in the game, and concludes it if it is over.
    pub(super) fn spread(&mut self, world: &mut World) {
        let Some(running) = self.stage.running_mut() else { return };
        running.tell(&self.seating, world);
        let Some(finished) = running.finished(self.charter.code.is_some()) else { return };
        running.store(&self.seating, world);
        self.standings.add(&finished);
        world.out.record(Record::Finished(Box::new(finished), running.take_all_facts()));
        let waiting = Stage::waiting(Call::None, world.now);
        if let Stage::Playing(running) = std::mem::replace(&mut self.stage, waiting) {
            self.finished.push(running.into_game());
        }
        self.has_news = true;
        self.tell_all(&ServerMessage::Standings(self.standings.rows()), world);
    }

    /// The running game with `key`, and the seat that `person` has in it.
    fn game_of(&mut self, person: PersonId, key: GameKey) -> Result<(&mut Running, Seat), Denied> {
        let seat =
            self.seating.seat_of(person).ok_or_else(|| Denied::Watching(self.reference()))?;
        match self.stage.running_mut().filter(|running| running.game().lineup().key == key) {
            Some(_) if self.paused_until.is_some() => Err(Denied::Paused),
            Some(running) => Ok((running, seat)),
            None if self.games > 0 => Err(Denied::GameOver),
            None => Err(Denied::NotPlaying),
        }
    }

    pub fn act(
        &mut self,
        person: PersonId,
        key: GameKey,
        action: Action,
        world: &mut World,
    ) -> Result<(), Denied> {
        self.hear_from(person, world);
        let (running, seat) = self.game_of(person, key)?;
        running.act(seat, action, world.now)?;
        self.spread(world);
        Ok(())
    }

    pub fn follow_plan(&mut self, key: GameKey, seat: Option<Seat>, turn: u32, moves: Vec<Action>) {
        let running = self.stage.running_mut().filter(|running| running.game().lineup().key == key);
        if let Some((running, seat)) = running.zip(seat) {
            running.follow_plan(seat, turn, moves);
        }
    }

    pub fn ask_hint(&mut self, by: PersonId, key: GameKey, asker: Asker) -> Result<Job, Denied> {
        let table = self.id();
        let (running, seat) = self.game_of(by, key)?;
        running.game().allow_hint(seat)?;
        Ok(Job::Hint { table, asker, seen: Box::new(running.seen_by(seat).clone()) })
    }

    pub fn give_hint(
        &mut self,
        key: GameKey,
        seat: Option<Seat>,
        hint: Hint,
        world: &mut World,
    ) -> Result<(), Denied> {
        let running = self.stage.running_mut().filter(|running| running.game().lineup().key == key);
        let (running, seat) = running.zip(seat).ok_or(Denied::GameOver)?;
        running.give_hint(seat, hint)?;
        self.spread(world);
        Ok(())
    }

    /// What `line` means when `by` types it here.
    pub fn interpret(&mut self, by: PersonId, line: &Text, world: &World) -> Meaning {
        let info = self.info(world);
        let playing = self.stage.running_mut().zip(self.seating.seat_of(by));
        let seen = playing.map(|(running, seat)| running.seen_by(seat));
        command::interpret(line.as_str(), seen, Some(&info))
    }
}

//! Any listed game, as one viewer knows it.

use std::any::Any;
use std::time::Duration;

use serde_json::{Value, json};
use switch_protocol::fair::{Foul, Secrets};
use switch_protocol::{Cursor, Name, Outcome, Seat, Seats};

use super::prose::listed;
use super::{Chance, Follow, Grid, Inconsistent, Intent, Line, Look, Mistake, Report, Scene};
use super::{Tone, View, Words};
use crate::{Action, AnyFollow, Began, Ending, Event, Kind, Lineup, Refusal, each, with_rules};

/// Advice for one seat, which only [`Game::give_hint`](super::Game::give_hint) can read.
#[derive(Debug)]
pub struct Hint(pub(super) Box<dyn Any + Send>);

/// A game folded from one viewer's events. Every seat in an event that it has accepted is one of
/// its lineup's.
#[derive(Clone, Debug, PartialEq)]
pub struct Seen {
    lineup: Lineup,
    names: Vec<Name>,
    seat: Option<Seat>,
    view: AnyFollow,
    ending: Option<Ending>,
    events: u32,
}

impl Seen {
    /// Fails if no game could begin so.
    pub fn new(began: &Began) -> Result<Self, Inconsistent> {
        let Began { lineup, seat, .. } = began;
        let (kind, seats) = (lineup.settings.kind(), lineup.players.len());
        let is_stranger = |seat: &Seat| seat.index() >= seats;
        if !kind.info().players.contains(&seats)
            || seat.iter().chain([&lineup.first]).any(is_stranger)
        {
            return Err(Inconsistent);
        }
        Ok(Self {
            view: with_rules!(kind, R => Follow::<R>::new(began)?.into()),
            lineup: lineup.clone(),
            names: lineup.players.clone(),
            seat: *seat,
            ending: None,
            events: 1,
        })
    }

    /// Folds `event` into `seen`. A start replaces whatever was there.
    pub fn fold<'a>(seen: &'a mut Option<Self>, event: &Event) -> Result<&'a Self, Inconsistent> {
        if let Event::Began(began) = event {
            return Ok(seen.insert(Self::new(began)?));
        }
        let seen = seen.as_mut().ok_or(Inconsistent)?;
        seen.apply(event)?;
        Ok(seen)
    }

    /// Takes any event but a start.
    pub fn apply(&mut self, event: &Event) -> Result<(), Inconsistent> {
        match event {
            _ if self.ending.is_some() => return Err(Inconsistent),
            Event::Began(_) => return Err(Inconsistent),
            Event::Step(step) => each!(AnyFollow, &mut self.view, view => view.apply(step))?,
            Event::Handed { seat, to } => {
                self.names.get_mut(seat.index()).ok_or(Inconsistent)?.clone_from(to);
            }
            Event::Ended(ending) if !ending.outcome.fits(self.names.len()) => {
                return Err(Inconsistent);
            }
            Event::Ended(ending) => {
                each!(AnyFollow, &mut self.view, view => view.end(&ending.shown))?;
                self.ending = Some(Ending::clone(ending));
            }
        }
        self.events = self.events.saturating_add(1);
        Ok(())
    }

    /// As it was at the deal.
    pub fn lineup(&self) -> &Lineup {
        &self.lineup
    }

    pub fn kind(&self) -> Kind {
        self.lineup.settings.kind()
    }

    /// By seat, as they are called now.
    pub fn names(&self) -> &[Name] {
        &self.names
    }

    /// `None` for a spectator.
    pub fn seat(&self) -> Option<Seat> {
        self.seat
    }

    /// `None` while the game runs.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// Where to go on from after a lost connection.
    pub fn cursor(&self) -> Cursor {
        Cursor { key: self.lineup.key, seat: self.seat, events: self.events }
    }

    /// The seats that may move now.
    pub fn awaited(&self) -> Seats {
        match self.ending {
            Some(_) => Seats::NONE,
            None => each!(AnyFollow, &self.view, view => view.0.awaited()),
        }
    }

    pub fn may_move(&self) -> bool {
        self.seat.is_some_and(|seat| self.awaited().contains(seat))
    }

    /// As [`View::turn`].
    pub fn turn(&self) -> u32 {
        each!(AnyFollow, &self.view, view => view.0.turn())
    }

    /// As [`View::bot`].
    pub fn bot(&self) -> Vec<Action> {
        each!(AnyFollow, &self.view, view => view.bot())
    }

    /// Works out a hint, which may take a while. `None` in a game without hints.
    pub fn hint(&self) -> Option<Result<Hint, Refusal>> {
        each!(AnyFollow, &self.view, view => view.hint())
    }

    /// Plays a finished game again from the secrets shown, and compares it with what the viewer was
    /// told. Returns the secrets.
    pub fn verify(&self) -> Result<&Secrets, Foul> {
        let Ending { outcome, shown, secrets } = self.ending.as_ref().ok_or(Foul::NoSecrets)?;
        let secrets = secrets.as_ref().ok_or(Foul::NoSecrets)?;
        let chance = Chance::new(secrets.key());
        each!(AnyFollow, &self.view, view => view.verify(&self.lineup, &chance, outcome, shown))?;
        Ok(secrets)
    }

    /// What the methods below need, for a reader with this `look`, `clock` into the game.
    pub fn scene(&self, look: Look, clock: Duration) -> Scene<'_> {
        Scene { names: &self.names, look, clock, is_over: self.ending.is_some() }
    }

    /// As [`Words::parse`].
    pub fn parse(
        &self,
        verb: &str,
        rest: &str,
        scene: Scene,
    ) -> Option<Result<Intent<Action>, Mistake>> {
        each!(AnyFollow, &self.view, view => view.parse(verb, rest, scene))
    }

    /// As [`Words::completions`].
    pub fn completions(&self) -> Vec<(&'static str, Vec<String>)> {
        each!(AnyFollow, &self.view, view => view.0.completions())
    }

    /// As [`Words::your_turn`], if the viewer owes a choice.
    pub fn your_turn(&self, seconds: Option<u64>, scene: Scene) -> Option<Report> {
        if !self.may_move() {
            return None;
        }
        each!(AnyFollow, &self.view, view => view.0.your_turn(seconds, scene))
    }

    /// As [`Words::picture`].
    pub fn picture(&self, scene: Scene) -> Option<Report> {
        each!(AnyFollow, &self.view, view => view.0.picture(scene))
    }

    /// Whether the picture looks different after `event`.
    pub fn redraws(&self, event: &Event) -> bool {
        let Event::Step(step) = event else { return false };
        each!(AnyFollow, &self.view, view => view.redraws(step))
    }

    /// As [`Words::prompt`].
    pub fn prompt(&self, seconds: Option<u64>, scene: Scene) -> String {
        each!(AnyFollow, &self.view, view => view.0.prompt(seconds, scene))
    }

    /// As [`Words::grid`].
    pub fn grid(&self) -> Option<&dyn Grid> {
        each!(AnyFollow, &self.view, view => view.0.grid())
    }

    /// What there is to say of `event`, which has just been folded in.
    pub fn narrate(&self, event: &Event, scene: Scene) -> Vec<Report> {
        match event {
            Event::Began(_) => self.narrate_start(scene),
            Event::Step(step) => each!(AnyFollow, &self.view, view => view.narrate(step, scene)),
            Event::Handed { seat, to } => {
                vec![Report::notice(format_args!("{to} plays seat {seat} from here on"))]
            }
            Event::Ended(ending) => self.narrate_end(ending, scene),
        }
    }

    fn narrate_start(&self, scene: Scene) -> Vec<Report> {
        let Lineup { settings, players, seeded, .. } = &self.lineup;
        let news = format!("New game of {settings}, with {}.", listed(players));
        let mut lines = vec![Line::toned(Tone::Strong, news)];
        if *seeded {
            let hidden = self.kind().info().hidden;
            let warning =
                format!("This game is seeded: whoever knows the seed knows the {hidden}.");
            lines.push(Line::new(warning));
        }
        let keys = json!({
            "game": self.kind(),
            "players": players,
            "seat": self.seat.map(|seat| seat.index() + 1),
            "rounds": each!(AnyFollow, &self.view, view => view.0.rounds()),
            "seeded": seeded,
        });
        let mut reports = vec![Report::new("dealt", keys, lines)];
        reports.extend(each!(AnyFollow, &self.view, view => view.0.narrate_start(scene)));
        reports
    }

    fn narrate_end(&self, Ending { outcome, shown, .. }: &Ending, scene: Scene) -> Vec<Report> {
        let summary = each!(AnyFollow, &self.view, view => view.narrate_end(outcome, shown, scene));
        let mut player_keys = summary.player_keys.into_iter();
        let mut players = Vec::new();
        for (name, seat) in self.names.iter().zip(&outcome.seats) {
            let keys = json!({
                "name": name,
                "score": seat.score,
                "place": seat.place,
                "automatic": seat.automatic,
            });
            players.push(joined(keys, player_keys.next().unwrap_or_default()));
        }
        let winners: Vec<&Name> = outcome.winners.iter().map(|&seat| scene.name(seat)).collect();
        let keys = joined(json!({ "players": players, "winners": winners }), summary.keys);
        let lines = summary.lines.into_iter().chain(self.automatic_moves(outcome));
        let mut reports = summary.before;
        reports.push(Report::new("result", keys, lines));
        reports
    }

    /// Which people had how many moves made for them, if any did.
    fn automatic_moves(&self, outcome: &Outcome) -> Option<Line> {
        let seats = self.names.iter().zip(&outcome.seats);
        let counts: Vec<String> = seats
            .filter(|(name, seat)| seat.automatic > 0 && !name.is_bot())
            .map(|(name, seat)| format!("{} for {name}", seat.automatic))
            .collect();
        let line = Line::new(format_args!("Moves made by the table: {}", counts.join(", ")));
        (!counts.is_empty()).then_some(line)
    }
}

fn joined(mut keys: Value, more: Value) -> Value {
    if let (Value::Object(keys), Value::Object(more)) = (&mut keys, more) {
        keys.extend(more);
    }
    keys
}

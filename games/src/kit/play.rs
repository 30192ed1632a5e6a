//! One game's rules, with what every game needs round them: its facts, its transcript, and who did
//! what.

use std::time::Duration;

use switch_protocol::fair::Secrets;
use switch_protocol::{Name, Outcome, Seat, SeatResult, TableId, Viewer};
use tracing::info;

use super::fact::{Fact, Opening, Remembered};
use super::transcript::Entry;
use super::{Awaiting, Corrupt, Facts, Listing, Mover, Setup, ShownOf, StepOf, Transcript};
use crate::{Action, Began, Denied, Ending, Event, Lineup, Refusal};

/// What one seat has done in a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    /// Moves that its player made.
    pub own: u32,
    /// Moves that the table made for it.
    pub automatic: u32,
    pub took_hint: bool,
}

/// What is the same for every game.
pub(super) struct Sheet {
    pub lineup: Lineup,
    /// By seat, as they are called now.
    pub names: Vec<Name>,
    pub efforts: Vec<Effort>,
    pub outcome: Option<Outcome>,
    pub best_time: Option<(Seat, &'static str, u32)>,
    secrets: Option<Secrets>,
}

enum State<R: Listing> {
    Running(R),
    Over(ShownOf<R>),
}

/// A game of the rules `R`. [`Game`](super::Game) is any of them.
pub struct Play<R: Listing> {
    pub(super) sheet: Sheet,
    hidden: R::Hidden,
    state: State<R>,
    transcript: Transcript<StepOf<R>>,
    history: Vec<Remembered<R::Fact>>,
    /// How many lines the journal has been given, of the opening and the history.
    taken: usize,
}

impl<R: Listing> Play<R> {
    pub(super) fn begin(Setup { lineup, chance, secrets }: Setup) -> Result<Self, Refusal> {
        let settings = R::own_settings(lineup.settings).expect("the rules follow from the lineup");
        let hidden = R::hide(settings, &lineup, &chance).map_err(R::any_refusal)?;
        let opening = Opening::Began { lineup, hidden, secrets };
        Ok(Self::open(opening).expect("the rules begin what they have dealt"))
    }

    pub(super) fn restore(facts: &Facts) -> Result<Self, Corrupt> {
        let mut lines = facts.lines();
        let opening = serde_json::from_slice(lines.next().ok_or(Corrupt)?).map_err(|_| Corrupt)?;
        let mut play = Self::open(opening)?;
        for line in lines {
            play.apply(serde_json::from_slice(line).map_err(|_| Corrupt)?)?;
        }
        play.taken = 1 + play.history.len();
        Ok(play)
    }

    fn open(opening: Opening<R::Hidden>) -> Result<Self, Corrupt> {
        let Opening::Began { lineup, hidden, secrets } = opening;
        let seats = lineup.players.len();
        if !R::INFO.players.contains(&seats) || lineup.first.index() >= seats {
            return Err(Corrupt);
        }
        let settings = R::own_settings(lineup.settings).ok_or(Corrupt)?;
        let mut transcript = Transcript::default();
        let rules = R::begin(settings, &lineup, &hidden, &mut transcript)?;
        let sheet = Sheet {
            names: lineup.players.clone(),
            efforts: vec![Effort::default(); seats],
            lineup,
            outcome: None,
            best_time: None,
            secrets,
        };
        let state = State::Running(rules);
        Ok(Self { sheet, hidden, state, transcript, history: Vec::new(), taken: 0 })
    }

    pub(super) fn take_facts(&mut self) -> Facts {
        let Sheet { lineup, secrets, outcome, .. } = &self.sheet;
        let taken = std::mem::replace(&mut self.taken, 1 + self.history.len());
        let later = &self.history[taken.saturating_sub(1)..];
        let mut facts = Facts::with_room(taken == 0, later.len());
        if taken == 0 {
            let (lineup, secrets) = (lineup.clone(), secrets.clone());
            facts.push(&Opening::Began { lineup, hidden: &self.hidden, secrets });
        }
        for fact in later {
            facts.push(&match *fact {
                Fact::Dealer(ref own) => Fact::Dealer(own),
                Fact::Move(seat, ref own) => Fact::Move(seat, own),
                Fact::Automatic(seat, ref own) => Fact::Automatic(seat, own),
                Fact::Hint(seat, ref own) => Fact::Hint(seat, own),
                Fact::Handed(seat, heir) => {
                    Fact::Handed(seat, &self.transcript.heirs[usize::from(heir)].1)
                }
                Fact::Ended(()) => Fact::Ended(outcome),
            });
        }
        facts
    }

    pub(super) fn take_all_facts(&mut self) -> Facts {
        self.taken = 0;
        self.take_facts()
    }

    /// `None` once the game is over.
    pub(super) fn rules(&self) -> Option<&R> {
        match &self.state {
            State::Running(rules) => Some(rules),
            State::Over(_) => None,
        }
    }

    pub(super) fn record(&mut self, fact: Fact<R::Fact>) {
        self.apply(fact).expect("the game itself gave this fact");
    }

    fn apply(&mut self, fact: Fact<R::Fact>) -> Result<(), Corrupt> {
        let State::Running(rules) = &mut self.state else { return Err(Corrupt) };
        let Sheet { efforts, names, .. } = &mut self.sheet;
        let mut apply = |own, mover| rules.apply(&own, mover, &mut self.transcript).map(|()| own);
        let remembered = match fact {
            Fact::Dealer(own) => Fact::Dealer(apply(own, None)?),
            Fact::Move(seat, own) => {
                efforts.get_mut(seat.index()).ok_or(Corrupt)?.own += 1;
                Fact::Move(seat, apply(own, Some(Mover { seat, automatic: false }))?)
            }
            Fact::Automatic(seat, own) => {
                efforts.get_mut(seat.index()).ok_or(Corrupt)?.automatic += 1;
                Fact::Automatic(seat, apply(own, Some(Mover { seat, automatic: true }))?)
            }
            Fact::Hint(seat, own) => {
                efforts.get_mut(seat.index()).ok_or(Corrupt)?.took_hint = true;
                Fact::Hint(seat, apply(own, Some(Mover { seat, automatic: false }))?)
            }
            Fact::Handed(seat, heir) => {
                names.get_mut(seat.index()).ok_or(Corrupt)?.clone_from(&heir);
                Fact::Handed(seat, self.transcript.hand_over(seat, heir))
            }
            Fact::Ended(outcome) => Fact::Ended(self.end(outcome)?),
        };
        self.history.push(remembered);
        Ok(())
    }

    fn end(&mut self, outcome: Outcome) -> Result<(), Corrupt> {
        let rules = self.rules().ok_or(Corrupt)?;
        if !outcome.fits(self.sheet.names.len()) {
            return Err(Corrupt);
        }
        let shown = rules.shown();
        self.sheet.best_time = rules.best_time();
        self.sheet.outcome = Some(outcome);
        self.state = State::Over(shown);
        self.transcript.entries.shrink_to_fit();
        Ok(())
    }

    pub(super) fn go_on(&mut self) -> bool {
        let Some(rules) = self.rules() else { return false };
        let fact = match rules.awaiting() {
            Awaiting::Dealer | Awaiting::Beat => rules.next_fact().map(Fact::Dealer),
            Awaiting::Judgement => Some(Fact::Ended(self.judge(rules))),
            Awaiting::Choices(_) | Awaiting::Moves(_) => None,
        };
        let Some(fact) = fact else { return false };
        self.record(fact);
        true
    }

    fn judge(&self, rules: &R) -> Outcome {
        let judgement = rules.judge(&self.sheet.lineup);
        let result = |(seat, effort): (usize, &Effort)| SeatResult {
            score: judgement.scores[seat],
            place: judgement.places[seat],
            automatic: effort.automatic,
        };
        let seats = self.sheet.efforts.iter().enumerate().map(result).collect();
        Outcome { seats, winners: judgement.winners }
    }

    /// The rules, for a move by `seat`.
    pub(super) fn rules_for(&self, seat: Seat) -> Result<&R, Denied> {
        if seat.index() >= self.sheet.names.len() {
            return Err(Denied::NoSuchSeat(seat));
        }
        self.rules().ok_or(Denied::GameOver)
    }

    pub(super) fn act(
        &mut self,
        Mover { seat, automatic }: Mover,
        action: Action,
        clock: Duration,
    ) -> Result<bool, Denied> {
        let rules = self.rules_for(seat)?;
        let action = R::own_action(action).ok_or(Denied::OtherGame)?;
        let Some(fact) = rules.decide(seat, action, clock).map_err(Self::denied)? else {
            return Ok(false);
        };
        self.record(if automatic { Fact::Automatic(seat, fact) } else { Fact::Move(seat, fact) });
        Ok(true)
    }

    pub(super) fn allow_hint(&self, seat: Seat) -> Result<(), Denied> {
        let rules = self.rules_for(seat)?;
        if !R::INFO.has_hints {
            return Err(Denied::NoHints);
        }
        rules.allow_hint(seat).map_err(Self::denied)
    }

    pub(super) fn offer(&self, seat: Seat) -> Option<crate::Offer> {
        Some(R::any_offer(self.rules_for(seat).ok()?.offer(seat)))
    }

    fn denied(refusal: R::Refusal) -> Denied {
        Denied::Move(R::any_refusal(refusal))
    }

    pub(super) fn events(&self) -> usize {
        1 + self.transcript.entries.len() + usize::from(self.sheet.outcome.is_some())
    }

    /// `None` for the start and the end.
    fn entry(&self, index: usize) -> Option<&Entry<StepOf<R>>> {
        self.transcript.entries.get(index.checked_sub(1)?)
    }

    pub(super) fn tells(&self, index: usize, viewer: Viewer) -> bool {
        match self.entry(index) {
            Some(Entry::Step(audience, _)) => audience.includes(viewer),
            Some(Entry::Handed(_)) | None => index < self.events(),
        }
    }

    pub(super) fn event(&self, index: usize, viewer: Viewer) -> Option<Event> {
        if !self.tells(index, viewer) {
            return None;
        }
        Some(match (self.entry(index), &self.state) {
            (Some(Entry::Step(_, step)), _) => Event::Step(R::any_step(step.clone())),
            (Some(&Entry::Handed(heir)), _) => {
                let (seat, to) = self.transcript.heirs.get(usize::from(heir))?.clone();
                Event::Handed { seat, to }
            }
            (None, State::Over(shown)) if index > 0 => Event::Ended(Box::new(Ending {
                outcome: self.sheet.outcome.clone()?,
                shown: R::any_shown(shown.clone()),
                secrets: self.sheet.secrets.clone(),
            })),
            (None, _) => Event::Began(Box::new(Began {
                lineup: self.sheet.lineup.clone(),
                seat: viewer.seat(),
                dealt: R::any_dealt(R::dealt(&self.hidden, viewer)),
            })),
        })
    }

    pub(super) fn replayed(&self, index: usize) -> Option<Event> {
        let (Some(Entry::Step(audience, step)), Some(outcome)) =
            (self.entry(index), &self.sheet.outcome)
        else {
            return self.event(index, Viewer::Spectator);
        };
        Some(Event::Step(R::any_step(R::replayed(outcome, *audience, step)?)))
    }

    pub(super) fn log(&self, index: usize, table: TableId) {
        let Sheet { lineup, names, outcome, .. } = &self.sheet;
        match (self.entry(index), &self.state, outcome) {
            (Some(Entry::Step(audience, step)), ..) if audience.includes(Viewer::Spectator) => {
                R::log(table, names, step);
            }
            (Some(_), ..) => {}
            (None, State::Over(shown), Some(outcome)) if index > 0 => {
                R::log_end(table, names, outcome, shown);
            }
            (None, ..) => {
                let seeded = lineup.seeded;
                info!(table, game = %lineup.settings, players = names.len(), seeded, "dealt");
            }
        }
    }
}

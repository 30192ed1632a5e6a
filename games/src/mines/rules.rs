//! Mines and race as the dealer knows them.

use std::cmp::Reverse;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use switch_protocol::{Name, Outcome, Repeat, Seat, Seats, TableId, Viewer};
use switch_rules::mines::{self, Cell, HintError, Layout, Level, Minesweeper, Size, SizeError};

use super::{Advice, Aftermath, Field, MinesAction, MinesRefusal, MinesStep, MinesView, Patch};
use super::{info, log};
use crate::Lineup;
use crate::kit::{Audience, Awaiting, Chance, Corrupt, House, Info, Judgement, Mover, Options};
use crate::kit::{Rules, Transcript, places};

/// Flag changes and hints are the only moves that can repeat, so their limit bounds a game's memory.
const NOTES_A_CELL: u32 = 2;
const SPARE_NOTES: u32 = 1000;

/// Where the mines are.
#[derive(Serialize, Deserialize)]
pub struct Ground(Layout);

#[derive(Serialize, Deserialize)]
pub struct MinesFact(Happening);

/// A move and its time. What it opens follows from the layout.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Happening {
    /// A step if the cell is hidden, and a chord if it is open. A chord onto a mine is stored as a
    /// step on that mine.
    Opened {
        at: Cell,
        millis: u32,
    },
    Flagged {
        at: Cell,
        set: bool,
        millis: u32,
    },
    /// A journal that was upgraded from format 1 lacks the advice.
    Hinted(Option<Box<Advice>>),
    Retired {
        seat: Seat,
        millis: u32,
    },
}

/// One seat's part in the game.
#[derive(Clone, Copy, Default)]
struct Part {
    opened: u32,
    notes: u32,
    is_out: bool,
}

/// A race if `RACE`, and otherwise a game on a shared field.
pub struct Sweep<const RACE: bool> {
    /// One, or in a race one for each seat.
    fields: Vec<Minesweeper>,
    parts: Vec<Part>,
    blasts: Vec<(Seat, Cell)>,
    hints: u32,
    millis: u32,
}

impl<const RACE: bool> Sweep<RACE> {
    fn field_index(seat: Seat) -> usize {
        if RACE { seat.index() } else { 0 }
    }

    fn field(&self, seat: Seat) -> &Minesweeper {
        &self.fields[Self::field_index(seat)]
    }

    /// Who sees the field that `seat` works on.
    fn onlookers(seat: Seat) -> Audience {
        if RACE { Audience::Only(seat) } else { Audience::All }
    }

    fn size(&self) -> Size {
        self.fields[0].layout().size()
    }

    fn is_cleared(&self) -> bool {
        self.fields.iter().any(Minesweeper::is_won)
    }

    fn alive(&self) -> Seats {
        Seat::all(self.parts.len()).filter(|seat| !self.parts[seat.index()].is_out).collect()
    }

    fn check_alive(&self, seat: Seat) -> Result<(), MinesRefusal> {
        if self.alive().contains(seat) { Ok(()) } else { Err(MinesRefusal::Out) }
    }

    fn check_note(&self, seat: Seat) -> Result<(), MinesRefusal> {
        self.check_alive(seat)?;
        let most = SPARE_NOTES + NOTES_A_CELL * self.size().cells() as u32;
        if self.parts[seat.index()].notes >= most {
            return Err(MinesRefusal::TooManyNotes(most));
        }
        Ok(())
    }

    /// Steps or chords on `at`.
    fn open(
        &mut self,
        seat: Seat,
        at: Cell,
        tell: &mut Transcript<MinesStep>,
    ) -> Result<(), Corrupt> {
        let millis = self.millis;
        let field = &mut self.fields[Self::field_index(seat)];
        if field.is_mine(at).map_err(|_| Corrupt)? {
            self.parts[seat.index()].is_out = true;
            self.blasts.push((seat, at));
            tell.to(Self::onlookers(seat), MinesStep::Exploded { seat, millis, at });
            if RACE {
                tell.to(Audience::AllBut(seat), MinesStep::Out { seat, by_mine: true });
            }
            return Ok(());
        }
        let is_chord = field.is_open(at) == Ok(true);
        let steps = if is_chord { chord(field, at).map_err(|_| Corrupt)? } else { vec![at] };
        let patch = flood(field, &steps).map_err(|_| Corrupt)?;
        if steps.is_empty() || field.is_lost() {
            return Err(Corrupt);
        }
        let cells = patch.count() as u32;
        self.parts[seat.index()].opened += cells;
        tell.to(Self::onlookers(seat), MinesStep::Opened { seat, millis, at, patch });
        if RACE {
            tell.to(Audience::AllBut(seat), MinesStep::Gained { seat, cells });
        }
        Ok(())
    }

    fn flag(&mut self, seat: Seat, at: Cell, set: bool) -> Result<(), Corrupt> {
        let field = &mut self.fields[Self::field_index(seat)];
        if field.is_open(at) != Ok(false) || field.is_flagged(at) == Ok(set) {
            return Err(Corrupt);
        }
        self.parts[seat.index()].notes += 1;
        field.toggle_flag(at).map_err(|_| Corrupt)
    }
}

/// Steps on `steps`, and returns all that they open.
fn flood(field: &mut Minesweeper, steps: &[Cell]) -> Result<Patch, SizeError> {
    let cells = field.reach(steps)?;
    field.uncover(&cells, Duration::ZERO)?;
    let numbered = |&cell| Ok((field.layout().size().index(cell)?, field.number(cell)?));
    Ok(Patch::new(cells.iter().map(numbered).collect::<Result<_, SizeError>>()?))
}

/// The hidden cells that a chord on the open `cell` steps on.
fn chord(field: &Minesweeper, cell: Cell) -> Result<Vec<Cell>, MinesRefusal> {
    let hidden =
        field.layout().size().neighbours(cell).filter(|&it| field.is_open(it) == Ok(false));
    let (flagged, steps): (Vec<Cell>, Vec<Cell>) =
        hidden.partition(|&near| field.is_flagged(near) == Ok(true));
    let number = field.number(cell).unwrap_or_default();
    let flags = flagged.len() as u8;
    if flags != number {
        return Err(MinesRefusal::ChordFlags { cell, number, flags });
    }
    Ok(steps)
}

fn in_millis(clock: Duration) -> u32 {
    clock.as_millis().try_into().unwrap_or(u32::MAX)
}

impl<const RACE: bool> Rules for Sweep<RACE> {
    const INFO: &'static Info = if RACE { &info::RACE } else { &info::MINES };

    type Settings = Field;
    type Hidden = Ground;
    type Fact = MinesFact;
    type Refusal = MinesRefusal;
    type Offer = ();
    type View = MinesView;

    fn settings(asked: &Options, house: &House) -> Field {
        let own_size = house.layout.as_ref().map(|layout| layout.size());
        if let (Some(size), None, None) = (own_size, asked.size, asked.placement) {
            return Field { size, placement: None };
        }
        let size = asked.size.or(own_size).or(house.options.size);
        let placement = asked.placement.or(house.options.placement).unwrap_or_default();
        Field { size: size.unwrap_or(Level::Beginner.size()), placement: Some(placement) }
    }

    fn is_ranked(field: Field) -> bool {
        field.placement.is_some()
    }

    fn is_heavy(Field { size, .. }: Field) -> bool {
        size.cells() > 1000 || size.mines() * 10 > size.cells() * 3
    }

    /// A chord that was refused could meet a later flag, and step where nobody meant to.
    fn repeat(action: MinesAction) -> Repeat {
        match action {
            MinesAction::Chord(_) => Repeat::Doubles,
            MinesAction::Step(_) | MinesAction::Flag { .. } => Repeat::Harmless,
        }
    }

    fn hide(field: Field, _: &Lineup, chance: &Chance) -> Result<Ground, MinesRefusal> {
        let Field { size, placement } = field;
        let Some(placement) = placement else {
            let own = chance.layout().filter(|layout| layout.size() == size);
            return own.cloned().map(Ground).ok_or(MinesRefusal::LayoutGone);
        };
        let layout = mines::generate(size, placement, chance.key().0);
        layout.map(Ground).map_err(|_| MinesRefusal::Unlaid(size))
    }

    fn begin(
        Field { size, .. }: Field,
        lineup: &Lineup,
        Ground(layout): &Ground,
        tell: &mut Transcript<MinesStep>,
    ) -> Result<Self, Corrupt> {
        if layout.size() != size {
            return Err(Corrupt);
        }
        let seats = lineup.players.len();
        let mut field = Minesweeper::new(layout.clone(), Duration::ZERO);
        if let Some(at) = layout.opening() {
            let patch = flood(&mut field, &[at]).map_err(|_| Corrupt)?;
            let audience = if RACE { Audience::Players } else { Audience::All };
            tell.to(audience, MinesStep::Opening { at, patch });
        }
        // A shared opening is nobody's work.
        let opened = if RACE { field.opened() as u32 } else { 0 };
        if opened > 0 {
            for seat in Seat::all(seats) {
                tell.to(Audience::AllBut(seat), MinesStep::Gained { seat, cells: opened });
            }
        }
        Ok(Self {
            fields: vec![field; if RACE { seats } else { 1 }],
            parts: vec![Part { opened, ..Part::default() }; seats],
            blasts: Vec::new(),
            hints: 0,
            millis: 0,
        })
    }

    fn dealt(_: &Ground, _: Viewer) {}

    fn view(field: Field, lineup: &Lineup, seat: Option<Seat>, (): &()) -> MinesView {
        MinesView::new(RACE, field.size, lineup.players.len(), seat)
    }

    fn awaiting(&self) -> Awaiting {
        let alive = self.alive();
        if self.is_cleared() || alive.is_empty() || (!RACE && !self.blasts.is_empty()) {
            return Awaiting::Judgement;
        }
        Awaiting::Moves(alive)
    }

    /// How many are out, plus one.
    fn turn(&self) -> u32 {
        1 + self.parts.iter().filter(|part| part.is_out).count() as u32
    }

    fn next_fact(&self) -> Option<MinesFact> {
        None
    }

    fn decide(
        &self,
        seat: Seat,
        action: MinesAction,
        clock: Duration,
    ) -> Result<Option<MinesFact>, MinesRefusal> {
        self.check_alive(seat)?;
        let cell = action.cell();
        let field = self.field(seat);
        let (Ok(is_open), Ok(is_flagged)) = (field.is_open(cell), field.is_flagged(cell)) else {
            let (rows, cols) = (field.rows() as u8, field.cols() as u8);
            return Err(MinesRefusal::OffField { cell, rows, cols });
        };
        let millis = in_millis(clock);
        let happening = match action {
            MinesAction::Step(_) if is_flagged => return Err(MinesRefusal::Flagged(cell)),
            MinesAction::Step(_) if is_open => return Ok(None),
            MinesAction::Step(at) => Happening::Opened { at, millis },
            MinesAction::Flag { .. } if is_open => return Err(MinesRefusal::FlagOnOpen(cell)),
            MinesAction::Flag { set, .. } if set == is_flagged => return Ok(None),
            MinesAction::Flag { cell: at, set } => {
                self.check_note(seat)?;
                Happening::Flagged { at, set, millis }
            }
            MinesAction::Chord(_) if !is_open => return Err(MinesRefusal::ChordOnHidden(cell)),
            MinesAction::Chord(_) => {
                let steps = chord(field, cell)?;
                if steps.is_empty() {
                    return Ok(None);
                }
                let mine = steps.into_iter().find(|&step| field.is_mine(step) == Ok(true));
                Happening::Opened { at: mine.unwrap_or(cell), millis }
            }
        };
        Ok(Some(MinesFact(happening)))
    }

    fn apply(
        &mut self,
        MinesFact(fact): &MinesFact,
        mover: Option<Mover>,
        tell: &mut Transcript<MinesStep>,
    ) -> Result<(), Corrupt> {
        let seat = match (fact, mover) {
            (&Happening::Retired { seat, .. }, None) | (_, Some(Mover { seat, .. })) => seat,
            (_, None) => return Err(Corrupt),
        };
        self.check_alive(seat).map_err(|_| Corrupt)?;
        match *fact {
            Happening::Opened { at, millis } => {
                self.millis = millis;
                self.open(seat, at, tell)?;
            }
            Happening::Flagged { at, set, millis } => {
                self.millis = millis;
                self.flag(seat, at, set)?;
                tell.to(Self::onlookers(seat), MinesStep::Flagged { seat, millis, at, set });
            }
            Happening::Hinted(ref advice) => {
                self.parts[seat.index()].notes += 1;
                self.hints += 1;
                tell.to(Audience::Only(seat), MinesStep::Hinted { seat, advice: advice.clone() });
                if !RACE {
                    tell.to(Audience::AllBut(seat), MinesStep::Hinted { seat, advice: None });
                }
            }
            Happening::Retired { millis, .. } => {
                self.millis = millis;
                self.parts[seat.index()].is_out = true;
                tell.all(MinesStep::Out { seat, by_mine: false });
            }
        }
        Ok(())
    }

    fn offer(&self, _: Seat) {}

    fn judge(&self, _: &Lineup) -> Judgement {
        let scores: Vec<u32> = self.parts.iter().map(|part| part.opened).collect();
        let places = if RACE { places(scores.iter().map(Reverse)) } else { vec![1; scores.len()] };
        // Short of clearing the field, one can only win by getting further than a rival.
        let has_winners = self.is_cleared() || (RACE && scores.len() > 1);
        if has_winners {
            Judgement::new(scores, places)
        } else {
            Judgement { scores, places, winners: Vec::new() }
        }
    }

    fn shown(&self) -> Aftermath {
        let layout = self.fields[0].layout();
        Aftermath {
            mines: layout.mines().collect(),
            blasts: self.blasts.clone(),
            cleared: self.is_cleared(),
            millis: self.millis,
            bbbv: layout.bbbv() as u32,
            hints: self.hints,
        }
    }

    fn log(table: TableId, names: &[Name], step: &MinesStep) {
        log::step(table, names, step);
    }

    fn log_end(table: TableId, names: &[Name], outcome: &Outcome, shown: &Aftermath) {
        log::end(table, names, outcome, shown);
    }

    /// A race's follows the first of its best-placed racers, without their hints.
    fn replayed(outcome: &Outcome, audience: Audience, step: &MinesStep) -> Option<MinesStep> {
        if !RACE {
            return audience.includes(Viewer::Spectator).then(|| step.clone());
        }
        let seat =
            Seat::all(outcome.seats.len()).min_by_key(|seat| outcome.seats[seat.index()].place)?;
        match *step {
            // As their first move, it says whose field this is and counts towards their progress.
            MinesStep::Opening { at, ref patch } => {
                Some(MinesStep::Opened { seat, millis: 0, at, patch: patch.clone() })
            }
            MinesStep::Hinted { .. } => None,
            MinesStep::Opened { .. }
            | MinesStep::Flagged { .. }
            | MinesStep::Exploded { .. }
            | MinesStep::Gained { .. }
            | MinesStep::Out { .. } => {
                audience.includes(Viewer::Player(seat)).then(|| step.clone())
            }
        }
    }

    fn clock(&self) -> Duration {
        Duration::from_millis(self.millis.into())
    }

    fn progress(&self) -> Option<u8> {
        let most = self.fields.iter().map(Minesweeper::opened).max()?;
        Some((most * 100 / self.size().safe_cells()) as u8)
    }

    fn best_time(&self) -> Option<(Seat, &'static str, u32)> {
        let level = Level::of(self.size())?;
        let mut clearers = Seat::all(self.parts.len()).filter(|&seat| self.field(seat).is_won());
        let seat = clearers.next()?;
        clearers.next().is_none().then_some((seat, level.word(), self.millis))
    }

    fn retire(&self, seat: Seat, clock: Duration) -> Option<MinesFact> {
        let is_awaited = matches!(self.awaiting(), Awaiting::Moves(seats) if seats.contains(seat));
        is_awaited.then(|| MinesFact(Happening::Retired { seat, millis: in_millis(clock) }))
    }

    fn allow_hint(&self, seat: Seat) -> Result<(), MinesRefusal> {
        self.check_note(seat)
    }

    fn hint(view: &MinesView) -> Option<Result<MinesFact, MinesRefusal>> {
        Some(match mines::hint(&view.sight) {
            Ok(mines::Hint { cell, risk, reason, numbers, mines }) => {
                let advice = Advice { cell, risk, reason: reason.into(), numbers, mines };
                Ok(MinesFact(Happening::Hinted(Some(Box::new(advice)))))
            }
            Err(HintError::TooHard) => Err(MinesRefusal::HintTooHard),
            Err(HintError::Cleared | HintError::Impossible) => Err(MinesRefusal::NothingToHint),
        })
    }
}

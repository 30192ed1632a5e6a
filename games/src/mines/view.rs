//! Mines and race as one viewer knows them.

use std::time::Duration;

use switch_protocol::{Seat, Seats};
use switch_rules::mines::{self, Cell, Sight, Size, Tile};

use super::{Advice, Aftermath, MinesAction, MinesStep, Patch};
use crate::kit::{Inconsistent, Scene, View};

/// What is known of one seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Sweeper {
    /// How many safe cells they have opened.
    pub opened: u32,
    /// Where they last moved, if the viewer saw it.
    pub last: Option<Cell>,
    pub is_out: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MinesView {
    pub(super) is_race: bool,
    pub(super) seat: Option<Seat>,
    /// The shared field, or in a race the viewer's own or the followed racer's.
    pub(super) sight: Sight,
    pub(super) sweepers: Vec<Sweeper>,
    /// Where anything last happened on the field.
    pub(super) last: Cell,
    /// Where the opening, the viewer's last move or their last hint was.
    pub(super) focus: Cell,
    /// The viewer's last hint, until its cell is open.
    pub(super) advice: Option<Box<Advice>>,
    /// The clock at the last move seen, or at the end.
    millis: u32,
    is_decided: bool,
}

impl MinesView {
    pub(super) fn new(is_race: bool, size: Size, seats: usize, seat: Option<Seat>) -> Self {
        let corner = Cell { row: 0, col: 0 };
        Self {
            is_race,
            seat,
            sight: Sight::new(size),
            sweepers: vec![Sweeper::default(); seats],
            last: corner,
            focus: corner,
            advice: None,
            millis: 0,
            is_decided: false,
        }
    }

    pub(super) fn clock(&self, scene: Scene) -> Duration {
        let last_move = Duration::from_millis(self.millis.into());
        if scene.is_over { last_move } else { scene.clock.max(last_move) }
    }

    pub(super) fn may_move(&self) -> bool {
        self.seat.is_some_and(|seat| self.awaited().contains(seat))
    }

    /// Whose field the replay of a race shows: the only racer whose moves it tells.
    pub(super) fn followed(&self) -> Option<Seat> {
        if !self.is_race || self.seat.is_some() {
            return None;
        }
        Seat::all(self.sweepers.len()).find(|seat| self.sweepers[seat.index()].last.is_some())
    }

    /// A race's spectators see no field while it runs.
    pub(super) fn is_blank(&self) -> bool {
        self.is_race && self.seat.is_none() && self.followed().is_none()
    }

    pub(super) fn is_cleared(&self) -> bool {
        self.sight.opened() == self.sight.size().safe_cells()
    }

    /// How much of the safe ground `seat` has opened, rounded down.
    pub(super) fn percent_cleared(&self, seat: Seat) -> u64 {
        u64::from(self.sweepers[seat.index()].opened) * 100 / self.sight.size().safe_cells() as u64
    }

    fn sweeper(&mut self, seat: Seat) -> Result<&mut Sweeper, Inconsistent> {
        self.sweepers.get_mut(seat.index()).ok_or(Inconsistent)
    }

    fn check(&self, cell: Cell) -> Result<(), Inconsistent> {
        self.sight.get(cell).map(drop).map_err(|_| Inconsistent)
    }

    fn set(&mut self, cell: Cell, tile: Tile) -> Result<(), Inconsistent> {
        self.sight.set(cell, tile).map_err(|_| Inconsistent)
    }

    fn gain(&mut self, seat: Seat, cells: u32) -> Result<(), Inconsistent> {
        let sweeper = self.sweeper(seat)?;
        sweeper.opened = sweeper.opened.checked_add(cells).ok_or(Inconsistent)?;
        Ok(())
    }

    fn note_move(&mut self, seat: Seat, millis: u32, at: Cell) -> Result<(), Inconsistent> {
        self.check(at)?;
        self.sweeper(seat)?.last = Some(at);
        self.millis = millis;
        self.last = at;
        if self.seat == Some(seat) {
            self.focus = at;
        }
        Ok(())
    }

    fn open(&mut self, patch: &Patch) -> Result<(), Inconsistent> {
        if !patch.fits(self.sight.size()) {
            return Err(Inconsistent);
        }
        for (cell, number) in patch.cells(self.sight.size()) {
            self.set(cell, Tile::Open(number))?;
        }
        self.is_decided |= self.is_cleared();
        self.drop_used_advice();
        Ok(())
    }

    fn drop_used_advice(&mut self) {
        self.advice.take_if(|advice| matches!(self.sight.get(advice.cell), Ok(Tile::Open(_))));
    }
}

impl View for MinesView {
    type Action = MinesAction;
    type Dealt = ();
    type Step = MinesStep;
    type Shown = Aftermath;

    fn apply(&mut self, step: &MinesStep) -> Result<(), Inconsistent> {
        match *step {
            MinesStep::Opening { at, ref patch } => {
                self.check(at)?;
                self.open(patch)?;
                self.last = at;
                self.focus = at;
                if let Some(seat) = self.seat.filter(|_| self.is_race) {
                    self.gain(seat, patch.count() as u32)?;
                }
            }
            MinesStep::Opened { seat, millis, at, ref patch } => {
                self.note_move(seat, millis, at)?;
                self.open(patch)?;
                self.gain(seat, patch.count() as u32)?;
            }
            MinesStep::Flagged { seat, millis, at, set } => {
                self.note_move(seat, millis, at)?;
                self.set(at, if set { Tile::Flag } else { Tile::Hidden })?;
            }
            MinesStep::Exploded { seat, millis, at } => {
                self.note_move(seat, millis, at)?;
                self.set(at, Tile::Exploded)?;
                self.sweeper(seat)?.is_out = true;
                self.is_decided |= !self.is_race;
                self.advice = None;
            }
            MinesStep::Hinted { seat, ref advice } => {
                self.sweeper(seat)?;
                if let Some(advice) = advice {
                    self.check(advice.cell)?;
                    self.focus = advice.cell;
                    self.advice = Some(advice.clone());
                    self.drop_used_advice();
                }
            }
            MinesStep::Gained { seat, cells } => {
                self.gain(seat, cells)?;
                self.is_decided |= self.percent_cleared(seat) >= 100;
            }
            MinesStep::Out { seat, .. } => self.sweeper(seat)?.is_out = true,
        }
        Ok(())
    }

    fn end(&mut self, shown: &Aftermath) -> Result<(), Inconsistent> {
        if shown.blasts.iter().any(|(seat, _)| seat.index() >= self.sweepers.len()) {
            return Err(Inconsistent);
        }
        let size = self.sight.size();
        let mut mined = vec![false; size.cells()];
        for &mine in &shown.mines {
            mined[size.index(mine).map_err(|_| Inconsistent)?] = true;
        }
        for (index, is_mine) in mined.into_iter().enumerate() {
            let tile = self.sight.tiles()[index];
            if is_mine && tile == Tile::Hidden {
                self.set(size.cell(index), Tile::Mine)?;
            } else if !is_mine && tile == Tile::Flag {
                self.set(size.cell(index), Tile::WrongFlag)?;
            }
        }
        self.millis = shown.millis;
        self.advice = None;
        self.is_decided = true;
        Ok(())
    }

    fn awaited(&self) -> Seats {
        if self.is_decided {
            return Seats::NONE;
        }
        Seat::all(self.sweepers.len()).filter(|seat| !self.sweepers[seat.index()].is_out).collect()
    }

    fn turn(&self) -> u32 {
        1 + self.sweepers.iter().filter(|sweeper| sweeper.is_out).count() as u32
    }

    fn bot(&self) -> Vec<MinesAction> {
        let mut actions = Vec::new();
        for cell in mines::next_steps(&self.sight) {
            if self.sight.get(cell) == Ok(Tile::Flag) {
                actions.push(MinesAction::Flag { cell, set: false });
            }
            actions.push(MinesAction::Step(cell));
        }
        actions
    }
}

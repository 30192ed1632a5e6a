//! Minesweeper at a table: one field for everybody, or a copy each in a race.

use std::time::Duration;

use switch_protocol::mines::{Cell, Change, Move, SizeError};
use switch_protocol::{Action, Ending, Kind, Lineup, Seat, Seats, Shown};

use crate::mines::{Layout, Minesweeper};
use crate::{Awaiting, Corrupt, Fact, Refusal};

/// Flag changes and hints are the only moves that can repeat, so they bound a game's memory.
pub(crate) const MAX_NOTES_A_CELL: usize = 2;
const SPARE_NOTES: usize = 1000;

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    opened: u32,
    notes: usize,
    out: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct MinesGame {
    race: bool,
    /// One, or in a race one for each seat.
    fields: Vec<Minesweeper>,
    tallies: Vec<Tally>,
    hints: u32,
    millis: u64,
}

impl MinesGame {
    pub fn new(lineup: &Lineup, layout: &Layout) -> Self {
        let (race, seats) = (lineup.settings.kind() == Kind::Race, lineup.players.len());
        let fields =
            vec![Minesweeper::new(layout.clone(), Duration::ZERO); if race { seats } else { 1 }];
        Self { race, fields, tallies: vec![Tally::default(); seats], hints: 0, millis: 0 }
    }

    pub fn clock(&self) -> Duration {
        Duration::from_millis(self.millis)
    }

    fn field_index(&self, seat: Seat) -> usize {
        if self.race { seat.index() } else { 0 }
    }

    fn layout(&self) -> &Layout {
        self.fields[0].layout()
    }

    /// A field whose opening has yet to be shown.
    fn unopened(&self) -> Option<(Seat, Cell)> {
        let index = self.fields.iter().position(|field| field.opened() == 0)?;
        Some((Seat(index as u8), self.layout().opening()?))
    }

    pub fn awaiting(&self) -> Awaiting {
        let alive: Seats =
            Seat::all(self.tallies.len()).filter(|seat| !self.tallies[seat.index()].out).collect();
        let decided =
            self.fields.iter().any(|field| field.is_won() || (field.is_lost() && !self.race));
        if decided || alive.is_empty() || self.unopened().is_some() {
            Awaiting::Dealer
        } else {
            Awaiting::Steps(alive)
        }
    }

    pub fn next_fact(&self, lineup: &Lineup) -> Option<Fact> {
        if let Some((seat, at)) = self.unopened() {
            let field = &self.fields[seat.index()];
            let cells = numbered(field, field.reach(&[at]).ok()?).ok()?;
            return Some(self.fact(seat, Change::Opening { at, cells }, Duration::ZERO));
        }
        (self.awaiting() == Awaiting::Dealer).then(|| Fact::Ended(Box::new(self.ending(lineup))))
    }

    fn ending(&self, lineup: &Lineup) -> Ending {
        let scores: Vec<u32> = self.tallies.iter().map(|tally| tally.opened).collect();
        let cleared = self.fields.iter().any(Minesweeper::is_won);
        let winners = match self.race {
            true => lineup.leader(&scores).into_iter().collect(),
            false => Seat::all(scores.len()).filter(|_| cleared).collect(),
        };
        let (mines, bbbv) = (self.layout().mines().collect(), self.layout().bbbv() as u32);
        Ending {
            scores,
            winners,
            shown: Shown::Field { mines, cleared, millis: self.millis, bbbv, hints: self.hints },
        }
    }

    fn fact(&self, seat: Seat, change: Change, clock: Duration) -> Fact {
        let made = Box::new(Move { seat, millis: clock.as_millis() as u64, change });
        if self.race { Fact::Raced(made) } else { Fact::Moved(made) }
    }

    fn tally(&self, seat: Seat) -> Result<&Tally, Refusal> {
        self.tallies.get(seat.index()).filter(|tally| !tally.out).ok_or(Refusal::Out)
    }

    pub fn note(&self, seat: Seat, change: Change, clock: Duration) -> Result<Fact, Refusal> {
        if self.tally(seat)?.notes >= SPARE_NOTES + MAX_NOTES_A_CELL * self.layout().size().cells()
        {
            return Err(Refusal::TooManyNotes);
        }
        Ok(self.fact(seat, change, clock))
    }

    pub fn retire(&self, seat: Seat, clock: Duration) -> Result<Fact, Refusal> {
        self.tally(seat).map(|_| self.fact(seat, Change::Retired, clock))
    }

    pub fn decide(
        &self,
        seat: Seat,
        action: Action,
        clock: Duration,
    ) -> Result<Option<Fact>, Refusal> {
        self.tally(seat)?;
        let field = &self.fields[self.field_index(seat)];
        let (at, steps) = match action {
            Action::Pass { .. } => return Err(Refusal::OtherGame),
            Action::Flag { cell, .. } if field.is_open(cell)? => {
                return Err(Refusal::FlagOnOpen(cell));
            }
            Action::Flag { cell, set } if field.is_flagged(cell)? == set => return Ok(None),
            Action::Flag { cell, set } => {
                return self.note(seat, Change::Flagged { at: cell, set }, clock).map(Some);
            }
            Action::Step(cell) if field.is_flagged(cell)? => return Err(Refusal::Flagged(cell)),
            Action::Step(cell) => (cell, vec![cell]),
            Action::Chord(cell) => (cell, chord(field, cell)?),
        };
        let change = match steps.iter().find(|&&cell| field.is_mine(cell) == Ok(true)) {
            Some(&mine) => Change::Exploded { at: mine },
            None => match numbered(field, field.reach(&steps)?)? {
                cells if cells.is_empty() => return Ok(None),
                cells => Change::Opened { at, cells },
            },
        };
        Ok(Some(self.fact(seat, change, clock)))
    }

    pub fn apply(&mut self, fact: &Fact) -> Result<(), Corrupt> {
        let (Fact::Moved(made) | Fact::Raced(made)) = fact else { return Err(Corrupt) };
        let index = self.field_index(made.seat);
        let tally = self.tallies.get_mut(made.seat.index()).ok_or(Corrupt)?;
        let (field, now) = (&mut self.fields[index], Duration::from_millis(made.millis));
        let applied = match &made.change {
            Change::Opening { cells, .. } | Change::Opened { cells, .. } => {
                // A shared opening is nobody's work.
                if self.race || matches!(made.change, Change::Opened { .. }) {
                    tally.opened += cells.len() as u32;
                }
                field.uncover(&cells.iter().map(|&(cell, _)| cell).collect::<Vec<_>>(), now)
            }
            Change::Flagged { at, .. } => field.toggle_flag(*at),
            Change::Exploded { at } => field.uncover(&[*at], now),
            Change::Hinted | Change::Retired => Ok(()),
        };
        tally.notes += usize::from(matches!(made.change, Change::Flagged { .. } | Change::Hinted));
        tally.out |= matches!(made.change, Change::Exploded { .. } | Change::Retired);
        self.hints += u32::from(made.change == Change::Hinted);
        self.millis = made.millis;
        applied.map_err(|_| Corrupt)
    }
}

fn numbered(field: &Minesweeper, cells: Vec<Cell>) -> Result<Vec<(Cell, u8)>, SizeError> {
    let mut cells: Vec<_> =
        cells.into_iter().map(|cell| Ok((cell, field.number(cell)?))).collect::<Result<_, _>>()?;
    cells.sort_unstable();
    Ok(cells)
}

/// The cells that a chord on `cell` steps on.
fn chord(field: &Minesweeper, cell: Cell) -> Result<Vec<Cell>, Refusal> {
    if !field.is_open(cell)? {
        return Err(Refusal::ChordOnHidden(cell));
    }
    let (flagged, others): (Vec<Cell>, Vec<Cell>) = field
        .layout()
        .size()
        .neighbours(cell)
        .partition(|&near| field.is_flagged(near) == Ok(true));
    match field.number(cell)? {
        number if usize::from(number) == flagged.len() => Ok(others),
        number => Err(Refusal::ChordFlags { cell, number, flags: flagged.len() }),
    }
}

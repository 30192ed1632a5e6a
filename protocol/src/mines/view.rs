//! Moves on a minefield, and the game that one viewer knows from them.

use serde::{Deserialize, Serialize};

use super::{Cell, Sight, Size, Tile};
use crate::{Event, Inconsistent, Seat, Seats};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub seat: Seat,
    /// The game's clock.
    pub millis: u64,
    pub change: Change,
}

/// What a move did. Opened cells come with their numbers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// The cells shown at the start.
    Opening {
        at: Cell,
        cells: Vec<(Cell, u8)>,
    },
    Opened {
        at: Cell,
        cells: Vec<(Cell, u8)>,
    },
    Flagged {
        at: Cell,
        set: bool,
    },
    Exploded {
        at: Cell,
    },
    Hinted,
    /// The player left a race, or held it up.
    Retired,
}

impl Change {
    pub fn at(&self) -> Option<Cell> {
        match *self {
            Self::Opening { at, .. } | Self::Opened { at, .. } => Some(at),
            Self::Flagged { at, .. } | Self::Exploded { at } => Some(at),
            Self::Hinted | Self::Retired => None,
        }
    }

    pub fn opened(&self) -> &[(Cell, u8)] {
        match self {
            Self::Opening { cells, .. } | Self::Opened { cells, .. } => cells,
            _ => &[],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MinesView {
    /// The shared field, or the viewer's own in a race.
    pub sight: Sight,
    /// Safe cells opened by each seat.
    pub opened: Vec<u32>,
    pub out: Seats,
    pub last: Option<Cell>,
    /// The clock at the last move seen, or at the end.
    pub millis: u64,
}

impl MinesView {
    pub(crate) fn new(size: Size, seats: usize) -> Self {
        Self {
            sight: Sight::new(size),
            opened: vec![0; seats],
            out: Seats::NONE,
            last: None,
            millis: 0,
        }
    }

    /// How much of the safe ground `seat` has opened, rounded down.
    pub fn percent_cleared(&self, seat: Seat) -> usize {
        self.opened[seat.index()] as usize * 100 / self.sight.size().safe_cells()
    }

    pub(crate) fn apply(&mut self, event: &Event) -> Result<(), Inconsistent> {
        match *event {
            Event::Moved(ref made) => self.make(made)?,
            Event::Gained { seat, cells } => self.gain(seat, cells),
            Event::Out(seat) => self.out = self.out.with(seat),
            _ => return Err(Inconsistent),
        }
        Ok(())
    }

    fn gain(&mut self, seat: Seat, cells: u32) {
        self.opened[seat.index()] = self.opened[seat.index()].saturating_add(cells);
    }

    fn make(&mut self, Move { seat, millis, change }: &Move) -> Result<(), Inconsistent> {
        for &(cell, number) in change.opened() {
            self.set(cell, Tile::Open(number))?;
        }
        self.gain(*seat, change.opened().len() as u32);
        match *change {
            Change::Flagged { at, set } => {
                self.set(at, if set { Tile::Flag } else { Tile::Hidden })?
            }
            Change::Exploded { at } => self.set(at, Tile::Exploded)?,
            _ => {}
        }
        if matches!(change, Change::Exploded { .. } | Change::Retired) {
            self.out = self.out.with(*seat);
        }
        self.last = change.at().or(self.last);
        self.millis = *millis;
        Ok(())
    }

    fn set(&mut self, cell: Cell, tile: Tile) -> Result<(), Inconsistent> {
        self.sight.set(cell, tile).map_err(|_| Inconsistent)
    }

    pub(crate) fn end(&mut self, mines: &[Cell], millis: u64) -> Result<(), Inconsistent> {
        let size = self.sight.size();
        let mut mined = vec![false; size.cells()];
        for &mine in mines {
            mined[size.index(mine).map_err(|_| Inconsistent)?] = true;
        }
        for (index, mined) in mined.into_iter().enumerate() {
            match (self.sight.tiles()[index], mined) {
                (Tile::Hidden, true) => self.set(size.cell(index), Tile::Mine)?,
                (Tile::Flag, false) => self.set(size.cell(index), Tile::WrongFlag)?,
                _ => {}
            }
        }
        self.millis = millis;
        Ok(())
    }

    pub fn is_cleared(&self) -> bool {
        self.sight.opened() == self.sight.size().safe_cells()
    }
}

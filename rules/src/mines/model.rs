//! One game of Minesweeper: steps, flags, the clock and the outcome. It reads no clock itself.

use std::time::Duration;

use super::draft::scatter;
use super::{Cell, Layout, Size, SizeError};

/// A game of Minesweeper. Every `now` is a reading of one clock of the caller's choice.
///
/// A cell off the field is an error that changes nothing. Moves after the end are ignored.
///
/// ```
/// use std::time::Duration;
/// use switch_rules::mines::{Cell, Layout, Minesweeper};
///
/// let at = Duration::from_secs;
/// let mut game = Minesweeper::new(Layout::from_text("...*.")?, at(100));
///
/// game.step(Cell { row: 0, col: 0 }, at(101))?; // A zero, so it floods.
/// assert_eq!(game.opened(), 3);
/// assert_eq!(game.number(Cell { row: 0, col: 2 })?, 1);
///
/// game.toggle_flag(Cell { row: 0, col: 3 })?;
/// assert_eq!(game.flags(), 1);
///
/// game.step(Cell { row: 0, col: 4 }, at(107))?;
/// assert!(game.is_won());
/// assert_eq!(game.seconds(at(500)), 7); // The clock stopped at the end.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Minesweeper {
    layout: Layout,
    open: Vec<bool>,
    flagged: Vec<bool>,
    opened: usize,
    flags: usize,
    progress: Progress,
}

#[derive(Clone, Copy, Debug)]
enum Progress {
    Unstarted,
    Playing { since: Duration },
    Won { took: Duration },
    Lost { took: Duration },
}

/// No game yet: a single hidden cell that ignores moves until [`Minesweeper::start`].
impl Default for Minesweeper {
    fn default() -> Self {
        let size = Size::new(1, 1, 0).expect("one safe cell is a field");
        let layout = Layout::new(size, vec![false], None);
        Self { progress: Progress::Unstarted, ..Self::new(layout, Duration::ZERO) }
    }
}

impl Minesweeper {
    /// Starts a game on `layout`, and its clock. Nothing is open, not even the layout's opening.
    pub fn new(layout: Layout, now: Duration) -> Self {
        let none = vec![false; layout.size().cells()];
        let progress = Progress::Playing { since: now };
        Self { layout, open: none.clone(), flagged: none, opened: 0, flags: 0, progress }
    }

    /// Starts a new game in place of this one, with the mines anywhere, as `seed` decides.
    ///
    /// ```
    /// use std::time::Duration;
    /// use switch_rules::mines::Minesweeper;
    ///
    /// let mut game = Minesweeper::default();
    /// assert!(game.start(3, 3, 9, [7; 32], Duration::ZERO).is_err()); // No safe cell.
    /// assert!(!game.has_started());
    ///
    /// game.start(16, 30, 99, [7; 32], Duration::ZERO)?;
    /// assert!(game.has_started());
    /// assert_eq!((game.rows(), game.cols(), game.mines()), (16, 30, 99));
    /// # Ok::<(), switch_rules::mines::SizeError>(())
    /// ```
    pub fn start(
        &mut self,
        rows: u64,
        cols: u64,
        mines: u64,
        seed: [u8; 32],
        now: Duration,
    ) -> Result<(), SizeError> {
        *self = Self::new(scatter(Size::new(rows, cols, mines)?, seed), now);
        Ok(())
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn rows(&self) -> usize {
        self.layout.size().rows()
    }

    pub fn cols(&self) -> usize {
        self.layout.size().cols()
    }

    pub fn mines(&self) -> usize {
        self.layout.size().mines()
    }

    /// How many flags are placed, which may be more than there are mines.
    pub fn flags(&self) -> usize {
        self.flags
    }

    /// How many safe cells are open.
    pub fn opened(&self) -> usize {
        self.opened
    }

    /// The time from the start until `now`, or until the end if the game is over.
    pub fn elapsed(&self, now: Duration) -> Duration {
        match self.progress {
            Progress::Unstarted => Duration::ZERO,
            Progress::Playing { since } => now.saturating_sub(since),
            Progress::Won { took } | Progress::Lost { took } => took,
        }
    }

    /// [`Minesweeper::elapsed`] in whole seconds.
    pub fn seconds(&self, now: Duration) -> u64 {
        self.elapsed(now).as_secs()
    }

    pub fn is_open(&self, cell: Cell) -> Result<bool, SizeError> {
        Ok(self.open[self.index(cell)?])
    }

    pub fn is_flagged(&self, cell: Cell) -> Result<bool, SizeError> {
        Ok(self.flagged[self.index(cell)?])
    }

    pub fn is_mine(&self, cell: Cell) -> Result<bool, SizeError> {
        self.layout.is_mine(cell)
    }

    /// The mines among the cell's eight neighbours, whether it is open or not.
    pub fn number(&self, cell: Cell) -> Result<u8, SizeError> {
        self.layout.number(cell)
    }

    /// False only for [`Minesweeper::default`], before its first game.
    pub fn has_started(&self) -> bool {
        !matches!(self.progress, Progress::Unstarted)
    }

    /// Whether every safe cell is open, and no mine.
    pub fn is_won(&self) -> bool {
        matches!(self.progress, Progress::Won { .. })
    }

    /// Whether a mine was stepped on.
    pub fn is_lost(&self) -> bool {
        matches!(self.progress, Progress::Lost { .. })
    }

    pub fn is_over(&self) -> bool {
        self.is_won() || self.is_lost()
    }

    /// Sets or clears a flag on any cell, even an open one.
    pub fn toggle_flag(&mut self, cell: Cell) -> Result<(), SizeError> {
        let index = self.index(cell)?;
        if self.is_playing() {
            self.set_flag(index, !self.flagged[index]);
        }
        Ok(())
    }

    /// Opens a cell, flagged or not. A zero floods, and a mine loses the game.
    pub fn step(&mut self, cell: Cell, now: Duration) -> Result<(), SizeError> {
        self.uncover(&self.reach(&[cell])?, now)
    }

    /// The hidden cells that stepping on all of `steps` would open, each once, with floods and
    /// stepped mines. It takes time in proportion to its result.
    ///
    /// With [`Minesweeper::uncover`] it makes a step in two halves, so that a caller can store the
    /// outcome before it takes effect.
    ///
    /// ```
    /// use std::time::Duration;
    /// use switch_rules::mines::{Cell, Layout, Minesweeper};
    ///
    /// let mut game = Minesweeper::new(Layout::from_text("..*")?, Duration::ZERO);
    /// let cells = game.reach(&[Cell { row: 0, col: 0 }, Cell { row: 0, col: 2 }])?;
    /// assert_eq!((cells.len(), game.opened()), (3, 0));
    ///
    /// game.uncover(&cells, Duration::ZERO)?;
    /// assert!(game.is_lost() && !game.is_won());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reach(&self, steps: &[Cell]) -> Result<Vec<Cell>, SizeError> {
        self.check(steps)?;
        if !self.is_playing() {
            return Ok(Vec::new());
        }
        let mut taken = self.open.clone();
        let is_new =
            |cell| self.index(cell).is_ok_and(|at| !std::mem::replace(&mut taken[at], true));
        Ok(self.layout.flood(steps, is_new))
    }

    /// Opens exactly these cells, without a flood, and removes their flags. A mine among them
    /// loses the game, even if they also hold the last safe cell.
    pub fn uncover(&mut self, cells: &[Cell], now: Duration) -> Result<(), SizeError> {
        self.check(cells)?;
        if !self.is_playing() {
            return Ok(());
        }
        let mut exploded = false;
        for &cell in cells {
            let index = self.index(cell)?;
            let mine = self.is_mine(cell)?;
            if !std::mem::replace(&mut self.open[index], true) {
                self.set_flag(index, false);
                self.opened += usize::from(!mine);
                exploded |= mine;
            }
        }
        let took = self.elapsed(now);
        if exploded {
            self.progress = Progress::Lost { took };
        } else if self.opened == self.layout.size().safe_cells() {
            self.progress = Progress::Won { took };
        }
        Ok(())
    }

    fn is_playing(&self) -> bool {
        matches!(self.progress, Progress::Playing { .. })
    }

    fn set_flag(&mut self, index: usize, flag: bool) {
        let had = std::mem::replace(&mut self.flagged[index], flag);
        self.flags = self.flags + usize::from(flag) - usize::from(had);
    }

    fn index(&self, cell: Cell) -> Result<usize, SizeError> {
        self.layout.size().index(cell)
    }

    fn check(&self, cells: &[Cell]) -> Result<(), SizeError> {
        for &cell in cells {
            self.index(cell)?;
        }
        Ok(())
    }
}

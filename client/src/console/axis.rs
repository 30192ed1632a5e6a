//! A board's rows, or its columns: which are in view, and which the cursor is on.

use std::ops::Range;

/// Keys keep this many cells in view beyond the cursor, since a move depends on its neighbours.
const MARGIN: usize = 2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    length: usize,
    cursor: usize,
    first: usize,
    shown: usize,
}

impl Axis {
    pub fn new(length: usize, cursor: usize) -> Self {
        Self { length, cursor, first: 0, shown: length }
    }

    pub fn length(self) -> usize {
        self.length
    }

    pub fn cursor(self) -> usize {
        self.cursor
    }

    pub fn in_view(self) -> Range<usize> {
        self.first..self.first + self.shown
    }

    pub fn is_whole(self) -> bool {
        self.shown == self.length
    }

    /// Shows as many cells as there is `room` for. A change of room centres the cursor.
    pub fn fit(&mut self, room: usize) {
        let shown = room.clamp(1, self.length);
        if shown != self.shown {
            self.shown = shown;
            self.show_from(self.cursor.saturating_sub(shown / 2));
        }
    }

    pub fn step(&mut self, by: isize) {
        self.cursor = self.cursor.saturating_add_signed(by).min(self.length - 1);
        let margin = MARGIN.min((self.shown - 1) / 2);
        let earliest = (self.cursor + margin + 1).saturating_sub(self.shown);
        self.show_from(self.first.max(earliest).min(self.cursor.saturating_sub(margin)));
    }

    pub fn turn_page(&mut self, by: isize) {
        self.step(by * self.shown.cast_signed());
    }

    /// The view moves only if `cell` is outside it, so a click never moves it.
    pub fn go_to(&mut self, cell: usize) {
        self.cursor = cell;
        if !self.in_view().contains(&cell) {
            self.show_from(cell.saturating_sub(self.shown / 2));
        }
    }

    /// Moves the view, and takes the cursor along if it would be left out.
    pub fn scroll(&mut self, by: isize) {
        self.show_from(self.first.saturating_add_signed(by));
        self.cursor = self.cursor.clamp(self.first, self.first + self.shown - 1);
    }

    /// The cell that is `offset` into the view.
    pub fn at(self, offset: usize) -> Option<usize> {
        (offset < self.shown).then_some(self.first + offset)
    }

    fn show_from(&mut self, first: usize) {
        self.first = first.min(self.length - self.shown);
    }
}

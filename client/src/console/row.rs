//! One row of the screen, and how to turn one row into another.

use std::fmt::Write;

use anstyle::Style;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Styled text that never reaches the screen's last column, where terminals differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Row {
    characters: Vec<(char, Style)>,
    width: usize,
    room: usize,
}

impl Row {
    /// An empty row for a screen of `columns`.
    pub fn new(columns: usize) -> Self {
        Self { characters: Vec::new(), width: 0, room: columns.saturating_sub(1) }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn has_room_for(&self, text: &str) -> bool {
        self.width + text.width() <= self.room
    }

    /// Adds as much of `text` as fits.
    pub fn push(&mut self, text: &str, style: Style) {
        for grapheme in text.graphemes(true) {
            if !self.has_room_for(grapheme) {
                self.room = self.width;
                return;
            }
            self.characters.extend(grapheme.chars().map(|character| (character, style)));
            self.width += grapheme.width();
        }
    }

    /// Adds a character that is one column wide, if it fits.
    pub fn push_narrow(&mut self, character: char, style: Style) {
        if self.width < self.room {
            self.characters.push((character, style));
            self.width += 1;
        }
    }

    /// Writes this row where the cursor is, at the start of an empty one.
    pub fn draw(&self, out: &mut String) {
        if self.is_ascii() {
            return draw(&self.characters, out);
        }
        // A terminal may take an emoji to be wider than it is taken here, so wrapping is turned off.
        out.push_str("\x1b[?7l");
        draw(&self.characters, out);
        out.push_str("\x1b[?7h");
    }

    /// Writes what differs from `old`, which the cursor is somewhere on.
    pub fn draw_over(&self, old: &Self, out: &mut String) {
        if !self.is_ascii() || !old.is_ascii() {
            out.push_str("\r\x1b[K");
            return self.draw(out);
        }
        let differs = |&column: &usize| self.characters.get(column) != old.characters.get(column);
        if let Some(first) = (0..self.width).find(differs) {
            let last = (0..self.width).rfind(differs).unwrap_or(first);
            move_to_column(first, out);
            draw(&self.characters[first..=last], out);
        }
        if self.width < old.width {
            move_to_column(self.width, out);
            out.push_str("\x1b[K");
        }
    }

    fn is_ascii(&self) -> bool {
        self.characters.iter().all(|(character, _)| character.is_ascii())
    }
}

pub(super) fn move_to_column(column: usize, out: &mut String) {
    // Writing to a String cannot fail.
    let _ = write!(out, "\x1b[{}G", column + 1);
}

fn draw(characters: &[(char, Style)], out: &mut String) {
    for run in characters.chunk_by(|one, next| one.1 == next.1) {
        let style = run[0].1;
        let text: String = run.iter().map(|&(character, _)| character).collect();
        let _ = write!(out, "{style}{text}{style:#}");
    }
}

//! The text that is being typed, and the place in it.

use anstyle::Style;
use unicode_segmentation::UnicodeSegmentation;

use super::row::Row;

/// The most that is kept of a paste.
const MAX_BYTES: usize = 64 << 10;

/// A place that the cursor can go to, or that text can be cut up to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    Start,
    WordBefore,
    Before,
    After,
    WordAfter,
    End,
}

/// It holds no control character but the line breaks of a paste.
#[derive(Clone, Debug, Default)]
pub(super) struct Draft {
    text: String,
    /// A byte offset, never inside a character.
    cursor: usize,
}

impl Draft {
    /// With the cursor at the end.
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), cursor: text.len() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn before_cursor(&self) -> &str {
        &self.text[..self.cursor]
    }

    pub fn insert(&mut self, text: &str) {
        let mut text = text.replace('\t', " ");
        text.retain(|character| character == '\n' || !character.is_control());
        text.truncate(text.floor_char_boundary(MAX_BYTES.saturating_sub(self.text.len())));
        self.text.insert_str(self.cursor, &text);
        self.cursor += text.len();
    }

    /// Lines pasted into a command are part of it, so none of them can become a command itself.
    pub fn paste(&mut self, text: &str) {
        let lines: Vec<&str> = text.split(['\r', '\n']).filter(|line| !line.is_empty()).collect();
        self.insert(&lines.join(if self.text.is_empty() { "\n" } else { " " }));
    }

    /// Replaces the text from the offset `start` up to the cursor.
    pub fn replace_from(&mut self, start: usize, text: &str) {
        self.text.drain(start..self.cursor);
        self.cursor = start;
        self.insert(text);
    }

    pub fn go(&mut self, reach: Reach) {
        self.cursor = self.offset_of(reach);
    }

    /// Removes the text between the cursor and `reach`, and returns it.
    pub fn cut(&mut self, reach: Reach) -> String {
        let other = self.offset_of(reach);
        let range = self.cursor.min(other)..self.cursor.max(other);
        self.cursor = range.start;
        self.text.drain(range).collect()
    }

    fn offset_of(&self, reach: Reach) -> usize {
        let (before, after) = self.text.split_at(self.cursor);
        let is_in_word = |character: char| !character.is_whitespace();
        match reach {
            Reach::Start => 0,
            Reach::WordBefore => before.trim_end().trim_end_matches(is_in_word).len(),
            Reach::Before => self.cursor - before.graphemes(true).next_back().map_or(0, str::len),
            Reach::After => self.cursor + after.graphemes(true).next().map_or(0, str::len),
            Reach::WordAfter => {
                self.text.len() - after.trim_start().trim_start_matches(is_in_word).len()
            }
            Reach::End => self.text.len(),
        }
    }

    /// The prompt and the draft, folded for a screen of `columns`.
    pub fn lay_out(&self, prompt: &str, prompt_style: Style, columns: usize) -> Layout {
        let mut layout = Layout { rows: Vec::new(), cursor_row: 0, cursor_column: 0 };
        let mut row = Row::new(columns);
        let (before, after) = self.text.split_at(self.cursor);
        layout.fold(&mut row, prompt, prompt_style, columns);
        layout.fold(&mut row, before, Style::new(), columns);
        layout.cursor_row = layout.rows.len();
        layout.cursor_column = row.width();
        layout.fold(&mut row, after, Style::new(), columns);
        layout.rows.push(row);
        layout
    }
}

/// Rows of the screen, and where the cursor is among them.
pub(super) struct Layout {
    pub rows: Vec<Row>,
    pub cursor_row: usize,
    pub cursor_column: usize,
}

impl Layout {
    /// Adds `text` to `row`, and each row that fills up to the rest.
    fn fold(&mut self, row: &mut Row, text: &str, style: Style, columns: usize) {
        for grapheme in text.graphemes(true) {
            if grapheme == "\n" || !row.has_room_for(grapheme) {
                self.rows.push(std::mem::replace(row, Row::new(columns)));
            }
            if grapheme != "\n" {
                row.push(grapheme, style);
            }
        }
    }

    /// Keeps at most `height` rows, the cursor's among them.
    pub fn limit(&mut self, height: usize) {
        let height = height.max(1);
        let above = (self.cursor_row + 1).saturating_sub(height);
        self.rows.drain(..above);
        self.rows.truncate(height);
        self.cursor_row -= above;
    }
}

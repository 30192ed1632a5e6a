//! The rows below the log that are drawn in place. It does no IO: it only makes escape sequences.

use std::cmp::Ordering;
use std::collections::VecDeque;
use std::fmt::Write;

use textwrap::core::display_width;

use super::row::{Row, move_to_column};
use super::terminal::Size;

/// Enough lines of the log to fill a screen again.
const RECENT_LINES: usize = 200;

/// What the region should show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Frame {
    /// The screen that it was laid out for.
    pub size: Size,
    /// At least one, and no more than the screen has.
    pub rows: Vec<Row>,
    pub cursor_row: usize,
    pub cursor_column: usize,
    /// It lies at the foot of the screen, where nothing that is printed moves it under the mouse.
    pub takes_clicks: bool,
}

/// What is on the screen now.
pub(super) struct Region {
    size: Size,
    shown: Option<Frame>,
    /// The row of the frame that the cursor is on.
    cursor_row: usize,
    /// Empty rows between the log and a frame that has shrunk at the foot of the screen.
    slack: usize,
    recent: VecDeque<String>,
}

impl Region {
    pub fn new(size: Size) -> Self {
        Self { size, shown: None, cursor_row: 0, slack: 0, recent: VecDeque::new() }
    }

    /// Empties the screen.
    pub fn clear(&mut self, out: &mut String) {
        self.recent.clear();
        self.start_afresh(out);
    }

    /// Takes note of the screen's size. If that has changed, the next `update` draws everything.
    pub fn resize(&mut self, size: Size, out: &mut String) {
        let old = std::mem::replace(&mut self.size, size);
        if size == old || self.shown.is_none() {
            return;
        }
        if size.columns >= old.columns && size.rows >= old.rows {
            self.erase(out);
            return;
        }
        // Terminals differ in how they fold and drop rows, so nothing is where it was.
        let kept = size.rows.saturating_sub(1);
        self.start_afresh(out);
        for line in self.recent.iter().skip(self.recent.len().saturating_sub(kept)) {
            write_line(line, out);
        }
    }

    /// Adds `lines` to the log, and shows `frame` below it. Only what changes is written.
    pub fn update(&mut self, lines: &[&str], frame: Option<Frame>, out: &mut String) {
        match (self.shown.take(), &frame) {
            (Some(old), Some(new)) if self.can_keep(&old, new, lines) => {
                self.insert(lines, old.rows.len(), out);
                self.amend(&old, new, out);
                if !lines.is_empty() || old != *new {
                    self.place_cursor(new, out);
                }
            }
            (old, _) => {
                self.shown = old;
                let freed = self.erase(out);
                for line in lines {
                    write_line(line, out);
                }
                if let Some(new) = &frame {
                    self.draw(new, freed.saturating_sub(lines.len()), out);
                }
            }
        }
        self.shown = frame;
        let latest = &lines[lines.len().saturating_sub(RECENT_LINES)..];
        self.recent.extend(latest.iter().map(|&line| line.to_owned()));
        self.recent.drain(..self.recent.len().saturating_sub(RECENT_LINES));
    }

    fn can_keep(&self, old: &Frame, new: &Frame, lines: &[&str]) -> bool {
        let fits = |line: &&str| display_width(line) <= self.size.columns;
        old.rows.len() == new.rows.len()
            && old.takes_clicks == new.takes_clicks
            && lines.len() + old.rows.len() <= self.size.rows
            && (lines.is_empty() || self.slack == 0)
            && lines.iter().all(fits)
    }

    /// Makes room below the frame, and pushes the frame into it. A scrolling region would be
    /// shorter, but some terminals keep no history of one.
    fn insert(&mut self, lines: &[&str], height: usize, out: &mut String) {
        if lines.is_empty() {
            return;
        }
        self.move_to_row(height - 1, out);
        out.push_str(&"\n".repeat(lines.len()));
        self.cursor_row += lines.len();
        self.move_to_row(0, out);
        // Writing to a String cannot fail.
        let _ = write!(out, "\r\x1b[{}L", lines.len());
        for line in lines {
            write_line(line, out);
        }
    }

    fn amend(&mut self, old: &Frame, new: &Frame, out: &mut String) {
        for (index, (old, new)) in old.rows.iter().zip(&new.rows).enumerate() {
            if old != new {
                self.move_to_row(index, out);
                new.draw_over(old, out);
            }
        }
    }

    /// Draws `frame` from the cursor on. `free` rows are known to be left on the screen.
    fn draw(&mut self, frame: &Frame, free: usize, out: &mut String) {
        let last = frame.rows.len() - 1;
        if frame.takes_clicks {
            self.slack = free.saturating_sub(frame.rows.len());
            out.push_str(&"\n".repeat(self.slack + last));
            let _ = write!(out, "\x1b[{}B", self.size.rows);
            self.cursor_row = last;
            self.move_to_row(0, out);
        }
        for (index, row) in frame.rows.iter().enumerate() {
            if index > 0 {
                out.push_str("\r\n");
            }
            row.draw(out);
        }
        self.cursor_row = last;
        self.place_cursor(frame, out);
    }

    /// Leaves the cursor just below the log, and returns how many rows it has emptied.
    fn erase(&mut self, out: &mut String) -> usize {
        let Some(old) = self.shown.take() else { return 0 };
        let slack = std::mem::take(&mut self.slack);
        self.cursor_row += slack;
        self.move_to_row(0, out);
        erase_from_this_row(out);
        slack + old.rows.len()
    }

    fn start_afresh(&mut self, out: &mut String) {
        out.push_str("\x1b[H");
        erase_from_this_row(out);
        self.shown = None;
        self.cursor_row = 0;
        self.slack = 0;
    }

    fn place_cursor(&mut self, frame: &Frame, out: &mut String) {
        self.move_to_row(frame.cursor_row, out);
        move_to_column(frame.cursor_column, out);
    }

    fn move_to_row(&mut self, row: usize, out: &mut String) {
        let distance = row.abs_diff(self.cursor_row);
        let _ = match row.cmp(&self.cursor_row) {
            Ordering::Less => write!(out, "\x1b[{distance}A"),
            Ordering::Equal => Ok(()),
            Ordering::Greater => write!(out, "\x1b[{distance}B"),
        };
        self.cursor_row = row;
    }
}

/// In two steps, since some terminals copy a screen that is erased whole into their history.
fn erase_from_this_row(out: &mut String) {
    out.push_str("\x1b[2G\x1b[J\r\x1b[K");
}

fn write_line(line: &str, out: &mut String) {
    out.push_str(line);
    out.push_str("\r\n");
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU16;

    use anstyle::Style;
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::console::scrollback::all_rows;

    const SIZE: Size = Size { columns: 12, rows: 8 };

    fn frame(texts: &[String], takes_clicks: bool) -> Frame {
        let mut rows = vec![Row::new(SIZE.columns); texts.len()];
        for (row, text) in rows.iter_mut().zip(texts) {
            row.push(text, Style::new());
        }
        Frame { size: SIZE, rows, cursor_row: texts.len() / 2, cursor_column: 3, takes_clicks }
    }

    /// Every row with something on it, those that have scrolled away too.
    fn written_rows(screen: &mut vt100::Screen) -> Vec<String> {
        let mut rows = all_rows(screen);
        rows.retain(|row| !row.is_empty());
        rows
    }

    proptest! {
        #[test]
        fn a_terminal_always_shows_the_whole_log_and_then_the_frame(
            updates in vec((vec("[x-z]{1,30}|[xy]{1,12}", 0..4), vec("[ab]{1,11}|[a世]{1,5}", 1..=4), any::<bool>()), 1..30),
        ) {
            let [rows, columns] = [SIZE.rows, SIZE.columns].map(|count| NonZeroU16::new(count as u16).unwrap());
            let mut terminal = vt100::Parser::new(rows, columns, 1000);
            let mut region = Region::new(SIZE);
            let mut log = Vec::new();
            for (lines, texts, takes_clicks) in updates {
                let mut out = String::new();
                let lines: Vec<&str> = lines.iter().map(String::as_str).collect();
                region.update(&lines, Some(frame(&texts, takes_clicks)), &mut out);
                terminal.process(out.as_bytes());

                let folded = lines.iter().flat_map(|line| line.as_bytes().chunks(SIZE.columns));
                log.extend(folded.map(|row| String::from_utf8(row.into()).unwrap()));
                prop_assert_eq!(written_rows(terminal.screen_mut()), [log.as_slice(), &texts].concat());
                let (row, column) = terminal.screen().cursor_position();
                let top = usize::from(row) - texts.len() / 2;
                let in_view: Vec<String> = terminal.screen().rows(0, u16::MAX).collect();
                prop_assert_eq!((&in_view[top..top + texts.len()], column), (texts.as_slice(), 3));
                prop_assert!(!takes_clicks || top + texts.len() == SIZE.rows);
            }
        }
    }

    #[test]
    fn only_what_has_changed_is_written() {
        let mut region = Region::new(SIZE);
        let mut update = |lines: &[&str], second: &str| {
            let mut out = String::new();
            region.update(lines, Some(frame(&["top".into(), second.into()], true)), &mut out);
            out
        };
        update(&[], "abcde");
        assert_eq!(update(&[], "abcde"), "");
        assert_eq!(update(&[], "abXde"), "\x1b[3GX\x1b[4G");
        let news = update(&["news"], "abXde");
        assert!(news.contains("news") && !news.contains("top") && !news.contains("ab"), "{news:?}");
    }
}

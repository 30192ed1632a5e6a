//! The foot of a terminal: a board or some status lines, and the line that is being typed.

use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

use anstyle::AnsiColor;
use crossterm::event::{Event, KeyEvent};
use switch_games::{Line, Report};
use tokio::sync::mpsc::Receiver;

use super::board::Board;
use super::editor::{Editor, Outcome};
use super::menu::Vocabulary;
use super::region::Frame;
use super::row::Row;
use super::terminal::Size;
use super::{Printer, Screen, keyboard};
use crate::{Input, Session};

/// Dropping it gives the terminal back.
pub(super) struct Prompt {
    screen: Screen,
    printer: Printer,
    events: Receiver<Event>,
    editor: Editor,
    vocabulary: Vocabulary,
    /// What stands before the draft.
    label: String,
    board: Option<Board>,
    /// The board or the status lines, as last drawn.
    above: Vec<Row>,
    /// The row of the screen on which they start, while there is a board.
    top: usize,
    /// Commands that have been entered, and wait their turn.
    entered: VecDeque<String>,
    /// A move was made in the last `show`, and is sent when the link next wakes.
    has_moved: bool,
}

impl Prompt {
    pub fn open(screen: Screen, printer: Printer) -> io::Result<Self> {
        let prompt = Self {
            events: keyboard::listen(screen.clone())?,
            screen,
            printer,
            editor: Editor::default(),
            vocabulary: Vocabulary::default(),
            label: String::new(),
            board: None,
            above: Vec::new(),
            top: 0,
            entered: VecDeque::new(),
            has_moved: false,
        };
        prompt.screen.take()?;
        Ok(prompt)
    }

    /// Whether the terminal has gone.
    pub fn is_gone(&self) -> bool {
        self.events.is_closed()
    }

    /// As [`Player::input`](crate::link::Player::input). After [`Input::Redraw`], show again.
    pub async fn input(&mut self, wants_line: bool) -> Input {
        if std::mem::take(&mut self.has_moved) {
            return Input::Redraw;
        }
        if wants_line && let Some(line) = self.entered.pop_front() {
            return Input::Line(line);
        }
        let Some(event) = self.events.recv().await else { return Input::Interrupt };
        match event {
            Event::Key(key) => return self.press(key),
            Event::Paste(text) => {
                self.leave_board();
                self.editor.paste(&text);
            }
            Event::Mouse(mouse) => {
                if let Some(board) = &mut self.board {
                    board.use_mouse(mouse, self.top, Instant::now());
                }
            }
            Event::Resize(..) | Event::FocusGained | Event::FocusLost => {}
        }
        Input::Redraw
    }

    fn press(&mut self, key: KeyEvent) -> Input {
        if self.editor.is_blank() && self.board.as_mut().is_some_and(|board| board.press_key(key)) {
            return Input::Redraw;
        }
        self.leave_board();
        match self.editor.press(key, &self.vocabulary) {
            Some(Outcome::Interrupt) => return Input::Interrupt,
            Some(Outcome::End) => return Input::End,
            Some(Outcome::ClearScreen) => self.screen.clear(),
            Some(Outcome::Entered(text)) => {
                let mut echo = String::new();
                for line in text.split('\n') {
                    // Enter may still be going when a game ends, and must not push its result away.
                    if !line.is_empty() {
                        echo += &format!("{}> {line}\n", self.label);
                    }
                    self.entered.push_back(line.into());
                }
                self.write(&echo);
            }
            None => {}
        }
        Input::Redraw
    }

    fn leave_board(&mut self) {
        if let Some(board) = &mut self.board {
            board.leave();
        }
    }

    /// Puts `question` before the draft, with nothing above it.
    pub fn ask(&mut self, question: &str) {
        self.label = question.into();
        self.vocabulary = Vocabulary::default();
        self.board = None;
        self.above.clear();
        self.write("");
    }

    /// Prints `reports`, and brings everything below them up to date with `session`.
    pub fn show(
        &mut self,
        session: &mut Session,
        status: &[Line],
        mut reports: Vec<Report>,
        now: Duration,
    ) {
        let size = Size::of_terminal().unwrap_or(Size::USUAL);
        let paint = self.printer.paint();
        self.label = session.prompt(now);
        self.vocabulary = Vocabulary {
            verbs: switch_games::command::verbs().collect(),
            arguments: session.arguments(),
        };
        self.above = status.iter().map(|line| paint.row(line, size.columns)).collect();
        let seen = session.seen().filter(|_| Board::fits(size));
        let Some((seen, grid)) = seen.and_then(|seen| Some((seen, seen.grid()?))) else {
            self.board = None;
            return self.print(&reports);
        };
        reports.retain(|report| report.replay || !grid.shows(report));
        if seen.ending().is_some() {
            // Its last picture is printed, so that it stays when the board has gone.
            self.board = None;
            return self.print(&reports);
        }
        reports.retain(|report| report.replay || report.event.is_some());

        let game = seen.lineup().key;
        self.board.take_if(|board| !board.is_for(game, grid));
        let board = self.board.get_or_insert_with(|| Board::new(game, grid));
        board.follow(grid);
        let is_answered = self.entered.is_empty() && session.unanswered().next().is_none();
        let action = if is_answered { board.next_action(grid) } else { None };
        let status = grid.status(seen.scene(self.printer.look(), session.clock(now)));
        self.above = board.draw(grid, &status, size, paint);
        self.print(&reports);
        if let Some(action) = action {
            session.act(action);
            self.has_moved = true;
        }
    }

    pub fn print(&mut self, reports: &[Report]) {
        let columns = self.printer.look().columns;
        let lines = reports.iter().flat_map(|report| &report.lines);
        let text: String = lines.map(|line| self.printer.text(line, columns) + "\n").collect();
        self.write(&text);
    }

    /// Adds the lines of `text` to the log as they are, and draws the rest below them.
    pub fn write(&mut self, text: &str) {
        let size = Size::of_terminal().unwrap_or(Size::USUAL);
        // What was laid out for another width waits for the next `show`.
        let fitting = self.above.iter().filter(|row| row.width() < size.columns);
        let mut rows: Vec<Row> = fitting.take(size.rows.saturating_sub(2)).cloned().collect();
        // The usual bright colours are hard to read on a light background.
        let style = self.printer.paint().style(AnsiColor::Green.on_default());
        let typed = self.editor.lay_out(&self.label, style, size.columns, size.rows - rows.len());
        let cursor_row = rows.len() + typed.cursor_row;
        rows.extend(typed.rows);
        self.top = size.rows.saturating_sub(rows.len());
        let takes_clicks = self.board.is_some();
        let cursor_column = typed.cursor_column;
        self.screen.show(text, Frame { size, rows, cursor_row, cursor_column, takes_clicks });
    }

    pub fn ring(&self) {
        self.screen.ring();
    }
}

impl Drop for Prompt {
    fn drop(&mut self) {
        self.screen.close();
    }
}

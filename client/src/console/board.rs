//! A game's [`Grid`], drawn in place and played with the keys or the mouse. It does no IO.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use switch_games::kit::prose::column_digits;
use switch_games::{Action, Glyph, Grid, Line, Mark, Press, Tone};
use switch_protocol::GameKey;

use super::axis::Axis;
use super::paint::Paint;
use super::row::Row;
use super::terminal::Size;

/// A smaller screen gets printed pictures.
const SMALLEST: Size = Size { columns: 24, rows: 14 };
/// Room for a row's number.
const MARGIN: usize = 4;
/// A mark, and then the symbol.
const CELL_WIDTH: usize = 2;
/// The log keeps this many rows if the whole grid then fits, and otherwise more.
const FEWEST_LOG_ROWS: usize = 2;
const LONG_STEP: isize = 5;
const WHEEL_STEP: isize = 3;
const DOUBLE_CLICK: Duration = Duration::from_millis(350);

/// A row and a column.
type Cell = (usize, usize);

/// Where Enter and Space go.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Focus {
    Prompt,
    Cursor,
}

pub(super) struct Board {
    game: GameKey,
    rows: Axis,
    columns: Axis,
    focus: Focus,
    /// The grid's own focus, when it was last looked at.
    suggested: Cell,
    /// The presses that wait their turn. Each is read against what the one before has left.
    presses: VecDeque<(Cell, Press)>,
    /// The move that the server is being asked to make.
    asked: Option<(Cell, Action)>,
    last_click: Option<(Cell, Instant)>,
}

impl Board {
    pub fn fits(size: Size) -> bool {
        size.columns >= SMALLEST.columns && size.rows >= SMALLEST.rows
    }

    pub fn new(game: GameKey, grid: &dyn Grid) -> Self {
        let (rows, columns) = grid.size();
        let suggested = grid.focus();
        Self {
            game,
            rows: Axis::new(rows, suggested.0),
            columns: Axis::new(columns, suggested.1),
            focus: Focus::Prompt,
            suggested,
            presses: VecDeque::new(),
            asked: None,
            last_click: None,
        }
    }

    pub fn is_for(&self, game: GameKey, grid: &dyn Grid) -> bool {
        self.game == game && grid.size() == (self.rows.length(), self.columns.length())
    }

    /// Returns whether the key was the board's. Enter and Space are only after an arrow or a click,
    /// so that a stray one after a typed command makes no move.
    pub fn press_key(&mut self, key: KeyEvent) -> bool {
        let step = if key.modifiers.is_empty() { 1 } else { LONG_STEP };
        match key.code {
            // The first arrow only shows where the cursor is, which may be on a hint.
            KeyCode::Up | KeyCode::Down | KeyCode::Left | KeyCode::Right
                if self.focus == Focus::Prompt => {}
            KeyCode::Up => self.rows.step(-step),
            KeyCode::Down => self.rows.step(step),
            KeyCode::Left => self.columns.step(-step),
            KeyCode::Right => self.columns.step(step),
            KeyCode::PageUp => self.rows.turn_page(-1),
            KeyCode::PageDown => self.rows.turn_page(1),
            KeyCode::Home => self.columns.turn_page(-1),
            KeyCode::End => self.columns.turn_page(1),
            KeyCode::Enter if self.focus == Focus::Cursor => self.press(Press::Primary),
            KeyCode::Char(' ') if self.focus == Focus::Cursor => self.press(Press::Secondary),
            _ => return false,
        }
        self.focus = Focus::Cursor;
        true
    }

    pub fn leave(&mut self) {
        self.focus = Focus::Prompt;
    }

    /// `top` is the row of the screen on which the board starts.
    pub fn use_mouse(&mut self, mouse: MouseEvent, top: usize, now: Instant) {
        // Some terminals keep the right button to themselves, and few mice scroll sideways.
        let is_modified = mouse.modifiers != KeyModifiers::NONE;
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left | MouseButton::Middle) if !is_modified => {
                self.click(mouse, top, Press::Primary, now);
            }
            MouseEventKind::Down(_) => self.click(mouse, top, Press::Secondary, now),
            MouseEventKind::ScrollUp if !is_modified => self.rows.scroll(-WHEEL_STEP),
            MouseEventKind::ScrollDown if !is_modified => self.rows.scroll(WHEEL_STEP),
            MouseEventKind::ScrollUp | MouseEventKind::ScrollLeft => {
                self.columns.scroll(-WHEEL_STEP)
            }
            MouseEventKind::ScrollDown | MouseEventKind::ScrollRight => {
                self.columns.scroll(WHEEL_STEP)
            }
            MouseEventKind::Up(_) | MouseEventKind::Drag(_) | MouseEventKind::Moved => {}
        }
    }

    fn click(&mut self, mouse: MouseEvent, top: usize, press: Press, now: Instant) {
        let Some(cell) = self.cell_under(mouse, top) else { return };
        if press == Press::Primary {
            // The second half of a double click would act on what the first has just uncovered.
            let last = self.last_click.replace((cell, now));
            if last.is_some_and(|(clicked, then)| clicked == cell && now - then < DOUBLE_CLICK) {
                return;
            }
        }
        self.go_to(cell);
        self.focus = Focus::Cursor;
        self.press(press);
    }

    fn cell_under(&self, mouse: MouseEvent, top: usize) -> Option<Cell> {
        let down = usize::from(mouse.row).checked_sub(top + self.places().count())?;
        let across = usize::from(mouse.column).checked_sub(MARGIN)? / CELL_WIDTH;
        Some((self.rows.at(down)?, self.columns.at(across)?))
    }

    fn go_to(&mut self, (row, column): Cell) {
        self.rows.go_to(row);
        self.columns.go_to(column);
    }

    fn cursor(&self) -> Cell {
        (self.rows.cursor(), self.columns.cursor())
    }

    fn press(&mut self, press: Press) {
        if press == Press::Secondary || !self.is_unanswered(self.cursor()) {
            self.presses.push_back((self.cursor(), press));
        }
    }

    fn is_unanswered(&self, cell: Cell) -> bool {
        self.is_asked(cell) || self.presses.iter().any(|&(pressed, _)| pressed == cell)
    }

    fn is_asked(&self, cell: Cell) -> bool {
        self.asked.is_some_and(|(asked, _)| asked == cell)
    }

    /// Takes the cursor to a hint or a typed move. A pressed cell has had it, and it may have moved on.
    pub fn follow(&mut self, grid: &dyn Grid) {
        let suggested = grid.focus();
        if suggested != self.suggested && !self.is_asked(suggested) {
            self.go_to(suggested);
        }
        self.suggested = suggested;
    }

    /// The move for the next press that does anything. Call it once all before are answered.
    pub fn next_action(&mut self, grid: &dyn Grid) -> Option<Action> {
        self.asked = None;
        while let Some((cell, press)) = self.presses.pop_front() {
            if let Some(action) = grid.press(cell.0, cell.1, press) {
                self.asked = Some((cell, action));
                return Some(action);
            }
        }
        None
    }

    /// The column numbers, the cells in view, the `status` and a word on the keys. They leave room
    /// on a screen of `size` for the log and a prompt.
    pub fn draw(&mut self, grid: &dyn Grid, status: &[Line], size: Size, paint: Paint) -> Vec<Row> {
        let spare = size.rows.saturating_sub(self.places().count() + status.len() + 2);
        let fits_whole = self.rows.length() + FEWEST_LOG_ROWS <= spare;
        let log_rows = if fits_whole { FEWEST_LOG_ROWS } else { (size.rows / 5).max(4) };
        self.rows.fit(spare.saturating_sub(log_rows));
        // The last two columns are the cursor's closing bracket, and the one that is never used.
        self.columns.fit(size.columns.saturating_sub(MARGIN + 2) / CELL_WIDTH);

        let mut lines: Vec<Row> =
            self.places().map(|place| paint.row(&self.heading(place), size.columns)).collect();
        lines.extend(self.rows.in_view().map(|row| self.draw_row(grid, row, size, paint)));
        lines.extend(
            status.iter().chain([&self.guide(grid)]).map(|line| paint.row(line, size.columns)),
        );
        lines
    }

    /// How a cell looks, counting the moves that have not been answered.
    fn glyph(&self, grid: &dyn Grid, (row, column): Cell) -> Glyph {
        let waiting = self.presses.iter().rfind(|&&(cell, _)| cell == (row, column));
        let asked = self.asked.filter(|_| self.is_asked((row, column))).map(|(_, action)| action);
        let action = waiting.and_then(|&(_, press)| grid.press(row, column, press)).or(asked);
        match action.and_then(|action| grid.preview(action)) {
            Some((.., glyph)) => glyph,
            None => grid.glyph(row, column),
        }
    }

    /// Column numbers are written downwards, with a row for each of these.
    fn places(&self) -> impl Iterator<Item = usize> {
        [100, 10, 1].into_iter().filter(|&place| place <= self.columns.length())
    }

    fn heading(&self, place: usize) -> Line {
        let mut line = Line::new(" ".repeat(MARGIN));
        line.push(Some(Tone::Faint), column_digits(self.columns.in_view(), place));
        line
    }

    fn draw_row(&self, grid: &dyn Grid, row: usize, size: Size, paint: Paint) -> Row {
        let mut line = Row::new(size.columns);
        line.push(&format!("{:>3} ", row + 1), paint.tone(Some(Tone::Faint)));
        let bracket = paint.tone(Some(Tone::Strong));
        let mut follows_cursor = false;
        for column in self.columns.in_view() {
            let glyph = self.glyph(grid, (row, column));
            let is_cursor = self.focus == Focus::Cursor && self.cursor() == (row, column);
            let (sign, marked) = glyph.mark.map_or((' ', Style::new()), sign_of);
            let marked = paint.style(marked);
            if is_cursor {
                line.push_narrow('[', bracket);
            } else if follows_cursor && glyph.mark.is_none() {
                line.push_narrow(']', bracket);
            } else {
                line.push_narrow(sign, marked);
            }
            let style =
                if marked.get_bg_color().is_some() { marked } else { paint.tone(glyph.tone) };
            line.push_narrow(
                glyph.symbol,
                if is_cursor { paint.style(style.invert()) } else { style },
            );
            follows_cursor = is_cursor;
        }
        if follows_cursor {
            line.push_narrow(']', bracket);
        }
        line
    }

    fn guide(&self, grid: &dyn Grid) -> Line {
        let (row, column) = self.cursor();
        let mut guide = match self.focus {
            Focus::Prompt => "Arrows or mouse to play".to_owned(),
            Focus::Cursor => {
                let [enter, space] =
                    [Press::Primary, Press::Secondary].map(|press| grid.legend(press));
                format!("At {} {}: Enter {enter}, Space {space}", row + 1, column + 1)
            }
        };
        for (name, axis) in [("rows", self.rows), ("columns", self.columns)] {
            if !axis.is_whole() {
                let view = axis.in_view();
                guide += &format!("; {name} {}-{} of {}", view.start + 1, view.end, axis.length());
            }
        }
        Line::toned(Tone::Faint, guide)
    }
}

/// The sign before a marked cell, which needs no colour, and the mark's colours.
fn sign_of(mark: Mark) -> (char, Style) {
    use AnsiColor::{Black, BrightWhite, Cyan, Green, Magenta, Red, Yellow};
    match mark {
        Mark::Teammate => ('>', Magenta.on_default().bold()),
        Mark::Safe => ('+', Black.on(Green)),
        Mark::Risky => ('?', Black.on(Yellow)),
        Mark::Danger => ('!', BrightWhite.on(Red)),
        Mark::Evidence => (':', Black.on(Cyan)),
    }
}

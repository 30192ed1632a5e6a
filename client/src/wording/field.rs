//! Drawing a minefield in text. One that does not fit is shown in part, round the last move.

use std::ops::Range;
use std::time::Duration;

use switch_protocol::mines::{Cell, MinesView, Tile};
use switch_protocol::{Kind, View};

use super::Look;
use crate::{Data, Line, Report, Tone};

/// Room for a row's number.
const MARGIN: usize = 4;
/// Lines left for the column numbers, the status, the last move and the prompt.
const SPARE_ROWS: usize = 7;

/// The answer to `field`.
pub(crate) fn field(
    view: &View,
    clock: Duration,
    centre: Option<Cell>,
    look: Look,
) -> Option<Report> {
    let field = view.mines()?;
    let is_out = view.seat.is_some_and(|seat| field.out.contains(seat));
    let state = match (field.is_cleared(), is_out || view.ending.is_some()) {
        (true, _) => "won",
        (false, true) => "dead",
        (false, false) => "playing",
    };
    let (rows, mines, flags) =
        (field.sight.rows(), field.sight.size().mines(), field.sight.flags());
    let lines = picture(view, clock, centre, look).map(|picture| picture.lines).unwrap_or_default();
    Some(Report::new(Data::Field { rows, mines, flags, seconds: clock.as_secs(), state }, lines))
}

pub(crate) fn picture(
    view: &View,
    clock: Duration,
    centre: Option<Cell>,
    look: Look,
) -> Option<Report> {
    let field = view.mines().filter(|_| !look.data_only)?;
    let size = field.sight.size();
    let is_blank = view.kind() == Kind::Race && view.seat.is_none() && view.ending.is_none();
    let mut status = format!(
        "Mines left: {}   Time: {} s",
        size.mines() as i64 - field.sight.flags() as i64,
        clock.as_secs()
    );
    let mut lines = Vec::new();
    if !is_blank {
        let centre = centre.or(field.last).unwrap_or(Cell { row: 0, col: 0 });
        let across = look.columns.saturating_sub(MARGIN + 1);
        let width = if size.cols() < 100 && size.cols() * 3 <= across { 3 } else { 2 };
        let rows = window(centre.row, size.rows(), look.rows.saturating_sub(SPARE_ROWS));
        let cols = window(centre.col, size.cols(), across / width);
        if rows.len() * cols.len() < size.cells() {
            status +=
                &format!("   `field ROW COL` shows more of {} by {}", size.rows(), size.cols());
        }
        lines = column_numbers(cols.clone(), width);
        lines.extend(rows.map(|row| row_of(field, row, cols.clone(), width)));
    }
    lines.push(Line::new(status));
    if view.kind() == Kind::Race && view.ending.is_none() && view.lineup.players.len() > 1 {
        let progress = |seat: switch_protocol::Seat| {
            let percent = field.percent_cleared(seat);
            format!(
                "{} {percent}%{}",
                view.name(seat),
                if field.out.contains(seat) { " (out)" } else { "" }
            )
        };
        lines.push(Line::new(format_args!(
            "Cleared: {}",
            view.seats().map(progress).collect::<Vec<_>>().join(", ")
        )));
    }
    Some(Report::new(Data::Picture, lines))
}

/// At most `room` of `0..length`, with `centre` in the middle where it can be.
fn window(centre: u8, length: usize, room: usize) -> Range<usize> {
    let shown = room.max(5).min(length);
    let start = usize::from(centre).saturating_sub(shown / 2).min(length - shown);
    start..start + shown
}

/// Narrow columns have their numbers written downwards.
fn column_numbers(cols: Range<usize>, width: usize) -> Vec<Line> {
    let numbers = || cols.clone().map(|col| col + 1);
    let heading = |labels: String| Line::toned(Tone::Faint, format_args!("{:MARGIN$}{labels}", ""));
    if width > 2 {
        return vec![heading(numbers().map(|number| format!("{number:>width$}")).collect())];
    }
    let digits = |place: usize| {
        let digit = |number: usize| {
            if number < place { "  ".into() } else { format!(" {}", number / place % 10) }
        };
        heading(numbers().map(digit).collect())
    };
    [100, 10, 1].into_iter().filter(|&place| place <= cols.end).map(digits).collect()
}

fn row_of(field: &MinesView, row: usize, cols: Range<usize>, width: usize) -> Line {
    let mut line = Line::toned(Tone::Faint, format_args!("{:>3} ", row + 1));
    for &tile in &field.sight.tiles()[row * field.sight.size().cols()..][cols] {
        let (symbol, tone) = match tile {
            Tile::Open(0) => ('.', Some(Tone::Faint)),
            Tile::Open(number) => (tile.symbol(), Some(Tone::Number(number))),
            Tile::WrongFlag => ('!', Some(Tone::Alarm)),
            Tile::Exploded => (tile.symbol(), Some(Tone::Alarm)),
            Tile::Flag => (tile.symbol(), Some(Tone::Own)),
            Tile::Mine => (tile.symbol(), Some(Tone::Strong)),
            Tile::Hidden => (tile.symbol(), None),
        };
        line.push(tone, format_args!("{symbol:>width$}"));
    }
    line
}

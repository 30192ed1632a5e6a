//! A minefield printed as lines. One that does not fit is shown in part.

use std::ops::Range;

use switch_rules::mines::Cell;

use super::MinesView;
use crate::kit::prose::column_digits;
use crate::kit::{Glyph, Grid, Line, Scene, Tone};

/// Room for a row's number.
const MARGIN: usize = 4;
/// Lines left for the column numbers, the status, the last move and the prompt.
const SPARE_ROWS: usize = 7;

/// The field round `centre`, and its status.
pub fn lines(view: &MinesView, centre: Cell, scene: Scene) -> Vec<Line> {
    let mut status = view.status(scene);
    if view.is_blank() && !scene.is_over {
        return status;
    }
    let (all_rows, all_cols) = view.size();
    let across = scene.look.columns.saturating_sub(MARGIN + 1);
    let width = if all_cols < 100 && all_cols * 3 <= across { 3 } else { 2 };
    let rows = window(centre.row, all_rows, scene.look.rows.saturating_sub(SPARE_ROWS));
    let cols = window(centre.col, all_cols, across / width);
    if rows.len() < all_rows || cols.len() < all_cols {
        let more = format_args!("   `field ROW COL` shows more of {all_rows} by {all_cols}");
        status[0].push(None, more);
    }
    let title = |seat| Line::new(format_args!("{:MARGIN$}{}'s field", "", scene.name(seat)));
    let mut lines = Vec::from_iter(view.followed().map(title));
    lines.extend(column_numbers(cols.clone(), width));
    lines.extend(rows.map(|row| row_of(view, row, cols.clone(), width)));
    lines.extend(status);
    lines
}

/// At most `room` of `0..length`, with `centre` in the middle where it can be.
fn window(centre: u8, length: usize, room: usize) -> Range<usize> {
    let shown = room.max(5).min(length);
    let start = usize::from(centre).saturating_sub(shown / 2).min(length - shown);
    start..start + shown
}

/// Narrow columns have their numbers written downwards.
fn column_numbers(cols: Range<usize>, width: usize) -> Vec<Line> {
    let heading = |labels: String| Line::toned(Tone::Faint, format_args!("{:MARGIN$}{labels}", ""));
    if width > 2 {
        return vec![heading(cols.map(|col| format!("{:>width$}", col + 1)).collect())];
    }
    let digits = |place| heading(column_digits(cols.clone(), place));
    [100, 10, 1].into_iter().filter(|&place| place <= cols.end).map(digits).collect()
}

fn row_of(view: &MinesView, row: usize, cols: Range<usize>, width: usize) -> Line {
    let mut line = Line::toned(Tone::Faint, format_args!("{:>3} ", row + 1));
    for col in cols {
        let Glyph { symbol, tone, .. } = view.glyph(row, col);
        line.push(tone, format_args!("{symbol:>width$}"));
    }
    line
}

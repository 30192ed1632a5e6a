//! Turns a session's news into frames. A frame holds only what has changed since the last one, and
//! catching up with a game, however long, makes a single frame.

use std::collections::VecDeque;
use std::time::Duration;

use serde::Serialize;
use switch_client::{Data, Report, Session};
use switch_protocol::mines::{Sight, Tile};
use switch_protocol::{Name, View};

use crate::state::{Clock, Game, Table};

/// How much of the log a page gets when it catches up.
const BACKLOG: usize = 1000;
/// About what a changed tile costs in JSON; in the whole field it costs one byte.
const BYTES_PER_CHANGE: usize = 12;

#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Frame {
    #[serde(skip_serializing_if = "Option::is_none")]
    welcome: Option<Welcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    table: Option<Option<Table>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<Option<Game>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<Clock>,
    /// The whole field, a character a tile.
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<String>,
    /// Or the index and character of each tile that has changed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    changes: Vec<(usize, char)>,
    #[serde(skip_serializing_if = "VecDeque::is_empty")]
    reports: VecDeque<Report>,
}

#[derive(Debug, PartialEq, Serialize)]
struct Welcome {
    name: Name,
    home: String,
}

/// What one page has been sent, and what it is owed.
#[derive(Default)]
pub struct Framer {
    home: Option<String>,
    table: Option<Table>,
    game: Option<Game>,
    clock: Clock,
    reports: VecDeque<Report>,
    /// Rows and columns, from 1.
    touched: Vec<(u16, u16)>,
    owes_whole_field: bool,
    has_new_game: bool,
}

impl Framer {
    pub fn new(home: String) -> Self {
        Self { home: Some(home), ..Self::default() }
    }

    /// Takes the session's reports, and returns a frame if there is anything to send yet.
    pub fn next(&mut self, session: &mut Session, now: Duration) -> Option<Frame> {
        session.take_reports().into_iter().for_each(|report| self.note(report));
        let sight = session.view().and_then(View::mines).map(|field| &field.sight);
        self.owes_whole_field |=
            sight.is_some_and(|sight| self.touched.len() * BYTES_PER_CHANGE > sight.tiles().len());
        if self.owes_whole_field {
            self.touched = Vec::new();
        }
        // A game's past arrives before the answer to the greeting or request that led to it.
        if !session.is_connected() || (self.has_new_game && !session.wants_line()) {
            self.trim_backlog();
            return None;
        }
        if std::mem::take(&mut self.has_new_game) {
            self.trim_backlog();
        }
        let is_whole = std::mem::take(&mut self.owes_whole_field);
        let touched = std::mem::take(&mut self.touched);
        let table = session.table().map(|table| Table::of(table, session.place()));
        let frame = Frame {
            welcome: self.home.take().map(|home| Welcome { name: session.name().clone(), home }),
            table: if_changed(&mut self.table, table),
            game: if_changed(&mut self.game, session.view().map(Game::of)),
            clock: if_changed(&mut self.clock, Clock::of(session, now)),
            tiles: sight
                .filter(|_| is_whole)
                .map(|sight| sight.tiles().iter().map(symbol).collect()),
            changes: sight.map(|sight| changes(sight, touched)).unwrap_or_default(),
            reports: std::mem::take(&mut self.reports),
        };
        (frame != Frame::default()).then_some(frame)
    }

    fn note(&mut self, mut report: Report) {
        match &mut report.data {
            Data::Dealt { .. } | Data::Result { .. } if report.replay => {}
            _ if report.replay => report.data = Data::Notice,
            Data::Dealt { .. } => (self.has_new_game, self.owes_whole_field) = (true, true),
            Data::Result { .. } => self.owes_whole_field = true,
            Data::Opened { cells, .. } => {
                self.touched.extend(std::mem::take(cells).iter().map(|&[row, col, _]| (row, col)))
            }
            Data::Flagged { row, col, .. } | Data::Exploded { row, col, .. } => {
                self.touched.push((*row, *col))
            }
            // The page has these facts in its state.
            Data::Table { .. } | Data::Field { .. } => report.data = Data::Notice,
            _ => {}
        }
        if !report.lines.is_empty() {
            self.reports.push_back(report);
        }
    }

    /// Drops the oldest moves, and keeps the reports that say where the player is and what is played.
    fn trim_backlog(&mut self) {
        let mut excess = self.reports.len().saturating_sub(BACKLOG);
        self.reports.retain(|report| {
            let is_landmark = matches!(
                report.data,
                Data::Seated { .. } | Data::Watching { .. } | Data::Dealt { .. }
            );
            let goes = excess > 0 && !is_landmark;
            excess -= usize::from(goes);
            !goes
        });
    }
}

fn if_changed<T: Clone + PartialEq>(sent: &mut T, now: T) -> Option<T> {
    (*sent != now).then(|| {
        sent.clone_from(&now);
        now
    })
}

fn changes(sight: &Sight, touched: Vec<(u16, u16)>) -> Vec<(usize, char)> {
    let change = |(row, col): (u16, u16)| {
        let index = usize::from(row - 1) * sight.size().cols() + usize::from(col - 1);
        Some((index, symbol(sight.tiles().get(index)?)))
    };
    touched.into_iter().filter_map(change).collect()
}

/// As in text, but a wrong flag is told from a right one.
fn symbol(tile: &Tile) -> char {
    if *tile == Tile::WrongFlag { 'W' } else { tile.symbol() }
}

#[cfg(test)]
mod tests;

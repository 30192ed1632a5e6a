//! A minefield as cells that a terminal draws, and that keys or the mouse press.

use switch_protocol::Seat;
use switch_rules::mines::{Cell, Tile};

use super::{Mines, MinesAction, MinesView, Race};
use crate::Action;
use crate::kit::{Glyph, Grid, Line, Listing, Mark, Press, Report, Scene, Tone};

fn unmarked(tile: Tile) -> Glyph {
    let (symbol, tone) = match tile {
        Tile::Open(0) => ('.', Some(Tone::Faint)),
        Tile::Open(number) => (tile.symbol(), Some(Tone::Number(number))),
        Tile::WrongFlag => ('!', Some(Tone::Alarm)),
        Tile::Exploded => (tile.symbol(), Some(Tone::Alarm)),
        Tile::Flag => (tile.symbol(), Some(Tone::Own)),
        Tile::Mine => (tile.symbol(), Some(Tone::Strong)),
        Tile::Hidden => (tile.symbol(), None),
    };
    Glyph { symbol, tone, mark: None }
}

impl MinesView {
    fn tile(&self, row: usize, col: usize) -> (Cell, Tile) {
        let index = row * self.sight.size().cols() + col;
        (self.sight.size().cell(index), self.sight.tiles()[index])
    }

    fn mark(&self, cell: Cell) -> Option<Mark> {
        if let Some(advice) = &self.advice {
            if advice.cell == cell {
                return Some(if advice.risk > 0.0 { Mark::Risky } else { Mark::Safe });
            } else if advice.mines.contains(&cell) {
                return Some(Mark::Danger);
            } else if advice.numbers.contains(&cell) {
                return Some(Mark::Evidence);
            }
        }
        let mut sweepers = Seat::all(self.sweepers.len()).zip(&self.sweepers);
        let was_teammate =
            sweepers.any(|(seat, it)| it.last == Some(cell) && Some(seat) != self.seat);
        was_teammate.then_some(Mark::Teammate)
    }

    fn touches_hidden(&self, cell: Cell) -> bool {
        self.sight.size().neighbours(cell).any(|near| self.sight.get(near) == Ok(Tile::Hidden))
    }

    fn rivals_line(&self, scene: Scene) -> Line {
        let progress = |seat: Seat| {
            let out = if self.sweepers[seat.index()].is_out { " (out)" } else { "" };
            format!("{} {}%{out}", scene.name(seat), self.percent_cleared(seat))
        };
        let racers: Vec<String> = Seat::all(self.sweepers.len()).map(progress).collect();
        Line::new(format_args!("Cleared: {}", racers.join(", ")))
    }
}

impl Grid for MinesView {
    fn size(&self) -> (usize, usize) {
        (self.sight.size().rows(), self.sight.size().cols())
    }

    fn glyph(&self, row: usize, col: usize) -> Glyph {
        let (cell, tile) = self.tile(row, col);
        Glyph { mark: self.mark(cell), ..unmarked(tile) }
    }

    fn press(&self, row: usize, col: usize, press: Press) -> Option<Action> {
        let (cell, tile) = self.tile(row, col);
        let is_chord = matches!(tile, Tile::Open(_)) && self.touches_hidden(cell);
        let action = match press {
            _ if !self.may_move() => return None,
            Press::Primary if tile == Tile::Hidden => MinesAction::Step(cell),
            Press::Primary if is_chord => MinesAction::Chord(cell),
            Press::Secondary if tile == Tile::Hidden => MinesAction::Flag { cell, set: true },
            Press::Secondary if tile == Tile::Flag => MinesAction::Flag { cell, set: false },
            Press::Primary | Press::Secondary => return None,
        };
        Some(if self.is_race { Race::any_action(action) } else { Mines::any_action(action) })
    }

    fn preview(&self, action: Action) -> Option<(usize, usize, Glyph)> {
        let action = Race::own_action(action).or(Mines::own_action(action))?;
        let cell = action.cell();
        let now = unmarked(self.sight.get(cell).ok()?);
        let glyph = match action {
            MinesAction::Step(_) => Glyph { symbol: '_', tone: Some(Tone::Faint), ..now },
            MinesAction::Flag { set: true, .. } => unmarked(Tile::Flag),
            MinesAction::Flag { set: false, .. } => unmarked(Tile::Hidden),
            MinesAction::Chord(_) => Glyph { tone: Some(Tone::Faint), ..now },
        };
        Some((cell.row.into(), cell.col.into(), glyph))
    }

    fn legend(&self, press: Press) -> &'static str {
        match press {
            Press::Primary => "opens",
            Press::Secondary => "flags",
        }
    }

    fn shows(&self, report: &Report) -> bool {
        ["opened", "flagged", "progress"].iter().any(|event| report.is(event))
    }

    fn focus(&self) -> (usize, usize) {
        let cell = if self.seat.is_some() { self.focus } else { self.last };
        (cell.row.into(), cell.col.into())
    }

    fn status(&self, scene: Scene) -> Vec<Line> {
        let left = self.sight.size().mines() as i64 - self.sight.flags() as i64;
        let seconds = self.clock(scene).as_secs();
        let mut lines = vec![Line::new(format_args!("Mines left: {left}   Time: {seconds} s"))];
        if self.is_race && !scene.is_over && self.sweepers.len() > 1 {
            lines.push(self.rivals_line(scene));
        }
        lines
    }
}

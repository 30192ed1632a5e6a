//! The lines of mines and race, and their commands.

use serde_json::json;
use switch_protocol::{Name, Outcome, Seat};
use switch_rules::mines::{Cell, Tile};

use super::{Advice, Aftermath, MinesAction, MinesStep, MinesView, Patch, picture};
use crate::kit::prose::{countdown, counted, listed, seconds};
use crate::kit::{Grid, Intent, Line, Look, Mistake, Report, Scene, Summary, Tone, Words};

type Reading = Result<Intent<MinesAction>, Mistake>;

fn from_one(cell: Cell) -> (u16, u16) {
    (u16::from(cell.row) + 1, u16::from(cell.col) + 1)
}

/// Reads a row and a column, counted from one.
fn cell(text: &str) -> Result<Cell, Mistake> {
    let words = text.split(|c: char| c.is_whitespace() || "(),".contains(c));
    let numbers: Vec<_> = words.filter(|word| !word.is_empty()).map(str::parse::<i128>).collect();
    let [Ok(row), Ok(col)] = numbers[..] else { return Err(Mistake::Usage) };
    let from_zero = |number: i128| u8::try_from(number).ok()?.checked_sub(1);
    from_zero(row).zip(from_zero(col)).map(Cell::from).ok_or_else(|| {
        Mistake::Value(format!(
            "cell {row} {col} is off the field: rows and columns count from 1, and no field has \
             over 255"
        ))
    })
}

impl MinesView {
    fn step(&self, cell: Cell) -> Intent<MinesAction> {
        if self.may_move() && matches!(self.sight.get(cell), Ok(Tile::Open(_))) {
            return Intent::Show(Report::notice(format_args!("Cell {cell} is open already")));
        }
        Intent::Act(MinesAction::Step(cell))
    }

    fn flag(&self, cell: Cell) -> Intent<MinesAction> {
        Intent::Act(MinesAction::Flag { cell, set: self.sight.get(cell) != Ok(Tile::Flag) })
    }

    /// The answer to `field`.
    fn show_field(&self, rest: &str, scene: Scene) -> Reading {
        let centre = if rest.is_empty() { self.last } else { cell(rest)? };
        self.sight.get(centre).map_err(|off_field| Mistake::Value(off_field.to_string()))?;
        let is_out = self.seat.is_some_and(|seat| self.sweepers[seat.index()].is_out);
        let state = if self.is_cleared() {
            "won"
        } else if is_out || scene.is_over {
            "dead"
        } else {
            "playing"
        };
        let keys = json!({
            "rows": self.sight.rows(),
            "mines": self.sight.size().mines(),
            "flags": self.sight.flags(),
            "seconds": self.clock(scene).as_secs(),
            "state": state,
        });
        let lines = scene.look.pictures.then(|| picture::lines(self, centre, scene));
        Ok(Intent::Show(Report::new("field", keys, lines.unwrap_or_default())))
    }

    fn opened(
        &self,
        player: Option<&Name>,
        patch: &Patch,
        line: Option<Line>,
        look: Look,
    ) -> Report {
        let numbered = |(cell, number)| {
            let (row, col) = from_one(cell);
            [row, col, u16::from(number)]
        };
        let cells = || Vec::from_iter(patch.cells(self.sight.size()).map(numbered));
        Report::new("opened", look.keyed(|| json!({ "player": player, "cells": cells() })), line)
    }

    /// A line for every step of every rival would bury a racer's field, so only stages have one.
    fn gained(&self, seat: Seat, cells: u32, scene: Scene) -> Report {
        let player = scene.name(seat);
        let opened = self.sweepers[seat.index()].opened;
        let of = self.sight.size().safe_cells() as u64;
        let stages = if self.seat.is_some() { 4 } else { 50 };
        let stage = |opened: u32| u64::from(opened) * stages / of;
        let is_news = opened > cells && stage(opened) > stage(opened - cells);
        let text = format!("* {player} has cleared {}%", self.percent_cleared(seat));
        let keys = json!({ "player": player, "opened": opened, "of": of });
        Report::new("progress", keys, is_news.then(|| Line::toned(Tone::Faint, text)))
    }

    fn hint(&self, &Advice { cell, risk, ref reason, .. }: &Advice) -> Report {
        let verdict = if risk > 0.0 {
            format!("the safest cell, with a {:.2}% chance of a mine", risk * 100.0)
        } else {
            "safe".into()
        };
        let mut line = Line::toned(Tone::Own, format_args!("Hint: {cell} is {verdict}: {reason}"));
        if self.sight.get(cell) == Ok(Tile::Flag) {
            line.push(Some(Tone::Own), ". Take its flag off first.");
        }
        let (row, col) = from_one(cell);
        let keys = json!({ "row": row, "col": col, "risk": risk, "reason": reason });
        let price =
            Line::toned(Tone::Faint, "  A hint counts you as last in standings and rankings.");
        Report::new("hint", keys, [line, price])
    }

    /// What each player opened, and who stepped on which mine.
    fn tallies(&self, outcome: &Outcome, shown: &Aftermath, scene: Scene) -> Vec<Line> {
        let of = self.sight.size().safe_cells();
        let mut lines = Vec::new();
        if scene.names.len() > 1 {
            for (name, seat) in scene.names.iter().zip(&outcome.seats) {
                lines.push(Line::new(format_args!("  {:>5} of {of} cells  {name}", seat.score)));
            }
        }
        if !shown.cleared && (!self.is_race || scene.names.len() == 1) && !self.is_blank() {
            let opened = self.sight.opened();
            lines.push(Line::new(format_args!("  {opened:>5} of {of} cells are open")));
        }
        for &(seat, at) in &shown.blasts {
            lines.push(Line::new(format_args!("  {} hit the mine at {at}", scene.name(seat))));
        }
        lines
    }

    fn verdict(&self, outcome: &Outcome, shown: &Aftermath, scene: Scene) -> String {
        let &Aftermath { cleared, millis, bbbv, hints, .. } = shown;
        let mut figures = format!("{}, 3BV {bbbv}", seconds(millis));
        if cleared {
            let rate = f64::from(bbbv) * 1000.0 / f64::from(millis.max(1));
            figures += &format!(", {rate:.2} 3BV/s");
        }
        if hints > 0 {
            figures += &format!("; hints were used in this game ({hints})");
        }
        let names = listed(outcome.winners.iter().map(|&seat| scene.name(seat)));
        match outcome.winners.len() {
            0 => format!("Game lost after {figures}"),
            _ if !self.is_race => format!("Field cleared in {figures}"),
            1 if cleared => format!("Winner is: {names}, who cleared the field in {figures}"),
            1 => format!("Winner is: {names}, who got furthest, after {figures}"),
            _ => format!("A tie between {names}, who got equally far, after {figures}"),
        }
    }
}

impl Words for MinesView {
    fn parse(&self, verb: &str, rest: &str, scene: Scene) -> Option<Reading> {
        Some(match verb {
            "step" | "s" => cell(rest).map(|cell| self.step(cell)),
            "flag" | "f" => cell(rest).map(|cell| self.flag(cell)),
            "chord" | "c" => cell(rest).map(|cell| Intent::Act(MinesAction::Chord(cell))),
            "hint" if rest.is_empty() => Ok(Intent::Hint),
            "hint" => Err(Mistake::Usage),
            "field" => self.show_field(rest, scene),
            _ => match cell(&format!("{verb} {rest}")) {
                Err(Mistake::Usage) => return None,
                read => read.map(|cell| self.step(cell)),
            },
        })
    }

    fn narrate_start(&self, _: Scene) -> Vec<Report> {
        Vec::new()
    }

    fn narrate(&self, step: &MinesStep, scene: Scene) -> Vec<Report> {
        vec![match *step {
            MinesStep::Opening { ref patch, .. } => self.opened(None, patch, None, scene.look),
            MinesStep::Opened { seat, at, ref patch, .. } => {
                let player = scene.name(seat);
                let cells = counted(patch.count(), "cell");
                let line = Line::new(format_args!("* {player} stepped on {at} and opened {cells}"));
                self.opened(Some(player), patch, Some(line), scene.look)
            }
            MinesStep::Flagged { seat, at, set, .. } => {
                let player = scene.name(seat);
                let (row, col) = from_one(at);
                let did = if set { "flagged" } else { "took the flag off" };
                let keys = json!({ "player": player, "row": row, "col": col, "set": set });
                Report::new("flagged", keys, [Line::new(format_args!("* {player} {did} {at}"))])
            }
            MinesStep::Exploded { seat, at, .. } => {
                let player = scene.name(seat);
                let (row, col) = from_one(at);
                let text = format!("* {player} stepped on a mine at {at}");
                let keys = json!({ "player": player, "row": row, "col": col });
                Report::new("exploded", keys, [Line::toned(Tone::Alarm, text)])
            }
            MinesStep::Hinted { advice: Some(ref advice), .. } => self.hint(advice),
            MinesStep::Hinted { seat, advice: None } => {
                Report::notice(format_args!("{} took a hint", scene.name(seat)))
            }
            MinesStep::Gained { seat, cells } => self.gained(seat, cells, scene),
            MinesStep::Out { seat, by_mine } => {
                let player = scene.name(seat);
                let cause = if by_mine { ", having stepped on a mine" } else { "" };
                let line = Line::new(format_args!("* {player} is out{cause}"));
                Report::new("out", json!({ "player": player }), [line])
            }
        }]
    }

    fn narrate_end(&self, outcome: &Outcome, shown: &Aftermath, scene: Scene) -> Summary {
        let mut lines = self.tallies(outcome, shown, scene);
        lines.push(Line::toned(Tone::Strong, self.verdict(outcome, shown, scene)));
        let &Aftermath { cleared, millis, bbbv, hints, .. } = shown;
        Summary {
            before: self.picture(scene).into_iter().collect(),
            lines,
            keys: json!({ "cleared": cleared, "millis": millis, "bbbv": bbbv, "hints": hints }),
            ..Summary::default()
        }
    }

    fn picture(&self, scene: Scene) -> Option<Report> {
        scene.look.pictures.then(|| Report::picture(picture::lines(self, self.last, scene)))
    }

    fn redraws(step: &MinesStep) -> bool {
        match step {
            MinesStep::Opening { .. }
            | MinesStep::Opened { .. }
            | MinesStep::Flagged { .. }
            | MinesStep::Exploded { .. } => true,
            MinesStep::Hinted { .. } | MinesStep::Gained { .. } | MinesStep::Out { .. } => false,
        }
    }

    fn prompt(&self, seconds: Option<u64>, scene: Scene) -> String {
        let rivals = Seat::all(self.sweepers.len()).filter(|&seat| Some(seat) != self.seat);
        let best = rivals.map(|seat| self.percent_cleared(seat)).max().filter(|_| self.is_race);
        let best = best.map(|percent| format!(", best rival {percent}%")).unwrap_or_default();
        let clock = self.clock(scene).as_secs();
        match seconds {
            _ if !self.may_move() => format!("{clock} s{best}{}: watching", countdown(seconds)),
            Some(left) => format!("{clock} s{best}, move within {left} s: step, flag, chord"),
            None => format!("{clock} s{best}: step, flag, chord ROW COL"),
        }
    }

    fn grid(&self) -> Option<&dyn Grid> {
        if self.is_blank() { None } else { Some(self) }
    }
}

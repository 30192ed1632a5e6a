//! The lines of a game of Minesweeper.

use std::time::Duration;

use switch_protocol::mines::{Cell, Change, MinesView, Move};
use switch_protocol::{Ending, Event, Kind, Seat, Shown, Text, View};

use super::{Look, counted, padded, picture, standings};
use crate::report::FieldResult;
use crate::{Data, Line, Report, Tone};

fn from_one(cell: Cell) -> (u16, u16) {
    (u16::from(cell.row) + 1, u16::from(cell.col) + 1)
}

pub(super) fn narrate(
    view: &View,
    field: &MinesView,
    event: &Event,
    look: Look,
    reports: &mut Vec<Report>,
) {
    match *event {
        Event::Moved(ref made) => reports.push(moved(view, made)),
        Event::Gained { seat, cells } => reports.push(gained(view, field, seat, cells)),
        Event::Out(seat) => reports.push(out(view, seat)),
        Event::Ended(ref ending) => {
            reports.extend(picture(view, Duration::from_millis(field.millis), None, look));
            reports.extend(result(view, field, ending));
        }
        _ => {}
    }
}

fn moved(view: &View, Move { seat, change, .. }: &Move) -> Report {
    let player = view.name(*seat).clone();
    let says = |text: String| [Line::new(format_args!("* {player} {text}"))];
    let cells = change
        .opened()
        .iter()
        .map(|&(cell, number)| [from_one(cell).0, from_one(cell).1, number.into()])
        .collect();
    let (row, col) = change.at().map(from_one).unwrap_or_default();
    match *change {
        Change::Opening { .. } => Report::new(Data::Opened { player: None, cells }, []),
        Change::Opened { at, .. } => {
            let line = says(format!(
                "stepped on {at} and opened {}",
                counted(change.opened().len(), "cell")
            ));
            Report::new(Data::Opened { player: Some(player), cells }, line)
        }
        Change::Flagged { at, set } => {
            let line =
                says(if set { format!("flagged {at}") } else { format!("took the flag off {at}") });
            Report::new(Data::Flagged { player, row, col, set }, line)
        }
        Change::Exploded { at } => {
            let line =
                Line::toned(Tone::Alarm, format_args!("* {player} stepped on a mine at {at}"));
            Report::new(Data::Exploded { player, row, col }, [line])
        }
        Change::Hinted => Report::notice(format_args!("{player} took a hint")),
        Change::Retired => out(view, *seat),
    }
}

fn out(view: &View, seat: Seat) -> Report {
    let player = view.name(seat).clone();
    let line = Line::new(format_args!("* {player} is out"));
    Report::new(Data::Out { player }, [line])
}

/// A line for every step of every rival would bury a racer's field, so only stages are announced.
fn gained(view: &View, field: &MinesView, seat: Seat, cells: u32) -> Report {
    let (player, opened, of) =
        (view.name(seat).clone(), field.opened[seat.index()], field.sight.size().safe_cells());
    let stages = if view.seat.is_some() { 4 } else { 50 };
    let stage = |opened: u32| opened as usize * stages / of;
    let is_news = opened > cells && stage(opened) > stage(opened - cells);
    let line = Line::toned(
        Tone::Faint,
        format_args!("* {player} has cleared {}%", field.percent_cleared(seat)),
    );
    Report::new(Data::Progress { player, opened, of }, is_news.then_some(line))
}

fn result(view: &View, field: &MinesView, ending: &Ending) -> Option<Report> {
    let Shown::Field { cleared, millis, bbbv, hints, .. } = ending.shown else { return None };
    let (players, winners) = standings(view, &ending.scores, &ending.winners);
    let mut lines = Vec::new();
    for player in players.iter().filter(|_| players.len() > 1) {
        let (name, of) =
            (padded(&player.name, &view.lineup.players), field.sight.size().safe_cells());
        lines.push(Line::new(
            format_args!("  {:>5} of {of} cells  {name}", player.score).to_string().trim_end(),
        ));
    }
    if view.kind() == Kind::Mines && !cleared {
        let (opened, of) = (field.sight.opened(), field.sight.size().safe_cells());
        lines.push(Line::new(format_args!("  {opened:>5} of {of} cells are open")));
    }
    let mut figures = format!("{millis} ms, 3BV {bbbv}");
    if cleared {
        figures += &format!(", {:.2} 3BV/s", f64::from(bbbv) * 1000.0 / millis.max(1) as f64);
    }
    if hints > 0 {
        figures += &format!("; hints were used ({hints})");
    }
    let outcome = match (view.kind(), winners.first(), cleared) {
        (Kind::Race, Some(winner), true) => {
            format!("Winner is: {winner}, who cleared the field in {figures}")
        }
        (Kind::Race, Some(winner), false) => {
            format!("Winner is: {winner}, who got furthest, after {figures}")
        }
        (_, _, true) => format!("Field cleared in {figures}"),
        (_, _, false) => format!("Game lost after {figures}"),
    };
    lines.push(Line::toned(Tone::Strong, outcome));
    Some(Report::new(
        Data::Result {
            players,
            winners,
            field: Some(FieldResult { cleared, millis, bbbv, hints }),
        },
        lines,
    ))
}

pub(super) fn hint(cell: Cell, risk: f64, reason: Text) -> Report {
    let verdict = match risk > 0.0 {
        true => format!(
            "Hint: {cell} is the safest cell, with a {:.2}% chance of a mine: {reason}",
            risk * 100.0
        ),
        false => format!("Hint: {cell} is safe: {reason}"),
    };
    let (row, col) = from_one(cell);
    Report::new(Data::Hint { row, col, risk, reason }, [Line::toned(Tone::Own, verdict)])
}

//! A minefield in the host's log.

use switch_protocol::{Name, Outcome, Seat, TableId};
use tracing::{debug, info};

use super::{Aftermath, MinesStep};
use crate::kit::prose::{listed, seconds};

pub fn step(table: TableId, names: &[Name], step: &MinesStep) {
    let name = |seat: Seat| names[seat.index()].as_str();
    match *step {
        MinesStep::Opening { .. } => {}
        MinesStep::Opened { seat, .. }
        | MinesStep::Flagged { seat, .. }
        | MinesStep::Gained { seat, .. } => debug!(table, player = name(seat), "moved"),
        MinesStep::Exploded { seat, at, .. } => {
            info!(table, player = name(seat), "stepped on a mine at {at}");
        }
        MinesStep::Hinted { seat, .. } => info!(table, player = name(seat), "took a hint"),
        MinesStep::Out { seat, by_mine: true } => {
            info!(table, player = name(seat), "stepped on a mine");
        }
        MinesStep::Out { seat, by_mine: false } => info!(table, player = name(seat), "is out"),
    }
}

pub fn end(table: TableId, names: &[Name], outcome: &Outcome, shown: &Aftermath) {
    let &Aftermath { cleared, millis, .. } = shown;
    let winners: Vec<&str> = outcome.winners.iter().map(|it| names[it.index()].as_str()).collect();
    let time = seconds(millis);
    let brief = match winners.len() {
        _ if cleared => format!("{} cleared the field in {time}", listed(&winners)),
        0 => format!("lost after {time}"),
        1 => format!("{} got furthest, after {time}", winners[0]),
        _ => format!("{} tie, after {time}", listed(&winners)),
    };
    info!(table, cleared, millis, ?winners, brief = %brief, "game over");
}

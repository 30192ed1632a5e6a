//! The lists of what is on a server: its tables and its people.

use serde_json::{Value, json};
use switch_games::kit::prose::listed;
use switch_games::{Line, Report, TableLine};
use switch_protocol::{Name, Phase, Place, TableId, Whereabouts};

/// One table for the host's overview: what it is doing, or whom it waits for.
pub fn table_line(table: &TableLine) -> String {
    let TableLine { id, settings, players, seats, owner, waiting_for, .. } = table;
    let progress = table.progress.map(|percent| format!(" ({percent}%)")).unwrap_or_default();
    let doing = match table.phase {
        _ if table.paused => "paused".into(),
        Phase::Waiting if usize::from(*players) < *settings.kind().info().players.start() => {
            "waiting for players".into()
        }
        Phase::Waiting => format!("waiting for a start from {}", listed(owner)),
        Phase::Dealing => "dealing".into(),
        Phase::Playing if waiting_for.is_empty() => format!("playing{progress}"),
        Phase::Playing => format!("playing{progress}, waiting for {}", listed(waiting_for)),
    };
    let private = if table.private { ", private" } else { "" };
    let locked = if table.locked { ", locked" } else { "" };
    format!("table {id}: {} {players}/{seats}{private}{locked}, {doing}", settings.kind())
}

pub(super) fn tables(tables: &[TableLine], more: Option<TableId>) -> Report {
    let mut lines: Vec<Line> = tables.iter().map(table_row).collect();
    if tables.is_empty() {
        lines.push(Line::new("There are no public tables. `new GAME` opens one."));
    }
    lines.extend(more.map(|next| Line::new(format_args!("`tables {next}` lists more."))));
    let tables: Vec<Value> = tables.iter().map(table_keys).collect();
    Report::new("tables", json!({ "tables": tables, "more": more }), lines)
}

fn table_row(table: &TableLine) -> Line {
    let TableLine { id, settings, players, seats, owner, .. } = table;
    let state = match table.phase {
        _ if table.paused => "paused",
        _ if table.locked => "locked",
        phase => phase.word(),
    };
    let settings = format!("{settings}{}", if table.private { ", private" } else { "" });
    Line::new(format_args!(
        "  table {id:<4} {settings:<28} {players:>2}/{seats:<2} {state:<8} {}",
        listed(owner)
    ))
}

fn table_keys(table: &TableLine) -> Value {
    json!({
        "table": table.id,
        "game": table.settings.kind(),
        "settings": table.settings.to_string(),
        "players": table.players,
        "seats": table.seats,
        "phase": table.phase,
        "locked": table.locked,
        "owner": table.owner,
        "paused": table.paused,
        "private": table.private,
    })
}

pub(super) fn who(people: &[Whereabouts], more: Option<&Name>) -> Report {
    let mut lines: Vec<Line> = people.iter().map(person_row).collect();
    if people.is_empty() {
        lines.push(Line::new("Nobody is here."));
    }
    lines.extend(more.map(|next| Line::new(format_args!("For more, type: who {next}"))));
    let people: Vec<Value> = people.iter().map(person_keys).collect();
    Report::new("who", json!({ "people": people, "more": more }), lines)
}

fn person_row(Whereabouts { name, table, place, connected }: &Whereabouts) -> Line {
    let table = table.map(|id| format!("table {id}, ")).unwrap_or_default();
    let place = match place {
        Place::Lobby => "lobby".into(),
        Place::Seated(seat) => format!("seat {seat}"),
        Place::Queued => "waiting".into(),
        Place::Watching => "watching".into(),
    };
    let whereabouts = format!("{table}{place}{}", if *connected { "" } else { ", away" });
    Line::new(format_args!("  {whereabouts:<26} {name}"))
}

fn person_keys(Whereabouts { name, table, place, connected }: &Whereabouts) -> Value {
    let (place, seat) = match place {
        Place::Lobby => ("lobby", None),
        Place::Seated(seat) => ("seated", Some(seat.index() + 1)),
        Place::Queued => ("queued", None),
        Place::Watching => ("watching", None),
    };
    json!({ "name": name, "table": table, "place": place, "seat": seat, "connected": connected })
}

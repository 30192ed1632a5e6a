//! The lists that a player asks for: commands, tables, past games and rankings.
//! Names come last in a row, since a right-to-left one could reorder what follows it.

use std::time::{Duration, UNIX_EPOCH};

use switch_protocol::{GameSummary, Kind, Rankings, TableId, TableLine};

use super::{counted, listed};
use crate::command::{CARDS, Entry, MANUAL, MINES, TABLE, verb_of};
use crate::report::{Listed, Past};
use crate::{Data, Line, Report, Tone};

/// At a table of `game`, a screenful: the other commands are only named.
pub(crate) fn help(game: Option<Kind>) -> Report {
    let (mut lines, mut others) = (Vec::new(), Vec::new());
    for (heading, commands) in MANUAL {
        let is_at_hand =
            |game: Kind| [TABLE, if game.uses_cards() { CARDS } else { MINES }].contains(heading);
        if !game.is_none_or(is_at_hand) {
            let verbs: Vec<&str> = commands.iter().copied().map(verb_of).collect();
            others.push(Line::new(format_args!("{heading}: {}", verbs.join(", "))));
            continue;
        }
        lines.push(Line::toned(Tone::Strong, heading));
        lines.extend(commands.iter().copied().map(command_line));
    }
    Report::new(Data::Help, lines.into_iter().chain(others))
}

pub(crate) fn explain(entry: Entry) -> Report {
    Report::new(Data::Help, [command_line(entry)])
}

fn command_line((usage, purpose): Entry) -> Line {
    Line::new(format_args!("  {usage:<19} {purpose}"))
}

pub(super) fn tables(tables: Vec<TableLine>, more: Option<TableId>) -> Report {
    let entry = |TableLine { id, settings, players, seats, owner, phase, locked }| Listed {
        table: id,
        game: settings.kind(),
        settings: settings.to_string(),
        players,
        seats,
        phase,
        locked,
        owner,
    };
    let tables: Vec<Listed> = tables.into_iter().map(entry).collect();
    let row = |Listed { table, settings, players, seats, phase, locked, owner, .. }: &Listed| {
        let state = if *locked { "locked" } else { phase.word() };
        Line::new(format_args!(
            "  table {table:<4} {settings:<28} {players:>2}/{seats:<2} {state:<8} {}",
            listed(owner)
        ))
    };
    let mut lines: Vec<Line> = tables.iter().map(row).collect();
    lines.extend(
        tables.is_empty().then(|| Line::new("There are no public tables. `new GAME` opens one.")),
    );
    lines.extend(more.map(|next| Line::new(format_args!("`tables {next}` lists more."))));
    Report::new(Data::Tables { tables, more }, lines)
}

pub(super) fn history(games: Vec<GameSummary>) -> Report {
    let past = |GameSummary { id, ended, settings, players, winners }| Past {
        id,
        ended: humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs(ended.into()))
            .to_string(),
        game: settings.kind(),
        settings: settings.to_string(),
        winners: winners.iter().filter_map(|seat| players.get(seat.index())).cloned().collect(),
        players,
    };
    let games: Vec<Past> = games.into_iter().map(past).collect();
    let row = |Past { id, ended, settings, players, winners, .. }: &Past| {
        Line::new(format_args!(
            "  game {id:<4} {ended}  {settings}: {}; won by {}",
            listed(players),
            listed(winners)
        ))
    };
    let mut lines: Vec<Line> = games.iter().map(row).collect();
    lines.push(Line::new(match games.last() {
        None => "There are no finished games.".into(),
        Some(Past { id: 1, .. }) => "`replay ID` shows one.".into(),
        Some(Past { id, .. }) => {
            format!("`replay ID` shows one, and `history {id}` lists earlier ones.")
        }
    }));
    Report::new(Data::History { games }, lines)
}

pub(super) fn top(Rankings { ratings, times }: Rankings) -> Report {
    let mut lines = Vec::new();
    for ladder in ratings.chunk_by(|a, b| a.game == b.game) {
        lines.push(Line::toned(Tone::Strong, format_args!("Ratings in {}", ladder[0].game)));
        for (place, entry) in (1..).zip(ladder) {
            let record = format!(
                "{} in {}",
                counted(entry.wins as usize, "win"),
                counted(entry.games as usize, "game")
            );
            lines.push(Line::new(format_args!(
                "  {place:>2}. {:>5}  {record:<22} {}",
                entry.rating, entry.name
            )));
        }
    }
    for ladder in times.chunk_by(|a, b| a.level == b.level) {
        lines.push(Line::toned(Tone::Strong, format_args!("Best times at {}", ladder[0].level)));
        let row = |(place, best): (u32, &switch_protocol::BestTime)| {
            Line::new(format_args!("  {place:>2}. {:>8} ms  {}", best.millis, best.name))
        };
        lines.extend((1..).zip(ladder).map(row));
    }
    if lines.is_empty() {
        lines.push(Line::new(
            "Nobody is ranked yet. Classic, seeded, hinted and known-layout games do not count.",
        ));
    }
    Report::new(Data::Top { ratings, times }, lines)
}

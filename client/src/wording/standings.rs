//! A table's running score.

use serde_json::json;
use switch_games::kit::prose::counted;
use switch_games::{Line, Report, Tone};
use switch_protocol::{Name, Standing};

/// One line, as it follows a result.
pub(crate) fn standings_in_brief(rows: &[Standing]) -> Report {
    let scores: Vec<String> =
        rows.iter().map(|row| format!("{} {}", row.name, row.points)).collect();
    let line = Line::new(format_args!("Standings: {}", scores.join(", ")));
    Report::new("standings", json!({ "rows": rows }), (!rows.is_empty()).then_some(line))
}

/// `1 win in 3 games`.
pub(super) fn record(wins: u32, games: u32) -> String {
    format!("{} in {}", counted(wins as usize, "win"), counted(games as usize, "game"))
}

/// The answer to `standings`.
pub(crate) fn standings(me: &Name, rows: &[Standing]) -> Report {
    let mut lines = vec![Line::new(if rows.is_empty() {
        "Standings: none yet. A game gives a point for each player placed below you."
    } else {
        "Standings, at a point for each player placed below you:"
    })];
    for Standing { name, points, games, wins } in rows {
        let place = 1 + rows.iter().filter(|other| other.points > *points).count();
        let points = counted(*points as usize, "point");
        let record = record(*wins, *games);
        let mut line = Line::default();
        line.push(
            (name == me).then_some(Tone::Own),
            format_args!("  {place:>2}. {points:<11} {record:<22} {name}"),
        );
        lines.push(line);
    }
    Report::new("standings", json!({ "rows": rows }), lines)
}

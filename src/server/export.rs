//! `switch-server history --format json|csv`: every game, for other programs.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use serde_json::{Value, json};
use switch_games::GameSummary;
use switch_protocol::{GameId, Name, Seat, SeatResult};
use switch_server::journal::Records;

use super::records;

const CSV_HEADER: [&str; 10] =
    ["game", "ended", "kind", "player", "score", "place", "won", "automatic", "seat", "settings"];

pub fn json(directory: &Path, before: Option<GameId>) -> anyhow::Result<()> {
    let records = records::open(directory)?;
    let mut out = BufWriter::new(io::stdout().lock());
    each(&records, before, |game| {
        let result = |(_, name, result): (Seat, &Name, &SeatResult)| {
            let SeatResult { score, place, automatic } = result;
            json!({ "name": name, "score": score, "place": place, "automatic": automatic })
        };
        let winners = seats(game).filter(|(seat, ..)| game.outcome.winners.contains(seat));
        let object = json!({
            "id": game.id,
            "ended": ended(game),
            "game": game.settings.kind().word(),
            "settings": game.settings.to_string(),
            "players": seats(game).map(result).collect::<Vec<Value>>(),
            "winners": winners.map(|(_, name, _)| name).collect::<Vec<_>>(),
        });
        writeln!(out, "{object}")
    })?;
    Ok(out.flush()?)
}

pub fn csv(directory: &Path, before: Option<GameId>) -> anyhow::Result<()> {
    let records = records::open(directory)?;
    let mut out = csv::Writer::from_writer(io::stdout().lock());
    out.write_record(CSV_HEADER)?;
    each(&records, before, |game| {
        let (ended, settings) = (ended(game), game.settings.to_string());
        for (seat, name, result) in seats(game) {
            let row = [
                &game.id.to_string(),
                &ended,
                game.settings.kind().word(),
                &as_text(name),
                &result.score.to_string(),
                &result.place.to_string(),
                &game.outcome.winners.contains(&seat).to_string(),
                &result.automatic.to_string(),
                &seat.to_string(),
                &settings,
            ];
            out.write_record(row).map_err(|error| match error.into_kind() {
                // A closed pipe must stay recognisable.
                csv::ErrorKind::Io(error) => error,
                other => io::Error::other(format!("{other:?}")),
            })?;
        }
        Ok(())
    })?;
    Ok(out.flush()?)
}

fn each(
    records: &Records,
    before: Option<GameId>,
    mut write: impl FnMut(&GameSummary) -> io::Result<()>,
) -> anyhow::Result<()> {
    records.each_game(|game| {
        if before.is_none_or(|before| game.id < before) {
            write(&game)?;
        }
        Ok(())
    })
}

fn seats(game: &GameSummary) -> impl Iterator<Item = (Seat, &Name, &SeatResult)> {
    let players = game.players.iter().zip(&game.outcome.seats);
    Seat::all(game.players.len()).zip(players).map(|(seat, (name, result))| (seat, name, result))
}

fn ended(game: &GameSummary) -> String {
    // Every u32 is within a timestamp's range.
    jiff::Timestamp::from_second(game.ended.into()).unwrap_or_default().to_string()
}

/// A spreadsheet would run `=1+1` as a formula, and turn `007` into 7. An apostrophe stops both.
fn as_text(name: &Name) -> String {
    let name = name.as_str();
    let is_formula = name.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_number = name.parse::<f64>().is_ok() && name.contains(|c: char| c.is_ascii_digit());
    let is_date =
        !name.contains(char::is_alphabetic) && name.contains(|c: char| c.is_ascii_digit());
    let mark = if is_formula || is_number || is_date { "'" } else { "" };
    format!("{mark}{name}")
}

//! Finished games and rankings.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::{Value, json};
use switch_games::kit::prose::{listed, seconds};
use switch_games::{GameSummary, Line, Rankings, Rating, Report, Tone};
use switch_protocol::{BestTime, Name};

use super::standings::record;

pub(super) fn history(games: &[GameSummary]) -> Report {
    let zone = TimeZone::system();
    let mut lines: Vec<Line> = games.iter().map(|game| game_row(game, &zone)).collect();
    lines.push(Line::new(match games.last().map(|game| game.id) {
        None => "There are no finished games.".into(),
        Some(1) => "`replay ID` shows one.".into(),
        Some(id) => format!("`replay ID` shows one, and `history [mine] {id}` lists earlier ones."),
    }));
    let games: Vec<Value> = games.iter().map(game_keys).collect();
    Report::new("history", json!({ "games": games }), lines)
}

fn ended(game: &GameSummary) -> Timestamp {
    // Every u32 is within a timestamp's range.
    Timestamp::from_second(game.ended.into()).unwrap_or_default()
}

fn winners(game: &GameSummary) -> Vec<&Name> {
    game.outcome.winners.iter().filter_map(|seat| game.players.get(seat.index())).collect()
}

fn own_place(game: &GameSummary) -> Option<u8> {
    Some(game.outcome.seats.get(game.own?.index())?.place)
}

fn game_row(game: &GameSummary, zone: &TimeZone) -> Line {
    let GameSummary { id, settings, players, .. } = game;
    let ended = ended(game).to_zoned_datetime(zone.clone()).strftime("%Y-%m-%d %H:%M").to_string();
    let winners = winners(game);
    let mut line = Line::new(format_args!("  game {id:<4} {ended}  {settings}"));
    match own_place(game) {
        None => {}
        Some(_) if winners.is_empty() => line.push(Some(Tone::Own), " (you lost)"),
        Some(1) => line.push(Some(Tone::Own), " (you won)"),
        Some(place) => {
            line.push(Some(Tone::Own), format_args!(" (your place: {place} of {})", players.len()));
        }
    }
    line.push(None, format_args!(": {}; won by {}", listed(players), listed(winners)));
    line
}

fn game_keys(game: &GameSummary) -> Value {
    json!({
        "id": game.id,
        "ended": ended(game).to_string(),
        "game": game.settings.kind(),
        "settings": game.settings.to_string(),
        "players": game.players,
        "winners": winners(game),
        "place": own_place(game),
    })
}

pub(super) fn top(Rankings { ratings, times, more }: &Rankings) -> Report {
    let mut lines = Vec::new();
    for ladder in ratings.chunk_by(|a, b| a.game == b.game) {
        lines.push(Line::toned(Tone::Strong, format_args!("Ratings in {}", ladder[0].game)));
        lines.extend(ladder.iter().map(rating_row));
    }
    for ladder in times.chunk_by(|a, b| a.level == b.level) {
        lines.push(Line::toned(Tone::Strong, format_args!("Best times at {}", ladder[0].level)));
        lines.extend(ladder.iter().map(time_row));
    }
    if lines.is_empty() {
        lines.push(Line::new(
            "Nobody is ranked yet. Games of luck do not count, nor do private or seeded ones, and \
             a rating needs two people.",
        ));
    }
    lines.extend(more.map(|next| Line::new(format_args!("`top {next}` lists more."))));
    Report::new("top", json!({ "ratings": ratings, "times": times, "more": more }), lines)
}

fn rating_row(Rating { place, name, rating, games, wins, own, .. }: &Rating) -> Line {
    ranked(*place, &format!("{rating:>5}  {:<22}", record(*wins, *games)), name, *own)
}

fn time_row(BestTime { place, name, millis, own, .. }: &BestTime) -> Line {
    ranked(*place, &format!("{:>9} ", seconds(*millis)), name, *own)
}

fn ranked(place: u32, figures: &str, name: &Name, is_own: bool) -> Line {
    if is_own {
        Line::toned(Tone::Own, format_args!("> {place:>2}. {figures} {name} (you)"))
    } else {
        Line::new(format_args!("  {place:>2}. {figures} {name}"))
    }
}

//! Filing a finished game: its facts, who may read them, and what it does to the rankings.

use rusqlite::{Connection, OptionalExtension, params};
use serde::{Deserialize, Serialize};
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};
use switch_protocol::mines::Level;
use switch_protocol::{Ending, Kind, Lineup, Name, Seat, Settings, Shown};
use switch_rules::Fact;

use super::JournalError;
use crate::hall::Finished;

/// What `history` shows of a game, kept apart from its facts so that listing parses little.
#[derive(Serialize, Deserialize)]
pub(super) struct Summary {
    pub settings: Settings,
    pub players: Vec<Name>,
    pub winners: Vec<Seat>,
}

pub(super) fn file(db: &Connection, game: &Finished) -> Result<(), JournalError> {
    let [Fact::Began(start), .., Fact::Ended(ending)] = game.facts.as_slice() else {
        return Ok(());
    };
    let lineup = &start.lineup;
    let summary = Summary {
        settings: lineup.settings,
        players: lineup.players.clone(),
        winners: ending.winners.clone(),
    };
    let row = params![
        game.credit.readers.is_some(),
        serde_json::to_string(&summary)?,
        serde_json::to_string(&game.facts)?
    ];
    let insert =
        "INSERT INTO games (ended, private, summary, facts) VALUES (unixepoch(), ?1, ?2, ?3)";
    let id = db.prepare_cached(insert)?.insert(row)?;
    for token in game.credit.readers.iter().flatten() {
        db.prepare_cached("INSERT OR IGNORE INTO readers VALUES (?1, ?2)")?
            .execute(params![token.0, id])?;
    }
    let is_known_layout = lineup.settings.field().is_some_and(|field| field.placement.is_none());
    if lineup.seeded || is_known_layout || matches!(ending.shown, Shown::Field { hints: 1.., .. }) {
        return Ok(());
    }
    if matches!(lineup.settings.kind(), Kind::Sets | Kind::Race) && lineup.players.len() > 1 {
        rate(db, lineup, ending, &game.credit.people)?;
    }
    Ok(time(db, lineup, ending, &game.credit.people)?)
}

/// Names that differ only in case share a record.
fn key(name: &Name) -> String {
    name.as_str().to_lowercase()
}

/// Bots count as newcomers, and keep no rating.
fn rate(
    db: &Connection,
    lineup: &Lineup,
    ending: &Ending,
    people: &[Seat],
) -> rusqlite::Result<()> {
    let game = lineup.settings.kind().word();
    let mut read =
        db.prepare_cached("SELECT skill, uncertainty FROM ratings WHERE game = ?1 AND key = ?2")?;
    let mut before = Vec::new();
    for name in &lineup.players {
        let rating = |row: &rusqlite::Row| {
            Ok(WengLinRating { rating: row.get(0)?, uncertainty: row.get(1)? })
        };
        before.push([read.query_row([game, &key(name)], rating).optional()?.unwrap_or_default()]);
    }
    let place = |score: &u32| {
        MultiTeamOutcome::new(ending.scores.iter().filter(|&other| other > score).count())
    };
    let teams: Vec<_> =
        before.iter().map(|team| &team[..]).zip(ending.scores.iter().map(place)).collect();
    let after = weng_lin_multi_team(&teams, &WengLinConfig::new());
    let mut write = db.prepare_cached(
        "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, ?6, 1, ?7) ON CONFLICT DO UPDATE
         SET name = ?3, skill = ?4, uncertainty = ?5, rating = ?6, games = games + 1, wins = wins + ?7",
    )?;
    let rated = Seat::all(usize::MAX).zip(lineup.players.iter().zip(after.into_iter().flatten()));
    for (seat, (name, WengLinRating { rating, uncertainty })) in
        rated.filter(|(seat, _)| people.contains(seat))
    {
        // A cautious estimate, so that one lucky game does not top the list. Newcomers have 1000.
        let shown = (1000.0 + 40.0 * (rating - 3.0 * uncertainty)).round() as i32;
        write.execute(params![
            game,
            key(name),
            name.as_str(),
            rating,
            uncertainty,
            shown,
            ending.winners.contains(&seat)
        ])?;
    }
    Ok(())
}

/// A time counts when one person cleared a field of a usual level alone.
fn time(
    db: &Connection,
    lineup: &Lineup,
    ending: &Ending,
    people: &[Seat],
) -> rusqlite::Result<()> {
    if let (&Shown::Field { cleared: true, millis, .. }, &[winner]) =
        (&ending.shown, ending.winners.as_slice())
        && let Some(level) = lineup.settings.field().and_then(|field| Level::of(field.size))
        && let Some(name) = lineup.players.get(winner.index()).filter(|_| people.contains(&winner))
    {
        let keep_best = "INSERT INTO times VALUES (?1, ?2, ?3, ?4)
                         ON CONFLICT DO UPDATE SET name = ?3, millis = ?4 WHERE ?4 < millis";
        db.prepare_cached(keep_best)?.execute(params![
            level.word(),
            key(name),
            name.as_str(),
            millis.cast_signed()
        ])?;
    }
    Ok(())
}

//! A person's rating in one game, and how a result moves it.

use std::cmp::Ordering;

use rusqlite::types::ValueRef;
use rusqlite::{Connection, Row, params};
use skillratings::Outcomes;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin};

use super::JournalError;
use super::person::PersonId;
use super::relation::{RATINGS, integer};

/// However many played, a game weighs at most as much as this many games of two.
const MOST_WEIGHT: f64 = 2.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rating {
    pub estimate: WengLinRating,
    pub games: u32,
    pub wins: u32,
}

/// Somebody who is rated by a game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entrant {
    pub holder: PersonId,
    /// Lower is better.
    pub rank: u32,
    pub has_won: bool,
    pub may_gain: bool,
}

impl Rating {
    pub fn read(row: &Row) -> Result<Self, JournalError> {
        let estimate = WengLinRating { rating: row.get(3)?, uncertainty: row.get(4)? };
        Ok(Self { estimate, games: row.get(5)?, wins: row.get(6)? })
    }

    pub fn get(db: &Connection, holder: PersonId, game: &str) -> Result<Self, JournalError> {
        let select = "SELECT * FROM ratings WHERE holder = ?1 AND list = ?2";
        Ok(RATINGS.select(db, select, params![holder, game], Self::read)?.pop().unwrap_or_default())
    }

    pub fn store(self, db: &Connection, holder: PersonId, game: &str) -> Result<(), JournalError> {
        let row = [
            integer(holder),
            game.into(),
            integer(self.shown()),
            ValueRef::Real(self.estimate.rating),
            ValueRef::Real(self.estimate.uncertainty),
            integer(self.games),
            integer(self.wins),
        ];
        RATINGS.put(db, &row)
    }

    /// A cautious estimate, so that one lucky game does not top the list. Newcomers have 1000.
    pub fn shown(self) -> i32 {
        (1000.0 + 40.0 * cautious(self.estimate)).round() as i32
    }

    /// One person's two ratings as one. The one that rests on more games stands.
    pub fn joined(self, other: Self) -> Self {
        let estimate = if other.games > self.games { other.estimate } else { self.estimate };
        Self { estimate, games: self.games + other.games, wins: self.wins + other.wins }
    }
}

fn cautious(estimate: WengLinRating) -> f64 {
    estimate.rating - 3.0 * estimate.uncertainty
}

/// Rates one game of the kind `game`, if at least two people count in it.
pub(super) fn rate(
    db: &Connection,
    game: &str,
    mut entrants: Vec<Entrant>,
) -> Result<(), JournalError> {
    // Two seats that the host has found to be one person count once, by the worse.
    entrants.sort_by_key(|entrant| (entrant.holder, std::cmp::Reverse(entrant.rank)));
    entrants.dedup_by_key(|entrant| entrant.holder);
    if entrants.len() < 2 {
        return Ok(());
    }
    let with_rating = |&entrant: &Entrant| Ok((entrant, Rating::get(db, entrant.holder, game)?));
    let field = entrants.iter().map(with_rating).collect::<Result<Vec<_>, JournalError>>()?;
    for &(entrant, before) in &field {
        let moved = moved(entrant, before.estimate, &field);
        let is_allowed = entrant.may_gain || cautious(moved) <= cautious(before.estimate);
        let after = Rating {
            estimate: if is_allowed { moved } else { before.estimate },
            games: before.games + 1,
            wins: before.wins + u32::from(entrant.has_won && entrant.may_gain),
        };
        after.store(db, entrant.holder, game)?;
    }
    Ok(())
}

/// The game counts as one of two against each rival, scaled down to [`MOST_WEIGHT`] in all.
fn moved(own: Entrant, before: WengLinRating, field: &[(Entrant, Rating)]) -> WengLinRating {
    let weight = (MOST_WEIGHT / (field.len() - 1) as f64).min(1.0);
    let mut after = before;
    for (rival, rating) in field.iter().filter(|(rival, _)| rival.holder != own.holder) {
        let outcome = match own.rank.cmp(&rival.rank) {
            Ordering::Less => Outcomes::WIN,
            Ordering::Equal => Outcomes::DRAW,
            Ordering::Greater => Outcomes::LOSS,
        };
        let (duel, _) = weng_lin(&before, &rating.estimate, &outcome, &WengLinConfig::new());
        after.rating += weight * (duel.rating - before.rating);
        after.uncertainty += weight * (duel.uncertainty - before.uncertainty);
    }
    after
}

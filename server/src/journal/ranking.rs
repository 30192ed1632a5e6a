//! The ranked lists: ratings for each game, and best times for each level.

use rusqlite::{Connection, Row, params};
use switch_games::{Kind, Rankings};
use switch_protocol::{BestTime, Name};

use super::JournalError;
use super::person::{Person, PersonId};
use super::rating::Rating;
use super::relation::{RATINGS, Relation, TIMES, integer};

const PAGE: u32 = 10;

/// How one relation's lists are ordered. Its columns start with the holder, the list and `score`.
struct Order {
    relation: Relation,
    score: &'static str,
    direction: &'static str,
    is_better: &'static str,
}

const BY_RATING: Order =
    Order { relation: RATINGS, score: "rating", direction: "DESC", is_better: ">" };
const BY_TIME: Order = Order { relation: TIMES, score: "millis", direction: "ASC", is_better: "<" };

/// A row of a list, and what was read from it.
struct Placed<T> {
    /// From 1. Equal scores share it.
    place: u32,
    name: Name,
    own: bool,
    details: T,
}

/// One page of every list.
struct Page<'a> {
    db: &'a Connection,
    /// How many rows of each list come before it.
    skipped: u32,
    asker: Option<PersonId>,
    has_more: bool,
}

impl Page<'_> {
    /// The page of `list`, with the asker's row before or after it if it is not on it.
    fn of<T>(
        &mut self,
        order: &Order,
        list: &str,
        read: impl Fn(&Row) -> Result<T, JournalError>,
    ) -> Result<Vec<Placed<T>>, JournalError> {
        let Order { relation, score, direction, is_better } = order;
        let name = relation.name;
        let read = |row: &Row| Ok((row.get::<_, PersonId>(0)?, row.get::<_, i64>(2)?, read(row)?));
        // The rows that are skipped are then read from the index alone.
        let page = format!(
            "SELECT * FROM {name} WHERE list = ?1 AND holder IN (
                 SELECT holder FROM {name} WHERE list = ?1 ORDER BY {score} {direction}, holder LIMIT ?2 OFFSET ?3
             ) ORDER BY +{score} {direction}, holder"
        );
        let mut rows =
            relation.select(self.db, &page, params![list, PAGE + 1, self.skipped], read)?;
        self.has_more |= rows.len() > PAGE as usize;
        rows.truncate(PAGE as usize);
        if rows.iter().all(|&(holder, ..)| Some(holder) != self.asker) {
            let own = format!("SELECT * FROM {name} WHERE holder = ?1 AND list = ?2");
            rows.extend(relation.select(self.db, &own, params![self.asker, list], read)?);
        }
        let ahead =
            format!("SELECT count(*) FROM {name} WHERE list = ?1 AND {score} {is_better} ?2");
        let mut placed = Vec::new();
        for (holder, score, details) in rows {
            let Some(person) = Person::get(self.db, holder)? else { continue };
            let Ok(name) = Name::try_from(person.name) else { continue };
            let mut ahead = self.db.prepare_cached(&ahead)?;
            let ahead: u32 = ahead.query_one(params![list, score], |row| row.get(0))?;
            placed.push(Placed {
                place: ahead + 1,
                name,
                own: Some(holder) == self.asker,
                details,
            });
        }
        placed.sort_by_key(|row| row.place);
        Ok(placed)
    }
}

/// A page of each list from the place `from` on, with the rows that `asker` holds.
pub(super) fn top(
    db: &Connection,
    from: u32,
    asker: Option<PersonId>,
) -> Result<Rankings, JournalError> {
    let mut page = Page { db, skipped: from.saturating_sub(1), asker, has_more: false };
    let mut ratings = Vec::new();
    for &game in Kind::ALL {
        for Placed { place, name, own, details } in
            page.of(&BY_RATING, game.word(), Rating::read)?
        {
            let Rating { games, wins, .. } = details;
            let rating = details.shown();
            ratings.push(switch_games::Rating { game, place, name, rating, games, wins, own });
        }
    }
    let mut times = Vec::new();
    for level in levels() {
        for Placed { place, name, own, details } in page.of(&BY_TIME, level, millis)? {
            times.push(BestTime { level: level.into(), place, name, millis: details, own });
        }
    }
    let more = page.has_more.then(|| page.skipped + PAGE + 1);
    Ok(Rankings { ratings, times, more })
}

/// Games may share levels, and then share their times too.
fn levels() -> Vec<&'static str> {
    let mut levels = Vec::new();
    for &level in Kind::ALL.iter().flat_map(|kind| kind.info().levels) {
        if !levels.contains(&level) {
            levels.push(level);
        }
    }
    levels
}

fn millis(row: &Row) -> Result<u32, JournalError> {
    Ok(row.get(2)?)
}

/// Keeps `time` for `holder`, unless they have a better one.
pub(super) fn offer_time(
    db: &Connection,
    holder: PersonId,
    level: &str,
    time: u32,
) -> Result<(), JournalError> {
    let select = "SELECT * FROM times WHERE holder = ?1 AND list = ?2";
    let best = TIMES.select(db, select, params![holder, level], millis)?.pop();
    if best.is_none_or(|best| time < best) {
        TIMES.put(db, &[integer(holder), level.into(), integer(time)])?;
    }
    Ok(())
}

/// Adds all that `giver` holds to what `taker` does. Returns how many rows that was.
pub(super) fn hand_over(
    db: &Connection,
    giver: PersonId,
    taker: PersonId,
) -> Result<u32, JournalError> {
    let list = |row: &Row| row.get::<_, String>(1);
    let ratings =
        RATINGS.select(db, "SELECT * FROM ratings WHERE holder = ?1", [giver], |row| {
            Ok((list(row)?, Rating::read(row)?))
        })?;
    for (game, rating) in &ratings {
        Rating::get(db, taker, game)?.joined(*rating).store(db, taker, game)?;
    }
    let times = TIMES.select(db, "SELECT * FROM times WHERE holder = ?1", [giver], |row| {
        Ok((list(row)?, millis(row)?))
    })?;
    for (level, time) in &times {
        offer_time(db, taker, level, *time)?;
    }
    db.execute("DELETE FROM ratings WHERE holder = ?1", [giver])?;
    db.execute("DELETE FROM times WHERE holder = ?1", [giver])?;
    Ok((ratings.len() + times.len()) as u32)
}

//! A table's running score, over every game played at it. It follows the person, not the seat.
//!
//! It is stored as JSON, so the names here are part of the journal's format.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use switch_protocol::{Digest, Name, Seat, Standing};

use crate::hall::Finished;
use crate::hall::people::Tag;

/// Beyond this many, the row that has gone longest without a game is dropped.
const ROWS: usize = 128;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Row {
    /// A bot has none, and goes by its name.
    identity: Option<Tag>,
    name: Name,
    points: u32,
    games: u32,
    wins: u32,
}

impl Row {
    fn is(&self, identity: Option<Digest>, name: &Name) -> bool {
        self.identity == identity.map(Tag::from) && (identity.is_some() || self.name == *name)
    }
}

/// Whoever played last comes last.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Standings(Vec<Row>);

impl Standings {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, game: &Finished) {
        for (seat, credit) in Seat::all(usize::MAX).zip(&game.credits) {
            let Some(points) = game.points(seat) else { continue };
            let (identity, name) = match &credit.person {
                Some((identity, name)) => (Some(*identity), name),
                None => (None, &game.lineup.players[seat.index()]),
            };
            let old = self.0.iter().position(|row| row.is(identity, name));
            let old = old.map(|index| self.0.remove(index));
            let (earned, games, wins) = old.map_or((0, 0, 0), |it| (it.points, it.games, it.wins));
            self.0.push(Row {
                identity: identity.map(Tag::from),
                name: name.clone(),
                points: earned.saturating_add(points),
                games: games.saturating_add(1),
                wins: wins.saturating_add(game.has_won(seat).into()),
            });
        }
        self.0.drain(..self.0.len().saturating_sub(ROWS));
    }

    /// The same person has come back with a new identity.
    pub fn rekey(&mut self, old: Digest, new: Digest) {
        self.0.retain(|row| row.identity != Some(new.into()));
        for row in self.0.iter_mut().filter(|row| row.identity == Some(old.into())) {
            row.identity = Some(new.into());
        }
    }

    pub fn wins(&self, identity: Option<Digest>, name: &Name) -> u32 {
        self.0.iter().rfind(|row| row.is(identity, name)).map_or(0, |row| row.wins)
    }

    /// Best first.
    pub fn rows(&self) -> Vec<Standing> {
        let standing = |Row { name, points, games, wins, .. }: &Row| Standing {
            name: name.clone(),
            points: *points,
            games: *games,
            wins: *wins,
        };
        let mut rows: Vec<Standing> = self.0.iter().map(standing).collect();
        rows.sort_by_key(|row| (Reverse(row.points), Reverse(row.wins), row.name.clone()));
        rows
    }
}

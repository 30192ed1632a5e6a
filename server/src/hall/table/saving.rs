//! A table as the journal keeps it. The names here are part of the journal's format.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use switch_protocol::{Digest, Name, Seat};
use switch_rules::{Corrupt, Fact, Game};

use super::{Chair, Charter, Holder, Stage, Table};
use crate::hall::{Credit, Finished, Record, World};

/// After a restart, a deal waits this long for its players to come back.
const TIME_TO_RETURN: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedTable {
    pub(in crate::hall) charter: Charter,
    chairs: Vec<SavedChair>,
    banned: Vec<Name>,
    locked: bool,
    paused: bool,
    games: u32,
    deals_when_full: bool,
    dealing: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedChair {
    name: Name,
    token: Option<Digest>,
    holder: SavedHolder,
    wins: u32,
    dealt: Option<Seat>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedHolder {
    Person,
    Quit,
    Nobody,
    Bot,
}

impl Table {
    pub(super) fn saved(&self) -> SavedTable {
        let chair = |chair: &Chair| {
            let holder = match chair.holder {
                Holder::Here(_) | Holder::Away(..) => SavedHolder::Person,
                Holder::Quit(..) => SavedHolder::Quit,
                Holder::Nobody => SavedHolder::Nobody,
                Holder::Bot => SavedHolder::Bot,
            };
            SavedChair {
                name: chair.name.clone(),
                token: chair.token,
                holder,
                wins: chair.wins,
                dealt: chair.dealt,
            }
        };
        SavedTable {
            charter: self.charter.clone(),
            chairs: self.chairs.iter().map(chair).collect(),
            banned: self.banned.clone(),
            locked: self.locked,
            paused: self.paused_until.is_some(),
            games: self.games,
            deals_when_full: self.deals_when_full,
            dealing: matches!(self.stage, Stage::Sealing(_) | Stage::Laying(_)) || self.deal_is_due,
        }
    }

    pub(in crate::hall) fn records(&self) -> impl Iterator<Item = Record> {
        let facts = self.kept_games().flat_map(Game::facts);
        let facts = facts.map(|fact| Record::Fact(self.charter.id, fact.clone()));
        std::iter::once(Record::Table(Box::new(self.saved()))).chain(facts)
    }

    /// Hands the game that has just ended to the journal.
    pub(super) fn file_game(&self, world: &mut World) {
        let Some(game) = &self.game else { return };
        let tokens = || self.chairs.iter().filter_map(|chair| chair.token).collect();
        let people = self.seats().filter(|(seat, chair)| {
            chair.token.is_some() && chair.name == game.lineup().players[seat.index()]
        });
        let credit = Credit {
            readers: self.charter.code.is_some().then(tokens),
            people: people.map(|(seat, _)| seat).collect(),
        };
        world.out.finished.extend(Finished::new(game.facts(), credit.clone()));
        world.out.records.push(Record::Finished(self.charter.id, Box::new(credit)));
    }

    pub(in crate::hall) fn restore(
        saved: SavedTable,
        facts: Vec<Fact>,
        world: &mut World,
    ) -> Result<Self, Corrupt> {
        let mut table = Self::new(saved.charter);
        for fact in facts {
            match fact {
                Fact::Began(start) => table.move_on_to(Game::new(*start)?),
                fact => table.game.as_mut().ok_or(Corrupt)?.apply(fact)?,
            }
        }
        if let Some(game) = table.running() {
            if game.lineup().players.len() != saved.chairs.len() {
                return Err(Corrupt);
            }
            (table.clock_set, table.stage) = ((world.now, game.clock()), Stage::Playing);
        }
        let grace_ends = world.now + world.config.grace;
        for SavedChair { name, token, holder, wins, dealt } in saved.chairs {
            let mut person = |token| {
                let person = world.people.add(name.clone(), token, None);
                world.people[person].table = Some(table.charter.id);
                person
            };
            let holder = match (holder, token) {
                (SavedHolder::Person, Some(token)) => Holder::Away(person(token), grace_ends),
                (SavedHolder::Quit, Some(token)) => Holder::Quit(person(token), grace_ends),
                (SavedHolder::Bot, _) => Holder::Bot,
                _ => Holder::Nobody,
            };
            table.chairs.push(Chair { wins, dealt, ..Chair::new(name, token, holder) });
        }
        Ok(Self {
            banned: saved.banned,
            locked: saved.locked,
            paused_until: saved.paused.then_some(grace_ends),
            games: saved.games,
            deals_when_full: saved.deals_when_full,
            deal_is_due: saved.dealing,
            back_by: world.now + TIME_TO_RETURN,
            quiet_since: world.now,
            has_been_watched: true,
            ..table
        })
    }
}

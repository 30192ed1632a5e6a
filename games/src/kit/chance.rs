//! Where the hidden parts of a game come from: the players' secrets, the server's, or the host's
//! seed and files.

use std::fmt;
use std::sync::Arc;

use switch_protocol::Secret;
use switch_protocol::fair::{Keystream, Secrets};
use switch_rules::cards::{Deck, JavaRandom};
use switch_rules::mines::Layout;

use super::House;
use crate::Lineup;

/// All the chance in one game.
pub struct Chance {
    key: Secret,
    deck: Option<Deck>,
    layout: Option<Arc<Layout>>,
}

impl Chance {
    /// All that follows from `key`, with nothing fixed by the host.
    pub fn new(key: Secret) -> Self {
        Self { key, deck: None, layout: None }
    }

    /// For whatever a game draws beyond its first deck, such as `Keystream::new(key.derive(n))`.
    pub fn key(&self) -> Secret {
        self.key
    }

    /// The deck to deal.
    pub fn deck(&self) -> Deck {
        self.deck.clone().unwrap_or_else(|| Deck::shuffled(&mut Keystream::new(self.key)))
    }

    /// The host's own minefield.
    pub fn layout(&self) -> Option<&Layout> {
        self.layout.as_deref()
    }
}

/// All that [`Game::begin`](super::Game::begin) needs.
pub struct Setup {
    pub lineup: Lineup,
    pub(super) chance: Chance,
    pub(super) secrets: Option<Secrets>,
}

impl Setup {
    /// A deal from everybody's secrets, which are shown at its end.
    pub fn sealed(lineup: Lineup, secrets: Secrets) -> Self {
        Self { lineup, chance: Chance::new(secrets.key()), secrets: Some(secrets) }
    }
}

impl fmt::Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Setup").field("lineup", &self.lineup).finish_non_exhaustive()
    }
}

/// One table's run of unsealed games. With a seed, each takes the next shuffle of Java's generator.
#[derive(Debug, Default)]
pub struct Series {
    /// The generator, and how many decks it has shuffled.
    seeded: Option<(JavaRandom, u32)>,
}

impl Series {
    /// Sets up the game that follows `before` others. `random` serves where the host has no seed.
    pub fn setup(&mut self, lineup: Lineup, house: &House, before: u32, random: Secret) -> Setup {
        let key = house.seed.map_or(random, |seed| Secret::seeded(seed).derive(before.into()));
        let deck = house.deck.clone().or_else(|| Some(self.deck(house.seed?, before)));
        Setup { lineup, chance: Chance { key, deck, layout: house.layout.clone() }, secrets: None }
    }

    fn deck(&mut self, seed: i64, before: u32) -> Deck {
        let kept = self.seeded.take().filter(|&(_, shuffled)| shuffled <= before);
        let (mut random, shuffled) = kept.unwrap_or_else(|| (JavaRandom::new(seed), 0));
        for _ in shuffled..before {
            Deck::shuffled(&mut random);
        }
        let deck = Deck::shuffled(&mut random);
        self.seeded = Some((random, before + 1));
        deck
    }
}

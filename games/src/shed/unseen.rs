//! A hand seen from behind: how many cards it has, and what its player's draws say of each.

use switch_rules::cards::Card;

use super::card_set::CardSet;

/// For each card of a hand, the oldest first, the cards that it is unlikely to be.
///
/// Whoever draws probably had nothing to play. That is only a guess, since anybody may draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnseenHand(Vec<CardSet>);

impl UnseenHand {
    pub fn new(count: usize) -> Self {
        Self(vec![CardSet::NONE; count])
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn unlikely(&self) -> &[CardSet] {
        &self.0
    }

    /// Notes that none of the cards held now is among `cards`.
    pub fn lacks(&mut self, cards: CardSet) {
        for unlikely in &mut self.0 {
            *unlikely = *unlikely | cards;
        }
    }

    pub fn gain(&mut self, count: usize) {
        self.0.resize(self.0.len() + count, CardSet::NONE);
    }

    /// Takes out the oldest card that can have been `card`.
    pub fn lose(&mut self, card: Card) {
        match self.0.iter().position(|unlikely| !unlikely.contains(card)) {
            Some(index) => {
                self.0.remove(index);
            }
            // This player draws by choice, so their draws said nothing.
            None => *self = Self::new(self.len().saturating_sub(1)),
        }
    }
}

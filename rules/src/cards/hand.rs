//! An ordered hand of cards, and its score.

use serde::{Deserialize, Serialize};

use super::{Card, Rank};

/// An index past the last card.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no card at index {index} among {count}")]
pub struct BadIndex {
    pub index: usize,
    pub count: usize,
}

/// Cards in the order held. A bad index is an error that changes nothing.
///
/// ```
/// use switch_rules::cards::Hand;
///
/// let mut hand: Hand = ["8H", "8S", "KD"].iter().map(|card| card.parse()).collect::<Result<_, _>>()?;
/// assert_eq!(hand.points(), 26);
/// assert_eq!(hand.index_of("KD".parse()?), Some(2));
/// assert_eq!(hand.replace(2, "AC".parse()?)?, "KD".parse()?);
/// assert_eq!(hand.remove_at(0)?, "8H".parse()?);
/// assert!(hand.get(2).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hand(Vec<Card>);

impl Hand {
    pub fn cards(&self) -> &[Card] {
        &self.0
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, index: usize) -> Result<Card, BadIndex> {
        self.0.get(index).copied().ok_or(BadIndex { index, count: self.len() })
    }

    /// Puts `card` at `index`, and returns the card that was there.
    pub fn replace(&mut self, index: usize, card: Card) -> Result<Card, BadIndex> {
        let old = self.get(index)?;
        self.0[index] = card;
        Ok(old)
    }

    pub fn push(&mut self, card: Card) {
        self.0.push(card);
    }

    pub fn index_of(&self, card: Card) -> Option<usize> {
        self.0.iter().position(|&held| held == card)
    }

    pub fn contains(&self, card: Card) -> bool {
        self.0.contains(&card)
    }

    pub fn remove_at(&mut self, index: usize) -> Result<Card, BadIndex> {
        self.get(index)?;
        Ok(self.0.remove(index))
    }

    /// Takes `card` out, if it is held.
    pub fn remove(&mut self, card: Card) -> Option<Card> {
        let index = self.index_of(card)?;
        Some(self.0.remove(index))
    }

    /// The sum of the cards' points.
    pub fn points(&self) -> u32 {
        self.0.iter().map(|card| card.points()).sum()
    }

    /// How many cards are held of each rank, in the order of [`Rank::ALL`].
    pub fn rank_counts(&self) -> [usize; Rank::ALL.len()] {
        let mut counts = [0; Rank::ALL.len()];
        for card in &self.0 {
            counts[card.rank() as usize] += 1;
        }
        counts
    }

    /// The cards in the order of a new deck.
    pub fn sorted(&self) -> Vec<Card> {
        let mut cards = self.0.clone();
        cards.sort_unstable();
        cards
    }
}

impl FromIterator<Card> for Hand {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        Self(cards.into_iter().collect())
    }
}

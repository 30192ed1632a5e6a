//! The deck: its order, its shuffle, and how it is dealt round a table.

use std::fmt;

use switch_protocol::Seat;
use switch_protocol::fair::Keystream;

use super::{BadIndex, Card, Hand};

/// Where a shuffle's random numbers come from. The deck borrows it, so a reset keeps its state.
pub trait IndexSource {
    /// A uniform number in `0..bound`, where `bound` is 1 to 52.
    fn below(&mut self, bound: u32) -> u32;
}

impl IndexSource for Keystream {
    fn below(&mut self, bound: u32) -> u32 {
        Keystream::below(self, bound)
    }
}

/// A card that is there already.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is there already")]
pub struct DuplicateCard(pub Card);

/// Up to 52 different cards. It deals from its end, and prints a card a line.
///
/// ```
/// use switch_rules::cards::{Deck, JavaRandom};
///
/// let mut deck = Deck::new();
/// assert_eq!(deck.get(0)?.to_string(), "(TWO,CLUBS)");
///
/// deck.shuffle(&mut JavaRandom::new(42));
/// let card = deck.deal().ok_or("empty")?;
/// assert_eq!(card.to_string(), "(EIGHT,HEARTS)");
/// assert!(!deck.contains(card));
/// assert!(deck.add(card).is_ok() && deck.add(card).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deck(Vec<Card>);

impl Default for Deck {
    fn default() -> Self {
        Self::new()
    }
}

impl Deck {
    /// TWO to ACE, and within a rank CLUBS, DIAMONDS, HEARTS, SPADES.
    pub fn new() -> Self {
        Self(Card::all().collect())
    }

    pub fn empty() -> Self {
        Self(Vec::new())
    }

    /// A new deck after one shuffle.
    pub fn shuffled(source: &mut impl IndexSource) -> Self {
        let mut deck = Self::new();
        deck.shuffle(source);
        deck
    }

    /// Back to all 52 cards in the order of a new deck.
    pub fn reset(&mut self) {
        *self = Self::new();
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The cards in order. The last is dealt first.
    pub fn cards(&self) -> &[Card] {
        &self.0
    }

    /// Fails if `index` is past the last card.
    pub fn get(&self, index: usize) -> Result<Card, BadIndex> {
        self.0.get(index).copied().ok_or(BadIndex { index, count: self.len() })
    }

    pub fn contains(&self, card: Card) -> bool {
        self.0.contains(&card)
    }

    /// Puts `card` last, unless the deck holds it already.
    pub fn add(&mut self, card: Card) -> Result<(), DuplicateCard> {
        if self.contains(card) {
            return Err(DuplicateCard(card));
        }
        self.0.push(card);
        Ok(())
    }

    /// Takes the last card, if there is one.
    pub fn deal(&mut self) -> Option<Card> {
        self.0.pop()
    }

    /// Fisher-Yates, from the last card down.
    pub fn shuffle(&mut self, source: &mut impl IndexSource) {
        for index in (1..self.len()).rev() {
            self.0.swap(index, source.below(index as u32 + 1) as usize);
        }
    }

    /// Deals `count` cards, or all that are left, one at a time round `seats` hands from `first`.
    pub fn deal_hands(&mut self, count: usize, seats: usize, first: Seat) -> Vec<Hand> {
        let spare = self.len().saturating_sub(count);
        let mut hands = vec![Hand::default(); seats];
        let order = (0..seats).cycle().skip(first.index());
        let dealt = self.0.drain(spare..).rev();
        for (seat, card) in order.zip(dealt) {
            hands[seat].push(card);
        }
        hands
    }
}

impl fmt::Display for Deck {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(Card::to_string).collect::<Vec<_>>().join("\n"))
    }
}

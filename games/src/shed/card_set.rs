//! Cards without an order, one bit each, since the bot plays thousands of them for each move.

use std::ops::{BitAnd, BitOr, Sub};

use switch_rules::cards::{Card, Rank, Suit};

/// A set of cards. It gives them in the order of a new deck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CardSet(u64);

impl CardSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << Card::COUNT) - 1);

    pub fn of_rank(rank: Rank) -> Self {
        Self(0b1111 << (4 * rank as u8))
    }

    pub fn of_suit(suit: Suit) -> Self {
        Self(0x1_1111_1111_1111 << suit as u8)
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, card: Card) -> bool {
        self.0 & 1 << card.index() != 0
    }

    pub fn insert(&mut self, card: Card) {
        self.0 |= 1 << card.index();
    }

    pub fn remove(&mut self, card: Card) {
        self.0 &= !(1 << card.index());
    }

    pub fn iter(mut self) -> impl Iterator<Item = Card> {
        std::iter::from_fn(move || {
            let index = self.0.trailing_zeros() as usize;
            self.0 &= self.0.checked_sub(1)?;
            Some(Card::new(Rank::ALL[index / 4], Suit::ALL[index % 4]))
        })
    }

    /// The cards as a player would sort them: by suit, and then by rank.
    pub fn by_suit(self) -> Vec<Card> {
        Suit::ALL.iter().flat_map(|&suit| (self & Self::of_suit(suit)).iter()).collect()
    }

    /// The sum of the cards' points.
    pub fn points(self) -> u32 {
        self.iter().map(Card::points).sum()
    }

    /// A different number for each set.
    pub fn bits(self) -> u64 {
        self.0
    }
}

impl FromIterator<Card> for CardSet {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        Self(cards.into_iter().fold(0, |bits, card| bits | 1 << card.index()))
    }
}

impl BitAnd for CardSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for CardSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for CardSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

//! Where classic and sets differ. The dealer and the player who checks the deal both ask here.

use std::cmp::Reverse;

use switch_protocol::{Name, Seat};
use switch_rules::cards::{Card, Deck, Hand};

use super::Holding;
use crate::Lineup;
use crate::kit::{Judgement, places};

/// What `count` cards of one rank add to a hand in sets.
pub fn set_bonus(count: usize) -> u32 {
    match count {
        0 | 1 => 0,
        2 => 10,
        3 => 30,
        _ => 60,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Variant {
    Classic,
    Sets,
}

impl Variant {
    /// Sets stops at equal hands.
    pub fn deal(self, mut deck: Deck, lineup: &Lineup) -> Vec<Hand> {
        let seats = lineup.players.len();
        let spare = match self {
            Self::Classic => 0,
            Self::Sets => deck.len() % seats,
        };
        deck.deal_hands(deck.len() - spare, seats, lineup.first)
    }

    /// Whose card is announced first in each round. Classic starts after the last card dealt.
    pub fn first_switcher(self, lineup: &Lineup) -> Seat {
        match self {
            Self::Classic => lineup.first.onward(Card::COUNT, lineup.players.len()),
            Self::Sets => Seat(0),
        }
    }

    /// `hand` as it is shown. Classic keeps the order held, since its first card goes next.
    pub fn arrange(self, hand: &Hand) -> Vec<Card> {
        match self {
            Self::Classic => hand.cards().to_vec(),
            Self::Sets => hand.sorted(),
        }
    }

    pub fn score(self, hand: &Hand) -> u32 {
        match self {
            Self::Classic => hand.points(),
            Self::Sets => {
                hand.points() + hand.rank_counts().into_iter().map(set_bonus).sum::<u32>()
            }
        }
    }

    /// The pairs, threes and fours that score.
    pub fn sets(self, hand: &Hand) -> Vec<Vec<Card>> {
        if self == Self::Classic {
            return Vec::new();
        }
        let cards = hand.sorted();
        let ranks = cards.chunk_by(|a, b| a.rank() == b.rank());
        ranks.filter(|set| set.len() > 1).map(<[Card]>::to_vec).collect()
    }

    pub fn holding(self, hand: &Hand) -> Holding {
        let bonuses = self.sets(hand).iter().map(|set| (set[0], set_bonus(set.len()))).collect();
        Holding { hand: hand.clone(), points: hand.points(), bonuses }
    }

    /// The highest score is first, and a tie goes to the name first in code-point order.
    pub fn judge(self, hands: &[Hand], names: &[Name]) -> Judgement {
        let scores: Vec<u32> = hands.iter().map(|hand| self.score(hand)).collect();
        let places = places(scores.iter().map(Reverse).zip(names));
        Judgement::new(scores, places)
    }
}

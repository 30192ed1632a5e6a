//! A player of sets that knows only what its seat has been told.

use switch_protocol::Seat;
use switch_rules::cards::{Card, Rank, Suit};

use super::{SwitchView, set_bonus};

/// The chance that a card which has been passed once is passed again by its next holder.
const MOVES_ON: f64 = 0.6;
/// The same for a card that its holder has already kept through a choice.
const KEPT_MOVES_ON: f64 = 0.3;
/// The chance, for each round left, that a low card which nobody has seen arrives.
const UNSEEN_ARRIVES: f64 = 0.06;

/// The card whose loss leaves the best expected final score. `None` if there is none to pass.
pub(super) fn choose_card(cards: &SwitchView) -> Option<Card> {
    let outlook = Outlook {
        cards,
        seat: cards.seat?,
        seats: cards.seats,
        arrivals: usize::from(cards.rounds.saturating_sub(cards.round)) + 1,
    };
    let counts = cards.hand.rank_counts();
    let loss = |card: Card| {
        let (rank, held) = (card.rank(), counts[card.rank() as usize]);
        let coming = outlook.chances_of_gaining(rank);
        let bonus = |held: usize| -> f64 {
            coming
                .iter()
                .enumerate()
                .map(|(more, chance)| chance * f64::from(set_bonus(held + more)))
                .sum()
        };
        f64::from(card.points()) + bonus(held) - bonus(held - 1)
    };
    cards
        .passable()
        .cards()
        .iter()
        .map(|&card| (loss(card), card))
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, card)| card)
}

struct Outlook<'a> {
    cards: &'a SwitchView,
    seat: Seat,
    seats: usize,
    /// Cards still to be received, this round's included.
    arrivals: usize,
}

impl Outlook<'_> {
    /// The chance of receiving exactly 0, 1, 2 and 3 more cards of `rank`.
    fn chances_of_gaining(&self, rank: Rank) -> [f64; 4] {
        let missing = Suit::ALL.iter().map(|&suit| Card::new(rank, suit));
        let missing = missing.filter(|&card| !self.cards.hand.contains(card));
        missing.map(|card| self.chance_of(card)).fold([1.0, 0.0, 0.0, 0.0], |before, chance| {
            let one_fewer = |count: usize| count.checked_sub(1).map_or(0.0, |fewer| before[fewer]);
            std::array::from_fn(|count| before[count] * (1.0 - chance) + one_fewer(count) * chance)
        })
    }

    fn chance_of(&self, card: Card) -> f64 {
        // Players shed their low cards first.
        let shed = f64::from(11 - card.points()) / 10.0;
        let Some(holder) = self.cards.holder(card) else {
            return (UNSEEN_ARRIVES * shed * self.arrivals as f64).min(0.8 * shed);
        };
        let hops = (self.seat.index() + self.seats - holder.index()) % self.seats;
        let recent =
            self.cards.switches.iter().rev().take(self.seats).any(|&(_, passed)| passed == card);
        // A card rests for a round with each new holder.
        if (2 * hops + usize::from(recent)).saturating_sub(1) > self.arrivals {
            return 0.0;
        }
        let first_hop = if recent { MOVES_ON } else { KEPT_MOVES_ON };
        first_hop * MOVES_ON.powi(hops as i32 - 1)
    }
}

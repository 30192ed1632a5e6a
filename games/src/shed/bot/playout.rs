//! One guess at the hidden cards, played to its end by a rule of thumb.

use switch_protocol::Seat;
use switch_rules::cards::{Card, IndexSource, JavaRandom, Rank, Suit};

use super::{Choice, Knowledge};
use crate::shed::card_set::CardSet;
use crate::shed::info::MAX_PLAYERS;
use crate::shed::position::Position;

/// A game with every card in a known place.
#[derive(Clone)]
pub struct Playout {
    position: Position,
    seats: usize,
    hands: [CardSet; MAX_PLAYERS],
    stock: CardSet,
    /// The played cards but the top one.
    buried: CardSet,
    /// Part of the state, so that every move is tried against the same luck.
    luck: JavaRandom,
}

impl Playout {
    /// Deals the cards that the bot cannot see, so that they fit its rivals' draws where they can.
    pub fn imagine(known: &Knowledge, dice: &mut JavaRandom) -> Self {
        let mut stock = CardSet::ALL - known.hand - known.buried;
        stock.remove(known.position.top);
        let mut hands = [CardSet::NONE; MAX_PLAYERS];
        for (seat, hand) in Seat::all(known.hands.len()).zip(&mut hands) {
            if seat == known.position.next {
                *hand = known.hand;
                continue;
            }
            for &unlikely in known.hands[seat.index()].unlikely() {
                if let Some(card) = pick(stock - unlikely, dice).or_else(|| pick(stock, dice)) {
                    stock.remove(card);
                    hand.insert(card);
                }
            }
        }
        let luck = JavaRandom::new(dice.below(1 << 30).into());
        let seats = known.hands.len();
        Self { position: known.position, seats, hands, stock, buried: known.buried, luck }
    }

    /// Makes `choice` and plays on, taking a step from `budget` for each turn and each card drawn.
    /// Returns who wins, unless the turns run out first.
    pub fn winner_after(mut self, mut choice: Choice, budget: &mut isize) -> Option<Seat> {
        loop {
            let seat = self.position.next;
            *budget -= 1;
            match choice {
                Choice::Play(card, suit) => self.play(card, suit),
                Choice::Draw => {
                    *budget -= isize::from(self.position.due());
                    self.draw();
                }
            }
            if self.hands[seat.index()].is_empty() {
                return Some(seat);
            }
            if self.position.is_out_of_turns() {
                return None;
            }
            choice = rule_of_thumb(&self.position, self.hands[self.position.next.index()]);
        }
    }

    fn play(&mut self, card: Card, suit: Suit) {
        self.hands[self.position.next.index()].remove(card);
        self.buried.insert(self.position.top);
        self.position.play(card, suit, self.seats);
    }

    fn draw(&mut self) {
        for _ in 0..self.position.due() {
            if self.stock.is_empty() {
                self.stock = std::mem::take(&mut self.buried);
            }
            if let Some(card) = pick(self.stock, &mut self.luck) {
                self.stock.remove(card);
                self.hands[self.position.next.index()].insert(card);
            }
        }
        self.position.draw(self.seats);
    }
}

fn pick(cards: CardSet, dice: &mut JavaRandom) -> Option<Card> {
    if cards.is_empty() {
        return None;
    }
    cards.iter().nth(dice.below(cards.len() as u32) as usize)
}

/// Plays from the longest suit, keeps aces for last, and calls the longest suit.
fn rule_of_thumb(position: &Position, hand: CardSet) -> Choice {
    let aces = CardSet::of_rank(Rank::Ace);
    let playable = hand & position.playable();
    let length = |suit: Suit| ((hand - aces) & CardSet::of_suit(suit)).len();
    if let Some(card) = (playable - aces).iter().max_by_key(|card| length(card.suit())) {
        return Choice::Play(card, card.suit());
    }
    let Some(ace) = playable.iter().next() else { return Choice::Draw };
    let longest = Suit::ALL.iter().copied().max_by_key(|&suit| length(suit));
    Choice::Play(ace, longest.unwrap_or(ace.suit()))
}

//! What the next player faces, and how a card or a draw changes it. Everybody knows all of it.

use serde::{Deserialize, Serialize};
use switch_protocol::Seat;
use switch_rules::cards::{Card, Rank, Suit};

use super::card_set::CardSet;

/// A game that nobody has won by then is decided by the points left.
pub const MAX_TURNS: u16 = 1000;

/// Which way the turn goes round the seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    Up,
    Down,
}

/// What a card did, beyond being played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    /// An ace called the suit to follow.
    Called,
    /// A two or a black jack added this many cards to what the next player owes.
    Raised(u8),
    /// A red jack cancelled a debt.
    Cancelled,
    /// An eight skipped this seat.
    Skipped(Seat),
    /// A king turned the direction, among three players or more.
    Turned,
}

/// The pile and the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub top: Card,
    /// The suit to follow.
    pub suit: Suit,
    /// How many cards the next player must draw, unless they answer with the top card's rank.
    pub owed: u8,
    pub direction: Direction,
    /// Who moves next.
    pub next: Seat,
    /// How many plays and draws have been made.
    pub turns: u16,
}

impl Position {
    /// The card that is turned up at the deal has no effect.
    pub(super) fn new(upcard: Card, first: Seat) -> Self {
        let suit = upcard.suit();
        Self { top: upcard, suit, owed: 0, direction: Direction::Up, next: first, turns: 0 }
    }

    /// Every card that may be played now, whoever holds it.
    pub(super) fn playable(&self) -> CardSet {
        let same_rank = CardSet::of_rank(self.top.rank());
        if self.owed > 0 {
            return same_rank;
        }
        same_rank | CardSet::of_suit(self.suit) | CardSet::of_rank(Rank::Ace)
    }

    /// How many cards a draw takes, if there are that many.
    pub(super) fn due(&self) -> u8 {
        self.owed.max(1)
    }

    pub(super) fn is_out_of_turns(&self) -> bool {
        self.turns >= MAX_TURNS
    }

    /// Ends the turn with a playable `card`, after which `suit` is to be followed.
    pub(super) fn play(&mut self, card: Card, suit: Suit, seats: usize) -> Option<Effect> {
        self.top = card;
        self.suit = suit;
        let effect = self.act(card, seats);
        self.end_turn(seats);
        effect
    }

    /// Ends the turn with a draw, which settles any debt.
    pub(super) fn draw(&mut self, seats: usize) {
        self.owed = 0;
        self.end_turn(seats);
    }

    fn act(&mut self, card: Card, seats: usize) -> Option<Effect> {
        match card.rank() {
            Rank::Ace => Some(Effect::Called),
            Rank::Two => Some(self.raise(2)),
            Rank::Jack if !card.suit().is_red() => Some(self.raise(5)),
            Rank::Jack if self.owed > 0 => {
                self.owed = 0;
                Some(Effect::Cancelled)
            }
            Rank::Eight => {
                self.next = self.following(seats);
                Some(Effect::Skipped(self.next))
            }
            Rank::King if seats > 2 => {
                self.direction = match self.direction {
                    Direction::Up => Direction::Down,
                    Direction::Down => Direction::Up,
                };
                Some(Effect::Turned)
            }
            Rank::Three | Rank::Four | Rank::Five | Rank::Six | Rank::Seven | Rank::Nine => None,
            Rank::Ten | Rank::Jack | Rank::Queen | Rank::King => None,
        }
    }

    fn raise(&mut self, cards: u8) -> Effect {
        self.owed = self.owed.saturating_add(cards);
        Effect::Raised(cards)
    }

    fn end_turn(&mut self, seats: usize) {
        self.next = self.following(seats);
        self.turns = self.turns.saturating_add(1);
    }

    fn following(&self, seats: usize) -> Seat {
        match self.direction {
            Direction::Up => self.next.next(seats),
            Direction::Down => self.next.onward(seats - 1, seats),
        }
    }
}

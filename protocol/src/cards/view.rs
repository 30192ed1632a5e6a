//! A card game as one viewer knows it.

use super::{Card, Hand};
use crate::{Event, Inconsistent, Seat, Seats};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CardsView {
    seats: usize,
    seat: Option<Seat>,
    /// Empty for a spectator.
    pub hand: Hand,
    /// From 1; 0 before the first.
    pub round: u16,
    /// Who has chosen in this round.
    pub chosen: Seats,
    /// The viewer's own choice in this round.
    pub choice: Option<Card>,
    /// The card that last reached the viewer.
    pub received: Option<Card>,
    /// Every switch so far: who passed what.
    pub switches: Vec<(Seat, Card)>,
    holders: [Option<Seat>; Card::COUNT],
}

impl CardsView {
    pub(crate) fn new(seats: usize, seat: Option<Seat>, hand: Hand) -> Self {
        Self {
            seats,
            seat,
            hand,
            round: 0,
            chosen: Seats::NONE,
            choice: None,
            received: None,
            switches: Vec::new(),
            holders: [None; Card::COUNT],
        }
    }

    pub(crate) fn apply(&mut self, event: &Event) -> Result<(), Inconsistent> {
        match *event {
            Event::Round(round) => {
                (self.round, self.chosen, self.choice) = (round, Seats::NONE, None)
            }
            Event::Chose { seat, card, .. } => {
                self.chosen = self.chosen.with(seat);
                self.choice = self.choice.or(card);
            }
            Event::Switched { from, card } => {
                let to = from.next(self.seats);
                if self.seat == Some(from) {
                    self.hand.remove(card).ok_or(Inconsistent)?;
                } else if self.seat == Some(to) {
                    self.hand.push(card);
                    self.received = Some(card);
                }
                self.holders[card.index()] = Some(to);
                self.switches.push((from, card));
            }
            _ => return Err(Inconsistent),
        }
        Ok(())
    }

    /// Whether every switch of the current round has been announced.
    pub fn round_is_complete(&self) -> bool {
        self.switches.len() == usize::from(self.round) * self.seats
    }

    /// The cards that may be chosen in sets: all but the one just received.
    pub fn passable(&self) -> impl Iterator<Item = Card> {
        self.hand.cards().iter().copied().filter(|&card| Some(card) != self.received)
    }

    /// Who holds `card`, if a switch has shown it.
    pub fn holder(&self, card: Card) -> Option<Seat> {
        self.holders[card.index()]
    }
}

//! Every card of a game of shed in its place. The server plays the game with it, and a player who
//! checks the deal plays it again.

use serde::{Deserialize, Serialize};
use switch_protocol::fair::Keystream;
use switch_protocol::{Seat, Secret, Viewer};
use switch_rules::cards::{Card, Deck, Hand, Rank, Suit};

use super::card_set::CardSet;
use super::{Leftover, Position, ShedAction, ShedDealt, ShedOffer, ShedRefusal, ShedStep};
use crate::Lineup;
use crate::kit::{Chance, Corrupt, Judgement, places};

/// The hidden start of a game.
#[derive(Serialize, Deserialize)]
pub struct Deal {
    hands: Vec<Hand>,
    /// The last card is turned up, and the one before it is drawn first.
    rest: Vec<Card>,
    first: Seat,
    /// Every reshuffle follows from it.
    key: Secret,
}

impl Deal {
    pub(super) fn new(lineup: &Lineup, chance: &Chance) -> Self {
        let seats = lineup.players.len();
        let each = if seats < 6 { 7 } else { 5 };
        let mut deck = chance.deck();
        let hands = deck.deal_hands(each * seats, seats, lineup.first);
        Self { hands, rest: deck.cards().to_vec(), first: lineup.first, key: chance.key() }
    }

    /// Whether it has each card once, and a hand for each of `seats`.
    pub(super) fn fits(&self, seats: usize) -> bool {
        let cards = || self.hands.iter().flat_map(Hand::cards).chain(&self.rest).copied();
        let is_whole =
            cards().count() == Card::COUNT && cards().collect::<CardSet>() == CardSet::ALL;
        is_whole && self.hands.len() == seats && self.first.index() < seats && !self.rest.is_empty()
    }

    fn position(&self) -> Position {
        Position::new(self.rest[self.rest.len() - 1], self.first)
    }

    pub(super) fn seen_by(&self, viewer: Viewer) -> ShedDealt {
        let own = viewer.seat().and_then(|seat| self.hands.get(seat.index()));
        ShedDealt {
            hand: own.map(|hand| hand.cards().to_vec()).unwrap_or_default(),
            each: self.hands[0].len() as u8,
            stock: self.rest.len() as u8 - 1,
            position: self.position(),
        }
    }
}

/// A turn that the rules allow, with any chance in it settled.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Happening {
    /// With the suit to follow after it.
    Played(Card, Suit),
    /// With the new stock, if the old one runs out. Its last card is drawn first.
    Drew(Option<Vec<Card>>),
}

pub(super) struct Dealer {
    position: Position,
    hands: Vec<CardSet>,
    /// The last card is drawn first.
    stock: Vec<Card>,
    /// The played cards but the top one, the earliest first.
    buried: Deck,
    key: Secret,
    reshuffles: u64,
}

impl Dealer {
    pub fn new(deal: &Deal) -> Self {
        Self {
            position: deal.position(),
            hands: deal.hands.iter().map(|hand| hand.cards().iter().copied().collect()).collect(),
            stock: deal.rest[..deal.rest.len() - 1].to_vec(),
            buried: Deck::empty(),
            key: deal.key,
            reshuffles: 0,
        }
    }

    pub fn position(&self) -> Position {
        self.position
    }

    pub fn is_decided(&self) -> bool {
        self.position.is_out_of_turns() || self.hands.iter().any(|hand| hand.is_empty())
    }

    fn is_turn_of(&self, seat: Seat) -> bool {
        seat == self.position.next && !self.is_decided()
    }

    /// What `action` would do.
    pub fn decide(&self, seat: Seat, action: ShedAction) -> Result<Happening, ShedRefusal> {
        let (ShedAction::Play { turn, .. } | ShedAction::Draw { turn }) = action;
        if !self.is_turn_of(seat) {
            return Err(ShedRefusal::NotYourTurn);
        }
        if turn != self.position.turns {
            return Err(ShedRefusal::TurnOver);
        }
        Ok(match action {
            ShedAction::Play { card, call, .. } => Happening::Played(card, self.check(card, call)?),
            ShedAction::Draw { .. } => Happening::Drew(self.runs_out().then(|| self.reshuffled())),
        })
    }

    /// The suit to follow after `card`, if the next player may play it so.
    fn check(&self, card: Card, call: Option<Suit>) -> Result<Suit, ShedRefusal> {
        let Position { top, suit, owed, next, .. } = self.position;
        if !self.hands[next.index()].contains(card) {
            return Err(ShedRefusal::NotHeld(card));
        }
        if !self.position.playable().contains(card) {
            return Err(match owed {
                0 => ShedRefusal::NoMatch { card, top, suit },
                _ => ShedRefusal::Owing { card, top, owed },
            });
        }
        if card.rank() == Rank::Ace {
            return call.ok_or(ShedRefusal::NoCall(card));
        }
        if call.is_some_and(|call| call != card.suit()) {
            return Err(ShedRefusal::NeedlessCall(card));
        }
        Ok(card.suit())
    }

    /// Whether a draw now needs a new stock, and there are cards to make one of.
    fn runs_out(&self) -> bool {
        usize::from(self.position.due()) > self.stock.len() && !self.buried.is_empty()
    }

    fn reshuffled(&self) -> Vec<Card> {
        let mut stock = self.buried.clone();
        stock.shuffle(&mut Keystream::new(self.key.derive(self.reshuffles)));
        stock.cards().to_vec()
    }

    /// Makes the move of `seat`, and returns it as that seat is told it.
    pub fn apply(
        &mut self,
        seat: Seat,
        happening: &Happening,
        automatic: bool,
    ) -> Result<ShedStep, Corrupt> {
        if !self.is_turn_of(seat) {
            return Err(Corrupt);
        }
        match *happening {
            Happening::Played(card, suit) => self.play(card, suit, automatic),
            Happening::Drew(ref new_stock) => self.draw(new_stock.as_deref(), automatic),
        }
    }

    fn play(&mut self, card: Card, suit: Suit, automatic: bool) -> Result<ShedStep, Corrupt> {
        self.check(card, Some(suit)).map_err(|_| Corrupt)?;
        let seat = self.position.next;
        self.buried.add(self.position.top).map_err(|_| Corrupt)?;
        self.hands[seat.index()].remove(card);
        let effect = self.position.play(card, suit, self.hands.len());
        let left = self.hands[seat.index()].len() as u8;
        Ok(ShedStep::Played { seat, card, effect, left, position: self.position, automatic })
    }

    fn draw(&mut self, new_stock: Option<&[Card]>, automatic: bool) -> Result<ShedStep, Corrupt> {
        if new_stock.is_some() != self.runs_out() {
            return Err(Corrupt);
        }
        if let Some(new_stock) = new_stock {
            self.restock(new_stock)?;
        }
        let seat = self.position.next;
        let due = self.position.due();
        let kept = self.stock.len().saturating_sub(due.into());
        let cards: Vec<Card> = self.stock.drain(kept..).rev().collect();
        for &card in &cards {
            self.hands[seat.index()].insert(card);
        }
        self.position.draw(self.hands.len());
        Ok(ShedStep::Drew {
            seat,
            due,
            count: cards.len() as u8,
            cards: Some(cards),
            reshuffled: new_stock.is_some(),
            stock: kept as u8,
            left: self.hands[seat.index()].len() as u8,
            position: self.position,
            automatic,
        })
    }

    /// Puts the buried cards, in the order of `new_stock`, under what is left of the old one.
    fn restock(&mut self, new_stock: &[Card]) -> Result<(), Corrupt> {
        let is_there = |&card: &Card| new_stock.contains(&card);
        if new_stock.len() != self.buried.len() || !self.buried.cards().iter().all(is_there) {
            return Err(Corrupt);
        }
        self.stock = [new_stock, &self.stock].concat();
        self.buried = Deck::empty();
        self.reshuffles += 1;
        Ok(())
    }

    pub fn offer(&self, seat: Seat) -> ShedOffer {
        let hand = self.hands[seat.index()];
        let turn = self.position.turns;
        let mut offer = ShedOffer { turn, points: hand.points(), playable: Vec::new(), draw: None };
        if self.is_turn_of(seat) {
            for card in (hand & self.position.playable()).iter() {
                let mut after = self.position;
                offer.playable.push((card, after.play(card, card.suit(), self.hands.len())));
            }
            offer.draw = Some(self.position.due());
        }
        offer
    }

    /// Fewest points left is first. Only a player who has gone out scores.
    pub fn judge(&self) -> Judgement {
        let total: u32 = self.hands.iter().map(|hand| hand.points()).sum();
        let scores =
            self.hands.iter().map(|hand| if hand.is_empty() { total } else { 0 }).collect();
        Judgement::new(scores, places(self.hands.iter().map(|hand| hand.points())))
    }

    pub fn leftovers(&self) -> Vec<Leftover> {
        let leftover = |hand: &CardSet| Leftover { hand: hand.by_suit(), points: hand.points() };
        self.hands.iter().map(leftover).collect()
    }
}

//! Shed as one viewer knows it.

use switch_protocol::fair::Foul;
use switch_protocol::{Outcome, Seat, Seats};
use switch_rules::cards::Card;

use super::bot::{self, Choice, Knowledge};
use super::card_set::CardSet;
use super::dealer::{Deal, Dealer};
use super::unseen::UnseenHand;
use super::{Effect, Leftover, Position, ShedAction, ShedDealt, ShedStep};
use crate::Lineup;
use crate::kit::{Chance, Inconsistent, View};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShedView {
    pub(super) seat: Option<Seat>,
    /// Empty for a spectator.
    pub(super) hand: CardSet,
    pub(super) position: Position,
    /// By seat, the viewer's own too.
    pub(super) hands: Vec<UnseenHand>,
    stock: u8,
    /// The played cards but the top one, since the last reshuffle.
    buried: CardSet,
    /// All that the viewer was told, to check it by at the end.
    dealt: ShedDealt,
    steps: Vec<ShedStep>,
}

impl ShedView {
    pub(super) fn new(lineup: &Lineup, seat: Option<Seat>, dealt: &ShedDealt) -> Self {
        Self {
            seat,
            hand: dealt.hand.iter().copied().collect(),
            position: Position::new(dealt.position.top, lineup.first),
            hands: vec![UnseenHand::new(dealt.each.into()); lineup.players.len()],
            stock: dealt.stock,
            buried: CardSet::NONE,
            dealt: dealt.clone(),
            steps: Vec::new(),
        }
    }

    pub(super) fn is_my_turn(&self) -> bool {
        self.seat.is_some_and(|seat| self.awaited().contains(seat))
    }

    /// The viewer's cards that fit the pile, by suit.
    pub(super) fn playable(&self) -> Vec<Card> {
        (self.hand & self.position.playable()).by_suit()
    }

    fn play(&mut self, seat: Seat, card: Card) -> Result<(), Inconsistent> {
        if self.seat == Some(seat) && !self.hand.contains(card) {
            return Err(Inconsistent);
        }
        self.hand.remove(card);
        self.hands[seat.index()].lose(card);
        self.buried.insert(self.position.top);
        Ok(())
    }

    fn draw(&mut self, seat: Seat, count: u8, reshuffled: bool) {
        let from_old_stock = count.min(self.stock);
        self.hands[seat.index()].lacks(self.position.playable());
        self.hands[seat.index()].gain(from_old_stock.into());
        if reshuffled {
            for hand in &mut self.hands {
                hand.lacks(self.buried);
            }
            self.buried = CardSet::NONE;
        }
        self.hands[seat.index()].gain((count - from_old_stock).into());
    }

    /// The game as it ends after the moves that were told, if the rules allow them and they were
    /// told truly.
    fn replay(&self, deal: &Deal) -> Option<Dealer> {
        if deal.seen_by(self.seat.into()) != self.dealt {
            return None;
        }
        let mut dealer = Dealer::new(deal);
        for told in &self.steps {
            let turn = dealer.position().turns;
            let (seat, action, automatic) = match *told {
                ShedStep::Played { seat, card, position, automatic, .. } => {
                    (seat, ShedAction::Play { turn, card, call: Some(position.suit) }, automatic)
                }
                ShedStep::Drew { seat, automatic, .. } => {
                    (seat, ShedAction::Draw { turn }, automatic)
                }
            };
            let happening = dealer.decide(seat, action).ok()?;
            let step = dealer.apply(seat, &happening, automatic).ok()?;
            let due = if self.seat == Some(seat) { step } else { step.face_down() };
            if due != *told {
                return None;
            }
        }
        dealer.is_decided().then_some(dealer)
    }
}

impl View for ShedView {
    type Action = ShedAction;
    type Dealt = ShedDealt;
    type Step = ShedStep;
    type Shown = Vec<Leftover>;

    fn apply(&mut self, step: &ShedStep) -> Result<(), Inconsistent> {
        let (&ShedStep::Played { seat, position, .. } | &ShedStep::Drew { seat, position, .. }) =
            step;
        let is_seat = |seat: Seat| seat.index() < self.hands.len();
        let follows = self.awaited().contains(seat) && position.turns == self.position.turns + 1;
        if !follows || !is_seat(position.next) {
            return Err(Inconsistent);
        }
        match *step {
            ShedStep::Played { effect: Some(Effect::Skipped(skipped)), .. }
                if !is_seat(skipped) =>
            {
                return Err(Inconsistent);
            }
            ShedStep::Played { card, .. } => self.play(seat, card)?,
            ShedStep::Drew { count, ref cards, reshuffled, stock, .. } => {
                self.draw(seat, count, reshuffled);
                if self.seat == Some(seat) {
                    self.hand = self.hand | cards.iter().flatten().copied().collect();
                }
                self.stock = stock;
            }
        }
        self.position = position;
        self.steps.push(step.clone());
        Ok(())
    }

    fn end(&mut self, shown: &Vec<Leftover>) -> Result<(), Inconsistent> {
        if shown.len() == self.hands.len() { Ok(()) } else { Err(Inconsistent) }
    }

    fn awaited(&self) -> Seats {
        if self.position.is_out_of_turns() || self.hands.iter().any(|hand| hand.len() == 0) {
            return Seats::NONE;
        }
        Seats::NONE.with(self.position.next)
    }

    fn turn(&self) -> u32 {
        u32::from(self.position.turns) + 1
    }

    fn bot(&self) -> Vec<ShedAction> {
        if !self.is_my_turn() {
            return Vec::new();
        }
        let &Self { position, hand, buried, ref hands, .. } = self;
        let turn = position.turns;
        vec![match bot::choose(&Knowledge { position, hand, buried, hands }) {
            Choice::Play(card, suit) => ShedAction::Play { turn, card, call: Some(suit) },
            Choice::Draw => ShedAction::Draw { turn },
        }]
    }

    fn verify(
        &self,
        lineup: &Lineup,
        chance: &Chance,
        outcome: &Outcome,
        shown: &Vec<Leftover>,
    ) -> Result<(), Foul> {
        let dealer = self.replay(&Deal::new(lineup, chance)).ok_or(Foul::Cards)?;
        if dealer.leftovers() != *shown {
            return Err(Foul::Cards);
        }
        if !dealer.judge().agrees_with(outcome) {
            return Err(Foul::Result);
        }
        Ok(())
    }
}

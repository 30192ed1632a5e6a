//! Classic and sets as one viewer knows them.

use switch_protocol::fair::Foul;
use switch_protocol::{Outcome, Seat, Seats};
use switch_rules::cards::{Card, Hand};

use super::variant::Variant;
use super::{Holding, Pass, SwitchStep, bot};
use crate::Lineup;
use crate::kit::{Chance, Inconsistent, View};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SwitchView {
    pub(super) variant: Variant,
    pub(super) rounds: u16,
    pub(super) seats: usize,
    pub(super) seat: Option<Seat>,
    /// Empty for a spectator.
    pub(super) hand: Hand,
    /// From 1; 0 before the first.
    pub(super) round: u16,
    /// The card that last reached the viewer.
    pub(super) received: Option<Card>,
    /// Every switch so far: who passed what.
    pub(super) switches: Vec<(Seat, Card)>,
    /// Who has chosen in this round.
    chosen: Seats,
    holders: [Option<Seat>; Card::COUNT],
}

impl SwitchView {
    pub(super) fn new(
        variant: Variant,
        rounds: u16,
        seats: usize,
        seat: Option<Seat>,
        hand: Hand,
    ) -> Self {
        Self {
            variant,
            rounds,
            seats,
            seat,
            hand,
            round: 0,
            received: None,
            switches: Vec::new(),
            chosen: Seats::NONE,
            holders: [None; Card::COUNT],
        }
    }

    /// Whether every switch of the current round has been announced.
    pub(super) fn round_is_complete(&self) -> bool {
        self.switches.len() == usize::from(self.round) * self.seats
    }

    /// The cards that may be chosen in sets: all but the one just received.
    pub(super) fn passable(&self) -> Hand {
        self.hand.cards().iter().copied().filter(|&card| Some(card) != self.received).collect()
    }

    /// Who holds `card`, if a switch has shown it.
    pub(super) fn holder(&self, card: Card) -> Option<Seat> {
        self.holders[card.index()]
    }

    fn check(&self, seat: Seat) -> Result<(), Inconsistent> {
        if seat.index() < self.seats { Ok(()) } else { Err(Inconsistent) }
    }

    /// The hands after the announced switches, if the rules allow exactly those.
    fn switched_hands(&self, lineup: &Lineup, chance: &Chance) -> Option<Vec<Hand>> {
        let mut hands = self.variant.deal(chance.deck(), lineup);
        let first = self.variant.first_switcher(lineup);
        for (done, &(from, card)) in self.switches.iter().enumerate() {
            let hand = &mut hands[from.index()];
            let is_allowed = self.variant == Variant::Sets || hand.get(0) == Ok(card);
            if from != first.onward(done, self.seats) || !is_allowed {
                return None;
            }
            hand.remove(card)?;
            hands[from.next(self.seats).index()].push(card);
        }
        (self.switches.len() == self.seats * usize::from(self.rounds)).then_some(hands)
    }
}

impl View for SwitchView {
    type Action = Pass;
    type Dealt = Holding;
    type Step = SwitchStep;
    type Shown = Vec<Holding>;

    fn apply(&mut self, step: &SwitchStep) -> Result<(), Inconsistent> {
        match *step {
            SwitchStep::Round(round) => {
                self.round = round;
                self.chosen = Seats::NONE;
            }
            SwitchStep::Chose { seat, .. } => {
                self.check(seat)?;
                self.chosen = self.chosen.with(seat);
            }
            SwitchStep::Switched { from, card } => {
                self.check(from)?;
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
        }
        Ok(())
    }

    fn end(&mut self, shown: &Vec<Holding>) -> Result<(), Inconsistent> {
        if shown.len() == self.seats { Ok(()) } else { Err(Inconsistent) }
    }

    fn awaited(&self) -> Seats {
        if self.variant == Variant::Classic || self.round_is_complete() {
            return Seats::NONE;
        }
        Seat::all(self.seats).filter(|&seat| !self.chosen.contains(seat)).collect()
    }

    fn turn(&self) -> u32 {
        self.switches.len() as u32 + 1
    }

    fn bot(&self) -> Vec<Pass> {
        bot::choose_card(self).map(|card| Pass { round: self.round, card }).into_iter().collect()
    }

    fn verify(
        &self,
        lineup: &Lineup,
        chance: &Chance,
        outcome: &Outcome,
        shown: &Vec<Holding>,
    ) -> Result<(), Foul> {
        let hands = self.switched_hands(lineup, chance).ok_or(Foul::Cards)?;
        let is_as_shown = hands.iter().eq(shown.iter().map(|holding| &holding.hand));
        if !is_as_shown || self.seat.is_some_and(|seat| hands[seat.index()] != self.hand) {
            return Err(Foul::Cards);
        }
        if !self.variant.judge(&hands, &lineup.players).agrees_with(outcome) {
            return Err(Foul::Result);
        }
        Ok(())
    }
}

//! Classic SWITCH and sets, between the deal and the result.

use switch_protocol::cards::{Card, Deck, Hand};
use switch_protocol::fair::Secrets;
use switch_protocol::{Ending, Kind, Lineup, Seat, Seats, Shown};

use super::{Board, Player};
use crate::{Awaiting, Corrupt, Fact, Refusal};

#[derive(Clone, Copy, Debug, Default)]
struct Turn {
    choice: Option<Card>,
    received: Option<Card>,
}

#[derive(Clone, Debug)]
pub(crate) struct CardGame {
    kind: Kind,
    rounds: u16,
    board: Board,
    turns: Vec<Turn>,
    round: u16,
    switches_left: usize,
}

impl CardGame {
    pub fn new(lineup: &Lineup, hands: &[Hand]) -> Result<Self, Corrupt> {
        if hands.len() != lineup.players.len() {
            return Err(Corrupt);
        }
        let mut board = Board::new(Deck::empty());
        for (name, hand) in lineup.players.iter().zip(hands) {
            let mut player = Player::new(name.clone());
            hand.cards().iter().try_for_each(|&card| player.receive(card)).map_err(|_| Corrupt)?;
            board.seat(player).map_err(|_| Corrupt)?;
        }
        board.pass_turn(lineup.switcher(0).index());
        Ok(Self {
            kind: lineup.settings.kind(),
            rounds: lineup.settings.rounds().ok_or(Corrupt)?,
            board,
            turns: vec![Turn::default(); hands.len()],
            round: 0,
            switches_left: 0,
        })
    }

    pub fn awaiting(&self) -> Awaiting {
        if self.switches_left == 0 {
            return Awaiting::Dealer;
        }
        if self.kind == Kind::Classic {
            return Awaiting::Beat;
        }
        let undecided = |seat: &Seat| self.turns[seat.index()].choice.is_none();
        match Seat::all(self.turns.len()).filter(undecided).collect() {
            Seats::NONE => Awaiting::Dealer,
            seats => Awaiting::Choices(seats),
        }
    }

    pub fn next_fact(&self, lineup: &Lineup, secrets: Option<&Secrets>) -> Option<Fact> {
        if self.switches_left == 0 {
            return Some(match self.round < self.rounds {
                true => Fact::Round(self.round + 1),
                false => Fact::Ended(Box::new(self.ending(lineup, secrets))),
            });
        }
        let from = self.board.turn();
        let card = match self.awaiting() {
            Awaiting::Beat => self.board.current()?.hand().get(0).ok()?,
            Awaiting::Dealer => self.turns[from.index()].choice?,
            _ => return None,
        };
        Some(Fact::Switched { from, card })
    }

    fn ending(&self, lineup: &Lineup, secrets: Option<&Secrets>) -> Ending {
        let hands: Vec<Hand> =
            self.board.players().iter().map(|player| player.hand().clone()).collect();
        let scores: Vec<u32> = hands.iter().map(|hand| self.kind.score(hand)).collect();
        let winners = lineup.leader(&scores).into_iter().collect();
        Ending { scores, winners, shown: Shown::Hands { hands, secrets: secrets.cloned() } }
    }

    pub fn decide(&self, seat: Seat, round: u16, card: Card) -> Result<Fact, Refusal> {
        let turn = self.turns[seat.index()];
        if self.kind != Kind::Sets {
            Err(Refusal::NoChoices)
        } else if round != self.round {
            Err(Refusal::RoundOver(round))
        } else if let Some(chosen) = turn.choice {
            Err(Refusal::AlreadyChosen(chosen))
        } else if !self.board.players()[seat.index()].has(card) {
            Err(Refusal::NotHeld(card))
        } else if turn.received == Some(card) {
            Err(Refusal::JustReceived(card))
        } else {
            Ok(Fact::Chose { seat, card, automatic: false })
        }
    }

    pub fn apply(&mut self, fact: &Fact) -> Result<(), Corrupt> {
        match *fact {
            Fact::Round(round) => {
                self.turns.iter_mut().for_each(|turn| turn.choice = None);
                (self.round, self.switches_left) = (round, self.turns.len());
            }
            Fact::Chose { seat, card, .. } => {
                self.turns.get_mut(seat.index()).ok_or(Corrupt)?.choice = Some(card);
            }
            Fact::Switched { from, card }
                if from == self.board.turn() && self.switches_left > 0 =>
            {
                self.board.switch(card).map_err(|_| Corrupt)?;
                self.turns[self.board.turn().index()].received = Some(card);
                self.switches_left -= 1;
            }
            _ => return Err(Corrupt),
        }
        Ok(())
    }
}

//! Classic and sets as the dealer knows them.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use switch_protocol::{Name, Outcome, Seat, Seats, TableId, Viewer};
use switch_rules::cards::{Board, Card, Deck, Hand, Player};
use tracing::{debug, info};

use super::variant::Variant;
use super::{Holding, Pass, Rounds, SwitchOffer, SwitchRefusal, SwitchStep, SwitchView};
use super::{info, lines};
use crate::Lineup;
use crate::kit::{Awaiting, Chance, Corrupt, House, Info, Judgement, Mover, Options, Rules};
use crate::kit::{Transcript, cards};

/// Each seat's cards as they were dealt.
#[derive(Serialize, Deserialize)]
pub struct Hands(Vec<Hand>);

#[derive(Serialize, Deserialize)]
pub struct SwitchFact(Happening);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Happening {
    Round(u16),
    /// By the mover.
    Chose(Card),
    /// From the seat whose turn it is.
    Switched(Card),
}

/// One seat's part in the current round.
#[derive(Clone, Copy, Default)]
struct Part {
    choice: Option<Card>,
    received: Option<Card>,
}

/// A game of sets if `SETS`, and otherwise of classic.
pub struct Switch<const SETS: bool> {
    rounds: u16,
    board: Board,
    parts: Vec<Part>,
    round: u16,
    switches_left: usize,
}

impl<const SETS: bool> Switch<SETS> {
    const VARIANT: Variant = if SETS { Variant::Sets } else { Variant::Classic };

    fn hand(&self, seat: Seat) -> &Hand {
        self.board.players()[seat.index()].hand()
    }

    fn undecided(&self) -> Seats {
        let seats = Seat::all(self.parts.len());
        seats.filter(|seat| self.parts[seat.index()].choice.is_none()).collect()
    }

    fn check(&self, seat: Seat, Pass { round, card }: Pass) -> Result<(), SwitchRefusal> {
        let part = self.parts[seat.index()];
        if !SETS {
            Err(SwitchRefusal::NoChoices)
        } else if round != self.round {
            Err(SwitchRefusal::RoundOver(round))
        } else if let Some(chosen) = part.choice {
            Err(SwitchRefusal::AlreadyChosen(chosen))
        } else if !self.hand(seat).contains(card) {
            Err(SwitchRefusal::NotHeld(card))
        } else if part.received == Some(card) {
            Err(SwitchRefusal::JustReceived(card))
        } else {
            Ok(())
        }
    }
}

impl<const SETS: bool> Rules for Switch<SETS> {
    const INFO: &'static Info = if SETS { &info::SETS } else { &info::CLASSIC };

    type Settings = Rounds;
    type Hidden = Hands;
    type Fact = SwitchFact;
    type Refusal = SwitchRefusal;
    type Offer = SwitchOffer;
    type View = SwitchView;

    fn settings(asked: &Options, house: &House) -> Rounds {
        let rounds = asked.rounds.or(house.options.rounds).or(Self::INFO.rounds);
        Rounds { rounds: rounds.unwrap_or_default() }
    }

    fn hide(_: Rounds, lineup: &Lineup, chance: &Chance) -> Result<Hands, SwitchRefusal> {
        Ok(Hands(Self::VARIANT.deal(chance.deck(), lineup)))
    }

    fn begin(
        Rounds { rounds }: Rounds,
        lineup: &Lineup,
        Hands(hands): &Hands,
        _: &mut Transcript<SwitchStep>,
    ) -> Result<Self, Corrupt> {
        if hands.len() != lineup.players.len() {
            return Err(Corrupt);
        }
        let mut board = Board::new(Deck::empty());
        for (name, hand) in lineup.players.iter().zip(hands) {
            let mut player = Player::new(name.clone());
            hand.cards().iter().try_for_each(|&card| player.receive(card)).map_err(|_| Corrupt)?;
            board.seat(player).map_err(|_| Corrupt)?;
        }
        board.pass_turn(Self::VARIANT.first_switcher(lineup).index());
        let parts = vec![Part::default(); hands.len()];
        Ok(Self { rounds, board, parts, round: 0, switches_left: 0 })
    }

    fn dealt(Hands(hands): &Hands, viewer: Viewer) -> Holding {
        let own = viewer.seat().and_then(|seat| hands.get(seat.index()));
        own.map(|hand| Self::VARIANT.holding(hand)).unwrap_or_default()
    }

    fn view(settings: Rounds, lineup: &Lineup, seat: Option<Seat>, dealt: &Holding) -> SwitchView {
        let seats = lineup.players.len();
        SwitchView::new(Self::VARIANT, settings.rounds, seats, seat, dealt.hand.clone())
    }

    fn awaiting(&self) -> Awaiting {
        if self.switches_left == 0 {
            return if self.round < self.rounds { Awaiting::Dealer } else { Awaiting::Judgement };
        }
        if !SETS {
            return Awaiting::Beat;
        }
        match self.undecided() {
            Seats::NONE => Awaiting::Dealer,
            seats => Awaiting::Choices(seats),
        }
    }

    /// The switches so far, plus one.
    fn turn(&self) -> u32 {
        (usize::from(self.round) * self.parts.len() - self.switches_left) as u32 + 1
    }

    fn next_fact(&self) -> Option<SwitchFact> {
        if self.switches_left == 0 {
            return Some(SwitchFact(Happening::Round(self.round + 1)));
        }
        let from = self.board.turn();
        let card = match Self::VARIANT {
            Variant::Classic => self.hand(from).get(0).ok()?,
            Variant::Sets => self.parts[from.index()].choice?,
        };
        Some(SwitchFact(Happening::Switched(card)))
    }

    fn decide(
        &self,
        seat: Seat,
        pass: Pass,
        _: Duration,
    ) -> Result<Option<SwitchFact>, SwitchRefusal> {
        self.check(seat, pass)?;
        Ok(Some(SwitchFact(Happening::Chose(pass.card))))
    }

    fn apply(
        &mut self,
        SwitchFact(fact): &SwitchFact,
        mover: Option<Mover>,
        tell: &mut Transcript<SwitchStep>,
    ) -> Result<(), Corrupt> {
        match *fact {
            Happening::Round(round) => {
                if self.switches_left > 0 || self.round >= self.rounds || round != self.round + 1 {
                    return Err(Corrupt);
                }
                self.parts.iter_mut().for_each(|part| part.choice = None);
                self.round = round;
                self.switches_left = self.parts.len();
                tell.all(SwitchStep::Round(round));
            }
            Happening::Chose(card) => {
                let Mover { seat, automatic } = mover.ok_or(Corrupt)?;
                self.check(seat, Pass { round: self.round, card }).map_err(|_| Corrupt)?;
                self.parts[seat.index()].choice = Some(card);
                let chose = |card| SwitchStep::Chose { seat, card, automatic };
                tell.apart(seat, chose(Some(card)), chose(None));
            }
            Happening::Switched(card) => {
                let from = self.board.turn();
                self.switches_left = self.switches_left.checked_sub(1).ok_or(Corrupt)?;
                self.board.switch(card).map_err(|_| Corrupt)?;
                self.parts[self.board.turn().index()].received = Some(card);
                tell.all(SwitchStep::Switched { from, card });
            }
        }
        Ok(())
    }

    fn offer(&self, seat: Seat) -> SwitchOffer {
        let hand = self.hand(seat);
        let is_passable = |&card: &Card| self.check(seat, Pass { round: self.round, card }).is_ok();
        let passable = hand.cards().iter().copied().filter(is_passable).collect();
        SwitchOffer { score: Self::VARIANT.score(hand), passable }
    }

    fn judge(&self, lineup: &Lineup) -> Judgement {
        let hands: Vec<Hand> = self.board.players().iter().map(Player::hand).cloned().collect();
        Self::VARIANT.judge(&hands, &lineup.players)
    }

    fn shown(&self) -> Vec<Holding> {
        self.board.players().iter().map(|player| Self::VARIANT.holding(player.hand())).collect()
    }

    fn log(table: TableId, names: &[Name], step: &SwitchStep) {
        match *step {
            SwitchStep::Round(round) => info!(table, "{}", lines::round(round)),
            SwitchStep::Chose { seat, .. } => {
                debug!(table, player = names[seat.index()].as_str(), "moved");
            }
            SwitchStep::Switched { from, card } => {
                let (giver, taker) = (&names[from.index()], &names[from.next(names.len()).index()]);
                let brief = format_args!("{giver} passes {} to {taker}", card.code());
                let line = lines::switch(giver, card, taker);
                info!(table, player = giver.as_str(), brief, "{line}");
            }
        }
    }

    fn log_end(table: TableId, names: &[Name], outcome: &Outcome, _: &Vec<Holding>) {
        for (name, line) in cards::winners(names, outcome) {
            info!(table, player = name.as_str(), "{line}");
        }
    }
}

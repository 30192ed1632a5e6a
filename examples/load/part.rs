//! One seat's part in one game: when it is to move, and with what.

use anyhow::ensure;
use switch_games::shed::{Effect, ShedAction, ShedOffer, ShedStep};
use switch_games::switch::{Pass, SwitchStep};
use switch_games::{Action, Began, Dealt, Offer, Request, Step, Turn};
use switch_protocol::{GameKey, Seat};

use crate::crowd::Heard;

const TOO_SLOW: &str = "a turn ran out; think less, or give the server a longer --turn-time";

pub struct Part {
    game: GameKey,
    seat: Seat,
    seats: usize,
    round: u16,
    /// The first move that the server has offered, until it is made.
    action: Option<Action>,
    /// The seat is next. In sets all may choose at once, but here each waits for the one before.
    is_due: bool,
}

impl Part {
    /// `None` for a spectator.
    pub fn new(began: &Began) -> Option<Self> {
        let seat = began.seat?;
        Some(Self {
            game: began.lineup.key,
            seat,
            seats: began.lineup.players.len(),
            round: 0,
            action: None,
            is_due: matches!(&began.dealt, Dealt::Shed(dealt) if dealt.position.next == seat),
        })
    }

    /// Fails if the server had to move for somebody.
    pub fn follow(&mut self, step: &Step, heard: &mut Heard) -> anyhow::Result<()> {
        if let Step::Sets(step) = *step {
            self.follow_sets(step, heard)?;
        } else if let Step::Shed(step) = step {
            self.follow_shed(step, heard)?;
        }
        Ok(())
    }

    fn follow_shed(&mut self, step: &ShedStep, heard: &mut Heard) -> anyhow::Result<()> {
        let (ShedStep::Played { position, automatic, .. }
        | ShedStep::Drew { position, automatic, .. }) = *step;
        ensure!(!automatic, TOO_SLOW);
        self.is_due = position.next == self.seat;
        heard.landed |= self.is_due;
        Ok(())
    }

    fn follow_sets(&mut self, step: SwitchStep, heard: &mut Heard) -> anyhow::Result<()> {
        let is_first = self.seat == Seat(0);
        match step {
            SwitchStep::Round(round) => {
                self.round = round;
                self.action = None;
                self.is_due = is_first;
            }
            SwitchStep::Chose { seat, automatic, .. } => {
                ensure!(!automatic, TOO_SLOW);
                if seat.next(self.seats) == self.seat {
                    heard.landed = true;
                    self.is_due = !is_first;
                    self.claim_turn(heard);
                }
            }
            SwitchStep::Switched { .. } => {}
        }
        Ok(())
    }

    pub fn take_turn(&mut self, turn: &Turn, heard: &mut Heard) {
        if let Some(Offer::Sets(offer)) = &turn.offer {
            let pass = |&card| Action::Sets(Pass { round: self.round, card });
            self.action = offer.passable.first().map(pass);
        } else if let Some(Offer::Shed(offer)) = &turn.offer {
            self.action = first_in_shed(offer).map(Action::Shed);
        }
        self.claim_turn(heard);
    }

    fn claim_turn(&mut self, heard: &mut Heard) {
        if self.is_due && self.action.is_some() {
            self.is_due = false;
            heard.my_turn = true;
        }
    }

    pub fn choose(&mut self) -> Option<Request> {
        Some(Request::Act { game: self.game, action: self.action.take()? })
    }
}

/// The first card that can be played, or else a draw. `None` out of turn.
fn first_in_shed(offer: &ShedOffer) -> Option<ShedAction> {
    let turn = offer.turn;
    let Some(&(card, effect)) = offer.playable.first() else {
        return offer.draw.and(Some(ShedAction::Draw { turn }));
    };
    let call = (effect == Some(Effect::Called)).then_some(card.suit());
    Some(ShedAction::Play { turn, card, call })
}

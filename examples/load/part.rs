//! One seat's part in one game: when it is to move, and with what.

use anyhow::ensure;
use switch_games::switch::{Pass, SwitchStep};
use switch_games::{Action, Began, Offer, Request, Step, Turn};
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
    /// In sets all may choose at once, but here each waits for the seat before.
    is_due: bool,
}

impl Part {
    /// `None` for a spectator.
    pub fn new(began: &Began) -> Option<Self> {
        Some(Self {
            game: began.lineup.key,
            seat: began.seat?,
            seats: began.lineup.players.len(),
            round: 0,
            action: None,
            is_due: false,
        })
    }

    /// Fails if the server had to move for somebody.
    pub fn follow(&mut self, step: &Step, heard: &mut Heard) -> anyhow::Result<()> {
        if let Step::Sets(step) = *step {
            self.follow_sets(step, heard)?;
        }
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

//! The least that an honest client does: greet, help to deal, pass a legal card, play again.

use anyhow::{Context, bail, ensure};
use switch_protocol::cards::{Card, Hand};
use switch_protocol::frame::{Decoder, GREETING, encode};
use switch_protocol::{
    Action, ClientMessage, Event, Hello, Kind, Request, Seat, Secret, ServerMessage, TableId, Wish,
};

use crate::crowd::{Heard, Role};

const OWNER: Seat = Seat(0);

pub struct Player {
    decoder: Decoder<ServerMessage>,
    name: String,
    /// The token and every share of a deal are drawn from it.
    randomness: Secret,
    deals: u64,
    wish: Wish,
    seats: u8,
    has_arrived: bool,
    table: TableId,
    games: u32,
    seat: Option<Seat>,
    hand: Hand,
    round: u16,
    passed: Option<Card>,
}

impl Player {
    /// Names and secrets come from `run`, so that several runs can share a server.
    pub fn new(run: &Secret, index: usize, wish: Wish, seats: u8) -> Self {
        Self {
            decoder: Decoder::default(),
            name: format!("L{:.4}-{index}", run.digest()),
            randomness: run.derive(index as u64),
            deals: 0,
            wish,
            seats,
            has_arrived: false,
            table: 0,
            games: 0,
            seat: None,
            hand: Hand::default(),
            round: 0,
            passed: None,
        }
    }

    fn receive(
        &mut self,
        message: ServerMessage,
        heard: &mut Heard,
        out: &mut Vec<u8>,
    ) -> anyhow::Result<()> {
        match message {
            ServerMessage::Event(event) => self.follow(event, heard, out)?,
            ServerMessage::Done if self.wish != Wish::AnySeat => self.arrive(heard),
            ServerMessage::Table(table) => {
                ensure!(
                    table.settings.kind() == Kind::Sets && table.seats == Some(self.seats),
                    "start the server with `--game sets --players {}`",
                    self.seats
                );
                (self.table, self.games) = (table.id, table.games);
            }
            ServerMessage::Seal(seal) if self.wish == Wish::AnySeat => {
                let secret = self.share();
                ensure!(seal.seats.contains(&Some(secret.digest())), "a deal left a player out");
                self.deals += 1;
                encode(&ClientMessage::Reveal { secret, next: self.share().digest() }, out);
            }
            ServerMessage::Refused(reason) => bail!("the server refused a request: {reason}"),
            ServerMessage::Bye(farewell) => bail!(farewell),
            _ => {}
        }
        Ok(())
    }

    /// This player's part in the next deal.
    fn share(&self) -> Secret {
        self.randomness.derive(self.deals)
    }

    fn arrive(&mut self, heard: &mut Heard) {
        heard.arrived |= !std::mem::replace(&mut self.has_arrived, true);
    }

    fn follow(&mut self, event: Event, heard: &mut Heard, out: &mut Vec<u8>) -> anyhow::Result<()> {
        let (me, seats) = (self.seat, self.seats.into());
        let follows = |seat: Seat| Some(seat.next(seats)) == me;
        match event {
            Event::Began(began) if began.seat.is_some() => {
                (self.seat, self.hand) = (began.seat, began.hand);
                self.arrive(heard);
            }
            Event::Round(round) => {
                self.round = round;
                heard.my_turn |= me == Some(OWNER);
            }
            Event::Chose { automatic: true, .. } => {
                bail!("a turn ran out; think less, or give the server a longer --turn-time")
            }
            Event::Chose { seat, .. } if follows(seat) => {
                heard.landed = true;
                heard.my_turn |= me != Some(OWNER);
            }
            Event::Switched { from, card } if Some(from) == me => {
                self.hand
                    .remove(card)
                    .filter(|_| self.passed == Some(card))
                    .context("the server passed a card other than the one that was chosen")?;
            }
            Event::Switched { from, card } if follows(from) => self.hand.push(card),
            Event::Ended(_) if me == Some(OWNER) => {
                encode(&ClientMessage::Request(Request::Again { after: self.games }), out)
            }
            _ => {}
        }
        Ok(())
    }
}

impl Role for Player {
    fn table(&self) -> u32 {
        self.table
    }

    fn hear(&mut self, bytes: &[u8], out: &mut Vec<u8>) -> anyhow::Result<Heard> {
        let mut decoder = std::mem::take(&mut self.decoder);
        let (mut heard, mut outcome) = (Heard::default(), Ok(()));
        decoder.feed(bytes, |message| {
            if outcome.is_ok() {
                outcome = self.receive(message, &mut heard, out);
            }
        })?;
        self.decoder = decoder;
        outcome.map(|()| heard)
    }

    /// The card held longest is never the one just received, so it may always be passed.
    fn choose(&mut self, out: &mut Vec<u8>) {
        self.passed = self.hand.get(0).ok();
        if let Some(card) = self.passed {
            let action = Action::Pass { round: self.round, card };
            encode(&ClientMessage::Request(Request::Act(action)), out);
        }
    }

    fn greet(&self, out: &mut Vec<u8>) {
        let hello = Hello {
            name: self.name.clone(),
            token: self.randomness.derive(u64::MAX),
            commitment: self.share().digest(),
            wish: self.wish.clone(),
            seen: None,
        };
        out.extend(GREETING);
        encode(&ClientMessage::Hello(Box::new(hello)), out);
    }

    fn ping(&self, out: &mut Vec<u8>) {
        encode(&ClientMessage::Ping, out);
    }

    fn quit(&self, out: &mut Vec<u8>) {
        encode(&ClientMessage::Quit, out);
    }
}

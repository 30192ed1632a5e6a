//! The least that an honest client does: greet, help to deal, move, and play again.

use std::time::Instant;

use anyhow::{bail, ensure};
use switch_client::wording;
use switch_games::{ClientMessage, Event, Kind, Request, Seal, ServerMessage, TableInfo};
use switch_protocol::{Dial, Hello, Name, Secret, Serial, TableId, Wish};

use crate::crowd::{Heard, Role};
use crate::link::Link;
use crate::part::Part;

/// What all the players of a run have in common.
pub struct Run {
    /// Names and secrets come from it, so that several runs can share a server.
    pub randomness: Secret,
    pub seats: u8,
    /// The page's address, if the players come by the page.
    pub page: Option<String>,
}

pub struct Player {
    link: Link,
    name: Name,
    wish: Wish,
    seats: u8,
    /// `None` for a page, which adds nothing to a deal.
    shares: Option<Shares>,
    serial: Serial,
    has_arrived: bool,
    table: Option<Box<TableInfo>>,
    part: Option<Part>,
}

/// A player's secrets for one deal after another.
struct Shares {
    randomness: Secret,
    deals: u64,
}

impl Shares {
    fn next(&self) -> Secret {
        self.randomness.derive(self.deals)
    }
}

impl Player {
    /// The run's `index`th player, whose first bytes are appended to `out`.
    pub fn new(run: &Run, index: usize, wish: Wish, out: &mut Vec<u8>) -> anyhow::Result<Self> {
        let own = run.randomness.derive(index as u64);
        let name: Name = format!("L{:.4}-{index}", run.randomness.digest()).parse()?;
        let shares = run.page.is_none().then(|| Shares { randomness: own.derive(0), deals: 0 });
        let mut link = Link::open(run.page.as_deref(), out)?;
        link.send(&ClientMessage::Hello(Box::new(Hello {
            name: name.to_string(),
            token: own.derive(1),
            device: own.derive(2),
            dial: Dial { run: rand::random(), attempt: 1, sent: 0 },
            commitment: shares.as_ref().map(|shares| shares.next().digest()),
            wish: wish.clone(),
            seen: None,
        })));
        Ok(Self {
            link,
            name,
            wish,
            seats: run.seats,
            shares,
            serial: 0,
            has_arrived: false,
            table: None,
            part: None,
        })
    }

    fn receive(&mut self, message: ServerMessage, heard: &mut Heard) -> anyhow::Result<()> {
        match message {
            ServerMessage::Ready if self.wish != Wish::AnySeat => self.arrive(heard),
            ServerMessage::Table(table) => {
                ensure!(
                    [Kind::Sets, Kind::Shed].contains(&table.settings.kind())
                        && table.seats == self.seats,
                    "start the server with `--players {}`, and `--game sets` or `--game shed`",
                    self.seats
                );
                self.table = Some(table);
            }
            ServerMessage::Seal(seal) if self.wish == Wish::AnySeat => self.reveal(&seal)?,
            ServerMessage::Event(event) => self.follow(event, heard)?,
            ServerMessage::Turn(turn) => {
                if let Some(part) = &mut self.part {
                    part.take_turn(&turn, heard);
                }
            }
            ServerMessage::Refused(_, denied) => {
                bail!("the server refused a request: {}", wording::denied(&denied))
            }
            ServerMessage::Bye(farewell) => bail!(wording::farewell(&farewell)),
            ServerMessage::Welcome(_)
            | ServerMessage::Claiming { .. }
            | ServerMessage::Ready
            | ServerMessage::Placed(_)
            | ServerMessage::Standings(_)
            | ServerMessage::Notice(_)
            | ServerMessage::Chat { .. }
            | ServerMessage::Seal(_)
            | ServerMessage::Answer(_)
            | ServerMessage::Done(_)
            | ServerMessage::Pong => {}
        }
        Ok(())
    }

    fn reveal(&mut self, seal: &Seal) -> anyhow::Result<()> {
        let Some(shares) = &mut self.shares else { return Ok(()) };
        let secret = shares.next();
        ensure!(seal.seats.contains(&Some(secret.digest())), "a deal left a player out");
        shares.deals += 1;
        self.link.send(&ClientMessage::Reveal { secret, next: shares.next().digest() });
        Ok(())
    }

    fn follow(&mut self, event: Event, heard: &mut Heard) -> anyhow::Result<()> {
        match (event, &mut self.part) {
            (Event::Began(began), _) => {
                self.part = Part::new(&began);
                if self.part.is_some() {
                    self.arrive(heard);
                }
            }
            (Event::Step(step), Some(part)) => part.follow(&step, heard)?,
            (Event::Ended(_), Some(_)) => {
                let own = self.table.as_ref().filter(|it| it.owner.as_ref() == Some(&self.name));
                if let Some(after) = own.map(|table| table.games) {
                    self.request(Request::Start { after: Some(after), table: None });
                }
            }
            (Event::Step(_) | Event::Ended(_), None) | (Event::Handed { .. }, _) => {}
        }
        Ok(())
    }

    fn arrive(&mut self, heard: &mut Heard) {
        heard.arrived |= !self.has_arrived;
        self.has_arrived = true;
    }

    fn request(&mut self, request: Request) {
        self.serial += 1;
        self.link.send(&ClientMessage::Request(self.serial, request));
    }
}

impl Role for Player {
    fn table(&self) -> TableId {
        self.table.as_ref().map_or(0, |table| table.id)
    }

    fn hear(&mut self, bytes: &mut [u8]) -> anyhow::Result<Heard> {
        let mut heard = Heard::default();
        for message in self.link.hear(bytes)? {
            self.receive(message, &mut heard)?;
        }
        Ok(heard)
    }

    fn choose(&mut self) {
        if let Some(request) = self.part.as_mut().and_then(Part::choose) {
            self.request(request);
        }
    }

    fn keep_alive(&mut self, now: Instant) -> Instant {
        self.link.keep_alive(now)
    }

    fn quit(&mut self) {
        self.link.send(&ClientMessage::Quit);
    }

    fn flush(&mut self, out: &mut Vec<u8>) -> anyhow::Result<()> {
        self.link.flush(out)
    }
}

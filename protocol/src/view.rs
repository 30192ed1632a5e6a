//! A game as one viewer knows it, folded from that viewer's events.

use crate::cards::CardsView;
use crate::mines::MinesView;
use crate::{Began, Cursor, Ending, Event, Kind, Lineup, Name, Seat, Seats, Shown};

/// An event that cannot follow the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an event does not fit the game so far")]
pub struct Inconsistent;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Play {
    Cards(CardsView),
    Mines(MinesView),
}

/// Every seat in an event that a view has accepted is one of its lineup's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub lineup: Lineup,
    pub seat: Option<Seat>,
    play: Play,
    pub ending: Option<Ending>,
    events: u32,
}

impl View {
    pub fn new(Began { lineup, seat, hand }: Began) -> Result<Self, Inconsistent> {
        let (kind, seats) = (lineup.settings.kind(), lineup.players.len());
        kind.check_players(seats).map_err(|_| Inconsistent)?;
        if seat.into_iter().chain([lineup.first]).any(|seat| seat.index() >= seats) {
            return Err(Inconsistent);
        }
        let play = match lineup.settings.field() {
            None => Play::Cards(CardsView::new(seats, seat, hand)),
            Some(field) => Play::Mines(MinesView::new(field.size, seats)),
        };
        Ok(Self { lineup, seat, play, ending: None, events: 1 })
    }

    pub fn apply(&mut self, event: &Event) -> Result<(), Inconsistent> {
        let seats = self.lineup.players.len();
        if self.ending.is_some() || event.seat().is_some_and(|seat| seat.index() >= seats) {
            return Err(Inconsistent);
        }
        match (event, &mut self.play) {
            (Event::Ended(ending), play) => {
                let strangers = ending.winners.iter().any(|seat| seat.index() >= seats);
                match (&ending.shown, play) {
                    _ if strangers || ending.scores.len() != seats => return Err(Inconsistent),
                    (Shown::Hands { hands, .. }, Play::Cards(_)) if hands.len() == seats => {}
                    (Shown::Field { mines, millis, .. }, Play::Mines(field)) => {
                        field.end(mines, *millis)?
                    }
                    _ => return Err(Inconsistent),
                }
                self.ending = Some(Ending::clone(ending));
            }
            (_, Play::Cards(cards)) => cards.apply(event)?,
            (_, Play::Mines(field)) => field.apply(event)?,
        }
        self.events = self.events.saturating_add(1);
        Ok(())
    }

    pub fn kind(&self) -> Kind {
        self.lineup.settings.kind()
    }

    pub fn name(&self, seat: Seat) -> &Name {
        &self.lineup.players[seat.index()]
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.lineup.players.len())
    }

    pub fn cards(&self) -> Option<&CardsView> {
        if let Play::Cards(cards) = &self.play { Some(cards) } else { None }
    }

    pub fn mines(&self) -> Option<&MinesView> {
        if let Play::Mines(field) = &self.play { Some(field) } else { None }
    }

    /// Who has yet to choose a card in this round of sets.
    pub fn choosing(&self) -> Seats {
        match self.cards() {
            Some(cards) if self.kind() == Kind::Sets && !cards.round_is_complete() => {
                self.seats().filter(|&seat| !cards.chosen.contains(seat)).collect()
            }
            _ => Seats::NONE,
        }
    }

    /// Whether the viewer has a card to choose.
    pub fn is_my_turn(&self) -> bool {
        self.seat.is_some_and(|seat| self.choosing().contains(seat))
    }

    /// Where to go on from after a lost connection.
    pub fn cursor(&self) -> Cursor {
        Cursor { key: self.lineup.key, seat: self.seat, events: self.events }
    }
}

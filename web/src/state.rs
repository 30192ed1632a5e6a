//! What the page draws, read from a session. page/types.d.ts has the same shapes.
//! Seats count from 0 here, since the page uses them as indices.

use std::time::Duration;

use serde::Serialize;
use switch_client::Session;
use switch_protocol::cards::{Card, CardsView};
use switch_protocol::mines::MinesView;
use switch_protocol::{Kind, Name, Occupant, Phase, Place, Seat, TableId, TableInfo, View};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Table {
    id: TableId,
    /// Its number, or its code if it is private.
    reference: String,
    kind: Kind,
    settings: String,
    players: Vec<Occupant>,
    queue: Vec<Name>,
    fewest: usize,
    most: usize,
    deals_when_full: bool,
    owner: Option<Seat>,
    seat: Option<Seat>,
    queued: bool,
    phase: Phase,
    paused: bool,
    locked: bool,
    games: u32,
}

impl Table {
    pub fn of(info: &TableInfo, place: Place) -> Self {
        let kind = info.settings.kind();
        Self {
            id: info.id,
            reference: info.reference().to_string(),
            kind,
            settings: info.settings.to_string(),
            players: info.players.clone(),
            queue: info.queue.clone(),
            fewest: *kind.players().start(),
            most: kind.capacity(info.seats),
            deals_when_full: info.deals_when_full,
            owner: info.owner,
            seat: if let Place::Seated(seat) = place { Some(seat) } else { None },
            queued: place == Place::Queued,
            phase: info.phase,
            paused: info.paused,
            locked: info.locked,
            games: info.games,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Game {
    /// As text, since JavaScript would round the number.
    key: String,
    players: Vec<Name>,
    seat: Option<Seat>,
    over: bool,
    cards: Option<Cards>,
    field: Option<Field>,
}

impl Game {
    pub fn of(view: &View) -> Self {
        Self {
            key: view.lineup.key.to_string(),
            players: view.lineup.players.clone(),
            seat: view.seat,
            over: view.ending.is_some(),
            cards: view.cards().map(|cards| Cards::of(view, cards)),
            field: view.mines().map(Field::of),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Cards {
    round: u16,
    rounds: Option<u16>,
    hand: Vec<Card>,
    points: u32,
    /// Empty unless the viewer has a choice to make.
    passable: Vec<Card>,
    choice: Option<Card>,
    choosing: Vec<Seat>,
    /// For each seat, the card that last reached it.
    received: Vec<Option<Card>>,
}

impl Cards {
    fn of(view: &View, cards: &CardsView) -> Self {
        let seats = view.lineup.players.len();
        let mut received = vec![None; seats];
        for &(from, card) in cards.switches.iter().rev().take(seats) {
            received[from.next(seats).index()].get_or_insert(card);
        }
        Self {
            round: cards.round,
            rounds: view.lineup.settings.rounds(),
            hand: view.kind().arrange(&cards.hand),
            points: view.kind().score(&cards.hand),
            passable: cards.passable().filter(|_| view.is_my_turn()).collect(),
            choice: cards.choice,
            choosing: view.choosing().iter().collect(),
            received,
        }
    }
}

/// A minefield's figures. Its tiles travel apart, as changes.
#[derive(Clone, Debug, PartialEq, Serialize)]
struct Field {
    rows: usize,
    cols: usize,
    mines: usize,
    flags: usize,
    opened: Vec<u32>,
    out: Vec<Seat>,
    /// The index of the cell last played.
    last: Option<usize>,
}

impl Field {
    fn of(field: &MinesView) -> Self {
        let size = field.sight.size();
        Self {
            rows: size.rows(),
            cols: size.cols(),
            mines: size.mines(),
            flags: field.sight.flags(),
            opened: field.opened.clone(),
            out: field.out.iter().collect(),
            last: field.last.and_then(|cell| size.index(cell).ok()),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Clock {
    /// The Minesweeper clock.
    seconds: u64,
    /// Seconds left to choose a card.
    turn: Option<u64>,
}

impl Clock {
    pub fn of(session: &Session, now: Duration) -> Self {
        let field = session.view().and_then(View::mines);
        Self {
            seconds: field.map_or(0, |_| session.clock(now).as_secs()),
            turn: session.turn_seconds(now),
        }
    }
}

//! What must hold whenever the room is at rest, and at the end of the evening.

use std::collections::HashSet;
use std::time::Duration;

use switch_client::Session;
use switch_protocol::cards::Deck;
use switch_protocol::{Event, Kind, Phase, Place, Presence, Seat, View, Viewer, Wish};
use switch_rules::Game;
use switch_server::hall::Record;

use crate::room::Room;

fn view_of(game: &Game, seat: Option<Seat>) -> View {
    let mut events = game.seen_by(seat.map_or(Viewer::Spectator, Viewer::Player));
    let Some(Event::Began(began)) = events.next() else { panic!("a game has no start") };
    let mut view = View::new(*began).unwrap();
    events.for_each(|event| view.apply(&event).unwrap());
    view
}

fn connected(room: &Room) -> impl Iterator<Item = &Session> {
    room.guests
        .iter()
        .filter(|guest| guest.wire.is_some())
        .filter_map(|guest| guest.session.as_ref())
}

pub fn all(room: &Room) {
    no_card_is_lost_or_doubled(room);
    nobody_has_two_seats(room);
    for session in connected(room) {
        assert!(session.is_connected(), "{} was never answered", session.name());
        knows_what_it_may(session, room);
        is_not_stuck(session, room);
    }
}

fn no_card_is_lost_or_doubled(room: &Room) {
    for game in room
        .latest
        .values()
        .map(|key| &room.games[key])
        .filter(|game| game.lineup().settings.kind().uses_cards())
    {
        let (mut held, seats) = (Deck::empty(), game.lineup().players.len());
        for view in Seat::all(seats).map(|seat| view_of(game, Some(seat))) {
            view.cards().unwrap().hand.cards().iter().for_each(|&card| held.add(card).unwrap());
        }
        assert_eq!(
            held.len(),
            if game.lineup().settings.kind() == Kind::Sets { 52 - 52 % seats } else { 52 }
        );
    }
}

fn nobody_has_two_seats(room: &Room) {
    let mut seated = HashSet::new();
    for record in room.hall.snapshot() {
        let Record::Table(table) = record else { continue };
        for chair in serde_json::to_value(table).unwrap()["chairs"].as_array().unwrap() {
            if chair["holder"] == "person" || chair["holder"] == "quit" {
                assert!(
                    seated.insert(chair["name"].to_string()),
                    "{} has two seats",
                    chair["name"]
                );
            }
        }
    }
}

fn knows_what_it_may(session: &Session, room: &Room) {
    let Some(table) = session.table() else { return assert_eq!(session.place(), Place::Lobby) };
    let seat = if let Place::Seated(seat) = session.place() { Some(seat) } else { None };
    let listed = table
        .players
        .iter()
        .position(|player| player.name == *session.name() && player.presence != Presence::Left);
    assert_eq!(listed, seat.map(Seat::index), "{} is wrong about their seat", session.name());
    for other in connected(room).filter_map(Session::table).filter(|other| other.id == table.id) {
        assert_eq!(table, other);
    }
    if table.phase == Phase::Playing {
        assert_eq!(
            session.view(),
            Some(&view_of(&room.games[&room.latest[&table.id]], seat)),
            "{}",
            session.name()
        );
    } else if let Some(view) = session.view() {
        assert!(view.ending.is_some(), "{} missed the end of a game", session.name());
        assert_eq!(*view, view_of(&room.games[&view.lineup.key], view.seat));
    }
}

fn is_not_stuck(session: &Session, room: &Room) {
    let Some(table) = session.table().filter(|table| !table.paused) else { return };
    let plays_cards = table.phase == Phase::Playing && table.settings.kind().uses_cards();
    if matches!(session.place(), Place::Seated(_)) && (plays_cards || table.phase == Phase::Dealing)
    {
        assert!(
            room.hall
                .deadline()
                .is_some_and(|deadline| deadline <= room.now + room.config.turn_time),
            "{table:?}"
        );
    }
}

/// Everybody comes back. Card games must then end by themselves, and minefields once trodden.
pub fn every_game_can_end(room: &mut Room) {
    for guest in 0..room.guests.len() {
        room.launch(guest, Wish::Lobby);
    }
    room.settle();
    room.wait(room.config.grace * 2, true);
    for (guest, row, col) in
        (0..room.guests.len() * 36).map(|index| (index / 36, index % 36 / 6 + 1, index % 6 + 1))
    {
        let field = room.guests[guest]
            .session
            .as_ref()
            .and_then(Session::view)
            .filter(|view| view.ending.is_none());
        if field.and_then(View::mines).is_some() {
            for verb in ["step", "flag", "step"] {
                room.type_line(guest, &format!("{verb} {row} {col}"));
                room.settle();
            }
        }
    }
    room.wait(room.config.grace, true);
    all(room);
    for key in room.latest.values() {
        assert!(
            room.finished.contains_key(key),
            "a game never ended: {:?}",
            room.games[key].lineup()
        );
    }
}

pub fn everything_is_freed(room: &mut Room) {
    (0..room.guests.len()).for_each(|guest| room.cut(guest));
    room.wait(room.config.grace + Duration::from_secs(1), true);
    assert_eq!((room.hall.population(), room.hall.deadline()), ((0, 0), None));
}

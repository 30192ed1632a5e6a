//! What must hold whenever the room is at rest, after each game, and at the end of the evening.

use std::collections::HashSet;
use std::time::Duration;

use serde_json::Value;
use switch_client::Session;
use switch_games::{Facts, Game, Seen, TableInfo, Tempo};
use switch_protocol::{Phase, Place, Presence, Query, Seat, Viewer, Wish};
use switch_server::hall::{Count, Finished, Found, Inquiry, Reader};
use switch_server::journal;

use crate::guest::Guest;
use crate::room::Room;

/// No deal takes longer.
const DEALING: Duration = Duration::from_secs(10);

fn view_of(game: &Game, seat: Option<Seat>) -> Option<Seen> {
    let mut seen = None;
    for event in game.seen_by(seat.into()) {
        Seen::fold(&mut seen, &event).unwrap();
    }
    seen
}

fn connected(room: &Room) -> impl Iterator<Item = &Session> {
    let sessions =
        room.guests.iter().filter(|it| it.wire.is_some()).filter_map(|it| it.session.as_ref());
    sessions
        .inspect(|it| assert!(it.is_answered(), "{} was never answered", it.name()))
        .filter(|it| it.is_connected())
}

pub fn all(room: &Room) {
    nobody_has_two_places(room);
    for session in connected(room) {
        assert_eq!(session.unanswered().next(), None, "{} still waits", session.name());
        knows_what_it_may(session, room);
    }
}

fn nobody_has_two_places(room: &Room) {
    let mut placed = HashSet::new();
    for json in room.chronicle.states.values() {
        let table: Value = serde_json::from_str(json).unwrap();
        for member in ["chairs", "queue"].iter().flat_map(|list| table[list].as_array().unwrap()) {
            if member["holder"] == "person" || member["holder"] == "quit" {
                assert!(placed.insert(member["identity"].to_string()), "{member} has two places");
            }
        }
    }
}

fn knows_what_it_may(session: &Session, room: &Room) {
    let (name, place) = (session.name(), session.place());
    let Some(table) = session.table() else { return assert_eq!(place, Place::Lobby) };
    let mut players = table.players.iter();
    let seat = players.position(|it| it.name == *name && it.presence != Presence::Left);
    let seat = seat.map(|index| Seat(index as u8));
    let listed = match seat {
        Some(seat) => Place::Seated(seat),
        None if table.queue.iter().any(|it| it.name == *name) => Place::Queued,
        None => Place::Watching,
    };
    assert_eq!(listed, place, "{name} is wrong about their place");
    assert_eq!(table.watchers.contains(name), place == Place::Watching, "{name} is not listed");
    for other in connected(room).filter_map(Session::table).filter(|other| other.id == table.id) {
        assert_eq!(table, other);
    }
    if table.phase == Phase::Playing {
        let game = room.chronicle.game(room.chronicle.latest[&table.id]);
        assert_eq!(session.seen(), view_of(&game, seat).as_ref(), "{name}");
    } else if let Some(seen) = session.seen() {
        assert!(seen.ending().is_some(), "{name} missed the end of a game");
        let game = room.chronicle.game(seen.lineup().key);
        assert_eq!(Some(seen), view_of(&game, seen.seat()).as_ref());
    }
}

/// Waits a turn. Every table that is dealing, or where somebody sits at a game of turns, must move.
pub fn no_table_is_stuck(room: &mut Room) {
    room.settle();
    let must_move = |table: &TableInfo| match table.phase {
        _ if table.paused || table.cut_off => false,
        Phase::Playing => table.settings.kind().info().tempo == Tempo::Turns,
        Phase::Dealing => true,
        Phase::Waiting => false,
    };
    let seated = connected(room).filter(|session| matches!(session.place(), Place::Seated(_)));
    let tables = seated.filter_map(Session::table).filter(|table| must_move(table));
    let before: Vec<_> = tables.map(|it| (it.clone(), room.chronicle.progress(it.id))).collect();
    room.wait(room.config.turn_time.unwrap() + DEALING, true);
    for (table, progress) in before {
        let mut now = connected(room).filter_map(Session::table);
        let is_unchanged =
            now.any(|now| *now == table) && room.chronicle.progress(table.id) == progress;
        assert!(!is_unchanged, "this table is stuck: {table:?}");
    }
}

pub fn nobody_gains_or_loses_by_a_trick(finished: &Finished, room: &Room) {
    let (game, story) =
        (room.chronicle.game(finished.lineup.key), &room.chronicle.games[&finished.lineup.key]);
    let in_game = |time: Option<Duration>| time.is_some_and(|time| time + DEALING >= story.began);
    let mut holders = HashSet::new();
    for ((seat, credit), effort) in Seat::all(usize::MAX).zip(&finished.credits).zip(game.efforts())
    {
        let dealt_to = credit.person.as_ref().map(|(identity, _)| *identity);
        assert!(dealt_to.into_iter().chain(credit.heir).all(|it| holders.insert(it)), "two seats");
        let is_own_work = !effort.took_hint
            && (dealt_to.is_none() || effort.automatic <= effort.own)
            && credit.heir.is_none();
        if !is_own_work {
            assert_ne!(credit.count, Count::Placed, "{credit:?} after {effort:?}");
            assert!(!finished.has_won(seat) && finished.best_time.is_none_or(|it| it.0 != seat));
        }
        let Some(guest) = room.guests.iter().find(|it| Some(it.identity()) == dealt_to) else {
            continue;
        };
        let Guest { name, disturbed_at, meddled_at, .. } = guest;
        if is_own_work && !in_game(*disturbed_at) {
            assert_eq!(credit.count, Count::Placed, "{name} has lost a result");
        }
        assert!(
            credit.may_gain || credit.heir.is_some() || in_game(*meddled_at),
            "{name} may not gain"
        );
    }
}

/// Everybody comes back and plays as a bot would.
pub fn every_game_can_end(room: &mut Room) {
    let everybody = 0..room.guests.len();
    everybody.clone().for_each(|guest| room.launch(guest, Wish::Lobby));
    room.wait(room.config.grace * 2, true);
    for _ in 0..1000 {
        while everybody.clone().any(|guest| room.make_move(guest)) {
            room.settle();
        }
        if room.chronicle.latest.values().all(|&key| room.chronicle.has_ended(key)) {
            return all(room);
        }
        room.wait(Duration::from_secs(30), true);
    }
    panic!("a game never ends: {:?}", room.chronicle.states);
}

pub fn everything_is_freed(room: &mut Room) {
    (0..room.guests.len()).for_each(|guest| room.cut(guest));
    room.wait(room.config.grace + Duration::from_secs(1), true);
    assert_eq!((room.hall.population(), room.hall.deadline()), ((0, 0), None));
}

pub fn the_journal_has_every_game_once(room: &Room) {
    let replay = |id| {
        journal::inquire(room.journal().path(), Inquiry::Query(Query::Replay(id), Reader::Host))
    };
    let story = |facts: &Facts| {
        Game::restore(facts).unwrap().seen_by(Viewer::Spectator).collect::<Vec<_>>()
    };
    for (id, game) in (1..).zip(&room.chronicle.finished) {
        let Ok(Found::Replay(stored)) = replay(id) else { panic!("game {id} is not stored") };
        let played = room.chronicle.games[&game.lineup.key].facts.clone();
        assert_eq!(story(&stored), story(&played.into()));
    }
    assert!(replay(room.chronicle.finished.len() as u32 + 1).is_err(), "a game is stored twice");
}

//! Links that fail cost nobody a move or a seat.

use std::time::Duration;

use switch_client::Exit;
use switch_games::{Farewell, Kind};
use switch_protocol::{Place, Seat, Secret, TableRef, Wish};
use switch_server::hall::{ConnId, Count};
use switch_server::limits;

use crate::room::{ADDRESS, Room, playing};

fn game_of_sets(players: usize, guests: usize) -> Room {
    let mut room = Room::gathered(playing(Kind::Sets), players, guests);
    room.order(0, "start");
    room
}

/// Guest 1 drops in mid-game, and types their name on a device that has no token.
fn claim() -> Room {
    let mut room = game_of_sets(3, 3);
    room.guests[1].token = Secret([5; 32]);
    room.arrive(1, Wish::AnySeat);
    assert!(!room.guests[1].session().is_connected() && room.guests[0].table().players[1].claimed);
    room
}

#[test]
fn chat_whose_answer_was_lost_is_delivered_once() {
    let mut room = game_of_sets(2, 2);
    room.type_line(0, "say only once");
    room.dial(0);
    room.settle();
    assert_eq!(room.guests[1].has_read("only once"), 1);
    assert_eq!(room.guests[0].session().unanswered().count(), 0);
}

#[test]
fn a_start_just_after_a_restart_waits_for_those_who_are_not_yet_back() {
    let mut room = Room::gathered(playing(Kind::Sets), 3, 3);
    room.crash_server();
    room.dial(0);
    room.settle();
    room.order(0, "start");
    (1..3).for_each(|guest| room.dial(guest));
    room.settle();
    assert_eq!(room.guests[2].running().unwrap().names().len(), 3);
}

#[test]
fn a_delayed_greeting_does_not_displace_a_later_connection() {
    let mut room = game_of_sets(2, 2);
    let session = room.guests[1].session.as_mut().unwrap();
    session.disconnected();
    session.connected();
    let delayed = session.take_outgoing().remove(0);
    room.dial(1);
    room.settle();
    room.hall.receive(ConnId(u64::MAX), ADDRESS, delayed, room.uptime());
    room.settle();
    room.order(1, "say still here");
}

#[test]
fn a_table_that_loses_most_of_its_people_at_once_waits_for_them() {
    let mut room = game_of_sets(3, 3);
    (1..3).for_each(|guest| room.cut(guest));
    let before = room.chronicle.progress(1);
    room.wait(Duration::from_secs(300), true);
    assert!(room.guests[0].table().cut_off);
    assert_eq!(room.chronicle.progress(1), before);
    (1..3).for_each(|guest| room.dial(guest));
    room.play_out(0..3);
    assert!(room.chronicle.finished[0].outcome.seats.iter().all(|seat| seat.automatic == 0));
}

#[test]
fn the_owner_can_go_on_without_those_who_dropped() {
    let mut room = game_of_sets(3, 3);
    (1..3).for_each(|guest| room.cut(guest));
    room.settle();
    room.order(0, "resume");
    room.play_out([0]);
    assert!(room.now < room.config.grace);
}

#[test]
fn somebody_back_after_the_grace_time_is_told_so_and_put_with_their_table() {
    let mut room = game_of_sets(3, 4);
    room.order(0, "lock");
    room.arrive(3, Wish::AnySeat);
    room.cut(2);
    room.wait(room.config.grace * 2, true);
    room.arrive(2, Wish::AnySeat);
    assert_eq!(room.guests[2].table().id, 1);
    assert_eq!(room.guests[2].has_read("end of the grace time"), 1);
}

#[test]
fn the_owner_lets_a_player_back_in_from_another_device() {
    let mut room = claim();
    assert!(room.attempt(2, "admit Guest B").is_some());
    room.order(0, "admit guest b");
    assert_eq!(room.guests[1].session().place(), Place::Seated(Seat(1)));
    room.play_out(0..3);
    let credits = &room.chronicle.finished[0].credits;
    assert_eq!(
        (credits[1].count, credits[1].heir),
        (Count::LeftOut, Some(room.guests[1].identity()))
    );
    assert_eq!((credits[0].may_gain, credits[2].may_gain), (false, true));
}

#[test]
fn a_claim_ends_when_it_is_refused_or_lapses_or_the_player_returns() {
    let not_admitted = |room: &Room| {
        assert!(!room.guests[0].table().players[1].claimed);
        matches!(room.guests[1].exit, Some(Exit::Dismissed(Farewell::NotAdmitted(_))))
    };
    let mut room = claim();
    room.order(0, "refuse Guest B");
    assert!(not_admitted(&room));

    let mut room = claim();
    room.wait(limits::TIME_TO_ADMIT, true);
    assert!(not_admitted(&room));

    let mut room = claim();
    room.cut(2);
    room.guests[2].token = Secret::seeded(1);
    room.arrive(2, Wish::AnySeat);
    assert!(matches!(room.guests[1].exit, Some(Exit::Dismissed(Farewell::NameTaken(_)))));
}

#[test]
fn a_claim_that_is_made_again_just_as_the_seat_lapses_finds_the_name_free() {
    let mut room = claim();
    room.now += room.config.grace;
    room.dial(1);
    room.settle();
    assert!(room.guests[1].session().is_connected());
}

#[test]
fn a_large_game_is_sent_only_as_fast_as_it_is_read() {
    let mut room = Room::gathered(playing(Kind::Mines), 1, 2);
    room.order(0, "game mines rows 255 cols 255 mines 6000");
    room.order(0, "start");
    room.launch(1, Wish::Watch(TableRef::Number(1)));
    for _ in 0..20 {
        room.make_move(0);
        room.commit();
    }
    let unread = room.guests[1].received.len();
    room.settle();
    assert!(unread < 20_000 && room.guests[1].received.len() > 2 * unread, "{unread}");
    crate::checks::all(&room);
}

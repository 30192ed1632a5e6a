//! Results say only what people did themselves.

use std::time::Duration;

use switch_games::Kind;
use switch_protocol::{Seat, TableRef, Wish};
use switch_server::hall::{Count, Finished};

use crate::room::{Room, playing};

/// A game of `kind` that has just begun, a second ago.
fn begun(kind: Kind, players: usize) -> Room {
    let mut room = Room::gathered(playing(kind), players, players + 1);
    room.type_line(0, "start");
    room.wait(Duration::from_secs(4), true);
    room
}

fn result(room: &Room) -> &Finished {
    room.chronicle.finished.last().unwrap()
}

fn counts(room: &Room) -> Vec<Count> {
    result(room).credits.iter().map(|credit| credit.count).collect()
}

#[test]
fn a_losers_hint_costs_only_the_loser() {
    let mut room = begun(Kind::Race, 2);
    room.order(1, "hint");
    room.play_out([0]);
    assert_eq!(counts(&room), [Count::Placed, Count::Last]);
    assert!(result(&room).ranked && result(&room).has_won(Seat(0)));
    assert!(matches!(result(&room).best_time, Some((Seat(0), "beginner", _))));
}

#[test]
fn a_winners_hint_makes_them_last_and_keeps_no_time() {
    let mut room = begun(Kind::Race, 2);
    room.order(0, "hint");
    room.play_out([0]);
    assert_eq!([Seat(0), Seat(1)].map(|seat| result(&room).points(seat)), [Some(0), Some(1)]);
    assert_eq!(result(&room).best_time, None);
}

#[test]
fn a_kicked_player_is_left_out_and_the_kicker_cannot_gain() {
    let mut room = begun(Kind::Sets, 3);
    room.order(0, "kick Guest B");
    room.play_out([0, 2]);
    assert_eq!(counts(&room), [Count::Placed, Count::LeftOut, Count::Placed]);
    assert!(!result(&room).credits[0].may_gain && result(&room).credits[2].may_gain);
}

#[test]
fn leaving_or_never_moving_is_last_whatever_the_cards_score() {
    let mut room = begun(Kind::Sets, 4);
    room.order(2, "leave");
    room.order(3, "quit");
    room.order(0, "kick Guest D");
    room.play_out([0]);
    assert_eq!(counts(&room), [Count::Placed, Count::Last, Count::Last, Count::Last]);
    assert_eq!(room.guests[0].last("result")["players"][1]["automatic"], 8);
}

#[test]
fn only_somebody_who_was_never_there_is_left_out_for_being_away() {
    let mut room = begun(Kind::Sets, 4);
    room.order(3, "say a bad hand");
    (2..4).for_each(|guest| room.cut(guest));
    room.play_out(0..2);
    assert_eq!(counts(&room)[2..], [Count::LeftOut, Count::Last]);
}

#[test]
fn pausing_until_a_rival_leaves_gains_nothing() {
    let mut room = begun(Kind::Sets, 2);
    room.order(0, "pause");
    room.order(1, "leave");
    room.order(0, "resume");
    room.play_out([0]);
    assert_eq!(counts(&room), [Count::Placed, Count::LeftOut]);
    assert!(!result(&room).credits[0].may_gain);
}

#[test]
fn an_heir_is_named_everywhere_and_inherits_only_the_cards() {
    let mut room = begun(Kind::Sets, 3);
    room.play_out(0..3);
    room.order(0, "start");
    room.arrive(3, Wish::Watch(TableRef::Number(1)));
    room.cut(0);
    room.settle();
    room.order(1, "give 1 Guest D");
    assert_eq!(room.guests[2].table().players[0].wins, 0);
    assert_eq!(room.guests[2].table().owner.as_ref(), Some(&room.guests[1].name));
    room.play_out(1..4);
    assert_eq!(room.guests[2].last("result")["players"][0]["name"], "Guest D");
    assert_eq!(room.guests[2].last("verified")["ok"], true);
    assert_eq!(counts(&room)[0], Count::LeftOut);
    assert!(!room.guests[2].last("standings").to_string().contains("Guest D"));
}

#[test]
fn a_best_time_is_one_unbroken_stretch() {
    let paused = |room: &mut Room| ["pause", "resume"].into_iter().for_each(|it| room.order(0, it));
    let restarted = |room: &mut Room| {
        room.crash_server();
        room.dial(0);
    };
    for (interrupt, is_kept) in
        [(paused as fn(&mut Room), false), (restarted, false), (|_| {}, true)]
    {
        let mut room = begun(Kind::Mines, 1);
        interrupt(&mut room);
        room.play_out([0]);
        assert_eq!(result(&room).best_time.is_some(), is_kept);
    }
}

#[test]
fn private_games_and_games_that_nobody_moved_in_are_not_ranked() {
    let mut room = begun(Kind::Sets, 2);
    room.play_out([]);
    assert!(!result(&room).ranked);
    room.order(0, "new sets private");
    room.order(1, &format!("join {}", room.guests[0].table().reference()));
    room.order(0, "start");
    room.play_out(0..2);
    assert!(result(&room).private && !result(&room).ranked);
}

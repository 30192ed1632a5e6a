//! Kicks, locks and seats that hold against a prankster.

use switch_client::Exit;
use switch_games::{Denied, Farewell, Kind};
use switch_protocol::{Place, Seat, Secret, TableRef, Wish};

use crate::room::{HOST_KEY, Room, playing};

const TABLE: TableRef = TableRef::Number(1);

/// How the server turns `guest` away, if it does.
fn farewell(room: &mut Room, guest: usize, wish: Wish) -> Option<Farewell> {
    room.guests[guest].exit = None;
    room.arrive(guest, wish);
    room.guests[guest].exit.take().map(|exit| match exit {
        Exit::Dismissed(farewell) => farewell,
        other => panic!("{other}"),
    })
}

fn host(room: &mut Room, guest: usize) {
    room.arrive(guest, Wish::Lobby);
    room.order(guest, &format!("host {}", HOST_KEY.to_hex()));
}

#[test]
fn a_kick_keeps_out_new_names_from_the_device_and_spares_those_who_share_it() {
    let mut room = Room::new(playing(Kind::Sets), 5, 1);
    // Guests 1 to 3 use one account, and guest 3 is a new name on it.
    for guest in 2..4 {
        room.guests[guest].device = room.guests[1].device;
    }
    (0..3).for_each(|guest| room.arrive(guest, Wish::AnySeat));
    room.order(0, "kick guest b");
    room.order(2, "leave");
    let banned = Some(Farewell::Denied(Denied::Banned(1)));
    assert_eq!(farewell(&mut room, 1, Wish::Join(TABLE)), banned);
    assert_eq!(farewell(&mut room, 3, Wish::Watch(TABLE)), banned);
    assert_eq!(farewell(&mut room, 2, Wish::Join(TABLE)), None);
    assert_eq!(farewell(&mut room, 4, Wish::Join(TABLE)), None);
    assert!(room.attempt(2, "unban Guest B").is_some());
    room.order(0, "unban guest b");
    assert_eq!(farewell(&mut room, 1, Wish::Join(TABLE)), None);
    assert_eq!(farewell(&mut room, 3, Wish::Join(TABLE)), None);
}

#[test]
fn the_hosts_kick_is_confirmed_and_holds_for_the_server_until_it_is_undone() {
    let mut room = Room::gathered(playing(Kind::Sets), 2, 3);
    host(&mut room, 2);
    room.order(2, "kick Guest B");
    assert_eq!(room.guests[2].has_read("Guest B"), 1);
    room.crash_server();
    assert_eq!(farewell(&mut room, 1, Wish::Lobby), Some(Farewell::Banned));
    room.guests[1].name = "Renamed".parse().unwrap();
    room.guests[1].token = Secret([3; 32]);
    assert_eq!(farewell(&mut room, 1, Wish::AnySeat), Some(Farewell::Banned));
    host(&mut room, 2);
    room.order(2, "unban Guest B");
    assert_eq!(farewell(&mut room, 1, Wish::AnySeat), None);
    assert!(room.attempt(2, "unban Guest B").is_some());
}

#[test]
fn a_stand_in_cannot_kick_the_owner_or_take_her_table() {
    let mut room = Room::gathered(playing(Kind::Sets), 2, 3);
    room.arrive(2, Wish::Watch(TABLE));
    room.cut(0);
    room.settle();
    assert!(room.attempt(1, "kick Guest A").is_some());
    room.order(1, "give 1 Guest C");
    assert_eq!(room.guests[1].table().owner.as_ref(), Some(&room.guests[1].name));
    room.order(1, "lock");
    room.dial(0);
    room.settle();
    assert_eq!(room.guests[1].table().owner.as_ref(), Some(&room.guests[0].name));
}

#[test]
fn watchers_are_listed_announced_at_a_private_table_and_can_be_kicked() {
    let mut room = Room::gathered(playing(Kind::Sets), 1, 3);
    room.order(0, "new sets private");
    let table = room.guests[0].table().reference();
    room.arrive(1, Wish::Watch(table));
    assert_eq!(room.guests[0].table().watchers, [room.guests[1].name.clone()]);
    assert_eq!(room.guests[0].has_read("Guest B is watching"), 1);
    room.arrive(2, Wish::Lobby);
    room.order(2, "who");
    assert_eq!(room.guests[2].has_read("Guest A") + room.guests[2].has_read("Guest B"), 0);
    host(&mut room, 2);
    room.order(2, "who");
    assert_eq!(room.guests[2].has_read("Guest B"), 1);
    room.order(0, "kick Guest B");
    assert!(room.guests[0].table().watchers.is_empty());
}

#[test]
fn only_those_who_were_there_return_to_a_locked_table() {
    let mut room = Room::gathered(playing(Kind::Sets), 2, 4);
    room.order(0, "start");
    // Guest 3 knows the game's key, and has gone by the time of the lock.
    (2..4).for_each(|guest| room.arrive(guest, Wish::Watch(TABLE)));
    room.cut(3);
    room.order(0, "lock");
    room.crash_server();
    (0..4).for_each(|guest| room.dial(guest));
    room.settle();
    assert_eq!(room.guests[2].session().place(), Place::Watching);
    assert_eq!(room.guests[3].session().place(), Place::Lobby);
    assert!(room.attempt(2, "join 1").unwrap().contains("locked"));
}

#[test]
fn a_seat_is_not_given_to_somebody_who_is_away() {
    let mut room = Room::gathered(playing(Kind::Sets), 1, 2);
    ["bot", "start"].into_iter().for_each(|line| room.order(0, line));
    room.arrive(1, Wish::AnySeat);
    room.cut(1);
    room.settle();
    assert!(room.attempt(0, "give 2 Guest B").unwrap().contains("watching"));
}

#[test]
fn nobody_takes_two_seats_of_one_game() {
    let mut room = Room::gathered(playing(Kind::Sets), 1, 2);
    for line in ["bot", "bot", "start"] {
        room.order(0, line);
    }
    room.arrive(1, Wish::Watch(TABLE));
    room.order(0, "give 2 Guest B");
    assert_eq!(room.guests[1].running().unwrap().seat(), Some(Seat(1)));
    room.order(1, "leave");
    room.order(1, "watch 1");
    assert!(room.attempt(0, "give 3 Guest B").is_some());
    assert_eq!(room.guests[1].running().unwrap().seat(), None);
}

#[test]
fn a_mute_and_the_limit_on_chat_outlast_reconnecting() {
    let mut room = Room::gathered(playing(Kind::Sets), 2, 3);
    while room.attempt(0, "say hello").is_none() {}
    host(&mut room, 2);
    room.order(2, "mute Guest B");
    for (guest, cause) in [(0, "too much"), (1, "muted")] {
        room.order(guest, "quit");
        room.arrive(guest, Wish::AnySeat);
        assert!(room.attempt(guest, "say hello").unwrap().contains(cause));
    }
}

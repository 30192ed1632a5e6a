//! A group that stays at one table all evening.

use std::time::Duration;

use serde_json::{Value, json};
use switch_games::Kind;
use switch_protocol::{Name, Phase, Place, Seat, Wish};

use crate::room::{Room, playing};

fn dealt_in(room: &Room) -> Vec<usize> {
    let names: &[Name] = &room.chronicle.finished.last().unwrap().lineup.players;
    (0..room.guests.len()).filter(|&guest| names.contains(&room.guests[guest].name)).collect()
}

#[test]
fn everybody_plays_each_game_that_the_owner_changes_to() {
    let mut room = Room::gathered(playing(Kind::Classic), 8, 8);
    assert!(room.attempt(1, "game sets").unwrap().contains("only Guest A"));
    for &kind in Kind::ALL {
        room.order(0, &format!("game {kind}"));
        room.type_line(0, "start");
        room.wait(Duration::from_secs(4), true);
        assert!(room.attempt(0, "game sets").unwrap().contains("under way"));
        room.play_out(0..8);
        assert_eq!(room.chronicle.finished.last().unwrap().lineup.settings.kind(), kind);
        assert_eq!(dealt_in(&room), Vec::from_iter(0..8));
    }
    assert_eq!(room.hall.population(), (1, 8));
}

#[test]
fn a_latecomer_watches_the_others_and_plays_their_next_game() {
    let mut room = Room::gathered(playing(Kind::Sets), 2, 3);
    room.order(0, "start");
    room.arrive(2, Wish::AnySeat);
    assert_eq!(room.guests[2].session().place(), Place::Queued);
    assert!(room.guests[2].running().is_some() && room.guests[2].table().queue[0].plays_next);
    room.play_out(0..2);
    assert_eq!(room.guests[2].session().place(), Place::Seated(Seat(2)));
}

#[test]
fn with_too_few_seats_everybody_sits_out_in_turn_and_is_told_so_beforehand() {
    let mut room = Room::gathered(playing(Kind::Sets), 5, 5);
    room.order(0, "game sets seats 4 rounds 1");
    let mut sat_out = Vec::new();
    for game in 0..10 {
        let waiting = room.guests[0].table().queue[0].clone();
        assert_eq!(waiting.plays_next, game > 0);
        room.order(0, "start");
        room.play_out(0..5);
        let players = &room.chronicle.finished[game].lineup.players;
        assert_eq!(players.contains(&waiting.name), waiting.plays_next);
        sat_out.extend((0..5).filter(|guest| !dealt_in(&room).contains(guest)));
    }
    assert_eq!(sat_out, [4, 3, 2, 1, 0, 4, 3, 2, 1, 0]);
}

#[test]
fn a_place_in_the_queue_outlasts_a_reload_and_a_crash() {
    let mut room = Room::gathered(playing(Kind::Sets), 4, 4);
    room.order(0, "game sets seats 2");
    let queue = room.guests[0].table().queue.clone();
    room.arrive(2, Wish::AnySeat);
    assert_eq!(room.guests[0].table().queue, queue);
    room.crash_server();
    (0..4).rev().for_each(|guest| room.dial(guest));
    room.settle();
    assert_eq!(room.guests[0].table().queue, queue);
}

#[test]
fn nobody_who_is_away_is_dealt_in_and_they_play_when_they_are_back() {
    let mut room = Room::gathered(playing(Kind::Classic), 3, 3);
    room.cut(1);
    room.order(0, "start");
    room.play_out([]);
    assert_eq!(dealt_in(&room), [0, 2]);
    room.dial(1);
    room.settle();
    assert_eq!(room.guests[1].session().place(), Place::Seated(Seat(1)));
    room.cut(1);
    room.cut(2);
    room.settle();
    assert!(room.attempt(0, "start").unwrap().contains("2 to 52 players"));
}

#[test]
fn everybody_sees_who_is_ready() {
    let mut room = Room::gathered(playing(Kind::Sets), 3, 3);
    room.order(2, "again");
    let ready =
        |room: &Room| Vec::from_iter(room.guests[1].table().players.iter().map(|it| it.ready));
    assert_eq!(ready(&room), [false, false, true]);
    room.order(0, "start");
    assert_eq!(ready(&room), [false; 3]);
}

#[test]
fn standings_add_up_across_games_outlast_a_crash_and_can_be_reset() {
    let mut room = Room::gathered(playing(Kind::Classic), 3, 3);
    let mut expected = [(0, 0); 3];
    for game in ["classic", "sets", "classic"] {
        room.order(0, &format!("game {game}"));
        room.order(0, "start");
        room.play_out(0..3);
        let players = room.guests[0].last("result")["players"].as_array().unwrap();
        for ((points, wins), player) in expected.iter_mut().zip(players) {
            *points += 3 - player["place"].as_u64().unwrap();
            *wins += u64::from(player["place"] == 1);
        }
    }
    room.order(0, "game mines");
    room.order(0, "start");
    room.play_out(0..3);
    room.crash_server();
    (0..3).for_each(|guest| room.arrive(guest, Wish::AnySeat));
    room.order(1, "standings");
    let rows = room.guests[1].last("standings")["rows"].as_array().unwrap();
    assert!(rows.is_sorted_by_key(|row| -row["points"].as_i64().unwrap()));
    for (guest, (points, wins)) in room.guests.iter().zip(expected) {
        let row = json!({ "name": guest.name, "points": points + 1, "games": 4, "wins": wins + 1 });
        assert!(rows.contains(&row), "no {row} in {rows:?}");
    }
    assert!(room.attempt(1, "standings reset").is_some());
    room.order(0, "standings reset");
    room.order(1, "standings");
    assert_eq!(room.guests[1].last("standings")["rows"], Value::Array(Vec::new()));
}

#[test]
fn a_race_is_counted_down_and_its_clock_starts_after_that() {
    let mut room = Room::gathered(playing(Kind::Race), 2, 2);
    room.type_line(0, "start");
    room.wait(Duration::from_millis(2900), true);
    assert_eq!(room.guests[1].table().phase, Phase::Dealing);
    assert!(room.guests.iter().all(|guest| guest.running().is_none()));
    room.wait(Duration::from_millis(200), true);
    assert!(room.guests[1].running().is_some());
    assert_eq!(room.guests[1].session().clock(room.now).as_millis() / 10, 10);
}

#[test]
fn bots_keep_a_human_pace_only_while_a_person_races() {
    let mut room = Room::gathered(playing(Kind::Race), 1, 2);
    for line in ["game race expert", "bot", "start"] {
        room.order(0, line);
    }
    room.wait(Duration::from_secs(40), true);
    assert!(room.chronicle.finished.is_empty());
    room.arrive(1, Wish::AnySeat);
    room.order(0, "leave");
    room.wait(Duration::from_secs(40), true);
    assert_eq!(room.chronicle.finished.len(), 1);
}

#[test]
fn only_somebody_who_is_alone_can_give_a_field_up_for_a_new_one() {
    let mut room = Room::gathered(playing(Kind::Mines), 1, 2);
    room.order(0, "start");
    room.arrive(1, Wish::AnySeat);
    room.order(0, "again");
    assert_eq!((room.chronicle.finished.len(), room.guests[0].table().games), (1, 2));
    assert!(room.attempt(0, "again").unwrap().contains("under way"));
}

#[test]
fn somebody_who_deals_huge_fields_for_ever_is_slowed_to_under_a_megabyte_a_second() {
    let mut room = Room::gathered(playing(Kind::Race), 1, 1);
    room.order(0, "game race rows 255 cols 255 mines 0");
    while room.now < Duration::from_secs(1) {
        assert!(room.chronicle.stored < 1 << 20);
        room.type_line(0, "again");
        room.wait(Duration::from_millis(10), true);
    }
    assert!(room.chronicle.finished.len() >= 5);
}

#[test]
fn a_bot_that_cannot_play_the_next_game_is_said_to_have_left() {
    let mut room = Room::gathered(playing(Kind::Shed), 2, 2);
    room.order(0, "bot");
    room.order(0, "game mines");
    assert_eq!(room.guests[1].has_read("Ada (bot) has left"), 1);
}

//! Listing, opening, joining, watching and leaving tables, and asking for another game.

use serde_json::json;
use switch_games::Request;
use switch_protocol::Wish;

use crate::harness::{Machine, Peer, eventually, shared_log};

#[test]
fn tables_are_opened_listed_joined_and_left() {
    let machine = Machine::new();
    let server = machine.server("--pace 1h");
    let [ann, bo] = ["Ann", "Bo"].map(|name| machine.seat_json(&server, name));
    let seated = bo.send("new sets rounds 3 seats 2").event("seated");
    assert_eq!(json!([seated["table"], seated["seat"], seated["game"]]), json!([2, 1, "sets"]));
    let listing = ann.send("tables").event("tables");
    let tables = listing["tables"].as_array().unwrap().iter();
    let rows = tables.map(|row| json!([row["table"], row["game"], row["players"], row["owner"]]));
    assert_eq!(
        json!(rows.collect::<Vec<_>>()),
        json!([[1, "classic", 1, "Ann"], [2, "sets", 1, "Bo"]])
    );

    assert_eq!(ann.send("join 2").event("seated")["seat"], 2);
    assert_eq!(ann.event("dealt")["rounds"], 3);
    ann.refused_json("new classic", "middle of a game");
    ann.send("leave").event("lobby");
    bo.expect("Ann has left");
    assert_eq!(ann.send("tables").event("tables")["tables"].as_array().unwrap().len(), 1);
    assert_eq!(ann.send("watch 2").event("watching")["queued"], false);
}

#[test]
fn a_long_listing_comes_in_pages() {
    let machine = Machine::new();
    let server = machine.server("");
    let open = |n| {
        let name = format!("Player {n}");
        let mut peer = Peer::join(server.address, &name, Wish::Lobby);
        peer.request(Request::New(Default::default())).unwrap();
        peer
    };
    let _owners: Vec<_> = (0..40).map(open).collect();
    let ann = machine.client(&server, "Ann", "--json --lobby");
    let first = ann.send("tables").event("tables");
    let second = ann.send(&format!("tables {}", first["more"])).event("tables");
    let pages = [&first, &second].map(|page| page["tables"].as_array().unwrap());
    let listed: Vec<_> = pages.into_iter().flatten().map(|row| row["table"].clone()).collect();
    assert_eq!(listed, (1..=40).collect::<Vec<_>>());
    assert!(second["more"].is_null());
}

#[test]
fn a_private_table_is_unlisted_and_entered_only_by_its_code() {
    let machine = Machine::new();
    let server = machine.server("");
    let ann = machine.seat_json(&server, "Ann");
    let seated = ann.send("new sets private").event("seated");
    let code = seated["code"].as_str().unwrap();
    let bo = machine.seat_json(&server, "Bo");
    let listing = bo.send("tables").event("tables");
    assert!(listing["tables"].as_array().unwrap().iter().all(|row| row["table"] != 2));
    bo.refused_json("join 2", "no such table");
    bo.refused_json("watch 2", "no such table");
    assert_eq!(bo.send(&format!("join {}", code.to_lowercase())).event("seated")["table"], 2);
    let cy = machine.client(&server, "Cy", &format!("--table {code}"));
    cy.expect("You are in seat 3 at table 2");
    assert_ne!(bo.send("new sets private").event("seated")["code"], code);
}

#[test]
fn a_client_that_cannot_get_the_seat_it_names_says_why_and_exits() {
    let machine = Machine::new();
    let server = machine.server("--players 2 --pace 0s");
    let players = ["Ann", "Bo"].map(|name| machine.seat(&server, name));
    players[0].expect("Winner is: ");
    machine.client(&server, "Cy", "--table 7").wait().failed("no such table");
    players[0].send("lock").expect("locked");
    machine.client(&server, "Cy", "--table 1").wait().failed("locked");
}

#[test]
fn a_latecomer_watches_the_game_and_is_seated_for_the_next() {
    let machine = Machine::new();
    let server = machine.server("--game sets --rounds 1 --pace 0s --turn-time 1h");
    let ann = machine.seat_json(&server, "Ann");
    ann.send("bot").send("start").event("dealt");
    let late = machine.client(&server, "Late", "");
    late.expect("You are watching table 1");
    ann.take_turn();
    late.expect("Winner is: ");
    assert!(!late.lines().concat().contains("Your hand"));
    late.expect("You are in seat 3 at table 1");
    ann.send("again");
    late.expect("Your hand:");
}

#[test]
fn a_spectator_sees_the_shared_log_and_can_change_nothing() {
    let machine = Machine::new();
    let server = machine.server("--game sets --rounds 2 --pace 0s --turn-time 1h");
    let [mut ann, mut bo] = ["Ann", "Bo"].map(|name| machine.seat(&server, name));
    let watcher = machine.client(&server, "Wes", "--table 1 --watch");
    let try_everything = || {
        for command in ["start", "kick Ann", "again", "bot", "pause", "lock"] {
            watcher.refused(command, "only watching");
        }
    };
    try_everything();
    ann.send("start").expect("Your turn");
    watcher.expect("New game");
    try_everything();
    watcher.refused("pass KS", "only watching");
    watcher.refused("hand", "no cards");
    bo.close_input();
    let log = shared_log(&ann.finish().succeeded());
    watcher.expect("Winner is: ");
    assert_eq!((log.len(), shared_log(&watcher.lines())), (7, log));
}

#[test]
fn the_others_can_start_when_the_owner_does_nothing() {
    let machine = Machine::new();
    let server = machine.server("--pace 0s --turn-time 300ms");
    let [_owner, bo] = ["Ann", "Bo"].map(|name| machine.seat(&server, name));
    bo.send("again").expect("Winner is: ");
    eventually("`start` to be taken", || {
        bo.send("start").send("players").expect("Table 1");
        bo.lines().iter().filter(|line| line.starts_with("New game")).nth(1).map(drop)
    });
}

#[test]
fn the_rest_can_start_after_somebody_asks_for_a_rematch_and_leaves() {
    let machine = Machine::new();
    let server = machine.server("--players 3 --pace 0s --turn-time 1h");
    let [bo, ann, cy] = ["Bo", "Ann", "Cy"].map(|name| machine.seat_json(&server, name));
    ann.event("result");
    ann.send("again").send("quit");
    bo.expect("Ann asks for a game");
    bo.expect("Ann has left");
    bo.send("again");
    cy.event("result");
    assert_eq!(cy.event("dealt")["players"], json!(["Bo", "Cy"]));
}

#[test]
fn chat_stays_at_its_table() {
    let machine = Machine::new();
    let server = machine.server("--players 2 --pace 1h");
    let [jon, bo, cy] = ["Jon", "Bo", "Cy"].map(|name| machine.seat(&server, name));
    jon.send("say good game");
    assert_eq!(bo.expect("good game"), "<Jon> good game");
    cy.send("say alone").expect("<Cy> alone");
    assert!(!cy.lines().concat().contains("good game"));
}

#[test]
fn arrivals_are_not_seated_at_a_paused_table() {
    let machine = Machine::new();
    let server = machine.server("--players 2");
    let ann = machine.seat(&server, "Ann");
    ann.send("pause").expect("is paused");
    machine.client(&server, "Bo", "").expect("You are in seat 1 at table 2");
}

#[test]
fn a_group_changes_game_in_place_and_keeps_its_score() {
    let machine = Machine::new();
    let server = machine.server("--pace 0s --turn-time 1h");
    let players = ["Ann", "Bo", "Cy"].map(|name| machine.seat_json(&server, name));
    players[0].send("start").event("result");
    players[0].send("game sets rounds 1").send("again");
    players.iter().for_each(|player| drop(player.take_turn()));
    assert_eq!(players[2].event("result")["players"].as_array().unwrap().len(), 3);
    let standings = players[2].event("standings");
    let rows = standings["rows"].as_array().unwrap();
    assert!(rows.iter().all(|row| row["games"] == 2));
    assert_eq!(rows.iter().map(|row| row["points"].as_u64().unwrap()).sum::<u64>(), 2 * (2 + 1));
}

//! Classic SWITCH over TCP, from the first seat to the winner.

use std::collections::HashSet;

use switch_rules::cards::Card;

use crate::harness::{Machine, Process, shared_log, strings, vectors};

/// The `Your hand:` line for cards written as in the vectors.
fn hand_line(cards: &str) -> String {
    let cards: Vec<Card> = cards.split(' ').map(|card| card.parse().unwrap()).collect();
    let short = |card: &Card| format!("{}{}", card.rank().symbol(), card.suit().symbol());
    let points: u32 = cards.iter().map(|card| card.points()).sum();
    format!(
        "Your hand: {} ({points} points)",
        cards.iter().map(short).collect::<Vec<_>>().join(" ")
    )
}

#[test]
fn seeded_games_match_the_vectors_for_every_player_and_the_host() {
    for case in vectors("classic-games") {
        let (machine, names, log) =
            (Machine::new(), strings(&case["players"]), strings(&case["log"]));
        let (seed, rounds, seats) = (&case["seed"], &case["rounds"], names.len());
        let server = machine.server(&format!(
            "--seed {seed} --rounds {rounds} --players {seats} --pace 0s --no-journal"
        ));
        let mut clients: Vec<Process> =
            names.iter().map(|name| machine.seat(&server, name)).collect();
        for (seat, (client, dealt)) in (1..).zip(clients.iter_mut().zip(strings(&case["dealt"]))) {
            let lines = client.finish().succeeded();
            assert!(lines[0].starts_with(&format!("You are in seat {seat} at table 1")));
            assert!(lines.iter().any(|line| line.contains("seeded")));
            assert_eq!(shared_log(&lines), log);
            let hands: Vec<_> = lines.iter().filter(|line| line.starts_with("Your hand")).collect();
            assert_eq!(*hands[0], hand_line(&dealt));
            assert_eq!(hands.len() as u64, rounds.as_u64().unwrap() + 1);
            let points = format!("({} points)", case["points"][seat - 1]);
            assert!(hands.last().unwrap().ends_with(&points));
        }
        log.iter().for_each(|line| drop(server.expect(line)));
    }
}

#[test]
fn the_owner_starts_and_everybody_sees_all_hands_and_a_verified_deal() {
    let machine = Machine::new();
    let server = machine.server("--pace 0s");
    let ann = machine.seat(&server, "Ann");
    ann.refused("start", "wait for somebody to join");
    let bo = machine.seat_json(&server, "Bo");
    ann.send("start").expect("-Starting ROUND 5-");
    let winner = ann.expect("Winner is: ");
    assert!(ann.expect("Deal verified").starts_with("Deal verified"));

    let result = bo.event("result");
    let players = result["players"].as_array().unwrap();
    let cards: HashSet<_> = players.iter().flat_map(|player| strings(&player["hand"])).collect();
    let scores = players.iter().map(|player| player["score"].as_u64().unwrap());
    assert_eq!((cards.len(), scores.clone().sum::<u64>()), (52, 340));
    let (name, best) = (&strings(&result["winners"])[0], scores.max().unwrap());
    assert_eq!(winner, format!("Winner is: {name} with {best} points"));
    assert_eq!(bo.event("verified")["ok"], true);
    assert_eq!(bo.events("round").len(), 5);
}

#[test]
fn every_deal_differs_across_tables_and_servers() {
    let machines = [Machine::new(), Machine::new()];
    let servers = machines.each_ref().map(|machine| machine.server("--players 2 --pace 1h"));
    let clients: Vec<Process> = (0..16)
        .map(|n| machines[n % 2].client(&servers[n % 2], &format!("Player {n}"), ""))
        .collect();
    let hands: HashSet<String> = clients.iter().map(|client| client.expect("Your hand:")).collect();
    assert_eq!(hands.len(), 16);
}

#[test]
fn a_full_or_playing_table_makes_the_next_arrival_open_another() {
    let machine = Machine::new();
    let server = machine.server("--players 3 --pace 1h");
    let mut clients = Vec::new();
    for (n, place) in [(1, 1), (1, 2), (1, 3), (2, 1), (2, 2), (3, 1)].into_iter().enumerate() {
        let client = machine.client(&server, &format!("Player {n}"), "");
        client.expect(&format!("You are in seat {} at table {}", place.1, place.0));
        clients.push(client);
        if place == (2, 2) {
            clients[3].send("start").expect("Your hand:");
        }
    }
}

#[test]
fn when_the_owner_quits_the_next_in_join_order_is_told_and_can_start() {
    let machine = Machine::new();
    let server = machine.server("--pace 0s --turn-time 1h");
    let [mut ann, bo, cy] = ["Ann", "Bo", "Cy"].map(|name| machine.seat(&server, name));
    bo.refused("start", "only Ann");
    ann.send("quit");
    ann.wait().succeeded();
    bo.expect("You own this table");
    cy.expect("Bo owns the table");
    cy.refused("start", "only Bo");
    bo.send("start");
    cy.expect("Winner is: ");
}

#[test]
fn ten_who_join_at_once_agree_on_the_seats() {
    let machine = Machine::new();
    let server = machine.server("--players 10 --pace 0s");
    let name = |n: usize| format!("Player {n}");
    let clients: Vec<_> = (0..10).map(|n| machine.client(&server, &name(n), "--json")).collect();
    let mut orders = HashSet::new();
    for (n, client) in clients.iter().enumerate() {
        let seat = client.event("seated")["seat"].as_u64().unwrap() as usize;
        let order = strings(&client.event("dealt")["players"]);
        assert_eq!((order.len(), &order[seat - 1]), (10, &name(n)));
        orders.insert(order);
    }
    assert_eq!(orders.len(), 1);
}

#[test]
fn players_who_quit_or_die_in_mid_game_do_not_stop_it() {
    let machine = Machine::new();
    let server = machine.server("--pace 20ms --rounds 8");
    let [mut ann, mut bo, mut cy] = ["Ann", "Bo", "Cy"].map(|name| machine.seat(&server, name));
    ann.send("start").send("pause").expect("paused");
    bo.send("quit");
    bo.wait().succeeded();
    ann.expect("Bo has left");
    cy.kill();
    ann.expect("Cy has lost the connection");
    ann.send("resume");
    assert_eq!(shared_log(&ann.finish().succeeded()).len(), 8 * (1 + 3) + 1);
}

#[test]
fn a_rematch_deals_first_to_the_next_seat_and_keeps_a_tally() {
    let machine = Machine::new();
    let server = machine.server("--players 3 --pace 0s --rounds 1");
    let clients = ["Ann", "Bo", "Cy"].map(|name| machine.seat_json(&server, name));
    let mut wins = [0; 3];
    for game in 0..3 {
        let sizes = clients.each_ref().map(|client| strings(&client.event("hand")["cards"]).len());
        assert_eq!(sizes, [0, 1, 2].map(|seat| if seat == game { 18 } else { 17 }));
        let results = clients.each_ref().map(|client| client.event("result"));
        let seat = |name| results[0]["winners"][0] == name;
        wins[["Ann", "Bo", "Cy"].into_iter().position(seat).unwrap()] += 1;
        let table = clients[0].event("table");
        assert_eq!([0, 1, 2].map(|seat| table["players"][seat]["wins"].clone()), wins);
        // Only the first game is dealt unasked.
        assert_eq!(clients[0].send("tables").event("tables")["tables"][0]["phase"], "waiting");
        clients[0].send("again");
    }
}

#[test]
fn the_pace_spaces_out_the_switches() {
    let started = std::time::Instant::now();
    let lines = Machine::new().run("solo --rounds 1 --pace 150ms", "").succeeded();
    assert_eq!(shared_log(&lines).len(), 5);
    assert!(started.elapsed().as_millis() >= 3 * 150);
}

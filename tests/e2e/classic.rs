//! Classic SWITCH over TCP, from the first seat to the winner.

use std::collections::HashSet;

use switch_protocol::cards::Card;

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

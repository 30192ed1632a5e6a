//! Sets: choices, their refusals, and the turn timer.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use serde_json::Value;
use switch_games::switch::Pass;
use switch_games::{Action, Dealt, Request};
use switch_protocol::Wish;
use switch_rules::cards::Card;

use crate::harness::{Machine, Peer, eventually, strings};

fn cards(array: &Value) -> Vec<Card> {
    strings(array).iter().map(|code| code.parse().unwrap()).collect()
}

fn score(hand: &[Card]) -> u32 {
    let mut ranks = HashMap::<_, usize>::new();
    hand.iter().for_each(|card| *ranks.entry(card.rank().symbol()).or_default() += 1);
    let bonus: u32 = ranks.values().map(|&count| [0, 0, 10, 30, 60][count]).sum();
    bonus + hand.iter().map(|card| card.points()).sum::<u32>()
}

#[test]
fn chosen_cards_pass_together_and_hands_score_their_sets() {
    let machine = Machine::new();
    let server = machine.server("--game sets --players 3 --rounds 4 --pace 0s --turn-time 1h");
    let players = ["Ann", "Bo", "Cy"].map(|name| machine.seat_json(&server, name));
    let mut hands = players.each_ref().map(|player| cards(&player.event("hand")["cards"]));
    assert!(hands.iter().all(|hand| hand.len() == 17 && hand.is_sorted()));
    let spellings: [fn(Card) -> String; 4] = [
        |card| format!("pass {}", card.code()),
        |card| card.code().to_lowercase(),
        |card| format!("ＰＡＳＳ　{}{}", card.rank().symbol(), card.suit().symbol()),
        |card| format!("pass {card}"),
    ];
    for spell in spellings {
        let chosen = players.each_ref().map(|player| cards(&player.event("turn")["passable"])[5]);
        for (player, card) in players.iter().zip(chosen).rev() {
            player.send(&spell(card));
        }
        for (seat, (player, hand)) in players.iter().zip(&mut hands).enumerate() {
            let switches = [(); 3].map(|()| player.event("switch")["card"].clone());
            assert_eq!(switches, chosen.map(Card::code));
            hand.retain(|&card| card != chosen[seat]);
            hand.push(chosen[(seat + 2) % 3]);
            hand.sort();
            let shown = player.event("hand");
            assert_eq!((&cards(&shown["cards"]), &shown["points"]), (&*hand, &score(hand).into()));
        }
    }
    let result = players[0].event("result");
    let scores = [0, 1, 2].map(|seat| result["players"][seat]["score"].clone());
    assert_eq!(scores, hands.map(|hand| score(&hand)));
}

#[test]
fn a_wrong_choice_is_refused_and_changes_nothing() {
    let machine = Machine::new();
    let server = machine.server("--game sets --players 2 --pace 0s --turn-time 1h");
    let [ann, bo] = ["Ann", "Bo"].map(|name| machine.seat_json(&server, name));
    let [own, other] = [&ann, &bo].map(|player| strings(&player.event("turn")["passable"]));
    ann.refused_json(&format!("pass {}", other[0]), "you do not hold");
    ann.refused_json("step 1 1", "no field here");
    ann.refused_json("pass 1X", "not a card");
    ann.send(&format!("pass {}", own[0]));
    ann.refused_json(&format!("pass {}", own[1]), "already chosen");
    bo.send(&format!("pass {}", other[0]));
    assert_eq!(ann.event("switch")["card"], own[0]);
    assert!(!strings(&ann.event("turn")["passable"]).contains(&other[0]));
    ann.refused_json(&format!("pass {}", other[0]), "just received");
    assert_eq!(ann.events("chose").len(), 2);
}

#[test]
fn a_player_who_misses_two_turns_is_not_waited_for_until_they_type_again() {
    const TURN: Duration = Duration::from_secs(1);
    let machine = Machine::new();
    let server = machine.server("--game sets --players 2 --rounds 100 --pace 0s --turn-time 1s");
    let (bo, ann) = (machine.seat(&server, "Bo"), machine.seat_json(&server, "Ann"));
    let bo_is = |presence| move |table: &Value| table["players"][0]["presence"] == presence;
    let time_for = |rounds| {
        let started = Instant::now();
        for _ in 0..rounds {
            ann.take_turn();
            ann.event_that("chose", |chose| chose["player"] == "Bo" && chose["automatic"] == true);
        }
        started.elapsed()
    };
    time_for(2);
    assert!(bo.expect("Your turn").starts_with("Your turn"));
    bo.expect("Chosen for you");
    bo.expect("Bo has missed two turns");
    assert!(ann.events("notice").iter().any(|notice| notice["text"] == "* waiting for Bo (1 s)"));
    assert!(time_for(20) < 19 * TURN, "the table still waits for Bo");

    bo.send("hand");
    eventually("Bo's return", || ann.events("table").pop().filter(bo_is("here")));
    assert!(time_for(2) >= TURN, "the table does not wait for Bo again");
    // Ann has chosen at once, and has sat out whole turns.
    assert!(ann.events("table").iter().all(|table| table["players"][1]["presence"] != "idle"));
}

#[test]
fn choices_are_made_at_once_for_a_player_who_has_quit_but_not_for_one_who_has_dropped() {
    let machine = Machine::new();
    let server = machine.server("--game sets --players 3 --rounds 2 --pace 0s --turn-time 1h");
    let [ann, mut bo, cy] = ["Ann", "Bo", "Cy"].map(|name| machine.seat_json(&server, name));
    ann.take_turn();
    bo.kill();
    ann.expect("Bo has lost the connection");
    cy.send("quit");
    ann.event_that("chose", |chose| chose["player"] == "Cy" && chose["automatic"] == true);

    let bo = machine.seat_json(&server, "Bo");
    let card = bo.take_turn();
    assert_eq!(ann.event_that("switch", |switch| switch["from"] == "Bo")["card"], card);
}

#[test]
fn a_dropped_players_card_is_chosen_when_the_turn_runs_out() {
    let machine = Machine::new();
    let server = machine.server("--game sets --rounds 2 --pace 0s --turn-time 1s");
    let [mut ann, mut bo] = ["Ann", "Bo"].map(|name| machine.seat(&server, name));
    ann.send("start").send("pause").expect("paused");
    bo.kill();
    ann.expect("Bo has lost the connection");
    let started = Instant::now();
    ann.send("resume");
    ann.close_input();
    ann.expect("Winner is: ");
    assert!(started.elapsed() >= Duration::from_secs(1));
}

#[test]
fn a_turn_lasts_thirty_seconds_unless_the_host_says_otherwise() {
    let machine = Machine::new();
    let server = machine.server("--game sets");
    let turn = machine.seat_json(&server, "Ann").send("bot").send("start").event("turn");
    assert!((25..=30).contains(&turn["seconds"].as_u64().unwrap()), "{turn}");
}

#[test]
fn a_quick_choice_is_answered_though_nothing_else_is_sent_to_its_player() {
    let machine = Machine::new();
    let server = machine.server("--game sets --seed 1 --players 2 --turn-time 1h");
    // Raw peers, which do not even ping.
    let [mut ann, _bo] = ["Ann", "Bo"].map(|name| Peer::join(server.address, name, Wish::AnySeat));
    let began = ann.began();
    let Dealt::Sets(holding) = &began.dealt else { panic!("{began:?}") };
    let action = Action::Sets(Pass { round: 1, card: holding.hand.cards()[0] });
    assert_eq!(ann.request(Request::Act { game: began.lineup.key, action }), Ok(()));
    // Had the answer come only as the server gave her up, she would now be gone.
    assert_eq!(ann.request(Request::Say("still here".into())), Ok(()));
}

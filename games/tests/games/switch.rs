//! Classic and sets: their properties, worked cases from a separate model, and the bot's strength.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use switch_games::switch::{Pass, SwitchRefusal};
use switch_games::{Action, Dealt, Denied, Event, Game, House, Kind, Lineup, Mover, Offer};
use switch_games::{Options, Refusal, Seen, Series};
use switch_protocol::{Name, Seat, Secret, Viewer};
use switch_rules::cards::{Card, Deck};

use crate::table::{Table, deck, house, lineup};

fn with_rounds(kind: Kind, rounds: u16) -> House {
    House { options: Options { rounds: Some(rounds), ..Options::default() }, ..house(kind) }
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(52), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_card_is_lost_or_doubled_and_the_deal_verifies(
        seed: i64, sets: bool, players in 2usize..=52, rounds in 0u16..7,
    ) {
        let kind = if sets { Kind::Sets } else { Kind::Classic };
        let players = if sets { 2 + players % 12 } else { players };
        let dealt = if sets { 52 - 52 % players } else { 52 };
        let mut table = Table::sealed_if_possible(&with_rounds(kind, rounds), players, seed);
        loop {
            let is_over = table.game.outcome().is_some();
            let mut all = Deck::empty();
            for seat in table.seats() {
                for card in table.hand(seat) {
                    all.add(card).unwrap();
                }
                assert_eq!(table.seen(seat).verify().is_ok(), is_over);
            }
            assert_eq!(all.len(), dealt);
            if is_over {
                break;
            }
            table.advance();
        }
    }
}

#[test]
fn illegal_passes_are_refused_with_their_reason() {
    let mut table =
        Table::of(&House { deck: Some(Deck::new()), ..with_rounds(Kind::Sets, 2) }, 2, 0);
    let [spades, hearts, diamonds]: [Card; 3] = ["AS", "AH", "AD"].map(|ace| ace.parse().unwrap());
    let mut pass = |seat, round, card| {
        table.settle();
        table.act(Seat(seat), Action::Sets(Pass { round, card }))
    };
    let refused = |refusal| Err(Denied::Move(Refusal::Sets(refusal)));
    assert_eq!(pass(0, 1, hearts), refused(SwitchRefusal::NotHeld(hearts)));
    assert_eq!(pass(0, 1, spades), Ok(true));
    assert_eq!(pass(0, 1, diamonds), refused(SwitchRefusal::AlreadyChosen(spades)));
    assert_eq!(pass(1, 1, hearts), Ok(true));
    assert_eq!(pass(0, 1, diamonds), refused(SwitchRefusal::RoundOver(1)));
    assert_eq!(pass(0, 2, hearts), refused(SwitchRefusal::JustReceived(hearts)));
    assert_eq!(pass(0, 2, diamonds), Ok(true));
}

/// Whether the bot wins a game of sets against three who pass their lowest card.
fn bot_wins(seed: i64) -> bool {
    let bot = Seat((seed % 4) as u8);
    let house = House { seed: Some(seed.wrapping_mul(0x9E37_79B9_7F4A)), ..house(Kind::Sets) };
    let setup = Series::default().setup(lineup(&house, 4), &house, 0, Secret::seeded(0));
    let mut game = Game::begin(setup).unwrap();
    let mut view = None;
    let mut told = 0;
    for round in 1..=8 {
        while game.go_on() {}
        for event in (told..game.events()).filter_map(|it| game.event(it, Viewer::Player(bot))) {
            Seen::fold(&mut view, &event).unwrap();
        }
        told = game.events();
        for seat in Seat::all(4) {
            let action = if seat == bot {
                view.as_ref().unwrap().bot()[0]
            } else {
                let Some(Offer::Sets(offer)) = game.offer(seat) else { panic!("no offer") };
                let card = offer.passable.into_iter().min_by_key(|card| card.points()).unwrap();
                Action::Sets(Pass { round, card })
            };
            game.act(Mover { seat, automatic: false }, action, Default::default()).unwrap();
        }
    }
    while game.go_on() {}
    game.outcome().unwrap().winners == [bot]
}

fn check_sets_bot(games: i64) {
    let wins = (0..games).filter(|&seed| bot_wins(seed)).count() as i64;
    println!("the bot won {wins} of {games} games");
    assert!(wins * 100 >= games * 55, "only {wins} of {games}");
}

#[test]
fn the_bot_beats_three_who_pass_their_lowest_card() {
    check_sets_bot(500);
}

#[test]
#[ignore = "it wants a release build"]
fn the_bots_strength() {
    check_sets_bot(10_000);
}

fn cases<T: DeserializeOwned>(name: &str) -> Vec<T> {
    let path = format!("{}/../rules/tests/vectors/{name}.jsonl", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let cases: Vec<T> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!cases.is_empty());
    cases
}

/// A whole game of classic, and its fixed lines.
fn classic(house: &House, players: Vec<Name>) -> (Table, Vec<String>) {
    let lineup = Lineup { players, ..lineup(house, 0) };
    let setup = Series::default().setup(lineup, house, 0, Secret::seeded(0));
    let mut table = Table::new(Game::begin(setup).unwrap());
    table.settle();
    let reports = table.reports(Viewer::Spectator);
    let lines = reports.iter().flat_map(|report| report["text"].as_str().unwrap().lines());
    let starts = ["-Starting ROUND ", "switch from ", "Winner is: "];
    let fixed = lines.filter(|line| starts.iter().any(|start| line.starts_with(start)));
    let log = fixed.map(String::from).collect();
    (table, log)
}

#[test]
fn classic_games_match_the_model() {
    #[derive(Deserialize)]
    struct Case {
        seed: i64,
        rounds: u16,
        players: Vec<Name>,
        dealt: Vec<String>,
        log: Vec<String>,
        points: Vec<u32>,
    }
    for case in cases::<Case>("classic-games") {
        let house = House { seed: Some(case.seed), ..with_rounds(Kind::Classic, case.rounds) };
        let (table, log) = classic(&house, case.players);
        for (seat, hand) in table.seats().zip(&case.dealt) {
            let Some(Event::Began(began)) = table.game.event(0, Viewer::Player(seat)) else {
                panic!("no start")
            };
            let Dealt::Classic(holding) = began.dealt else { panic!("another game") };
            assert_eq!(holding.hand.cards(), deck(hand).cards());
        }
        assert_eq!(log, case.log);
        assert!(table.outcome().seats.iter().map(|seat| seat.score).eq(case.points));
    }
}

#[test]
fn the_published_runs_are_reproduced() {
    #[derive(Deserialize)]
    struct Case {
        deck: String,
        rounds: u16,
        players: Vec<Name>,
        log: Vec<String>,
    }
    for case in cases::<Case>("sample-runs") {
        let house =
            House { deck: Some(deck(&case.deck)), ..with_rounds(Kind::Classic, case.rounds) };
        assert_eq!(classic(&house, case.players).1, case.log);
    }
}

#[test]
fn a_tie_goes_to_the_first_name_and_is_said_to_be_one() {
    let house = House { deck: Some(Deck::new()), ..with_rounds(Kind::Classic, 0) };
    let (table, log) = classic(&house, ["ada", "Zed"].map(|name| name.parse().unwrap()).into());
    assert_eq!(log, ["Winner is: Zed with 170 points"]);
    let result = table.last(Viewer::Spectator, "result");
    assert!(result["text"].as_str().unwrap().contains("A tie between ada and Zed"));
    assert_eq!([&result["players"][0]["place"], &result["players"][1]["place"]], [2, 1]);
}

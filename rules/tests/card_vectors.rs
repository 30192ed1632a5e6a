//! Worked cases: Java's seeded decks, classic games from a separate model, and the published runs.

use serde::Deserialize;
use switch_rules::cards::{Card, Deck, JavaRandom, lines};
use switch_protocol::{Event, Lineup, Name, Seat, Settings, Viewer};
use switch_rules::{Fact, Game, Setup, Start};

fn cases<T: for<'a> Deserialize<'a>>(text: &str) -> Vec<T> {
    let cases: Vec<T> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!cases.is_empty());
    cases
}

fn cards(text: &str) -> Vec<Card> {
    text.split_whitespace().map(|card| card.parse().unwrap()).collect()
}

fn play(players: &[Name], rounds: u16, deck: Deck) -> (Game, Vec<String>) {
    let settings = Settings::Classic { rounds };
    let lineup =
        Lineup { key: 0, settings, players: players.to_vec(), first: Seat(0), seeded: true };
    let mut game = Game::new(Start::cards(lineup, deck, None)).unwrap();
    while let Some(fact) = game.next_fact() {
        game.apply(fact).unwrap();
    }
    let line = |event| match event {
        Event::Round(round) => Some(lines::round(round)),
        Event::Switched { from, card } => Some(lines::switch(
            &players[from.index()],
            card,
            &players[from.next(players.len()).index()],
        )),
        Event::Ended(ending) => {
            let seat = ending.winners[0].index();
            Some(lines::winner(&players[seat], ending.scores[seat]))
        }
        _ => None,
    };
    let log = game.seen_by(Viewer::Spectator).filter_map(line).collect();
    (game, log)
}

#[test]
fn seeded_decks_match_java() {
    #[derive(Deserialize)]
    struct Case {
        seed: i64,
        shuffled: String,
        shuffled_again: String,
    }
    for case in cases::<Case>(include_str!("vectors/seeded-decks.jsonl")) {
        let mut random = JavaRandom::new(case.seed);
        let mut deck = Deck::shuffled(&mut random);
        assert_eq!(deck.to_string(), case.shuffled.replace(' ', "\n"), "seed {}", case.seed);
        deck.shuffle(&mut random);
        assert_eq!(deck.to_string(), case.shuffled_again.replace(' ', "\n"), "seed {}", case.seed);
    }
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
    for case in cases::<Case>(include_str!("vectors/classic-games.jsonl")) {
        let (game, log) =
            play(&case.players, case.rounds, Deck::shuffled(&mut JavaRandom::new(case.seed)));
        let Fact::Began(start) = &game.facts()[0] else { panic!("no start") };
        let hands = case.dealt.iter().map(|hand| cards(hand).into_iter().collect()).collect();
        assert_eq!(start.setup, Setup::Cards { hands, secrets: None });
        assert_eq!(log, case.log);
        assert_eq!(game.ending().unwrap().scores, case.points);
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
    for case in cases::<Case>(include_str!("vectors/sample-runs.jsonl")) {
        let mut deck = Deck::empty();
        cards(&case.deck).into_iter().for_each(|card| deck.add(card).unwrap());
        assert_eq!(play(&case.players, case.rounds, deck).1, case.log);
    }
}

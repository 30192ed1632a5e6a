//! `--deck`: the published sample runs, and decks as people save them.

use crate::harness::{Machine, Process, shared_log, strings, vectors};

/// Each example's deck, and its answers to `offline`.
const EXAMPLES: [(&str, &str); 2] = [
    (
        include_str!("../../../examples/decks/sample-1.txt"),
        include_str!("../../../examples/decks/sample-1.answers"),
    ),
    (
        include_str!("../../../examples/decks/sample-2.txt"),
        include_str!("../../../examples/decks/sample-2.answers"),
    ),
];
const ANSWERS: &str = EXAMPLES[0].1;

fn offline(machine: &Machine, deck: impl AsRef<[u8]>, answers: &str) -> Vec<String> {
    machine.write("deck", deck);
    machine.run("offline --deck deck", answers).succeeded()
}

#[test]
fn offline_prints_both_published_runs() {
    let machine = Machine::new();
    let runs = vectors("sample-runs");
    assert_eq!(runs.len(), EXAMPLES.len());
    for (run, (deck, answers)) in runs.iter().zip(EXAMPLES) {
        assert_eq!(shared_log(&offline(&machine, deck, answers)), strings(&run["log"]));
    }
}

#[test]
fn a_server_deals_the_deck_and_says_that_it_is_known() {
    let machine = Machine::new();
    let run = &vectors("sample-runs")[0];
    machine.write("deck", EXAMPLES[0].0);
    let server = machine.server("--deck deck --players 3 --pace 0s");
    let players: Vec<Process> =
        strings(&run["players"]).iter().map(|name| machine.seat(&server, name)).collect();
    players[2].expect("This game is seeded");
    players[2].expect("Winner is");
    assert_eq!(shared_log(&players[2].lines()), strings(&run["log"]));
}

#[test]
fn a_game_with_a_known_deck_is_not_ranked() {
    let machine = Machine::new();
    machine.write("deck", EXAMPLES[0].0);
    let server = machine.server("--deck deck --game sets --players 2 --rounds 1 --pace 0s");
    let players = ["Ann", "Bo"].map(|name| machine.seat_json(&server, name));
    for player in &players {
        player.take_turn();
    }
    players[0].event("result");
    players[0].send("top").expect("Nobody is ranked yet");
}

#[test]
fn what_deck_prints_for_a_seed_deals_as_that_seed_does() {
    let machine = Machine::new();
    let printed = machine.run("deck --seed 42", "").succeeded().join("\n");
    let by_seed = machine.run("offline --seed 42", ANSWERS).succeeded();
    assert_eq!(offline(&machine, printed, ANSWERS), by_seed);
    for game in ["classic", "sets", "shed"] {
        let first_hand = |options: &str| {
            let solo = format!("solo --pace 0s --game {game} {options}");
            let lines = machine.run(&solo, "").succeeded();
            lines.into_iter().find(|line| line.starts_with("Your hand:")).unwrap()
        };
        assert_eq!(first_hand("--deck deck"), first_hand("--seed 42"));
    }
}

#[test]
fn a_deck_reads_the_same_however_it_was_saved() {
    let machine = Machine::new();
    let (deck, _) = EXAMPLES[0];
    let expected = offline(&machine, deck, ANSWERS);
    let by_notepad = format!("\u{feff}{}\r\n", deck.replace('\n', " \r\n"));
    let utf16: Vec<u8> = by_notepad.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let short = deck.replace("(KING,SPADES)", "ks").replace('\n', " ");
    for saved in [by_notepad.as_bytes(), &utf16, short.as_bytes()] {
        assert_eq!(offline(&machine, saved, ANSWERS), expected);
    }
}

#[test]
fn a_bad_deck_is_refused_with_its_line_before_anything_is_asked() {
    let machine = Machine::new();
    for (second_card, cause) in [
        ("", "line 52: the deck ends after 51 of its 52 cards; missing: (THREE,SPADES)"),
        ("9C", "line 2: (NINE,CLUBS) is there twice, first on line 1"),
        ("JOKER", "line 2: \"JOKER\" is not a card"),
    ] {
        machine.write("deck", EXAMPLES[0].0.replace("(THREE,SPADES)", second_card));
        let refusal = machine.run("offline --deck deck", "").failed(cause);
        assert_eq!(machine.run("solo --deck deck", "").failed(cause), refusal);
        let mut server = machine.server_command("--deck deck");
        assert_eq!(Process::spawn(&mut server).wait().failed(cause), refusal);
    }
}

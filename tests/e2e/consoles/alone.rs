//! The client without a server of somebody else's: `solo`, `offline` and `deck`.

use crate::harness::{CLIENT, Machine, Process, shared_log, strings, vectors};

const RULE: &str = "-----------------------------------";

#[test]
fn solo_plays_a_whole_game_with_no_input_at_all() {
    let machine = Machine::new();
    for (options, seats, rounds) in [
        ("", 3, 5),
        ("--game sets --turn-time 1h", 3, 8),
        ("--game SETS --players 13 --rounds 2", 13, 2),
        ("--players 2 --rounds 0", 2, 0),
        ("--players 52 --rounds 100", 52, 100),
    ] {
        let lines = machine.run(&format!("solo --pace 0s {options}"), "").succeeded();
        assert!(lines[0].starts_with("You are in seat 1 at table 1"));
        assert_eq!(shared_log(&lines).len(), rounds * (1 + seats) + 1);
        assert!(lines.iter().any(|line| line.starts_with("Deal verified")));
        assert!(!lines.concat().contains('\x1b'));
    }
}

#[test]
fn solo_takes_a_name_and_a_negative_seed() {
    let machine = Machine::new();
    let mut command = machine.command(CLIENT, "solo --json --name Zoë --seed -7 --players 2");
    let solo = Process::spawn(&mut command);
    assert_eq!(solo.event("dealt")["players"][0], "Zoë");
    let card = |text: &String| text.parse::<switch_rules::cards::Card>().unwrap();
    let hand: Vec<_> = strings(&solo.event("hand")["cards"]).iter().map(card).collect();
    let deck = machine.run("deck --seed -7", "").succeeded();
    assert_eq!(hand, deck.iter().rev().step_by(2).map(card).collect::<Vec<_>>());
}

#[test]
fn a_new_table_in_solo_starts_as_its_own_solo_would() {
    let machine = Machine::new();
    let solo = machine.client("solo", "Ann", "--json --game mines --turn-time 1h");
    solo.event("dealt");
    for (order, seats) in [("sets", 3), ("mines", 1), ("race", 3), ("classic seats 9", 9)] {
        let dealt = solo.send("leave").send(&format!("new {order}")).event("dealt");
        assert_eq!(strings(&dealt["players"]).len(), seats, "{order}");
    }
    let impossible = "new mines rows 2 cols 2 mines 1";
    solo.send("leave").send(impossible).event("error");
    solo.send("new mines").event("dealt");
}

#[test]
fn solo_changes_its_game_in_place_with_bots_to_suit() {
    let machine = Machine::new();
    let solo = machine.client("solo", "Ann", "--json --pace 0s --rounds 0");
    for (order, seats) in [("sets rounds 0 seats 5", 5), ("classic", 3), ("mines", 1)] {
        solo.event("standings");
        let dealt = solo.send(&format!("game {order}")).send("start").event("dealt");
        assert_eq!(strings(&dealt["players"]).len(), seats, "{order}");
    }
    solo.send("again").event("dealt");
    assert_eq!((solo.events("error"), solo.events("seated").len()), (vec![], 1));
}

#[cfg(unix)]
#[test]
fn solo_waits_for_a_person_for_ever_but_times_a_script() {
    let machine = Machine::new();
    let terminal =
        crate::harness::Terminal::spawn(&machine.command(CLIENT, "solo --game sets"), 80);
    terminal.expect_prompt("your turn: pass CARD");
    let script = machine.client("solo", "Ann", "--json --game sets");
    assert!(script.event("turn")["seconds"].is_u64());
}

#[test]
fn several_solo_games_run_beside_a_server_on_one_data_directory() {
    let machine = Machine::new();
    let _server = machine.server("");
    let solos = [(); 3].map(|()| Process::spawn(&mut machine.command(CLIENT, "solo --pace 0s")));
    for mut solo in solos {
        let lines = solo.finish().succeeded();
        assert_eq!(shared_log(&lines).len(), 21);
        assert!(!lines.concat().contains("not kept"), "{lines:#?}");
    }
}

#[test]
fn offline_prints_exactly_the_prompts_and_the_log_of_the_vectors() {
    let machine = Machine::new();
    for case in vectors("classic-games") {
        let (names, mut log) = (strings(&case["players"]), strings(&case["log"]));
        let input = format!("{}\n{}\n{}\n", names.len(), names.join("\n"), case["rounds"]);
        let mut expected = vec!["Enter the number of players: ".to_owned()];
        expected.extend((1..=names.len()).map(|n| format!("Enter Name of Player {n}:")));
        expected.extend(["How many cards should be switched?".into(), RULE.into()]);
        log.insert(log.len() - 1, RULE.into());
        expected.extend(log);
        let arguments = format!("offline --seed {}", case["seed"]);
        assert_eq!(machine.run(&arguments, &input).succeeded(), expected);
    }
}

#[test]
fn offline_explains_a_bad_answer_and_asks_again() {
    let machine = Machine::new();
    let clean = machine.run("offline --seed 3", "2\nAnn\nBo\n4\n").succeeded();
    let answers = "\u{feff}two\r\n1\r\n53\r\n 2 \r\n\r\nAnn\r\nANN\r\n Bo\r\n-1\r\n1001\r\n4";
    let outcome = machine.run("offline --seed 3", answers);
    assert_eq!((outcome.code, shared_log(&outcome.stdout)), (Some(0), shared_log(&clean)));
    let advice = ["2 to 52", "2 to 52", "2 to 52", "letter", "taken", "0 to 1000", "0 to 1000"];
    assert_eq!(outcome.stderr.len(), advice.len(), "{outcome:#?}");
    for (line, advice) in outcome.stderr.iter().zip(advice) {
        assert!(line.starts_with("error: ") && line.contains(advice), "{line}");
    }
    machine.run("offline", "2\nAnn\n").failed("ended early");
}

#[test]
fn deck_prints_the_seeded_shuffles_of_the_vectors() {
    let machine = Machine::new();
    for case in vectors("seeded-decks") {
        for (shuffles, key) in [("", "shuffled"), ("--shuffles 2", "shuffled_again")] {
            let deck = machine.run(&format!("deck --seed {} {shuffles}", case["seed"]), "");
            assert_eq!(deck.succeeded().join(" "), case[key]);
        }
    }
}

#[test]
fn deck_is_in_order_unless_it_is_shuffled() {
    let machine = Machine::new();
    let deck = |options| machine.run(&format!("deck {options}"), "").succeeded();
    let mut new = deck("");
    assert_eq!(new[..2], ["(TWO,CLUBS)", "(TWO,DIAMONDS)"]);
    assert_eq!(new[51..], ["(ACE,SPADES)"]);
    assert_eq!(deck("--seed 5 --shuffles 0"), new);
    let mut shuffled = deck("--shuffles 1");
    assert!(shuffled != new && shuffled != deck("--shuffles 1"));
    shuffled.sort();
    new.sort();
    assert_eq!(shuffled, new);
}

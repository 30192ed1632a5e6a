//! Minesweeper at a table: alone, together and as a race.

use serde_json::{Value, json};
use switch_games::mines::MinesAction;
use switch_games::{Action, ClientMessage, Denied, Request};
use switch_protocol::Wish;
use switch_rules::mines::Cell;

use crate::harness::{CLIENT, Machine, Peer, Process, hello, strings, vectors};

/// Its opening shows `01###` over `02###` over `01###`.
const LAYOUT: &str = "o.*..\n.....\n..*..\n";
const SAFE_CELLS: [&str; 7] = ["1 4", "2 3", "2 4", "3 4", "1 5", "2 5", "3 5"];

fn machine() -> Machine {
    let machine = Machine::new();
    machine.write("field", LAYOUT);
    machine
}

fn solo(machine: &Machine, options: &str) -> Process {
    Process::spawn(&mut machine.command(CLIENT, &format!("solo --json {options}")))
}

fn clear(player: &Process) {
    for cell in SAFE_CELLS {
        player.send(&format!("step {cell}"));
    }
}

#[test]
fn the_field_event_is_as_documented() {
    let machine = Machine::new();
    machine.write("field", "o.*.\n");
    let player = solo(&machine, "--game mines --layout field");
    let mut field = player.send("flag 1 3").field();
    assert!(field["seconds"].take().is_u64());
    let expected = json!({"event": "field", "rows": ["01F#"], "mines": 1, "flags": 1, "seconds": null, "state": "playing"});
    assert_eq!(field, expected);
    assert_eq!(player.send("flag 1 3").field()["rows"], json!(["01##"]));
    assert_eq!(player.send("step 1 4").field()["state"], "won");
}

#[test]
fn the_plays_of_the_vectors_that_only_step_give_their_fields() {
    let machine = Machine::new();
    let only_steps =
        |case: &Value| case["moves"].as_array().unwrap().iter().all(|made| made[0] == "step");
    let cases: Vec<Value> = vectors("mines-plays").into_iter().filter(only_steps).collect();
    assert!(cases.len() >= 5);
    for case in cases {
        machine.write("field", strings(&case["board"]).join("\n"));
        let player = solo(&machine, "--game mines --layout field");
        for made in case["moves"].as_array().unwrap() {
            let [row, col] = [1, 2].map(|at| made[at].as_i64().unwrap() + 1);
            player.send(&format!("step {row} {col}"));
        }
        let field = player.field();
        let hidden = |rows| strings(rows).join("/").replace('*', "#");
        assert_eq!(hidden(&field["rows"]), hidden(&case["field"]), "{}", case["name"]);
        assert_eq!(field["state"], case["state"], "{}", case["name"]);
        assert!(player.events("result").iter().all(|result| result["bbbv"] == case["bbbv"]));
    }
}

#[test]
fn a_wrong_move_is_refused_and_changes_nothing() {
    let machine = machine();
    let player = solo(&machine, "--game mines --layout field");
    let before = player.send("flag 2 3").field()["rows"].clone();
    for (command, cause) in [
        ("step 4 1", "rows go from 1 to 3"),
        ("flag 1 6", "columns from 1 to 5"),
        ("chord 0 1", "count from 1"),
        ("step -1 99999999999999999999", "off the field"),
        ("field 9 9", "off the field"),
        ("step 2 3", "flagged"),
        ("flag 1 1", "is open"),
        ("chord 1 5", "hidden"),
        ("chord 2 2", "as many as it shows"),
        ("pass KS", "no game of sets"),
        ("bot", "bots do not play"),
    ] {
        player.refused_json(command, cause);
    }
    assert_eq!(player.field()["rows"], before);
}

#[test]
fn a_chord_opens_the_neighbours_and_the_result_gives_time_and_3bv() {
    let input = "flag 1 3\nchord 1 2\nstep 2 5\n";
    let lines = machine().run("solo --game mines --layout field", input).succeeded();
    let result = lines.iter().find(|line| line.starts_with("Field cleared in ")).unwrap();
    assert!(result.contains(" s, 3BV 3, ") && result.ends_with(" 3BV/s"), "{result}");
}

#[test]
fn a_chord_with_a_wrong_flag_loses_once() {
    let machine = machine();
    let moves = "flag 2 3\nchord 1 2\n";
    let player = solo(&machine, "--game mines --layout field");
    let result = player.write(moves.as_bytes()).event("result");
    assert_eq!((&result["cleared"], &result["winners"]), (&json!(false), &json!([])));
    player.refused_json("step 1 5", "over");
    let field = player.field();
    assert_eq!(field["rows"], json!(["01X##", "02F##", "01*##"]));
    assert_eq!(field["seconds"], result["millis"].as_u64().unwrap() / 1000);
    assert_eq!((&field["state"], player.events("result").len()), (&json!("dead"), 1));

    let drawn = machine.run("solo --game mines --layout field", moves).succeeded();
    let third_column = |row: &String| row.split_whitespace().nth(3).unwrap().to_owned();
    let last = drawn.iter().rposition(|line| line.starts_with("  1 ")).unwrap();
    assert_eq!(drawn[last..][..3].iter().map(third_column).collect::<Vec<_>>(), ["X", "!", "*"]);
}

#[test]
fn hints_alone_clear_a_default_field_and_the_result_says_so() {
    let machine = Machine::new();
    let player = solo(&machine, "--game mines --level intermediate");
    let mut hints = 0;
    while player.field()["state"] == "playing" {
        let hint = player.send("hint").event("hint");
        assert_eq!(hint["risk"], 0.0, "{hint}");
        player.send(&format!("step {} {}", hint["row"], hint["col"]));
        hints += 1;
    }
    let result = player.events("result").remove(0);
    assert_eq!((&result["cleared"], &result["hints"]), (&json!(true), &json!(hints)));
    assert!(result["text"].as_str().unwrap().contains("hints were used"));
}

#[test]
fn a_hint_gives_the_mine_total_as_its_reason_or_else_the_exact_risk() {
    let machine = Machine::new();
    let hint = |layout| {
        machine.write("field", layout);
        solo(&machine, "--game mines --layout field").send("hint").event("hint")
    };
    let by_total = hint("*o..");
    assert_eq!(json!([by_total["row"], by_total["col"], by_total["risk"]]), json!([1, 4, 0.0]));
    assert!(by_total["reason"].as_str().unwrap().contains("mine total"));
    let guess = hint("o.\n.*");
    assert!((guess["risk"].as_f64().unwrap() - 1.0 / 3.0).abs() < 1e-9, "{guess}");
}

#[test]
fn a_chord_that_an_earlier_server_may_have_refused_is_not_tried_again() {
    let machine = machine();
    let server = machine.server("--game mines --players 1 --layout field");
    let ClientMessage::Hello(mut greeting) = hello("Ann", Wish::AnySeat) else { unreachable!() };
    greeting.dial.sent = 2;
    let mut ann = Peer::connect(server.address);
    ann.send(&[ClientMessage::Hello(greeting)]);
    let game = ann.began().lineup.key;
    let mut act = |action| ann.request(Request::Act { game, action: Action::Mines(action) });
    assert_eq!(act(MinesAction::Flag { cell: Cell { row: 1, col: 2 }, set: true }), Ok(()));
    assert_eq!(act(MinesAction::Chord(Cell { row: 0, col: 1 })), Err(Denied::Unsure));
}

#[test]
fn two_who_flag_or_open_one_cell_at_once_count_once_and_every_screen_agrees() {
    let machine = machine();
    let server = machine.server("--game mines --players 3 --layout field");
    let idle = machine.seat_json(&server, "Idle");
    // Raw peers, since a client that had already seen the other's flag would take it off.
    let mut both = ["Ann", "Bo"].map(|name| Peer::join(server.address, name, Wish::AnySeat));
    let watcher = machine.client(&server, "Wes", "--json --table 1 --watch");
    watcher.event("dealt");
    let game = both[0].began().lineup.key;
    let flag = MinesAction::Flag { cell: Cell { row: 0, col: 2 }, set: true };
    for action in [flag, MinesAction::Step(Cell { row: 1, col: 2 })].map(Action::Mines) {
        for peer in &mut both {
            peer.request(Request::Act { game, action }).unwrap();
        }
    }
    for screen in [&idle, &watcher] {
        screen.event_that("opened", |opened| opened["player"] == "Ann");
        let field = screen.send("tables").field();
        assert_eq!(
            (&field["rows"], &field["flags"]),
            (&json!(["01F##", "022##", "01###"]), &json!(1))
        );
        assert_eq!([screen.events("flagged").len(), screen.events("opened").len()], [1, 2]);
    }
}

#[test]
fn on_a_shared_field_nobody_moves_for_the_absent_and_one_mine_ends_it_for_all() {
    let machine = machine();
    let server = machine.server("--game mines --players 3 --layout field --pace 0s --turn-time 0s");
    let [ann, bo, cy] = ["Ann", "Bo", "Cy"].map(|name| machine.seat_json(&server, name));
    cy.event("opened");
    cy.send("quit");
    bo.expect("Cy has left");
    bo.send("step 3 3");
    assert_eq!(ann.event("exploded")["player"], "Bo");
    let result = ann.event("result");
    assert_eq!(result["cleared"], false);
    assert!(result["text"].as_str().unwrap().contains("Bo hit the mine at 3 3"), "{result}");
    assert_eq!(ann.field()["rows"], json!(["01*##", "02###", "01X##"]));
}

#[test]
fn in_a_race_rivals_see_only_progress_and_the_first_to_clear_wins() {
    let machine = machine();
    let server = machine.server("--game race --players 3 --layout field --pace 0s");
    let [ann, bo, cy] = ["Ann", "Bo", "Cy"].map(|name| machine.seat_json(&server, name));
    let watcher = machine.client(&server, "Wes", "--json --table 1 --watch");
    watcher.event("dealt");
    cy.event("opened");
    cy.send("step 1 3");
    assert_eq!(bo.event("out")["player"], "Cy");
    cy.refused_json("step 2 3", "out of this race");
    assert_eq!(cy.field()["rows"], json!(["01X##", "02###", "01###"]));
    ann.send("step 2 3");
    for onlooker in [&bo, &watcher] {
        onlooker.event_that("progress", |made| made["player"] == "Ann" && made["opened"] == 7);
    }
    assert_eq!(bo.field()["rows"], json!(["01###", "02###", "01###"]));
    assert_eq!(watcher.field()["rows"], json!(["#####", "#####", "#####"]));
    clear(&bo);
    let result = ann.event("result");
    assert_eq!((&result["winners"], &result["cleared"]), (&json!(["Bo"]), &json!(true)));
}

#[test]
fn when_all_are_out_of_a_race_the_furthest_wins() {
    let machine = machine();
    let server = machine.server("--game race --players 2 --layout field --pace 0s");
    let [ann, zed] = ["Ann", "Zed"].map(|name| machine.seat_json(&server, name));
    zed.event("opened");
    zed.send("step 2 3").send("step 1 3");
    ann.event("out");
    let result = ann.send("step 3 3").event("result");
    assert_eq!((&result["winners"], &result["cleared"]), (&json!(["Zed"]), &json!(false)));
}

#[test]
fn racers_who_get_equally_far_tie_and_a_lone_racer_who_hits_a_mine_has_lost() {
    let machine = machine();
    let server = machine.server("--game race --players 2 --layout field --pace 0s");
    let racers = ["Ann", "Zed"].map(|name| machine.seat_json(&server, name));
    for racer in &racers {
        racer.event("opened");
        racer.send("1 3");
    }
    let result = racers[0].event("result");
    assert_eq!([&result["players"][0]["place"], &result["players"][1]["place"]], [1, 1]);
    assert!(result["text"].as_str().unwrap().contains("A tie between Ann and Zed"), "{result}");
    let rows = racers[0].event("standings")["rows"].clone();
    assert_eq!([&rows[0]["points"], &rows[0]["wins"], &rows[1]["wins"]], [0, 0, 0]);

    let alone = machine.run("solo --game race --players 1 --layout field --pace 0s", "1 3\n");
    assert!(alone.succeeded().iter().any(|line| line.starts_with("Game lost after ")));
}

#[test]
fn short_forms_are_moves() {
    let machine = machine();
    let player = solo(&machine, "--game mines --layout field");
    player.send("1 4").send("f 1 3").send("C 1,2");
    assert_eq!(player.field()["rows"], json!(["01F1#", "022##", "01###"]));
}

#[test]
fn a_hint_is_still_there_when_its_taker_comes_back() {
    let machine = machine();
    let server = machine.server("--game mines --players 2 --layout field");
    let [mut ann, bo] = ["Ann", "Bo"].map(|name| machine.seat_json(&server, name));
    ann.event("opened");
    let hint = ann.send("hint").event("hint");
    bo.expect("Ann took a hint");
    ann.kill();
    assert_eq!(machine.seat_json(&server, "Ann").event("hint"), hint);
    assert!(bo.events("hint").is_empty());
}

#[test]
fn a_solo_race_is_against_bots_who_can_win_it() {
    let machine = Machine::new();
    let result = solo(&machine, "--game race --pace 1ms").event("result");
    assert_eq!(
        (result["players"].as_array().unwrap().len(), &result["cleared"]),
        (3, &json!(true))
    );
    assert!(strings(&result["winners"])[0].ends_with("(bot)"));
}

#[test]
fn the_largest_field_opens_in_one_step_and_is_drawn_in_part_round_the_last_move() {
    let machine = Machine::new();
    let mut rows = vec![".".repeat(255); 255];
    rows[0].replace_range(..1, "*");
    machine.write("field", rows.join("\n"));
    let lines = machine.run("solo --game mines --layout field", "step 200 200\n").succeeded();
    assert!(lines.iter().any(|line| line.contains("opened 65024 cells")));
    assert!(lines.iter().any(|line| line.starts_with("200 ")));
    assert!(lines.len() < 60 && lines.iter().all(|line| line.len() <= 80), "{lines:#?}");
}

#[test]
fn a_step_lost_with_its_connection_is_not_made_in_the_next_game() {
    let machine = machine();
    let server = machine.server("--game mines --layout field --players 2");
    let proxy = crate::harness::Proxy::new(server.address);
    let (ann, bo) = (machine.seat_json(&server, "Ann"), machine.seat_json(proxy.address, "Bo"));
    bo.event("opened");
    proxy.black_hole();
    // Written together, so the step is on its way once the error is out.
    bo.send("nonsense\nstep 1 4").event("error");
    ann.send("step 1 3").event("result");
    ann.send("again").event("opened");
    proxy.cut();
    proxy.mend();
    bo.event("result");
    bo.event("dealt");
    assert_eq!(bo.field()["rows"], json!(["01###", "02###", "01###"]));
}

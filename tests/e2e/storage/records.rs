//! `history`, `replay` and `top`: what they show, to whom, and which games count.

use serde_json::{Value, json};

use crate::harness::{Machine, Process, shared_log, strings};
use crate::party::{KINDS, Party};
use crate::storage::journal::{ask, games_on_record};

const PAIR: [&str; 2] = ["Ann", "Bo"];

fn ids(history: &Value) -> Vec<u64> {
    history["games"].as_array().unwrap().iter().map(|game| game["id"].as_u64().unwrap()).collect()
}

/// One key of each entry in a list.
fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|entry| entry[key].clone()).collect()
}

fn top(player: &Process) -> Value {
    player.send("top").event("top")
}

#[test]
fn a_replay_is_the_game_as_played_in_the_client_and_on_the_command_line() {
    let machine = Machine::new();
    ask(&machine, "history").failed("no server has kept a journal");
    let mut server = machine.server("--pace 0s --players 2");
    let ann = machine.seat(&server, "Ann");
    ann.send("history").expect("There are no finished games");
    let played = shared_log(&machine.seat(&server, "Bo").finish().succeeded());
    assert_eq!(played.len(), 16);

    let told = machine.run(&format!("{server} --name Cy"), "history\nreplay 1\nquit\n").succeeded();
    assert_eq!(shared_log(&told), played);
    assert!(!told.iter().any(|line| line.starts_with("Your hand")));
    let winner = played[15].split(' ').nth(2).unwrap();
    let listed = told.iter().find(|line| line.contains("game 1 ")).unwrap();
    assert!(listed.ends_with(&format!("classic, 5 rounds: Ann and Bo; won by {winner}")));
    for _while_running_and_after in 0..2 {
        assert_eq!(shared_log(&ask(&machine, "replay 1").succeeded()), played);
        assert_eq!(ask(&machine, "history").succeeded()[0], *listed);
        ask(&machine, "replay 0").failed("no finished game 0");
        ask(&machine, "replay 2").failed("no finished game 2");
        server.kill();
    }
}

#[test]
fn every_kind_of_game_is_replayed_to_its_result_but_only_once_finished() {
    let machine = Machine::new();
    let server = machine.server("--pace 0s --rounds 2");
    let reader = machine.seat_json(&server, "Reader");
    reader.send("leave").event("lobby");
    for (id, kind) in (1..).zip(KINDS) {
        let party = Party::start(Party::gather(&machine, &server, kind, &PAIR));
        let replay = format!("replay {id}");
        if kind != "classic" {
            assert!(
                reader.send(&replay).event("error")["text"]
                    .to_string()
                    .contains("no finished game")
            );
        }
        let mut players = party.play_out();
        let mut result = players[0].events("result").remove(0);
        result["replay"] = true.into();
        assert_eq!(reader.send(&replay).event("result"), result);
        let last_line = result["text"].as_str().unwrap().lines().last().unwrap();
        assert_eq!(ask(&machine, &replay).succeeded().last().unwrap(), last_line);
        players.iter_mut().for_each(|player| drop(player.finish().succeeded()));
    }
    let history = reader.send("history").event("history");
    assert_eq!(
        column(&history["games"], "game"),
        json!(["shed", "race", "mines", "sets", "classic"])
    );
}

#[test]
fn history_comes_in_pages_and_leaves_no_game_out() {
    let machine = Machine::new();
    let server = machine.server("--pace 0s --rounds 0");
    let ann = machine.seat_json(&server, "Ann");
    ann.send("bot");
    (0..25).for_each(|_| drop(ann.send("start").event("result")));
    assert_eq!(ids(&ann.send("history").event("history")), Vec::from_iter((6..=25).rev()));
    assert_eq!(ids(&ann.send("history 6").event("history")), [5, 4, 3, 2, 1]);
    assert_eq!(ask(&machine, "history 3").succeeded().len(), 3);
}

#[test]
fn a_private_game_is_shown_only_to_its_players_and_on_the_hosts_command_line() {
    let machine = Machine::new();
    let server = machine.server("--pace 0s");
    let players = Party::gather(&machine, &server, "classic private", &PAIR);
    let code = players[0].events("seated").pop().unwrap()["code"].as_str().unwrap().to_owned();
    let watcher = machine.client(&server, "Cy", &format!("--json --table {code} --watch"));
    watcher.event("watching");
    Party::start(players).finish();

    let elsewhere = Machine::new();
    for stranger in [watcher, elsewhere.seat_json(&server, "Ann")] {
        assert_eq!(ids(&stranger.send("history").event("history")), [0; 0]);
        let refusal =
            |id: u32| stranger.send(&format!("replay {id}")).event("error")["text"].to_string();
        assert_eq!(refusal(1).replace('1', "2"), refusal(2));
    }
    let bo = machine.seat_json(&server, "Bo");
    assert_eq!(ids(&bo.send("history").event("history")), [1]);
    bo.send("replay 1").event("result");
    assert_eq!(games_on_record(&machine), 1);
}

#[test]
fn games_of_skill_are_rated_with_the_winner_above_the_loser() {
    let machine = Machine::new();
    let server = machine.server("--pace 0s --rounds 1");
    for kind in ["sets", "race", "shed"] {
        // A tied race leaves the ratings equal.
        let mut players = Party::start(Party::gather(&machine, &server, kind, &PAIR)).play_out();
        let result = players[0].events("result").remove(0);
        let is_tie = result["players"][0]["place"] == result["players"][1]["place"];
        let mut ratings = top(&players[0])["ratings"].take();
        ratings.as_array_mut().unwrap().retain(|rating| rating["game"] == kind);
        assert_eq!(column(&ratings, "games"), json!([1, 1]));
        assert_eq!(ratings[0]["rating"] == ratings[1]["rating"], is_tie);
        if !is_tie {
            assert_eq!(ratings[0]["name"], result["winners"][0]);
            assert_eq!(column(&ratings, "wins"), json!([1, 0]));
        }
        players.iter_mut().for_each(|player| drop(player.finish()));
    }
}

#[test]
fn bots_are_not_ranked_and_walking_out_does_not_dodge_a_rating() {
    let machine = Machine::new();
    let server = machine.server("--game sets --pace 0s --rounds 1");
    let players = Party::seat(&machine, &server, &PAIR);
    players[0].send("bot");
    let party = Party::start(players);
    party.players[1].send("leave").event("lobby");
    party.players[0].take_turn();
    party.players[0].event("result");
    let mut rated = strings(&column(&top(&party.players[0])["ratings"], "name"));
    rated.sort();
    assert_eq!(rated, PAIR);
}

#[test]
fn classic_seeded_hinted_and_known_layout_games_are_not_ranked() {
    let cases = [
        ("--game classic", 2, false),
        ("--game sets --seed 1", 2, false),
        ("--game race --seed 1", 2, false),
        ("--game mines --seed 1", 1, false),
        ("--game race --layout field", 2, false),
        ("--game mines --layout field", 1, false),
        ("--game sets --deck deck", 2, false),
        ("--game mines", 1, true),
    ];
    for (arguments, seats, takes_hint) in cases {
        let machine = Machine::new();
        machine.write("field", machine.run("field --seed 1", "").succeeded().join("\n"));
        machine.write("deck", machine.run("deck --seed 1", "").succeeded().join("\n"));
        let server = machine.server(&format!("{arguments} --pace 0s --rounds 1"));
        let party = Party::start(Party::seat(&machine, &server, &PAIR[..seats]));
        if takes_hint {
            party.players[seats - 1].send("hint").event("hint");
        }
        let players = party.play_out();
        assert_ne!(players[0].events("result")[0]["cleared"], false);
        let top = top(&players[0]);
        assert_eq!((&top["ratings"], &top["times"]), (&json!([]), &json!([])), "{arguments}");
        assert_eq!(games_on_record(&machine), 1);
    }
}

#[test]
fn a_time_counts_only_for_a_usual_level_cleared_alone() {
    let machine = Machine::new();
    let server = machine.server("--pace 0s");
    Party::start(Party::gather(&machine, &server, "mines", &PAIR)).finish();
    Party::start(Party::gather(&machine, &server, "mines rows 9 cols 9 mines 11", &["Cy"]))
        .finish();
    let di = Party::start(Party::gather(&machine, &server, "mines", &["Di"])).play_out().remove(0);
    let millis = &di.events("result")[0]["millis"];
    assert_eq!(
        top(&di)["times"],
        json!([{ "level": "beginner", "place": 1, "name": "Di", "millis": millis, "own": true }])
    );
}

#[test]
fn solo_keeps_a_players_best_time_from_one_run_to_the_next() {
    let (machine, mut best) = (Machine::new(), u64::MAX);
    for name in ["Ann", "ann", "Ann"] {
        let solo = machine.client("solo", name, "--json --game mines");
        let mut solo = Party::dealt(vec![solo]).play_out().remove(0);
        best = best.min(solo.events("result")[0]["millis"].as_u64().unwrap());
        assert_eq!(column(&top(&solo)["times"], "millis"), json!([best]));
        solo.finish().succeeded();
    }
}

#[test]
fn a_racer_who_takes_a_hint_is_last_and_takes_nothing_from_the_other() {
    let machine = Machine::new();
    let server = machine.server("--game race --pace 0s");
    let party = Party::start(Party::seat(&machine, &server, &PAIR));
    party.players[1].send("hint").event("hint");
    let players = party.play_out();
    let top = top(&players[0]);
    assert_eq!(column(&top["ratings"], "name"), json!(PAIR));
    // They play alike and Ann moves first, so it is she who clears the field.
    assert_eq!(column(&top["times"], "name"), json!(["Ann"]));
}

#[test]
fn a_private_game_is_in_nobodys_rankings() {
    let machine = Machine::new();
    let server = machine.server("--pace 0s --rounds 1");
    for order in ["sets private", "race private"] {
        let mut players = Party::start(Party::gather(&machine, &server, order, &PAIR)).play_out();
        let top = top(&players[0]);
        assert_eq!((&top["ratings"], &top["times"]), (&json!([]), &json!([])), "{order}");
        players.iter_mut().for_each(|player| drop(player.finish()));
    }
}

#[test]
fn whoever_takes_a_departed_players_name_has_a_record_of_their_own_until_the_host_joins_them() {
    let machine = Machine::new();
    let server = machine.server("--game sets --pace 0s --rounds 1 --grace 0s");
    Party::start(Party::seat(&machine, &server, &PAIR)).finish();
    server.expect("table closed");

    let phone = Machine::new();
    let players = vec![phone.seat_json(&server, "Ann"), machine.seat_json(&server, "Bo")];
    let ann = &Party::start(players).play_out()[0];
    let anns = |key: &str| {
        let mut ratings = top(ann)["ratings"].take();
        ratings.as_array_mut().unwrap().retain(|rating| rating["name"] == "Ann");
        column(&ratings, key)
    };
    assert_eq!(anns("games"), json!([1, 1]));
    assert_eq!(ids(&ann.send("history mine").event("history")), [2]);

    ann.refused_json("merge Ann into Ann", "host");
    ann.send(&format!("host {}", ask(&machine, "host-key").succeeded()[0]));
    ann.refused_json("merge Nobody into Ann", "Nobody");
    ann.send("merge ann into Ann");
    assert_eq!((anns("games"), anns("own")), (json!([2]), json!([true])));
    assert_eq!(ids(&ann.send("history mine").event("history")), [2, 1]);
}

#[test]
fn an_export_has_every_game_and_a_name_in_it_stays_text() {
    const NAMES: [&str; 4] = ["=1+1", "@Bo, \"B\"", "007", "Dee"];
    let machine = Machine::new();
    let server = machine.server("--pace 0s --rounds 0");
    let players = Party::seat(&machine, &server, &NAMES);
    (0..25).for_each(|_| drop(players[0].send("start").event("result")));
    let results = players[0].events("result");

    let lines = ask(&machine, "history --format json").succeeded();
    let games: Value = lines.iter().map(|line| line.parse::<Value>().unwrap()).collect();
    assert_eq!(column(&games, "id"), json!(Vec::from_iter(1..=25)));
    assert_eq!(column(&games, "winners"), column(&json!(results), "winners"));
    assert_eq!(column(&games[0]["players"], "name"), json!(NAMES));

    let text = ask(&machine, "history --format csv").succeeded().join("\n");
    assert!(text.starts_with("game,ended,kind,player,score,place,"));
    let rows: Vec<_> =
        csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 25 * NAMES.len());
    let names: Vec<&str> = rows[..4].iter().map(|row| &row[3]).collect();
    assert_eq!(names, ["'=1+1", "'@Bo, \"B\"", "'007", "Dee"]);
    for (row, seat) in rows[96..].iter().zip(results[24]["players"].as_array().unwrap()) {
        let expected = ["25", "classic", &seat["score"].to_string(), &seat["place"].to_string()];
        assert_eq!([&row[0], &row[2], &row[4], &row[5]], expected);
    }
    assert_eq!(ask(&machine, "history 3 --format json").succeeded().len(), 2);
}

//! Shed: whole games, and all that comes with a table.

use serde_json::{Value, json};
use switch_rules::cards::Card;

use crate::harness::{CLIENT, Machine, Process, Proxy, Server, strings};

const PATIENT: &str = "--game shed --players 2 --pace 0s --turn-time 1h";

/// A machine whose file `deck` deals Ann and Bo these hands, turns up 6H, and has 2D drawn first.
fn stacked() -> Machine {
    let hands = ["2H 8H AS 5H 9C 9D KD", "2C JC 3H 4H 6D 7S QS"].map(|hand| hand.split(' '));
    let [ann, bo] = hands;
    let mut order: Vec<&str> = ann.zip(bo).flat_map(<[&str; 2]>::from).chain(["6H"]).collect();
    order.extend(Card::all().map(Card::code).filter(|it| !order.contains(it)).collect::<Vec<_>>());
    order.reverse();
    let machine = Machine::new();
    machine.write("deck", order.join(" "));
    machine
}

fn seat_two(machine: &Machine, server: &Server) -> [Process; 2] {
    ["Ann", "Bo"].map(|name| machine.seat_json(server, name))
}

/// The first card that may be played, or else the draw.
fn first_move(turn: &Value) -> String {
    match strings(&turn["playable"]).first() {
        Some(ace) if ace.starts_with('A') => format!("play {ace} hearts"),
        Some(card) => format!("play {card}"),
        None => "draw".into(),
    }
}

/// Answers each turn from here on, and returns the result.
fn play_out(player: &Process, choose: fn(&Value) -> String) -> Value {
    let parse = |line: &str| serde_json::from_str::<Value>(line).unwrap();
    let is_due = |line: &str| matches!(parse(line)["event"].as_str(), Some("turn" | "result"));
    loop {
        let event = parse(&player.expect_that("a turn or the result", is_due));
        if event["event"] == "result" {
            return event;
        }
        player.send(&choose(&event));
    }
}

/// The same for several players, who must agree on the result.
fn all_play_out(players: &[Process], choose: fn(&Value) -> String) -> Value {
    let results: Vec<Value> = std::thread::scope(|scope| {
        let start = |player| scope.spawn(move || play_out(player, choose));
        let threads: Vec<_> = players.iter().map(start).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    assert!(results.iter().all(|result| *result == results[0]), "{results:#?}");
    results[0].clone()
}

/// The game's own events so far, each cut down to its `keys`.
fn story(client: &Process, keys: &[&str]) -> Vec<Value> {
    let events = client.lines().into_iter().map(|line| serde_json::from_str(&line).unwrap());
    let kinds = ["dealt", "upcard", "hand", "turn", "played", "drew"];
    let own = events.filter(|event: &Value| kinds.iter().any(|&kind| event["event"] == kind));
    own.map(|event| keys.iter().map(|&key| event[key].clone()).collect()).collect()
}

/// The plays and draws so far, as anybody may know them.
fn moves(client: &Process) -> Vec<Value> {
    let mut moves = story(client, &["event", "player", "card", "suit", "count", "replay"]);
    moves.retain(|made| made[1].is_string());
    moves
}

#[test]
fn the_events_come_as_documented_and_a_drawn_card_reaches_only_its_holder() {
    let machine = stacked();
    let server = machine.server(&format!("{PATIENT} --deck deck"));
    let [ann, bo] = seat_two(&machine, &server);
    let watcher = machine.client(&server, "Wes", "--json --table 1 --watch");
    assert_eq!(watcher.event("upcard")["card"], "6H");
    let turn = ann.event("turn");
    assert_eq!((&turn["playable"], &turn["owed"]), (&json!(["2H", "5H", "8H", "AS"]), &json!(0)));
    assert!((3500..=3600).contains(&turn["seconds"].as_u64().unwrap()), "{turn}");

    ann.send("play 2H");
    let turn = bo.event("turn");
    assert_eq!((&turn["playable"], &turn["owed"]), (&json!(["2C"]), &json!(2)));
    assert_eq!(bo.send("draw").event("drew")["cards"], json!(["2D", "2S"]));
    assert_eq!(strings(&bo.event("hand")["cards"]).len(), 9);
    for other in [&ann, &watcher] {
        let drew = other.event("drew");
        assert_eq!(json!([drew["player"], drew["count"], drew["cards"]]), json!(["Bo", 2, null]));
    }
    ann.event("turn");
    let played = ann.send("play AS d").event("played");
    assert_eq!([&played["player"], &played["card"], &played["suit"]], ["Ann", "AS", "D"]);
    assert_eq!(bo.event("turn")["playable"], json!(["2D", "6D"]));

    let order: Vec<Value> = story(&bo, &["event"]).iter().map(|it| it[0].clone()).collect();
    let expected = ["dealt", "hand", "upcard", "played", "turn", "drew", "hand", "played", "turn"];
    assert_eq!(order, expected);
    server.expect("played AS and called diamonds");
    for overheard in [ann.lines(), watcher.lines(), server.lines()] {
        assert!(overheard.iter().all(|line| !line.contains("2D") && !line.contains("2♦")));
    }
}

#[test]
fn a_wrong_move_gets_its_reason_and_changes_nothing() {
    let machine = stacked();
    let server = machine.server(&format!("{PATIENT} --deck deck"));
    let [ann, bo] = seat_two(&machine, &server);
    ann.event("turn");
    for (command, cause) in [
        ("play 3H", "you do not hold"),
        ("play 9C", "play hearts, a six or an ace"),
        ("play AS", "needs the suit"),
        ("play AS purple", "no suit"),
        ("play", "play CARD [SUIT]"),
        ("pass 2H", "no game of sets"),
        ("hint", "no field"),
    ] {
        ann.refused_json(command, cause);
    }
    bo.refused_json("play 3H", "not your turn");
    bo.refused_json("draw", "not your turn");
    ann.send("8h").event("turn");
    ann.refused_json("play 8H", "you do not hold");
    ann.send("draw");
    ann.refused_json("draw", "not your turn");
    assert_eq!(bo.event("turn")["playable"], json!(["3H", "4H"]));
    assert_eq!(moves(&bo).len(), 2);
}

#[test]
fn a_whole_game_is_verified_stands_is_rated_and_is_replayed() {
    let machine = Machine::new();
    let server = machine.server("--game shed --players 3 --pace 0s --turn-time 1h");
    let players = ["Ann", "Bo", "Cy"].map(|name| machine.seat_json(&server, name));
    let result = all_play_out(&players, first_move);
    let rows = result["players"].as_array().unwrap();
    let winner = rows.iter().find(|row| row["place"] == 1).unwrap();
    let left = rows.iter().flat_map(|row| strings(&row["hand"]));
    let points: u32 = left.map(|card| card.parse::<Card>().unwrap().points()).sum();
    assert_eq!((&winner["score"], &winner["hand"]), (&json!(points), &json!([])));
    let line = format!("Winner is: {} with {points} points", winner["name"].as_str().unwrap());
    assert_eq!(result["text"].as_str().unwrap().lines().last(), Some(&*line));
    server.expect(&line);
    for player in &players {
        assert_eq!(player.event("verified")["ok"], true);
    }

    let [ann, bo, _] = &players;
    let best = &ann.send("standings").event("standings")["rows"][0];
    assert_eq!(json!([best["name"], best["points"], best["wins"]]), json!([winner["name"], 2, 1]));
    let ratings = ann.send("top").event("top")["ratings"].clone();
    assert_eq!(ratings.as_array().unwrap().len(), 3);
    assert_eq!([&ratings[0]["game"], &ratings[0]["name"]], [&json!("shed"), &winner["name"]]);

    let replayed = ann.send("replay 1").event("result");
    assert_eq!((&replayed["players"], &replayed["replay"]), (&result["players"], &json!(true)));
    let (mut again, live): (Vec<_>, Vec<_>) = moves(ann).into_iter().partition(|it| it[5] == true);
    again.iter_mut().for_each(|made| made[5] = Value::Null);
    assert_eq!(again, live);

    // The rematch is begun by the next seat.
    ann.send("again").event_that("dealt", |dealt| dealt["replay"].is_null());
    bo.event("dealt");
    bo.event("turn");
}

#[test]
fn a_table_where_everybody_only_draws_still_ends() {
    let machine = Machine::new();
    let server = machine.server(PATIENT);
    let players = seat_two(&machine, &server);
    let result = all_play_out(&players, |_| "draw".into());
    assert_eq!([&result["players"][0]["score"], &result["players"][1]["score"]], [0, 0]);
    assert_eq!(players[0].event("verified")["ok"], true);
    assert_eq!(players[0].events("drew").len(), 1000);
}

#[test]
fn a_seed_fixes_the_whole_game_with_its_bots_and_reshuffles() {
    let machine = Machine::new();
    let play = |seed: u8| {
        let arguments = format!("solo --game shed --players 8 --pace 0s --json --seed {seed}");
        let player = Process::spawn(&mut machine.command(CLIENT, &arguments));
        play_out(&player, |_| "draw".into());
        assert!(player.lines().iter().any(|line| line.contains("shuffled into a new stock")));
        story(&player, &["event", "player", "card", "cards", "suit"])
    };
    let first = play(1);
    assert_eq!(first, play(1));
    assert_ne!(first, play(2));
}

#[test]
fn the_timer_moves_for_a_silent_player_and_says_so() {
    let machine = Machine::new();
    let server = machine.server("--game shed --players 2 --pace 0s --turn-time 200ms");
    let (ann, bo) = (machine.seat(&server, "Ann"), machine.seat_json(&server, "Bo"));
    assert!(ann.expect("Your hand: ").starts_with("Your hand: "));
    ann.expect(" for you: ");
    let result = bo.event("result");
    let made = moves(&bo).iter().filter(|made| made[1] == "Ann").count();
    assert_eq!(result["players"][0]["automatic"], made);
    assert!(ann.expect("Winner is: ").starts_with("Winner is: "));
    assert!(ann.expect("Deal verified").starts_with("Deal verified"));
    server.expect(" (automatic)");
}

#[test]
fn the_table_plays_at_once_for_a_player_who_has_quit() {
    let machine = Machine::new();
    let server = machine.server(PATIENT);
    let [ann, bo] = seat_two(&machine, &server);
    bo.event("dealt");
    bo.send("quit");
    let result = play_out(&ann, first_move);
    assert_eq!(result["players"][0]["automatic"], 0);
    assert_ne!(result["players"][1]["automatic"], 0);
}

#[test]
fn a_draw_typed_in_a_network_cut_is_made_once_and_a_crashed_client_gets_its_turn_back() {
    let machine = stacked();
    let server = machine.server(&format!("{PATIENT} --deck deck"));
    let proxy = Proxy::new(server.address);
    let (ann, mut bo) = (machine.seat_json(&proxy, "Ann"), machine.seat_json(&server, "Bo"));
    ann.event("turn");
    proxy.cut();
    ann.event("connection");
    ann.send("draw");
    proxy.mend();
    assert_eq!(ann.event("drew")["cards"], json!(["2D"]));
    let turn = bo.event("turn");

    bo.kill();
    let bo = machine.seat_json(&server, "Bo");
    assert_eq!(bo.event("turn")["playable"], turn["playable"]);
    bo.send("play 3H");
    ann.event("turn");
    assert_eq!(moves(&ann).len(), 2);
}

#[test]
fn a_game_goes_on_after_the_server_is_killed_and_still_verifies() {
    let machine = Machine::new();
    let options = format!("{PATIENT} --no-web");
    let mut server = machine.server(&format!("{options} --listen {}:0", Server::own_ip()));
    let players = seat_two(&machine, &server);
    for player in players.iter().cycle().take(6) {
        player.event("turn");
        player.send("draw").event("drew");
    }
    server.kill();
    let _server = machine.server(&format!("{options} --listen {server}"));
    let result = all_play_out(&players, first_move);
    assert_eq!([&result["players"][0]["automatic"], &result["players"][1]["automatic"]], [0, 0]);
    for player in &players {
        assert_eq!(player.event("verified")["ok"], true);
    }
    assert_eq!(moves(&players[0]), moves(&players[1]));
}

#[test]
fn a_script_with_no_input_has_its_solo_game_played_to_the_end() {
    let lines = Machine::new().run("solo --game shed --pace 0s", "").succeeded();
    for start in ["Your hand: ", "Turned up: ", "Winner is: ", "Deal verified"] {
        assert!(lines.iter().any(|line| line.starts_with(start)), "no {start:?} in {lines:#?}");
    }
}

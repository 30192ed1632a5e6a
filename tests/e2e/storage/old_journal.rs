//! Every release must open, replay and resume the journals in tests/fixtures.
//!
//! `SWITCH_MAKE_FIXTURE=1 cargo test --test e2e old_journal` makes the one for today's format.
//! Once a format has been released, its fixture never changes.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use switch_protocol::Digest;
use switch_rules::mines::Level;
use switch_server::journal::FORMAT;

use crate::harness::{Machine, Process, Server};
use crate::party::{KINDS, Party, game_log};
use crate::storage::journal::{ask, games_on_record, journal_file, set_aside};

const FINISHED: [(&str, &[&str]); 5] = [
    ("classic rounds 2", &["Ann", "José"]),
    ("sets rounds 2", &["Ann", "José", "李明"]),
    ("mines", &["Ann"]),
    ("race", &["José", "李明"]),
    ("sets rounds 1 private", &["Ann", "José"]),
];
const MOVES_MADE: usize = 3;

fn fixture(format: u32, extension: &str) -> PathBuf {
    let name = format!("tests/fixtures/journal-format-{format}.{extension}");
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// A machine with the journal of `format` in its data directory, and what that is known to hold.
fn install(format: u32) -> (Machine, Value) {
    let machine = Machine::new();
    fs::create_dir(machine.data_dir()).unwrap();
    let copy = |extension, path| fs::write(path, fs::read(fixture(format, extension)).unwrap());
    copy("sqlite3", journal_file(&machine)).unwrap();
    if format == 1 {
        copy("tail", tail_file(&machine)).unwrap();
    } else {
        fs::write(machine.data_dir().join("server-key"), "07".repeat(32)).unwrap();
    }
    (machine, serde_json::from_slice(&fs::read(fixture(format, "json")).unwrap()).unwrap())
}

fn tail_file(machine: &Machine) -> PathBuf {
    journal_file(machine).with_extension("tail")
}

/// Gives each of `names` the same token at every server, filed as release 0.1 filed it.
fn hand_out_tokens(machine: &Machine, server: &Server, names: &[&str]) {
    let folder = machine.data_dir().join("tokens");
    fs::create_dir_all(&folder).unwrap();
    for name in names {
        let label = format!("localhost {} {}", server.address.port(), name.to_lowercase());
        let path = folder.join(format!("{:.32}", Digest::of(label.as_bytes())));
        fs::write(path, Digest::of(name.as_bytes()).0).unwrap();
    }
}

/// Asserts that `now` says all that `then` did. Later releases add keys.
#[track_caller]
fn assert_covers(now: &Value, then: &Value) {
    match (now, then) {
        (Value::Object(_), Value::Object(keys)) => {
            keys.iter().for_each(|(key, value)| assert_covers(&now[key], value));
        }
        (Value::Array(items), Value::Array(earlier)) if items.len() == earlier.len() => {
            items.iter().zip(earlier).for_each(|(now, then)| assert_covers(now, then));
        }
        _ => assert_eq!(now, then),
    }
}

fn players_of(kind: &str) -> [String; 2] {
    ["Bo", "Cy"].map(|name| format!("{name} at {kind}"))
}

/// The fixtures hold only how far each racer had come, which the followed one's moves must add up to.
fn reduce_race_to_progress(replays: &mut Vec<Value>) {
    let mut is_race = false;
    let mut opened = 0;
    replays.retain_mut(|event| {
        if event["event"] == "dealt" {
            is_race = event["game"] == "race";
        }
        if is_race && event["event"] == "opened" {
            opened += event["cells"].as_array().unwrap().len();
            event["event"] = "progress".into();
            event["opened"] = opened.into();
            event["of"] = Level::Beginner.size().safe_cells().into();
        }
        !(is_race && event["event"] == "flagged")
    });
}

/// All that Ann, who played the private game, is told of the records.
fn records(machine: &Machine, server: &Server) -> Value {
    hand_out_tokens(machine, server, &["Ann"]);
    let mut ann = machine.client(server, "Ann", "--json --lobby");
    let (history, top) = (ann.send("history").event("history"), ann.send("top").event("top"));
    (1..=FINISHED.len()).for_each(|id| drop(ann.send(&format!("replay {id}")).event("result")));
    let mut replays = game_log(&ann.send("quit").lines());
    reduce_race_to_progress(&mut replays);
    ann.wait().succeeded();
    let game = |game: &Value| {
        json!([game["id"], game["ended"], game["game"], game["players"], game["winners"]])
    };
    let games: Vec<Value> = history["games"].as_array().unwrap().iter().map(game).collect();
    json!({ "history": games, "ratings": top["ratings"], "times": top["times"], "replays": replays })
}

fn make() {
    let machine = Machine::new();
    let mut server = machine.server("--pace 100ms --turn-time 1h");
    let run = |kind: &str| {
        let names = players_of(kind);
        let names = names.each_ref().map(String::as_str);
        hand_out_tokens(&machine, &server, &names);
        let size = match kind {
            "classic" | "sets" => "rounds 20",
            "mines" | "race" => "intermediate",
            _ => "",
        };
        let mut party =
            Party::start(Party::gather(&machine, &server, &format!("{kind} {size}"), &names));
        (0..MOVES_MADE).for_each(|_| party.make_move(|_| {}));
        names.map(String::from).into_iter().zip(party.players).collect::<Vec<_>>()
    };
    for (order, names) in FINISHED {
        hand_out_tokens(&machine, &server, names);
        Party::start(Party::gather(&machine, &server, order, names)).finish();
    }
    let records = records(&machine, &server);
    // Classic is last, since it plays itself.
    let players: Vec<_> = KINDS.into_iter().rev().flat_map(run).collect();
    server.kill();
    let log = |(name, player): (String, Process)| (name, game_log(&player.lines()));
    let told: BTreeMap<_, _> = players.into_iter().map(log).collect();
    // The log of turns stays as it was written, which a backup's would not.
    rusqlite::Connection::open(journal_file(&machine)).unwrap().execute_batch("VACUUM").unwrap();
    fs::copy(journal_file(&machine), fixture(FORMAT, "sqlite3")).unwrap();
    fs::write(
        fixture(FORMAT, "json"),
        json!({ "records": records, "told": told }).to_string() + "\n",
    )
    .unwrap();
}

#[test]
fn a_journal_of_every_format_is_replayed_and_resumed() {
    if std::env::var_os("SWITCH_MAKE_FIXTURE").is_some() {
        make();
    }
    for format in 1..=FORMAT {
        let (machine, expected) = install(format);
        assert_eq!(games_on_record(&machine), FINISHED.len());
        assert!(ask(&machine, "replay 1").succeeded().last().unwrap().starts_with("Winner is: "));

        let server = machine.server("--pace 0s --turn-time 1h");
        assert_covers(&records(&machine, &server), &expected["records"]);
        let stranger = machine.client(&server, "Stranger", "--lobby");
        stranger.refused(&format!("replay {}", FINISHED.len()), "no finished game");
        let told = &expected["told"];
        let running =
            Vec::from_iter(KINDS.iter().filter(|kind| told[&players_of(kind)[0]].is_array()));
        running.iter().for_each(|kind| resume(&machine, &server, kind, told));
        assert!(running.len() >= 4);
        assert_eq!(games_on_record(&machine), FINISHED.len() + running.len());
        assert!(!server.lines().concat().contains("ERROR"));
    }
}

/// The players are told again all that they had been told, and can finish their game.
fn resume(machine: &Machine, server: &Server, kind: &str, told: &Value) {
    let names = players_of(kind);
    let names = names.each_ref().map(String::as_str);
    hand_out_tokens(machine, server, &names);
    let mut party = Party::dealt(Party::seat(machine, server, &names));
    party.moves = MOVES_MADE;
    for (name, lines) in names.iter().zip(party.finish()) {
        let (before, log) = (told[name].as_array().unwrap(), game_log(&lines));
        assert!(before.len() > MOVES_MADE);
        // Release 0.1 told of the racers' openings in seat order, and now one's own comes first.
        let own_first = |events: &[Value]| {
            let mut events = events.to_vec();
            events[1..3].sort_by_key(|event| event["event"] == "progress");
            Value::Array(events)
        };
        assert_covers(&own_first(&log[..before.len()]), &own_first(before));
        assert_eq!(log.last().unwrap()["event"], "result");
    }
}

#[test]
fn an_upgrade_keeps_the_old_files_and_the_hosts_key_and_reading_alone_upgrades_nothing() {
    let (machine, _) = install(1);
    let old = [journal_file(&machine), tail_file(&machine)].map(|path| fs::read(path).unwrap());
    let key = ask(&machine, "host-key").succeeded();
    assert_eq!(ask(&machine, "history --format json").succeeded().len(), FINISHED.len());
    ask(&machine, "prune --older-than 1d").failed("start the server once");
    assert!(fs::read(journal_file(&machine)).unwrap() == old[0]);

    let server = machine.server("");
    assert!(server.lines().concat().contains("upgraded to format 2"));
    assert!(!tail_file(&machine).exists());
    assert!(old.iter().all(|file| set_aside(&machine).contains(file)));
    assert_eq!(ask(&machine, "host-key").succeeded(), key);
}

#[test]
fn an_old_record_goes_to_the_first_who_plays_under_its_name_but_not_its_private_games() {
    let (machine, _) = install(1);
    let server = machine.server("--pace 0s --rounds 1");
    let mut own = Vec::new();
    for _first_and_second in 0..2 {
        let elsewhere = Machine::new();
        let players = Party::gather(&elsewhere, &server, "sets", &["JOSÉ", "Newcomer"]);
        let mut players = Party::start(players).play_out();
        let top = players[0].send("top").event("top");
        let ratings = top["ratings"].as_array().unwrap().iter().filter(|row| row["own"] == true);
        let games = Vec::from_iter(ratings.map(|row| json!([row["game"], row["games"]])));
        let history = players[0].send("history mine").event("history");
        own.push(json!([games, history["games"].as_array().unwrap().len()]));
        players[0].refused_json("replay 5", "no finished game");
        players.iter_mut().for_each(|player| drop(player.send("leave").event("lobby")));
        players.iter_mut().for_each(|player| drop(player.finish()));
    }
    assert_eq!(own, [json!([[["sets", 3], ["race", 1]], 4]), json!([[["sets", 1]], 1])]);
}

#[test]
fn a_kill_at_any_moment_of_an_upgrade_loses_nothing() {
    let (machine, expected) = install(1);
    // Each start is killed as soon as it has made the next thing that an upgrade makes.
    for sign in ["server-key", "journal.sqlite3.new", "journal.sqlite3.new/journal.sqlite3"] {
        let server = Process::spawn(&mut machine.server_command("--pace 1h"));
        let has_come = || machine.data_dir().join(sign).exists() || !server.lines().is_empty();
        crate::harness::eventually(sign, || has_come().then_some(()));
    }
    let server = machine.server("--pace 1h");
    assert!(server.lines().concat().contains("tables=4"));
    assert_covers(&records(&machine, &server), &expected["records"]);
}

#[test]
fn solo_upgrades_its_own_file() {
    let (machine, expected) = install(1);
    fs::rename(journal_file(&machine), machine.data_dir().join("solo.sqlite3")).unwrap();
    fs::rename(tail_file(&machine), machine.data_dir().join("solo.tail")).unwrap();
    let solo = machine.client("solo", "Ann", "--json --game mines");
    assert_covers(&solo.send("top").event("top")["times"], &expected["records"]["times"]);
}

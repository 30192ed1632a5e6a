//! Every release must open, replay and resume the journals in tests/fixtures.
//!
//! `SWITCH_MAKE_FIXTURE=1 cargo test --test e2e old_journal` makes the one for today's format.
//! Once a format has been released, its fixture never changes.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use switch_client::token::Token;
use switch_protocol::{Digest, Secret};
use switch_server::journal::FORMAT;

use crate::harness::{Machine, Process, Server};
use crate::storage::journal::{ask, database, games_on_record, journal_file, tail_file};
use crate::party::{KINDS, Party, game_log};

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

/// Gives each of `names` the same token at every server.
fn hand_out_tokens(machine: &Machine, server: &Server, names: &[&str]) {
    for name in names {
        let (folder, token) =
            (machine.data_dir().join("tokens"), Secret(Digest::of(name.as_bytes()).0));
        Token::claim(&folder, server.address, &name.parse().unwrap(), token).unwrap();
    }
}

fn players_of(kind: &str) -> [String; 2] {
    ["Bo", "Cy"].map(|name| format!("{name} at {kind}"))
}

/// All that Ann, who played the private game, is told of the records.
fn records(machine: &Machine, server: &Server) -> Value {
    hand_out_tokens(machine, server, &["Ann"]);
    let mut ann = machine.seat_json(server, "Ann");
    let (history, top) = (ann.send("history").event("history"), ann.send("top").event("top"));
    (1..=FINISHED.len()).for_each(|id| drop(ann.send(&format!("replay {id}")).event("result")));
    let replays = game_log(&ann.send("quit").lines());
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
        let size = if ["classic", "sets"].contains(&kind) { "rounds 20" } else { "intermediate" };
        let mut party =
            Party::start(Party::gather(&machine, &server, &format!("{kind} {size}"), &names));
        (0..MOVES_MADE).for_each(|_| party.make_move(|_| {}));
        names.map(String::from).into_iter().zip(party.players).collect::<Vec<_>>()
    };
    // These two end up in SQLite, and the others in the tail. Classic is last, since it plays itself.
    let mut players: Vec<_> = ["race", "mines"].into_iter().flat_map(run).collect();
    // The journal makes a snapshot once its last one is this old.
    std::thread::sleep(std::time::Duration::from_secs(31));
    for (order, names) in FINISHED {
        hand_out_tokens(&machine, &server, names);
        Party::start(Party::gather(&machine, &server, order, names)).finish();
    }
    let records = records(&machine, &server);
    players.extend(["sets", "classic"].into_iter().flat_map(run));
    server.kill();
    let log = |(name, player): (String, Process)| (name, game_log(&player.lines()));
    let told: BTreeMap<_, _> = players.into_iter().map(log).collect();
    fs::create_dir_all(fixture(FORMAT, "").parent().unwrap()).unwrap();
    assert!(database(&machine).prepare("SELECT * FROM live").unwrap().exists([]).unwrap());
    database(&machine).execute_batch("VACUUM").unwrap();
    fs::copy(journal_file(&machine), fixture(FORMAT, "sqlite3")).unwrap();
    fs::copy(tail_file(&machine), fixture(FORMAT, "tail")).unwrap();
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
        let expected: Value =
            serde_json::from_slice(&fs::read(fixture(format, "json")).unwrap()).unwrap();
        let machine = Machine::new();
        fs::create_dir(machine.data_dir()).unwrap();
        fs::write(journal_file(&machine), fs::read(fixture(format, "sqlite3")).unwrap()).unwrap();
        fs::write(tail_file(&machine), fs::read(fixture(format, "tail")).unwrap()).unwrap();
        assert_eq!(games_on_record(&machine), FINISHED.len());
        assert!(ask(&machine, "replay 1").succeeded().last().unwrap().starts_with("Winner is: "));

        let server = machine.server("--pace 0s --turn-time 1h");
        assert_eq!(records(&machine, &server), expected["records"]);
        let stranger = machine.seat(&server, "Stranger");
        stranger.refused(&format!("replay {}", FINISHED.len()), "no finished game");
        KINDS.iter().for_each(|kind| resume(&machine, &server, kind, &expected["told"]));
        assert_eq!(games_on_record(&machine), FINISHED.len() + KINDS.len());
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
        assert_eq!(log[..before.len()], *before, "{name}");
        assert_eq!(log.last().unwrap()["event"], "result");
    }
}

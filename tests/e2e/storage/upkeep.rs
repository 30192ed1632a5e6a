//! `backup`, `restore` and `prune`.

use std::fs;
use std::os::unix::fs::{MetadataExt, chown};
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::harness::{Machine, Process, Server};
use crate::party::Party;
use crate::storage::journal::{after_a_game, ask, database, games_on_record, journal_file};
use crate::storage::journal::{set_aside, stop, stored};

const PAIR: [&str; 2] = ["Ann", "Bo"];
const ARGUMENTS: &str = "--pace 0s --rounds 2 --turn-time 1h";

fn play(machine: &Machine, server: &Server) {
    Party::start(Party::gather(machine, server, "sets", &PAIR)).finish();
}

fn ratings(machine: &Machine, server: &Server) -> Value {
    let reader = machine.client(server, "Reader", "--json --lobby");
    let ratings = reader.send("top").event("top")["ratings"].take();
    assert_eq!(ratings.as_array().unwrap().len(), 2);
    reader.send("quit");
    ratings
}

#[test]
fn a_backup_of_a_running_server_brings_everything_to_another_machine() {
    let machine = Machine::new();
    let server = machine.server(ARGUMENTS);
    play(&machine, &server);
    ask(&machine, "backup saved").succeeded();
    // While it is open, SQLite cannot move later commits into the database's own file.
    let reader = database(&machine);
    reader.execute_batch("BEGIN; SELECT * FROM games").unwrap();
    play(&machine, &server);
    let mut running = Party::start(Party::gather(&machine, &server, "sets", &["Cy", "Di"]));
    running.make_move(|_| {});
    let said = ask(&machine, "backup saved").succeeded().concat();
    assert!(said.contains("2 finished games and 1 running table"), "{said}");
    assert_eq!(fs::metadata(machine.path("saved")).unwrap().mode() & 0o777, 0o600);
    let before = ratings(&machine, &server);
    drop((server, running));

    let other = Machine::new();
    fs::copy(machine.path("saved"), other.path("saved")).unwrap();
    ask(&other, "restore saved").succeeded();
    assert_eq!(fs::read_dir(other.path("")).unwrap().count(), 2, "it left files behind");
    assert_eq!(ask(&other, "host-key").succeeded(), ask(&machine, "host-key").succeeded());
    let server = other.server(ARGUMENTS);
    assert_eq!(ratings(&machine, &server), before);
    // Their tokens go only to the same key.
    let mut resumed = Party::dealt(Party::seat(&machine, &server, &["Cy", "Di"]));
    resumed.moves = 1;
    resumed.finish();
    assert_eq!(games_on_record(&other), 3);
}

#[test]
fn a_restore_waits_for_the_stop_keeps_what_it_replaces_and_uses_no_number_again() {
    let machine = Machine::new();
    let mut server = machine.server(ARGUMENTS);
    play(&machine, &server);
    ask(&machine, "backup saved").succeeded();
    play(&machine, &server);
    let last_table = machine.seat_json(&server, "Cy").events("seated")[0]["table"].as_u64();
    ask(&machine, "restore saved").failed("stop that first");
    stop(&mut server).succeeded();

    let replaced = fs::read(journal_file(&machine)).unwrap();
    assert!(ask(&machine, "restore saved").succeeded()[1].contains("set-aside"));
    assert!(set_aside(&machine).contains(&replaced));
    assert_eq!(games_on_record(&machine), 1);
    let server = machine.server(ARGUMENTS);
    assert!(machine.seat_json(&server, "Di").events("seated")[0]["table"].as_u64() > last_table);
    play(&machine, &server);
    assert!(ask(&machine, "history").succeeded()[0].contains("game 3 "));
}

#[test]
fn what_is_no_sound_backup_is_refused_and_changes_nothing() {
    let machine = after_a_game();
    ask(&machine, "backup saved").succeeded();
    let sound = fs::read(machine.path("saved")).unwrap();
    let mut flipped = sound.clone();
    let name = flipped.windows(5).rposition(|bytes| bytes == b"\"Ann\"").unwrap();
    flipped[name + 1] ^= 2;
    let foreign = machine.path("foreign");
    rusqlite::Connection::open(&foreign).unwrap().execute_batch("CREATE TABLE t (c)").unwrap();
    let hollow = machine.path("hollow");
    rusqlite::Connection::open(&hollow).unwrap().execute_batch("VACUUM").unwrap();
    let [foreign, hollow] = [foreign, hollow].map(|path| fs::read(path).unwrap());

    let before = stored(&machine);
    for bad in [&flipped[..], &sound[..sound.len() / 2], b"notes", &foreign, &hollow] {
        machine.write("bad", bad);
        ask(&machine, "restore bad").failed("is no backup");
    }
    ask(&machine, "restore missing").failed("no such file");
    ask(&machine, "restore .").failed("no such file");
    assert!(stored(&machine) == before && set_aside(&machine).is_empty());
}

#[test]
fn a_backup_that_fails_leaves_the_last_one_and_the_journal_as_they_were() {
    ask(&Machine::new(), "backup saved").failed("no server has kept a journal");
    let machine = after_a_game();
    ask(&machine, "backup switch/journal.sqlite3").failed("own files");
    ask(&machine, "backup switch/../switch/server-key").failed("own files");
    ask(&machine, "backup switch").failed("not a file");
    ask(&machine, "backup nowhere/saved").failed("no such folder");
    ask(&machine, "backup saved").succeeded();
    let good = fs::read(machine.path("saved")).unwrap();

    let key = machine.data_dir().join("server-key");
    fs::rename(&key, key.with_extension("away")).unwrap();
    ask(&machine, "backup saved").failed("server-key is missing");
    fs::rename(key.with_extension("away"), key).unwrap();
    database(&machine).execute_batch("UPDATE facts SET lines = 'spoiled'").unwrap();
    ask(&machine, "backup saved").failed("damaged");
    assert!(fs::read(machine.path("saved")).unwrap() == good);
    assert_eq!(fs::read_dir(machine.path("")).unwrap().count(), 2, "it left files behind");
}

#[test]
fn pruning_removes_old_games_and_keeps_rankings_running_tables_and_numbers() {
    let machine = Machine::new();
    let mut server = machine.server(ARGUMENTS);
    let players = Party::start(Party::gather(&machine, &server, "sets", &PAIR)).play_out();
    let mut rematch = Party::start(players);
    rematch.make_move(|_| {});
    let before = ratings(&machine, &server);
    assert_eq!(ask(&machine, "prune --older-than 90d").succeeded(), ["Removed 0 finished games."]);
    ask(&machine, "prune --older-than 90").failed("with its unit");
    assert_eq!(ask(&machine, "prune --older-than 0s").succeeded(), ["Removed 1 finished game."]);
    ask(&machine, "replay 1").failed("no finished game 1");
    server.kill();
    drop(rematch);

    let mut server = machine.server(ARGUMENTS);
    assert_eq!(ratings(&machine, &server), before);
    let mut resumed = Party::dealt(Party::seat(&machine, &server, &PAIR));
    resumed.moves = 1;
    resumed.finish();
    assert!(ask(&machine, "history").succeeded()[0].contains("game 2 "));
    stop(&mut server).succeeded();
    assert_eq!(ask(&machine, "prune --older-than 0s").succeeded(), ["Removed 1 finished game."]);
    assert!(!machine.server("").lines().concat().contains("ERROR"));
}

/// The systemd unit's directory belongs to a user of its own, and the host types `sudo`.
#[test]
fn root_leaves_no_file_that_the_directorys_owner_cannot_use() {
    const SERVICE: u32 = 61_234;
    let machine = after_a_game();
    ask(&machine, "backup saved").succeeded();
    fs::remove_dir_all(machine.data_dir()).unwrap();
    fs::create_dir(machine.data_dir()).unwrap();
    if chown(machine.data_dir(), Some(SERVICE), Some(SERVICE)).is_err() {
        return eprintln!("skipped: only root can give a directory away");
    }
    let commands = [
        "host-key",
        "restore saved",
        "restore saved",
        "history",
        "backup again",
        "prune --older-than 0s",
    ];
    for command in commands {
        ask(&machine, command).succeeded();
        assert_eq!(owned_by_others(&machine.data_dir(), SERVICE), [""; 0], "after {command}");
    }
}

fn owned_by_others(directory: &Path, owner: u32) -> Vec<String> {
    let mut find = Command::new("find");
    Process::spawn(find.arg(directory).args(["!", "-user", &owner.to_string()])).wait().succeeded()
}

//! Damage costs only what it touched, and the bytes that it touched are kept.

use std::fs;
use std::io::Write;

use crate::harness::Machine;
use crate::party::Party;
use crate::storage::journal::{after_a_game, ask, database, games_on_record, journal_file};
use crate::storage::journal::{refusal_to_start, set_aside, stored, wal_file};

const PAGE: usize = 4096;
const PAIR: [&str; 2] = ["Ann", "Bo"];

/// Changes the database, after moving SQLite's log into it. Returns it as it is then.
fn spoil(machine: &Machine, damage: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    database(machine).execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
    let mut bytes = fs::read(journal_file(machine)).unwrap();
    damage(&mut bytes);
    // A server may be running, and must not see the file empty.
    let mut file = fs::File::options().write(true).open(journal_file(machine)).unwrap();
    file.write_all(&bytes).and_then(|()| file.set_len(bytes.len() as u64)).unwrap();
    bytes
}

fn spoil_root(machine: &Machine, name: &str) -> Vec<u8> {
    let select = "SELECT rootpage FROM sqlite_schema WHERE name = ?1";
    let page: u32 = database(machine).query_one(select, [name], |row| row.get(0)).unwrap();
    spoil(machine, |bytes| bytes[(page as usize - 1) * PAGE..][..PAGE].fill(0xa5))
}

/// Changes the last letter of `text`, wherever that is.
fn misspell(bytes: &mut [u8], text: &str) {
    let is_there = |at: &usize| bytes[*at..].starts_with(text.as_bytes());
    let places: Vec<usize> = (0..bytes.len()).filter(is_there).collect();
    assert!(!places.is_empty(), "there is no {text}");
    places.into_iter().for_each(|at| bytes[at + text.len() - 1] ^= 1);
}

#[test]
fn a_file_in_which_nothing_can_be_read_is_refused_untouched_with_advice() {
    let damages: [fn(&mut Vec<u8>); 3] = [
        |bytes| *bytes = b"This is no database, and is long enough to show it.".repeat(20),
        |bytes| bytes.truncate(PAGE + 4),
        |bytes| bytes[PAGE..].fill(0xa5),
    ];
    for damage in damages {
        let machine = after_a_game();
        let bytes = spoil(&machine, damage);
        assert!(refusal_to_start(&machine, "").failed("damaged").contains("backup"));
        ask(&machine, "history").failed("damaged");
        assert!(fs::read(journal_file(&machine)).unwrap() == bytes, "the journal was changed");
    }
}

#[test]
fn a_database_that_was_emptied_or_removed_after_a_crash_stops_the_start_and_nothing_changes() {
    for is_removed in [false, true] {
        let machine = after_a_game();
        fs::write(journal_file(&machine), "").unwrap();
        if is_removed {
            fs::remove_file(journal_file(&machine)).unwrap();
        }
        let before = stored(&machine);
        assert!(!before[1].is_empty());
        assert!(refusal_to_start(&machine, "").failed("empty or gone").contains("backup"));
        ask(&machine, "history").failed("empty or gone");
        assert!(stored(&machine) == before && journal_file(&machine).exists() != is_removed);
    }
}

#[test]
fn a_spoiled_root_of_the_ratings_or_of_the_whole_file_is_found_at_the_start() {
    let damages: [fn(&Machine) -> Vec<u8>; 2] = [
        |machine| spoil_root(machine, "ratings"),
        |machine| spoil(machine, |bytes| bytes[..PAGE].fill(0xa5)),
    ];
    for damage in damages {
        let machine = after_a_game();
        let damaged = damage(&machine);
        let server = machine.server("--pace 0s --rounds 1");
        let log = server.lines().concat();
        assert!(log.contains("THE JOURNAL WAS DAMAGED") && log.contains("tables=1"), "{log}");
        assert!(set_aside(&machine).contains(&damaged));
        let players = Party::start(Party::gather(&machine, &server, "sets", &["Cy", "Di"]));
        let top = players.play_out()[0].send("top").event("top");
        assert_eq!(top["ratings"].as_array().unwrap().len(), 2);
        assert_eq!(games_on_record(&machine), 2);
    }
}

#[test]
fn damage_that_only_a_write_meets_is_set_aside_while_play_goes_on() {
    let machine = after_a_game();
    let mut server = machine.server("--pace 0s --rounds 2 --turn-time 1h");
    spoil_root(&machine, "best_ratings");
    let mut running = Party::start(Party::gather(&machine, &server, "sets", &["Ed", "Flo"]));
    running.make_move(|_| {});
    Party::start(Party::gather(&machine, &server, "sets", &["Cy", "Di"])).finish();
    server.expect("THE JOURNAL WAS DAMAGED");
    server.expect("the journal works again");
    server.kill();
    assert_eq!(games_on_record(&machine), 2);

    drop(running);
    let server = machine.server("--pace 0s --turn-time 1h");
    assert!(!server.lines().concat().contains("ERROR"));
    let ed = machine.client(&server, "Ed", "--json");
    assert_eq!(ed.event("chose")["player"], "Ed");
}

#[test]
fn one_spoiled_table_does_not_stop_the_others() {
    let machine = Machine::new();
    let mut server = machine.server("--pace 0s --rounds 1 --turn-time 1h");
    let spoiled = Party::start(Party::gather(&machine, &server, "sets", &["Cyrus", "Di"]));
    let sound = Party::start(Party::gather(&machine, &server, "sets", &PAIR));
    server.kill();
    drop((spoiled, sound));
    let damaged = spoil(&machine, |bytes| misspell(bytes, r#""players":["Cyrus"#));

    let server = machine.server("--pace 0s");
    let log = server.lines().concat();
    assert!(log.contains("records are damaged") && log.contains("tables=1"), "{log}");
    assert!(set_aside(&machine).contains(&damaged));
    Party::dealt(Party::seat(&machine, &server, &PAIR)).finish();
    assert_eq!(games_on_record(&machine), 1);
}

#[test]
fn one_spoiled_game_hides_no_other_and_a_reader_who_meets_it_has_it_set_aside() {
    let machine = Machine::new();
    let server = machine.server("--pace 0s --rounds 0 --grace 0s");
    for names in [PAIR, ["Cyrus", "Di"], PAIR] {
        Party::start(Party::seat(&machine, &server, &names)).finish();
        server.expect("table closed");
    }
    let damage = "UPDATE games SET summary = replace(summary, 'Cyrus', 'Virus');
                  UPDATE facts SET lines = x'ff00' WHERE game = 1";
    database(&machine).execute_batch(damage).unwrap();

    ask(&machine, "replay 1").failed("damaged");
    let reader = machine.client(&server, "Reader", "--json --lobby");
    server.expect("THE JOURNAL WAS DAMAGED");
    let history = reader.send("history").event("history");
    assert_eq!(history["games"].as_array().unwrap().len(), 2);
    reader.refused_json("replay 1", "damaged");
    reader.send("replay 3").event("result");
}

#[test]
fn a_spoiled_byte_early_in_sqlites_log_does_not_cost_what_came_after_it() {
    let machine = after_a_game();
    let mut log = fs::read(wal_file(&machine)).unwrap();
    log[100] ^= 1;
    fs::write(wal_file(&machine), &log).unwrap();
    ask(&machine, "backup copy").failed("damaged");

    let server = machine.server("");
    let lines = server.lines().concat();
    assert!(lines.contains("THE JOURNAL WAS DAMAGED") && lines.contains("tables=1"), "{lines}");
    assert!(set_aside(&machine).contains(&log));
    assert_eq!(games_on_record(&machine), 1);
}

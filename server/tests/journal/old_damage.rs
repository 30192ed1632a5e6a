//! Upgrading a journal of format 1 whose tail is stale, torn or damaged.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use switch_server::journal::{JOURNAL_FILE, Journal};

use crate::host::{Host, empty_hall, files, folder};
use crate::spoiling::{cases, holdings};

fn fixture(extension: &str) -> Vec<u8> {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures");
    fs::read(fixtures.join("journal-format-1").with_extension(extension)).unwrap()
}

/// The tables and games after an upgrade of the fixture with `tail`, and a change by `sql`.
fn upgraded(tail: &[u8], sql: &str) -> BTreeMap<String, String> {
    let folder = folder();
    let path = folder.path().join(JOURNAL_FILE);
    fs::write(&path, fixture("sqlite3")).unwrap();
    rusqlite::Connection::open(&path).unwrap().execute_batch(sql).unwrap();
    fs::write(path.with_extension("tail"), tail).unwrap();
    let mut host = Host::start(folder.path()).unwrap();
    assert!(files(&folder.path().join("set-aside")).values().any(|file| file == tail));
    let mut held = holdings(&mut host, 30, 5);
    held.retain(|label, _| !label.starts_with("list"));
    held
}

#[test]
fn a_flipped_bit_in_the_tail_costs_at_most_the_table_that_it_is_about() {
    let tail = fixture("tail");
    let expected = upgraded(&tail, "");
    assert_eq!(expected.len(), 9, "{:?}", expected.keys());
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut flips = Vec::from_iter((0..cases(60)).map(|_| random.random_range(..tail.len() * 8)));
    // The header and its line break.
    flips.extend(0..16);
    for bit in flips {
        let mut spoiled = tail.clone();
        spoiled[bit / 8] ^= 1 << (bit % 8);
        let found = upgraded(&spoiled, "");
        let changed = expected.keys().filter(|&label| found.get(label) != expected.get(label));
        let changed = Vec::from_iter(changed);
        let is_confined = changed.iter().all(|label| label.starts_with("table"));
        assert!(is_confined && changed.len() <= usize::from(bit >= 16), "bit {bit}: {changed:?}");
    }
}

#[test]
fn a_torn_last_turn_is_dropped_and_the_rest_is_kept() {
    let tail = fixture("tail");
    let last_turn = tail[..tail.len() - 1].iter().rposition(|&byte| byte == b'\n').unwrap() + 1;
    let torn = [&tail[..tail.len() - 10], &[0; 100]].concat();
    assert_eq!(upgraded(&torn, ""), upgraded(&tail[..last_turn], ""));
    assert_ne!(upgraded(&torn, ""), upgraded(&tail, ""));
}

#[test]
fn games_that_only_the_tail_has_are_filed() {
    let tail = fixture("tail");
    let (whole, refiled) = (upgraded(&tail, ""), upgraded(&tail, "DELETE FROM games WHERE id > 2"));
    assert!(whole.keys().eq(refiled.keys()));
    assert_eq!(refiled["game 4"], whole["game 4"]);
}

#[test]
fn a_tail_that_the_snapshot_includes_is_not_played_twice() {
    let tail = fixture("tail");
    let turns = str::from_utf8(&tail).unwrap().lines().skip(1);
    let snapshot = turns.map(|turn| format!("INSERT INTO live (records) VALUES ('{turn}');"));
    assert_eq!(upgraded(&tail, &snapshot.collect::<String>()), upgraded(&tail, ""));
}

#[test]
fn one_unreadable_game_costs_no_other() {
    let held =
        upgraded(b"", "UPDATE games SET facts = replace(facts, 'round', 'rind') WHERE id = 2");
    let games = Vec::from_iter(held.keys().filter(|label| label.starts_with("game")));
    assert_eq!(games, ["game 1", "game 3", "game 4", "game 5"]);
}

/// The new database is whole, and a kill has fallen between two of the renames that put it in place.
#[test]
fn an_upgrade_that_was_decided_is_finished_by_the_next_start() {
    let old = [(JOURNAL_FILE, fixture("sqlite3")), ("journal.tail", fixture("tail"))];
    let write_old = |folder: &Path| {
        old.iter().for_each(|(name, bytes)| fs::write(folder.join(name), bytes).unwrap());
    };
    let upgraded = folder();
    write_old(upgraded.path());
    Journal::open(upgraded.path()).unwrap().close(&mut empty_hall()).unwrap();
    for renames in 0..=3 {
        let folder = folder();
        let path = |name: &str| folder.path().join(name);
        let (incoming, outgoing) = (path("journal.sqlite3.new"), path("journal.sqlite3.old"));
        write_old(folder.path());
        fs::create_dir(&incoming).and_then(|()| fs::create_dir(&outgoing)).unwrap();
        fs::copy(upgraded.path().join(JOURNAL_FILE), incoming.join(JOURNAL_FILE)).unwrap();
        let steps = [
            (path(JOURNAL_FILE), outgoing.join(JOURNAL_FILE)),
            (path("journal.tail"), outgoing.join("journal.tail")),
            (incoming.join(JOURNAL_FILE), path(JOURNAL_FILE)),
        ];
        steps[..renames].iter().for_each(|(from, to)| fs::rename(from, to).unwrap());

        let mut host = Host::start(folder.path()).unwrap();
        assert_eq!(holdings(&mut host, 30, 5).len(), 12, "after {renames} renames");
        let aside = files(&path("set-aside")).into_values();
        assert!(aside.eq(old.iter().map(|(_, bytes)| bytes.clone())));
        assert!(!incoming.exists() && !outgoing.exists());
    }
}

//! A seeded byte or page of one of the journal's files is spoiled. Nothing changes unnoticed,
//! little is lost, and the spoiled file is kept.
//!
//! `SWITCH_SPOILINGS=20000` asks each test for that many cases.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use switch_games::{ClientMessage, Kind};
use switch_protocol::{Digest, Query};
use switch_server::hall::{Found, Inquiry, Reader};
use switch_server::journal::{JOURNAL_FILE, inquire};
use tempfile::TempDir;

use crate::host::{Host, START, count, files, folder};
use crate::rankings::Evening;

const PAGE: usize = 4096;
const WAL_FILE: &str = "journal.sqlite3-wal";
const TABLES: u32 = 8;
const GAMES: u32 = 30;
const RATED: u32 = 4;

pub fn cases(usual: u64) -> u64 {
    std::env::var("SWITCH_SPOILINGS").map_or(usual, |cases| cases.parse().unwrap())
}

/// What can be asked of a journal, by a name for each thing. What it refuses is left out.
pub fn holdings(host: &mut Host, tables: u32, games: u32) -> BTreeMap<String, String> {
    let seen = host.watch(1..=tables).into_iter();
    let mut held: BTreeMap<_, _> =
        seen.map(|(id, events)| (format!("table {id}"), format!("{events:?}"))).collect();
    let mut ask = |label: String, query, reader| {
        match inquire(host.journal.path(), Inquiry::Query(query, reader)) {
            Ok(Found::Replay(facts)) => {
                held.insert(label, String::from_utf8_lossy(facts.as_bytes()).into())
            }
            Ok(Found::Answer(answer)) => held.insert(label, format!("{answer:?}")),
            Err(_) => None,
        };
    };
    for id in 1..=games {
        ask(format!("game {id}"), Query::Replay(id), Reader::Host);
    }
    let player = Reader::Player(Digest::of(b"Rated 0"));
    ask("list of all".into(), Query::History { before: None, own: false }, Reader::Host);
    ask("list of own".into(), Query::History { before: None, own: true }, player.clone());
    ask("list of the best".into(), Query::Top { from: 1 }, player);
    held
}

/// The directory of a server that was stopped or killed in the middle of an evening.
fn evening(was_killed: bool) -> TempDir {
    let mut evening = Evening::new();
    for n in 0..RATED {
        evening.play(&[&format!("Rated {n}"), &format!("Rated {}", n + 1)], |_| {});
    }
    let folder = evening.into_folder();
    let mut host = Host::start(folder.path()).unwrap();
    let first = host.open_table("Busy", Kind::Classic, 2);
    for game in RATED + 1..GAMES {
        host.turn();
        host.ask(first, START);
        if game % 3 == 0 {
            host.open_table(&format!("Player {game}"), Kind::Sets, 3);
        }
    }
    host.turn();
    host.receive(first, ClientMessage::Quit);
    host.turn();
    if !was_killed {
        host.journal.close(&mut host.hall).unwrap();
    }
    folder
}

fn copy(from: &Path) -> TempDir {
    let to = folder();
    for (path, bytes) in files(from) {
        fs::write(to.path().join(path.file_name().unwrap()), bytes).unwrap();
    }
    to
}

fn spoil(bytes: &mut [u8], random: &mut ChaCha8Rng) {
    let at = random.random_range(..bytes.len());
    let page = bytes.chunks_mut(PAGE).nth(at / PAGE).unwrap();
    match random.random_range(0..6) {
        0 => page.fill(0),
        1 => random.fill(page),
        // SQLite's own structure is at the start of a page.
        2 => page[at % 40 % page.len()] ^= random.random_range(1..=255),
        _ => page[at % PAGE] ^= 1 << random.random_range(0..8),
    }
}

fn survives_spoiling(name: &str, was_killed: bool) {
    let sound = evening(was_killed);
    let look = |host: &mut Host| holdings(host, TABLES + 2, GAMES);
    let expected = look(&mut Host::start(copy(sound.path()).path()).unwrap());
    assert!(expected.len() as u32 >= TABLES + GAMES + 3, "{:?}", expected.keys());
    let (mut noticed, mut lost) = (0, 0);
    for seed in 0..cases(60) {
        let folder = copy(sound.path());
        let path = folder.path().join(name);
        let mut spoiled = fs::read(&path).unwrap();
        spoil(&mut spoiled, &mut ChaCha8Rng::seed_from_u64(seed));
        fs::write(&path, &spoiled).unwrap();

        // A first run may meet the damage only as it reads, and a second start then salvages.
        let mut host = match Host::start(folder.path()) {
            Ok(host) => host,
            Err(error) => {
                assert!(fs::read(&path).unwrap() == spoiled, "seed {seed}: {error}");
                lost += expected.len();
                continue;
            }
        };
        let was_set_aside_at_once = folder.path().join("set-aside").exists();
        let first = look(&mut host);
        drop(host);
        let mut host = Host::start(folder.path()).unwrap();
        let second = look(&mut host);
        let aside = files(&folder.path().join("set-aside"));
        let is_kept = aside.values().any(|file| *file == spoiled);
        assert!(is_kept || !was_set_aside_at_once, "seed {seed}: the spoiled file is gone");
        for found in [&first, &second] {
            assert!(*found == expected || !aside.is_empty(), "seed {seed}: unnoticed damage");
            for (label, value) in found.iter().filter(|(label, _)| label.starts_with("game")) {
                assert_eq!(value, &expected[label], "seed {seed}: {label} has changed");
            }
        }
        noticed += u64::from(!aside.is_empty());
        lost += expected.iter().filter(|&(label, value)| second.get(label) != Some(value)).count();

        host.open_table("Newcomer", Kind::Classic, 1);
        host.turn();
        host.journal.close(&mut host.hall).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    }
    let all = expected.len() * cases(60) as usize;
    println!("{name}: {noticed} of {} noticed; {lost} of {all} things lost", cases(60));
    assert!(noticed > 0 || name.ends_with("shm"));
    assert!(lost * 10 < all, "{lost} of {all} things were lost");
}

#[test]
fn damage_deep_in_a_large_journal_is_found_and_set_aside_while_the_server_runs() {
    const PLAYED: u32 = 20;
    let folder = folder();
    let mut host = Host::start(folder.path()).unwrap();
    let busy = host.open_table("Busy", Kind::Classic, 1000);
    for _ in 1..PLAYED {
        host.turn();
        host.ask(busy, START);
    }
    host.turn();
    host.journal.close(&mut host.hall).unwrap();
    let db = rusqlite::Connection::open(folder.path().join(JOURNAL_FILE)).unwrap();
    db.execute_batch("UPDATE facts SET lines = replace(lines, '500', '501') WHERE game = 3")
        .unwrap();
    drop(db);

    let mut host = Host::start(folder.path()).unwrap();
    let is_set_aside = || folder.path().join("set-aside").exists();
    assert!(!is_set_aside(), "the start should not have read it all");
    let began = std::time::Instant::now();
    while !is_set_aside() || host.journal.deadline().is_some() {
        assert!(began.elapsed().as_secs() < 60, "it was not salvaged");
        host.turn();
        std::thread::yield_now();
    }
    host.journal.close(&mut host.hall).unwrap();
    assert_eq!(count(folder.path(), "SELECT count(*) FROM facts"), PLAYED - 1);
}

#[test]
fn the_database_of_a_stopped_server() {
    survives_spoiling(JOURNAL_FILE, false);
}

#[test]
fn the_database_of_a_killed_server() {
    survives_spoiling(JOURNAL_FILE, true);
}

#[test]
fn the_write_ahead_log() {
    survives_spoiling(WAL_FILE, true);
}

#[test]
fn the_write_ahead_logs_index() {
    survives_spoiling("journal.sqlite3-shm", true);
}

#[test]
fn storing_goes_on_if_damage_that_only_readers_meet_cannot_be_salvaged() {
    let folder = folder();
    let mut host = Host::start(folder.path()).unwrap();
    let busy = host.open_table("Busy", Kind::Classic, 1);
    host.turn();
    let db = rusqlite::Connection::open(host.journal.path()).unwrap();
    db.execute_batch("UPDATE facts SET lines = 'spoiled'").unwrap();
    drop(db);
    // It is in the way of the salvage's folder, as a lack of room would be.
    fs::write(folder.path().join("journal.sqlite3.new"), "").unwrap();
    assert!(inquire(host.journal.path(), Inquiry::Query(Query::Replay(1), Reader::Host)).is_err());
    host.ask(busy, START);
    host.turn();
    assert!(host.journal.deadline().is_some());
    host.journal.close(&mut host.hall).unwrap();
    assert_eq!(count(folder.path(), "SELECT count(*) FROM games"), 2);
}

//! What a turn writes goes with what happened in it, and what waits in memory is bounded.

use std::fs;
use std::path::Path;

use switch_games::switch::Pass;
use switch_games::{Action, ClientMessage, Event, Kind, Offer, Request, ServerMessage};
use switch_server::hall::ConnId;
use switch_server::journal::{JOURNAL_FILE, Loss, Unstored};

use crate::host::{Host, START, count, folder};

const GAMES: &str = "SELECT count(*) FROM games";

#[test]
fn hundreds_of_games_that_end_in_one_turn_count_once_after_any_number_of_crashes() {
    let folder = folder();
    let mut host = Host::start(folder.path()).unwrap();
    for n in 0..400 {
        host.open_table(&format!("P{n}"), Kind::Classic, 0);
    }
    host.turn();
    assert_eq!(count(folder.path(), GAMES), 400);
    for _ in 0..3 {
        drop(host);
        host = Host::start(folder.path()).unwrap();
        host.turn();
        assert_eq!((count(folder.path(), GAMES), host.hall.population().0), (400, 400));
    }
}

/// How many pages `work` has the journal write.
fn pages_written(folder: &Path, work: impl FnOnce()) -> u64 {
    const FRAME_BYTES: u64 = 4120;
    let other = rusqlite::Connection::open(folder.join(JOURNAL_FILE)).unwrap();
    let is_busy = || other.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0));
    assert!((0..100_000).any(|_| is_busy() == Ok(false)));
    // While it reads, SQLite's log cannot start over.
    other.execute_batch("BEGIN; SELECT count(*) FROM turns").unwrap();
    work();
    fs::metadata(folder.join("journal.sqlite3-wal")).unwrap().len() / FRAME_BYTES
}

/// Plays sets for everybody who is `told` that it is their turn. Returns how many that is.
fn answer_turns(
    host: &mut Host,
    told: &[(ConnId, ServerMessage)],
    keys: &[u64],
    round: u16,
) -> u64 {
    let mut moves = 0;
    for (conn, message) in told {
        if let ServerMessage::Turn(turn) = message
            && let Some(Offer::Sets(offer)) = &turn.offer
            && let Some(&card) = offer.passable.first()
        {
            let action = Action::Sets(Pass { round, card });
            host.ask(*conn, Request::Act { game: keys[conn.0 as usize - 1], action });
            moves += 1;
        }
    }
    moves
}

#[test]
fn a_turn_writes_a_few_pages_however_many_tables_are_open_and_one_for_many_moves() {
    const ROUNDS: u16 = 8;
    let folder = folder();
    let mut host = Host::start(folder.path()).unwrap();
    for n in 0..250 {
        host.open_table(&format!("P{n}"), Kind::Sets, ROUNDS);
    }
    let mut told = host.turn();
    let key = |(_, message): &(ConnId, ServerMessage)| match message {
        ServerMessage::Event(Event::Began(began)) => Some(began.lineup.key),
        _ => None,
    };
    let keys: Vec<u64> = told.iter().filter_map(key).collect();

    let first = told.iter().position(|(conn, _)| conn.0 == 2).unwrap();
    let mut later = Vec::new();
    let pages = pages_written(folder.path(), || {
        assert!(answer_turns(&mut host, &told[..first], &keys, 1) > 0);
        later = host.turn();
    });
    assert!((1..=4).contains(&pages), "one move wrote {pages} pages");

    told.drain(..first);
    let mut moves = 0;
    let pages = pages_written(folder.path(), || {
        for round in 1..=ROUNDS {
            moves += 2 * answer_turns(&mut host, &told, &keys, round);
            told = host.turn();
        }
    });
    assert_eq!(count(folder.path(), GAMES), 249);
    assert!(pages * 8 < moves, "{moves} moves wrote {pages} pages");
}

#[test]
fn the_log_stays_short_beside_an_idle_table_which_is_resumed_as_it_was() {
    let folder = folder();
    let mut host = Host::start(folder.path()).unwrap();
    host.open_table("Idle", Kind::Sets, 3);
    let busy = host.open_table("Busy", Kind::Classic, 20);
    let before = host.watch(1..=1);
    assert_eq!(before.len(), 1);
    for _ in 0..600 {
        host.ask(busy, START);
        host.turn();
    }
    let written = count(folder.path(), "SELECT max(id) FROM turns");
    let kept = count(folder.path(), "SELECT sum(length(entries)) FROM turns");
    assert!(written > 1_500_000 && kept < 450_000, "{kept} bytes of {written}");
    drop(host);

    let mut host = Host::start(folder.path()).unwrap();
    assert_eq!(host.watch(1..=1), before);
    assert_eq!(host.hall.population().0, 2);
    assert!(!folder.path().join("set-aside").exists());
}

#[test]
fn while_nothing_can_be_stored_only_so_many_bytes_wait_and_the_stop_counts_the_rest() {
    const PLAYED: usize = 260;
    let folder = folder();
    let mut host = Host::start(folder.path()).unwrap();
    let gone = host.open_table("Gone", Kind::Sets, 1);
    host.turn();
    let other = rusqlite::Connection::open(folder.path().join(JOURNAL_FILE)).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    host.ask(gone, Request::Leave);
    host.receive(gone, ClientMessage::Quit);
    let busy = host.open_table("Busy", Kind::Classic, 1000);
    host.turn();
    for _ in 1..PLAYED {
        host.ask(busy, START);
        host.turn();
    }
    host.open_table("Late", Kind::Sets, 1);
    let before = host.watch(1..=3);
    drop(other);

    let Err(Unstored::Behind { loss: Loss { games: lost, tables: 0 }, .. }) =
        host.journal.close(&mut host.hall)
    else {
        panic!("the loss was not reported");
    };
    let held = count(folder.path(), "SELECT sum(length(lines)) FROM facts");
    assert!((4 << 20..=16 << 20).contains(&held), "{held} bytes were held");
    let classic = "SELECT count(*) FROM games WHERE summary LIKE '%classic%'";
    assert_eq!(count(folder.path(), classic) as usize + lost, PLAYED);
    let mut host = Host::start(folder.path()).unwrap();
    assert_eq!((host.hall.population().0, host.watch(3..=3).get(&3)), (2, before.get(&3)));
}

#[test]
fn a_table_that_the_hall_cannot_take_is_set_aside_once() {
    let folder = folder();
    let mut host = Host::start(folder.path()).unwrap();
    host.open_table("Ann", Kind::Sets, 3);
    host.turn();
    let nonsense = switch_server::hall::Record::Table(7, "{\"nonsense\":1}".into());
    host.journal.commit_records(vec![nonsense], &mut host.hall, host.now);
    for _ in 0..2 {
        drop(host);
        host = Host::start(folder.path()).unwrap();
        assert_eq!(host.hall.population().0, 1);
        let aside = crate::host::files(&folder.path().join("set-aside"));
        assert_eq!(Vec::from_iter(aside.into_values()), [b"{\"nonsense\":1}\n"]);
    }
}

//! The journal's file: who may read it, who may use it, and what happens when it or its disk fails.

use std::fs;
use std::path::PathBuf;

use rusqlite::Connection;
use switch_protocol::mines::Cell;
use switch_protocol::{Action, ClientMessage, Order, Request, ServerMessage, Wish};
use switch_rules::mines::Layout;

use crate::harness::{Machine, Outcome, Peer, Process, SERVER, Server, hello, strings};
use crate::party::Party;

pub fn journal_file(machine: &Machine) -> PathBuf {
    machine.data_dir().join("journal.sqlite3")
}

pub fn database(machine: &Machine) -> Connection {
    Connection::open(journal_file(machine)).unwrap()
}

/// Runs one of the server's commands, such as `history`.
pub fn ask(machine: &Machine, command: &str) -> Outcome {
    Process::spawn(machine.command(SERVER, command).arg("--data-dir").arg(machine.data_dir()))
        .wait()
}

pub fn games_on_record(machine: &Machine) -> usize {
    ask(machine, "history").succeeded().iter().filter(|line| line.contains("won by")).count()
}

fn refusal_to_start(machine: &Machine, arguments: &str) -> Outcome {
    Process::spawn(&mut machine.server_command(arguments)).wait()
}

fn log_file(machine: &Machine) -> PathBuf {
    journal_file(machine).with_extension("sqlite3-wal")
}

pub fn tail_file(machine: &Machine) -> PathBuf {
    journal_file(machine).with_extension("tail")
}

/// All the journal's files but SQLite's index of its log.
fn stored(machine: &Machine) -> [Vec<u8>; 3] {
    [journal_file(machine), log_file(machine), tail_file(machine)]
        .map(|path| fs::read(path).unwrap_or_default())
}

/// A machine whose server was killed after one game, with its table still open.
fn after_a_game() -> Machine {
    let machine = Machine::new();
    let mut server = machine.server("--pace 0s");
    let _players = Party::start(Party::seat(&machine, &server, &["Ann", "Bo"])).play_out();
    server.kill();
    machine
}

#[cfg(unix)]
#[test]
fn only_its_user_can_read_the_data_directory_whatever_the_umask() {
    use std::os::unix::fs::PermissionsExt;

    let machine = Machine::new();
    let mut command = machine.command("sh", "-c");
    command.args(["umask 0 && exec \"$@\"", "sh", SERVER, "--listen", "127.0.0.1:0", "--data-dir"]);
    let server = Server::start(command.arg(machine.data_dir()));
    let _ann = Peer::join(server.address, "Ann", Wish::AnySeat);
    let mode = |path: PathBuf| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!(mode(machine.data_dir()), 0o700);
    let files = fs::read_dir(machine.data_dir()).unwrap().map(|file| mode(file.unwrap().path()));
    assert_eq!(files.collect::<Vec<_>>(), [0o600; 6]);
}

#[test]
fn a_token_is_stored_only_as_its_hash() {
    let machine = Machine::new();
    let server = machine.server("--pace 0s --rounds 0 --seed 1");
    let mut ann = Peer::join(server.address, "Ann", Wish::Lobby);
    let private = Request::New(Order { private: true, ..Order::default() });
    for request in [private, Request::Bot, Request::Start { after: 0 }] {
        ann.request(request).unwrap();
    }
    assert_eq!(games_on_record(&machine), 1);

    let ClientMessage::Hello(hello) = hello("Ann", Wish::Lobby) else { panic!() };
    let bytes = stored(&machine).concat();
    let holds = |part: &[u8]| bytes.windows(part.len()).any(|window| window == part);
    assert!(holds(&hello.token.digest().0) && holds(hello.token.digest().to_string().as_bytes()));
    assert!(!holds(&hello.token.0) && !holds(hello.token.to_hex().as_bytes()));
}

#[test]
fn a_second_server_is_refused_and_a_busy_port_is_named_first() {
    let machine = Machine::new();
    let server = machine.server("--game sets --pace 0s --rounds 2");
    let mut party = Party::start(Party::seat(&machine, &server, &["Ann", "Bo"]));
    party.make_move(|_| {});

    let refusal = refusal_to_start(&machine, "").failed("another server is using it");
    assert!(
        refusal.contains("--data-dir") && refusal.contains(machine.data_dir().to_str().unwrap())
    );
    let refusal = refusal_to_start(&machine, &format!("--listen {server}")).failed("is in use");
    assert!(refusal.contains("--listen") && !refusal.contains("--data-dir"));
    drop(machine.server("--no-journal"));

    party.finish();
    assert_eq!(games_on_record(&machine), 1);
}

#[test]
fn solo_plays_beside_a_server_and_resumes_nothing() {
    let machine = Machine::new();
    let server = machine.server("--game sets --pace 0s --rounds 2");
    let party = Party::start(Party::seat(&machine, &server, &["Ann", "Bo"]));
    let solo = |game| machine.client("solo", "Ann", &format!("--json --pace 0s --game {game}"));

    let killed = solo("sets");
    killed.event("turn");
    let mut beside = solo("classic");
    beside.event("result");
    drop(killed);
    let mut next = solo("mines");
    assert_eq!(next.event("dealt")["game"], "mines");
    let history = next.send("history").event("history");
    assert_eq!(history["games"].as_array().unwrap().len(), 1);
    beside.finish().succeeded();
    next.finish().succeeded();

    assert_eq!(games_on_record(&machine), 0);
    party.finish();
    assert_eq!(games_on_record(&machine), 1);
}

#[test]
fn a_newer_format_is_refused_untouched() {
    // A newer release may have stopped cleanly, or have been killed with its log unmerged.
    for was_killed in [false, true] {
        let machine = after_a_game();
        let newer = database(&machine);
        let keep_log = rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
        newer.set_db_config(keep_log, was_killed).unwrap();
        newer.pragma_update(None, "user_version", 1000).unwrap();
        drop(newer);
        let before = stored(&machine);
        assert_eq!(before[1].is_empty(), !was_killed);

        assert!(refusal_to_start(&machine, "").failed("format 1000").contains("upgrade"));
        ask(&machine, "history").failed("format 1000");
        assert!(stored(&machine) == before, "the journal was changed");
    }
}

#[test]
fn a_damaged_file_is_refused_untouched_with_advice() {
    let damages: [fn(&mut Vec<u8>); 3] = [
        |bytes| *bytes = b"This is no database, and is long enough to show it.".repeat(20),
        |bytes| bytes.truncate(6000),
        |bytes| bytes[4096..].fill(0xa5),
    ];
    for damage in damages {
        let machine = after_a_game();
        database(&machine).execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
        let mut bytes = fs::read(journal_file(&machine)).unwrap();
        damage(&mut bytes);
        fs::write(journal_file(&machine), &bytes).unwrap();

        assert!(refusal_to_start(&machine, "").failed("damaged").contains("backup"));
        ask(&machine, "history").failed("damaged");
        assert!(fs::read(journal_file(&machine)).unwrap() == bytes, "the journal was changed");
    }
}

#[test]
fn a_record_that_cannot_be_read_is_reported() {
    for garbage in ["'[{\"fact\":'", "x'ff00'"] {
        let machine = after_a_game();
        let spoil =
            format!("REPLACE INTO live VALUES (1, {garbage}); UPDATE games SET facts = {garbage}");
        database(&machine).execute_batch(&spoil).unwrap();
        ask(&machine, "replay 1").failed("damaged");
        refusal_to_start(&machine, "").failed("damaged");
    }
}

/// What a power cut can leave: SQLite's log ends anywhere, in the middle of a commit too.
#[test]
fn a_result_that_a_torn_log_has_lost_is_filed_again_from_the_tail() {
    let [file, log, tail] = stored(&after_a_game());
    let games_after_cut = |length: usize, tail: &[u8]| {
        let machine = Machine::new();
        fs::create_dir(machine.data_dir()).unwrap();
        fs::write(journal_file(&machine), &file).unwrap();
        fs::write(log_file(&machine), &log[..length]).unwrap();
        fs::write(tail_file(&machine), tail).unwrap();
        let _server = machine.server("");
        games_on_record(&machine)
    };
    let cuts = (0..=12).map(|n| log.len() * n / 12);
    let without_tail: Vec<usize> = cuts.clone().map(|cut| games_after_cut(cut, b"")).collect();
    assert!(without_tail.is_sorted() && (without_tail[0], without_tail[12]) == (0, 1));
    assert_eq!(cuts.map(|cut| games_after_cut(cut, &tail)).collect::<Vec<_>>(), [1; 13]);
}

#[cfg(unix)]
#[test]
fn after_a_clean_stop_the_one_file_holds_everything() {
    let machine = Machine::new();
    let mut server = machine.server("--pace 0s --rounds 0 --seed 1");
    let mut ann = Peer::join(server.address, "Ann", Wish::AnySeat);
    ann.request(Request::Bot).unwrap();
    // Enough commits for the server to start merging its log in the background.
    (0..600).for_each(|after| ann.request(Request::Start { after }).unwrap());
    drop(ann);
    server.signal("TERM");
    server.wait().succeeded();

    let copy = Machine::new();
    fs::create_dir(copy.data_dir()).unwrap();
    fs::copy(journal_file(&machine), journal_file(&copy)).unwrap();
    assert!(ask(&copy, "history").succeeded()[0].contains("game 600 "));
}

/// A write can be cut short by a full disk, and a power cut can leave zeros in its place.
#[test]
fn a_torn_tail_loses_only_its_last_turn_and_is_not_written_after() {
    let machine = Machine::new();
    let mut server = machine.server("--game mines --players 1 --seed 1");
    let flag = |cell| Request::Act(Action::Flag { cell, set: true });
    let layout =
        Layout::from_text(&machine.run("field --seed 1", "").succeeded().join("\n")).unwrap();
    let mines: Vec<Cell> = layout.mines().take(3).collect();
    let mut ann = Peer::join(server.address, "Ann", Wish::AnySeat);
    ann.expect(|message| matches!(message, ServerMessage::Clock { .. }).then_some(()));
    mines[..2].iter().for_each(|&mine| ann.request(flag(mine)).unwrap());
    server.kill();
    let mut tail = fs::read(tail_file(&machine)).unwrap();
    tail.splice(tail.len() - 10.., [0; 100]);
    fs::write(tail_file(&machine), tail).unwrap();

    let mut server = machine.server("");
    let mut ann = Peer::join(server.address, "Ann", Wish::Lobby);
    ann.request(flag(mines[2])).unwrap();
    server.kill();
    let server = machine.server("");
    let watcher = machine.client(&server, "Bo", "--json --table 1 --watch");
    let rows = strings(&watcher.send("field").event("field")["rows"]);
    let is_flagged =
        |mine: &Cell| rows[usize::from(mine.row)].as_bytes()[usize::from(mine.col)] == b'F';
    assert_eq!(mines.iter().map(is_flagged).collect::<Vec<_>>(), [true, false, true]);
}

#[test]
fn damage_to_the_tail_is_reported() {
    for at in [0, 2] {
        let machine = after_a_game();
        let mut tail = fs::read(tail_file(&machine)).unwrap();
        tail[at] = b'?';
        fs::write(tail_file(&machine), tail).unwrap();
        let log = machine.server("").lines();
        assert!(log.iter().any(|line| line.contains("journal.tail IS DAMAGED")), "{log:?}");
        assert_eq!(games_on_record(&machine), 1);
    }
}

/// Plays a game, stops the server, and starts it again with the tail as it was just after the deal.
fn restart_with_a_stale_tail(machine: &Machine, stop: impl FnOnce(&mut Server)) -> Server {
    let options = "--game sets --pace 0s --rounds 1 --no-web --listen";
    let mut server = machine.server(&format!("{options} {}:0", Server::own_ip()));
    let party = Party::start(Party::seat(machine, &server, &["Ann", "Bo"]));
    let stale = fs::read(tail_file(machine)).unwrap();
    assert!(!stale.is_empty());
    let players = party.play_out();
    stop(&mut server);
    drop(players);
    fs::write(tail_file(machine), stale).unwrap();
    machine.server(&format!("{options} {server}"))
}

/// What a kill leaves between a snapshot and the emptying of the tail.
#[cfg(unix)]
#[test]
fn a_tail_that_sqlite_has_already_is_not_played_twice() {
    let machine = Machine::new();
    let server = restart_with_a_stale_tail(&machine, |server| {
        server.signal("TERM");
        server.wait().succeeded();
    });
    let watcher = machine.client(&server, "Cy", "--json --table 1 --watch");
    assert_eq!(watcher.event("table")["phase"], "waiting");
    assert_eq!(games_on_record(&machine), 1);
}

/// What a power cut can leave: a game is filed, but the tail has lost its end.
#[test]
fn a_filed_game_that_is_resumed_and_ends_again_counts_once() {
    let machine = Machine::new();
    let mut server = restart_with_a_stale_tail(&machine, |server| server.kill());
    // A return makes a snapshot, which the next start must not take for a game yet to be filed.
    let ann = machine.seat(&server, "Ann");
    server.kill();
    drop(ann);
    let server = machine.server(&format!("--pace 0s --no-web --listen {server}"));
    let party = Party::dealt(Party::seat(&machine, &server, &["Ann", "Bo"]));
    assert!(!party.is_over());
    party.finish();
    assert_eq!(games_on_record(&machine), 1);
}

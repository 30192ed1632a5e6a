//! The journal's file: who may read it, who may use it, and what a stop or a crash leaves in it.

use std::fs;
use std::path::PathBuf;

use rusqlite::Connection;
use switch_games::{ClientMessage, Order, Request, ServerMessage};
use switch_protocol::Wish;

use crate::harness::{Machine, Outcome, Peer, Process, SERVER, Server, hello};
use crate::party::Party;

const START: Request = Request::Start { after: None, table: None };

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

pub fn refusal_to_start(machine: &Machine, arguments: &str) -> Outcome {
    Process::spawn(&mut machine.server_command(arguments)).wait()
}

pub fn wal_file(machine: &Machine) -> PathBuf {
    journal_file(machine).with_extension("sqlite3-wal")
}

/// All the journal's files but SQLite's index of its log.
pub fn stored(machine: &Machine) -> [Vec<u8>; 2] {
    [journal_file(machine), wal_file(machine)].map(|path| fs::read(path).unwrap_or_default())
}

/// The files in `set-aside`, at any depth.
pub fn set_aside(machine: &Machine) -> Vec<Vec<u8>> {
    let mut paths = vec![machine.data_dir().join("set-aside")];
    let mut files = Vec::new();
    while let Some(path) = paths.pop() {
        paths.extend(fs::read_dir(&path).into_iter().flatten().map(|file| file.unwrap().path()));
        files.extend(fs::read(path));
    }
    files
}

#[cfg(unix)]
pub fn stop(server: &mut Server) -> Outcome {
    server.signal("TERM");
    server.wait()
}

/// A machine whose server was killed after one game, with its table still open.
pub fn after_a_game() -> Machine {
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
    assert_eq!(files.collect::<Vec<_>>(), [0o600; 7]);
}

#[test]
fn a_token_is_stored_only_as_its_hash() {
    let machine = Machine::new();
    let server = machine.server("--pace 0s --rounds 0 --seed 1");
    let mut ann = Peer::join(server.address, "Ann", Wish::Lobby);
    let private = Request::New(Order { private: true, ..Order::default() });
    for request in [private, Request::Bot { table: None }, START] {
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

#[cfg(unix)]
#[test]
fn after_a_clean_stop_the_one_file_holds_everything() {
    let machine = Machine::new();
    let mut server = machine.server("--pace 0s --rounds 0 --seed 1");
    let mut ann = Peer::join(server.address, "Ann", Wish::AnySeat);
    ann.request(Request::Bot { table: None }).unwrap();
    // Enough commits for the server to start merging its log in the background.
    for _ in 0..600 {
        // So many deals are slowed, and a start that comes during one deals nothing more.
        ann.ask([START]);
        ann.expect(|message| matches!(message, ServerMessage::Standings(_)).then_some(()));
    }
    drop(ann);
    stop(&mut server).succeeded();

    assert!(!wal_file(&machine).exists());
    let copy = Machine::new();
    fs::create_dir(copy.data_dir()).unwrap();
    fs::copy(journal_file(&machine), journal_file(&copy)).unwrap();
    assert!(ask(&copy, "history").succeeded()[0].contains("game 600 "));
}

/// What a power cut can leave: SQLite's log ends anywhere, in the middle of a commit too.
#[test]
fn after_a_torn_log_the_game_is_on_record_once_or_goes_on() {
    let crashed = after_a_game();
    let [file, log] = stored(&crashed);
    let games_after_cut = |length: usize| {
        let machine = Machine::new();
        fs::create_dir(machine.data_dir()).unwrap();
        let key = |machine: &Machine| machine.data_dir().join("server-key");
        fs::copy(key(&crashed), key(&machine)).unwrap();
        fs::write(journal_file(&machine), &file).unwrap();
        fs::write(wal_file(&machine), &log[..length]).unwrap();
        let server = machine.server("--pace 1h");
        assert!(!server.lines().concat().contains("DAMAGED"));
        games_on_record(&machine)
    };
    let games: Vec<usize> = (0..=12).map(|n| games_after_cut(log.len() * n / 12)).collect();
    assert!(games.is_sorted() && games[0] == 0 && games[12] == 1, "{games:?}");
}

#[test]
fn a_tables_number_is_never_used_again() {
    let machine = Machine::new();
    for number in 1..=3 {
        let mut server = machine.server("");
        let ann = machine.client(&server, "Ann", "--json");
        assert_eq!(ann.event("seated")["table"], number);
        ann.send("leave").event("lobby");
        server.expect("table closed");
        server.kill();
    }
}

#[test]
fn another_programs_lock_holds_up_no_game_and_loses_nothing() {
    let machine = Machine::new();
    let mut server = machine.server("--game sets --pace 0s --rounds 3");
    let party = Party::start(Party::seat(&machine, &server, &["Ann", "Bo"]));
    let other = database(&machine);
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    party.finish();
    assert!(server.expect("THE JOURNAL CANNOT BE WRITTEN").contains("locked"));
    assert_eq!(games_on_record(&machine), 0);

    other.execute_batch("ROLLBACK").unwrap();
    server.expect("the journal works again");
    server.kill();
    assert_eq!(games_on_record(&machine), 1);
}

#[cfg(unix)]
#[test]
fn a_stop_says_so_if_the_journal_was_removed_or_replaced_meanwhile() {
    let mishaps: [fn(&Machine); 3] = [
        |machine| fs::remove_dir_all(machine.data_dir()).unwrap(),
        |machine| fs::remove_file(journal_file(machine)).unwrap(),
        |machine| {
            let moved = machine.path("moved");
            fs::rename(machine.data_dir(), &moved).unwrap();
            fs::create_dir(machine.data_dir()).unwrap();
            fs::copy(moved.join("journal.sqlite3"), journal_file(machine)).unwrap();
        },
    ];
    for mishap in mishaps {
        let machine = Machine::new();
        let mut server = machine.server("--game sets --pace 0s --rounds 1");
        let party = Party::start(Party::seat(&machine, &server, &["Ann", "Bo"]));
        mishap(&machine);
        let _players = party.play_out();
        let outcome = stop(&mut server);
        assert!(!outcome.stdout.concat().contains("games go on"));
        assert_eq!(outcome.code, Some(1));
        assert!(outcome.failed("removed or replaced").contains("lost"));
    }
}

#[cfg(unix)]
#[test]
fn removing_sqlites_log_under_a_running_server_loses_nothing() {
    let machine = Machine::new();
    let mut server = machine.server("--game sets --pace 0s --rounds 1");
    let party = Party::start(Party::seat(&machine, &server, &["Ann", "Bo"]));
    fs::remove_file(wal_file(&machine)).unwrap();
    party.finish();
    stop(&mut server).succeeded();
    assert_eq!(games_on_record(&machine), 1);
}

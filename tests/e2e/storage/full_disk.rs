//! A full disk is reported loudly, play goes on, and the journal catches up when there is room.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::harness::{Machine, Process, SERVER, Server};
use crate::party::{Party, game_log};
use crate::storage::journal::stop;

const ARGUMENTS: &str = "--game sets --rounds 4 --pace 0s --turn-time 1h --no-web";

/// A small disk that only the programs started on it can see. It comes with a network namespace,
/// in which a port is safe from other tests while its server is down.
struct Disk {
    machine: Machine,
    holder: Process,
}

impl Disk {
    fn new() -> Option<Self> {
        let machine = Machine::isolated()?;
        let mount = "mkdir disk && mount -t tmpfs -o size=2m disk disk && echo ready && exec cat";
        let holder = Process::spawn(machine.command("unshare", "--mount sh -c").arg(mount));
        holder.expect("ready");
        Some(Self { machine, holder })
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command =
            self.machine.command("nsenter", &format!("--mount --target={}", self.holder.id()));
        command
            .arg(SERVER)
            .args(arguments.split(' '))
            .arg("--data-dir")
            .arg(self.machine.path("disk/data"));
        command
    }

    fn server(&self) -> Server {
        Server::start(&mut self.command(&format!("{ARGUMENTS} --listen 127.0.0.1:5252")))
    }

    fn filler(&self) -> PathBuf {
        format!("/proc/{}/cwd/disk/filler", self.holder.id()).into()
    }

    fn fill(&self) {
        let error = fs::write(self.filler(), vec![1; 4 << 20]).unwrap_err();
        assert_eq!(error.kind(), std::io::ErrorKind::StorageFull);
    }

    fn make_room(&self) {
        fs::remove_file(self.filler()).unwrap();
    }

    fn party(&self, server: &Server, names: &[&str]) -> Party {
        Party::start(Party::gather(&self.machine, server, "sets", names))
    }

    fn games_on_record(&self) -> usize {
        let lines = Process::spawn(&mut self.command("history")).wait().succeeded();
        lines.iter().filter(|line| line.contains("won by")).count()
    }
}

fn expect_alarm(server: &Server) {
    assert!(server.expect("THE JOURNAL CANNOT BE").contains("ERROR"));
}

#[test]
fn a_disk_that_is_full_at_the_start_does_not_stop_play() {
    let Some(disk) = Disk::new() else { return };
    disk.fill();
    let mut server = disk.server();
    let alarm = |line: &String| line.contains("ERROR") && line.contains("THE JOURNAL CANNOT BE");
    assert!(server.lines().iter().any(alarm));
    disk.party(&server, &["Ann", "Bo"]).finish();

    stop(&mut server).failed("nothing of this run was stored");
    disk.make_room();
    let server = disk.server();
    disk.party(&server, &["Cy", "Di"]).finish();
    assert_eq!(disk.games_on_record(), 1);
}

#[test]
fn the_journal_catches_up_with_all_that_was_played_while_the_disk_was_full() {
    let Some(disk) = Disk::new() else { return };
    let mut server = disk.server();
    let (ending, mut running) =
        (disk.party(&server, &["Ann", "Bo"]), disk.party(&server, &["Cy", "Di"]));
    disk.fill();
    ending.finish();
    expect_alarm(&server);
    (0..3).for_each(|_| running.make_move(|_| {}));

    disk.make_room();
    server.expect("the journal works again");
    server.kill();
    let _server = disk.server();
    for lines in running.finish() {
        let log = game_log(&lines);
        assert_eq!(log.iter().filter(|event| event["event"] == "dealt").count(), 1);
        assert!(log.iter().all(|event| event["event"] != "error"), "{log:?}");
    }
    assert_eq!(disk.games_on_record(), 2);
}

#[test]
fn a_host_who_makes_room_and_stops_the_server_at_once_loses_nothing() {
    let Some(disk) = Disk::new() else { return };
    let mut server = disk.server();
    let party = disk.party(&server, &["Ann", "Bo"]);
    disk.fill();
    party.finish();
    expect_alarm(&server);
    disk.make_room();
    stop(&mut server).succeeded();
    assert_eq!(disk.games_on_record(), 1);
}

#[test]
fn a_stop_on_a_full_disk_says_what_was_not_stored() {
    let Some(disk) = Disk::new() else { return };
    let mut server = disk.server();
    disk.party(&server, &["Ann", "Bo"]).finish();
    let party = disk.party(&server, &["Cy", "Di"]);
    disk.fill();
    let _players = party.play_out();
    expect_alarm(&server);
    let outcome = stop(&mut server);
    assert!(!outcome.stdout.concat().contains("games go on"));
    assert_eq!(outcome.code, Some(1));
    let error = outcome.failed("1 finished game and the latest moves at 1 table");
    assert!(error.contains("full"), "{error}");

    disk.make_room();
    assert_eq!(disk.games_on_record(), 1);
}

#[test]
fn after_a_crash_on_a_full_disk_the_game_goes_on_from_the_last_commit() {
    let Some(disk) = Disk::new() else { return };
    let mut server = disk.server();
    let mut party = disk.party(&server, &["Ann", "Bo"]);
    let long_game = Party::gather(&disk.machine, &server, "sets rounds 50", &["Cy", "Di"]);
    let ending = Party::start(long_game);
    disk.fill();
    // A few moves may still fit in a file's last block, but this game does not.
    ending.finish();
    expect_alarm(&server);
    (0..6).for_each(|_| party.make_move(|_| {}));
    server.kill();
    disk.make_room();
    let _server = disk.server();
    party.players.iter_mut().for_each(Process::close_input);
    for player in &party.players {
        player.event("dealt");
        assert_eq!(player.event("verified")["ok"], true);
    }
    assert_eq!(disk.games_on_record(), 1);
}

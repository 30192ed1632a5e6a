//! The server at a terminal: the log to watch, and the console below it.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::time::Instant;

use vt100::Color;

use super::{CTRL_C, CTRL_D, UP, colour_of};
use crate::harness::{Machine, Process, SERVER, Server, Terminal, eventually, shared_log};

const CTRL_Z: &str = "\x1a";
const PROMPT: &str = "host: ";

fn address_on(terminal: &Terminal) -> SocketAddr {
    Server::address_in(&terminal.expect("listening on "))
}

fn host(machine: &Machine, arguments: &str) -> (Terminal, SocketAddr) {
    let terminal = Terminal::spawn(&machine.server_command(arguments), 80);
    let address = address_on(&terminal);
    terminal.expect_prompt(PROMPT);
    (terminal, address)
}

/// Plays one game against two bots, and returns its shared log.
fn play(machine: &Machine, server: SocketAddr, name: &str) -> Vec<String> {
    let mut player = machine.client(server, name, "");
    player.send("bot\nbot\nstart");
    shared_log(&player.finish().succeeded())
}

fn attach(machine: &Machine) -> Process {
    Process::spawn(&mut machine.command(SERVER, "console"))
}

#[test]
fn the_log_has_one_short_line_an_event_in_local_time() {
    let machine = Machine::new();
    let mut command = machine.server_command("--pace 0s --rounds 2");
    let zone = jiff::tz::TimeZone::fixed(jiff::tz::Offset::from_seconds(-30_600).unwrap());
    let minute = || zone.to_datetime(jiff::Timestamp::now()).strftime("%H:%M:").to_string();
    let first_minute = minute();
    let terminal = Terminal::spawn(command.env("TZ", "XXX8:30"), 200);
    let name = "Wilhelmina Vandersloot";
    let game = play(&machine, address_on(&terminal), name);
    terminal.expect(&format!("{name} left"));

    let rows = terminal.rows();
    assert!([first_minute, minute()].iter().any(|minute| rows[0].starts_with(minute)), "{rows:#?}");
    let at_table: Vec<&String> = rows.iter().filter(|row| row.get(8..12) == Some(" #1 ")).collect();
    let rounds = at_table.iter().skip_while(|row| !row.contains("ROUND 1"));
    assert_eq!(rounds.take_while(|row| !row.contains("Winner is")).count(), game.len() - 1);
    for row in &rows {
        assert!(row.chars().count() <= 80 && row.matches(name).count() <= 1, "{row}");
        assert!(!row.ends_with("...") && !row.contains('='), "{row}");
    }
}

#[test]
fn joins_chat_results_and_trouble_stand_out_and_chat_cannot_pass_for_a_line() {
    let machine = Machine::new();
    let (terminal, address) = host(&machine, "--pace 0s --rounds 0");
    let mut ann = machine.seat(address, "Ann");
    ann.send(&format!("say \x1b[2J{} the end", "word ".repeat(20))).send("bot\nstart");
    ann.expect("Winner is");
    ann.kill();
    terminal.expect("Ann dropped");
    let colours = ["Ann joined", "<Ann>", "Ann dropped"].map(|text| colour_of(&terminal, text));
    assert_eq!(colours, [Color::Idx(2), Color::Idx(6), Color::Idx(3)]);
    assert!(terminal.expect("Winner is").contains(" * "));
    assert_eq!(colour_of(&terminal, "dealt"), Color::Default);
    assert!(terminal.expect("the end").starts_with("         "));
}

#[test]
fn the_host_runs_the_room_from_below_the_log() {
    let machine = Machine::new();
    let (mut terminal, address) = host(&machine, "--game sets --turn-time 1h --pace 0s");
    terminal.expect(&format!("0 here, 0 tables -- {address}"));
    terminal.press("annou\t").expect_prompt("> announce");
    let ann = machine.seat(address, "Ann");
    let mut bo = machine.seat(address, "Bo");
    terminal.expect("2 here, 1 table");
    terminal.press("pizza is here\r");
    ann.expect("pizza is here");
    terminal.press(UP).expect_prompt("announce pizza is here").press(CTRL_C);

    terminal.press("start table 9\r").expect("error: ");
    terminal.press("start table 1\r");
    let hand = ann.expect("Your hand: ");
    terminal.expect_that("whom the table waits for", |rows| {
        let status = &rows[rows.len() - 2];
        status.contains("waiting for") && status.contains("Ann") && status.contains("Bo")
    });
    terminal.press("kick Bo\r");
    assert_eq!(bo.wait().code, Some(1));
    terminal.expect("1 here, 1 table");
    let shown = terminal.rows();
    assert_eq!(shown.iter().filter(|row| row.contains(" here, ")).count(), 1, "{shown:#?}");
    assert!(!terminal.raw().contains(['♠', '♥', '♦', '♣']) && hand.contains('♠'));

    terminal.press("pause 1\r");
    ann.expect("paused");
    terminal.expect("Pause is on, by the host");

    terminal.press(CTRL_D).expect("stops the server");
    terminal.press("quit\r");
    assert_eq!(terminal.wait(), 0);
    assert!(terminal.rows().last().unwrap().contains("stopped"));
}

#[test]
fn the_host_changes_the_game_of_a_table_that_has_played_and_starts_it() {
    let machine = Machine::new();
    let (terminal, address) = host(&machine, "--pace 0s");
    let ann = machine.seat(address, "Ann");
    terminal.press("bot\rstart\r").expect("Winner is");
    terminal.press("game shed\rstart\r");
    ann.expect("New game of shed");
}

#[test]
fn the_join_command_comes_again_on_request_and_is_never_broken() {
    let machine = Machine::new();
    let terminal = Terminal::spawn(&machine.server_command(""), 40);
    terminal.expect_prompt(PROMPT).press("invite\r");
    terminal.expect_that("both", |rows| rows.concat().matches("web page at").count() == 2);
    let raw = terminal.raw();
    let commands: Vec<&str> =
        raw.lines().filter_map(|line| Some(line.split_once("switch-client ")?.1.trim())).collect();
    assert_eq!(commands, [commands[0]; 2]);
    assert!(commands[0].contains(" --key "));
    machine.seat(commands[0], "Ann");
}

#[test]
fn every_way_to_stop_the_server_is_clean_and_restores_the_terminal() {
    let machine = Machine::new();
    for signal in [None, Some("INT"), Some("TERM"), Some("HUP")] {
        let (mut terminal, address) = host(&machine, "");
        let mut ann = machine.seat(address, "Ann");
        match signal {
            Some(signal) => terminal.signal(signal),
            None => _ = terminal.press(CTRL_C),
        }
        assert_eq!(terminal.wait(), 0);
        ann.wait().failed("the host stopped the server");
        let rows = terminal.rows();
        assert!(rows.last().unwrap().contains("stopped"), "{rows:#?}");
        assert!(!rows.concat().contains(PROMPT) && !rows.concat().contains("console has closed"));
    }
}

#[test]
fn a_server_under_nohup_outlives_a_hangup() {
    let machine = Machine::new();
    let mut command = machine.command("nohup", "");
    let server = Server::start(command.args([SERVER, "--listen", "127.0.0.1:0"]));
    server.signal("HUP");
    assert!(play(&machine, server.address, "Ann").last().unwrap().starts_with("Winner is"));
}

#[test]
fn a_stalled_terminal_stalls_neither_a_game_nor_the_exit() {
    let machine = Machine::new();
    let (mut terminal, address) = host(&machine, "--pace 0s --rounds 1000");
    terminal.set_stalled(true);
    terminal.press("help\r");
    // Each game's log is several times what a terminal holds.
    for name in ["Ann", "Bo"] {
        assert_eq!(play(&machine, address, name).len(), 4001);
    }
    terminal.signal("TERM");
    assert_eq!(terminal.wait_unread(), 0);
}

#[test]
fn a_server_whose_terminal_closes_without_a_hang_up_signal_plays_on() {
    let machine = Machine::new();
    let pty = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
    // It is not the server's controlling terminal, so closing it sends no signal.
    let mut command = machine.command("sh", "-c");
    command.arg("exec \"$@\" <\"$0\" >\"$0\" 2>&1").arg(pty.master.tty_name().unwrap());
    let mut server = Process::spawn(command.args([SERVER, "--listen=127.0.0.1:0", "--pace=0s"]));
    let mut lines =
        BufReader::new(pty.master.try_clone_reader().unwrap()).lines().map(Result::unwrap);
    let address =
        Server::address_in(lines.find(|line| line.contains("listening on")).unwrap().trim());
    assert!(lines.any(|line| line.contains("0 here")));
    drop((lines, pty));
    assert!(play(&machine, address, "Ann").last().unwrap().starts_with("Winner is"));
    server.signal("TERM");
    server.wait().succeeded();
}

#[test]
fn a_busy_log_redraws_the_console_at_most_ten_times_a_second() {
    let machine = Machine::new();
    let started = Instant::now();
    let (terminal, address) = host(&machine, "--pace 1ms --rounds 500");
    play(&machine, address, "Ann");
    terminal.expect_that("the end", |rows| {
        rows.iter().rev().take(24).any(|row| row.contains("Winner"))
    });
    // Each redraw ends by putting the cursor back behind the prompt.
    let column = terminal.expect(PROMPT).len() + 2;
    let redraws = terminal.raw().matches(&format!("\x1b[{column}G")).count() as u64;
    assert!((1..=10 * (started.elapsed().as_secs() + 1)).contains(&redraws), "{redraws}");
}

/// A shell with job control, which runs `script` with the server as `$0`.
fn shell(machine: &Machine, script: &str) -> Terminal {
    let mut command = machine.command("bash", "-mc");
    let script =
        format!("serve=(\"$0\" --listen 127.0.0.1:0 --pace 0s); trap 'kill -9 %1' EXIT; {script}");
    Terminal::spawn(command.args([&script, SERVER]), 80)
}

#[test]
fn with_its_input_closed_or_piped_or_in_the_background_the_server_has_no_console() {
    for job in ["\"${serve[@]}\" <&- &", "echo quit | \"${serve[@]}\" &", "\"${serve[@]}\" &"] {
        let machine = Machine::new();
        let terminal =
            shell(&machine, &format!("{job} read line; echo \"the shell got $line\"; wait"));
        play(&machine, address_on(&terminal), "Ann");
        terminal.expect("Winner is");
        terminal.press("quit\r").expect("the shell got quit");
        assert!(terminal.has_first_settings() && !terminal.raw().contains(PROMPT));
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_the_console_returns_with_fg() {
    let machine = Machine::new();
    let terminal = shell(&machine, "\"${serve[@]}\"; bg; echo in the shell; read line; fg");
    let address = address_on(&terminal);
    terminal.expect_prompt(PROMPT).press("wh").press(CTRL_Z).expect("in the shell");
    play(&machine, address, "Ann");
    terminal.expect("Winner is");
    assert!(terminal.has_first_settings());
    terminal.press("\r").expect_prompt("> wh");
    eventually("the keys", || (!terminal.has_first_settings()).then_some(()));
}

#[test]
fn a_console_attaches_to_a_server_that_runs_elsewhere_and_leaves_it_running() {
    let machine = Machine::new();
    let server = machine.server("");
    let ann = machine.seat(&server, "Ann");
    let mut terminal = Terminal::spawn(&machine.command(SERVER, "console"), 80);
    terminal.expect("1 here, 1 table");
    terminal.press("announce one\r");
    ann.expect("one");
    terminal.press(CTRL_D);
    assert_eq!(terminal.wait(), 0);

    let mut piped = attach(&machine);
    piped.send("who\ntables\ninvite\nannounce two");
    let answers = piped.finish().succeeded().join("\n");
    assert!(answers.contains("Ann") && answers.contains(&format!("switch-client {server}")));
    assert!(!answers.contains('\x1b') && !answers.contains(" here, "), "{answers}");
    ann.expect("two");

    let mut refused = attach(&machine);
    refused.refused("pause table 9", "table");
    assert_eq!(refused.finish().code, Some(0));
}

#[test]
fn a_console_without_a_server_says_so() {
    let machine = Machine::new();
    attach(&machine).finish().failed("no server runs");
    machine.server(&format!("--listen {}:0", Server::own_ip())).kill();
    attach(&machine).finish().failed("no server runs");
}

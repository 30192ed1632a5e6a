//! The README's commands work, and its transcript is what the program prints.

use crate::harness::Machine;

const README: &str = include_str!("../../../README.md");
const RUN_CLIENT: &str = "cargo run --release -- ";

/// The lines of every code block in `language`.
fn blocks(language: &str) -> Vec<&'static str> {
    let bodies = README.split("```").filter_map(|part| {
        part.strip_prefix(language)?.trim_start_matches('\r').strip_prefix('\n')
    });
    bodies.flat_map(str::lines).collect()
}

fn client_arguments(command: &str) -> &str {
    command.strip_prefix(RUN_CLIENT).unwrap_or_else(|| panic!("not a client: {command}"))
}

#[test]
fn the_transcript_is_what_the_program_prints() {
    let transcript = blocks("console");
    let command = transcript[0].trim_start_matches("$ ").trim_end_matches("</dev/null");
    assert_eq!(Machine::new().run(client_arguments(command), "").succeeded(), transcript[1..]);
}

#[test]
fn the_first_commands_play_a_game_with_no_input() {
    let machine = Machine::new();
    // At its own pace a game of shed would take half a minute.
    for (command, options) in blocks("sh").into_iter().zip(["", "--pace 0s"]) {
        let lines =
            machine.run(&format!("{} {options}", client_arguments(command)), "").succeeded();
        assert!(lines.iter().any(|line| line.starts_with("Winner is: ")), "{command}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_game_night_commands_seat_a_local_player_and_one_who_searches() {
    use crate::harness::{CLIENT, Process, SERVER};

    let [_, _, server, local, searching, "cargo test"] = blocks("sh")[..] else {
        panic!("the README has other commands")
    };
    let Some(host) = Machine::isolated() else { return };
    let guest = host.neighbour();
    host.link(&guest, "eth0", "192.168.7");
    let options = server.strip_prefix("cargo run --release --bin switch-server").unwrap();
    let server = Process::spawn(&mut host.command(SERVER, options));
    server.expect("web page at http://192.168.7.1:5253");

    let ann = Process::spawn(&mut host.command(CLIENT, client_arguments(local)));
    ann.expect("You are in seat 1 at table 1");
    let bo = Process::spawn(&mut guest.command(CLIENT, client_arguments(searching)));
    bo.expect("You are in seat 2 at table 1");
    ann.send("help").send("start");
    assert_eq!(ann.expect("Winner is: "), bo.expect("Winner is: "));
}

//! The log that the host watches.

use std::io::{BufRead, BufReader, PipeReader};
use std::net::SocketAddr;
use std::process::Stdio;

use serde_json::Value;

use crate::harness::{Machine, Process, Server, shared_log};

/// Ann plays one game against bots, and leaves. Returns the game's shared log.
fn play(machine: &Machine, server: SocketAddr, bots: usize) -> Vec<String> {
    let mut ann = machine.client(server, "Ann", "");
    ann.write("bot\n".repeat(bots).as_bytes()).send("start");
    let log = shared_log(&ann.finish().succeeded());
    assert!(log.last().unwrap().starts_with("Winner is: "));
    log
}

#[test]
fn the_text_log_shows_every_join_switch_result_and_leave_without_colour() {
    let machine = Machine::new();
    let server = machine.server("--pace 0s");
    let game = play(&machine, server.address, 2);
    server.expect(&format!("switch-client {server}"));
    server.expect("joined table=1 player=\"Ann\" seat=1");
    for line in game {
        server.expect(&format!("{line} table=1"));
    }
    server.expect("left table=1 player=\"Ann\"");
    assert!(!server.lines().concat().contains('\x1b'));
}

#[test]
fn a_stored_line_has_the_time_in_utc_and_keeps_a_players_text_inside_its_field() {
    let said = r#"a "quote" \ and é"#;
    for format in ["text", "json"] {
        let machine = Machine::new();
        let before = jiff::Timestamp::now();
        let mut command = machine.server_command(&format!("--pace 0s --log-format {format}"));
        let server = Server::start(command.env("TZ", "XXX8"));
        let ann = machine.seat(&server, "Ann");
        ann.send(&format!("say {said}")).send("bot\nstart");
        let line = server.expect("quote");
        let (stamp, rest) = line.trim_start_matches(r#"{"timestamp":""#).split_at(27);
        assert!((before..=jiff::Timestamp::now()).contains(&stamp.parse().unwrap()), "{line}");
        let text = r#""a \"quote\" \\ and é""#;
        let expected = match format {
            "text" => format!(r#"  INFO chat table=1 player="Ann" text={text}"#),
            _ => format!(
                r#"","level":"INFO","message":"chat","table":1,"player":"Ann","text":{text}}}"#
            ),
        };
        assert_eq!(rest, expected);
        assert!(!server.expect("switch from").contains("brief"));
    }
}

#[test]
fn the_json_log_is_one_object_a_line_with_the_table_and_player() {
    let machine = Machine::new();
    let server = machine.server("--pace 0s --log-format json");
    let game = play(&machine, server.address, 2);
    server.expect("\"left\"");
    let log: Vec<Value> = server.lines().iter().map(|line| line.parse().unwrap()).collect();
    assert!(log.iter().all(|event| event["level"].is_string() && event["timestamp"].is_string()));
    let messages = log.iter().map(|event| event["message"].as_str().unwrap().to_owned());
    assert_eq!(shared_log(&messages.collect::<Vec<_>>()), game);
    for message in ["joined", "left"] {
        let event = log.iter().find(|event| event["message"] == message).unwrap();
        assert!(event["table"] == 1 && event["player"] == "Ann", "{event}");
    }
}

#[test]
fn rust_log_filters_the_log() {
    let machine = Machine::new();
    let mut command = machine.server_command("--pace 0s");
    let server = Server::start(command.env("RUST_LOG", "warn,switch_game::server=info"));
    play(&machine, server.address, 1);
    machine.seat(&server, "Bo").kill();
    assert!(server.expect("connection lost").contains("WARN"));
    assert!(!server.lines().iter().any(|line| line.contains("joined") || line.contains("ROUND")));
}

/// A server whose log is read no further than its address.
fn unread_server(machine: &Machine) -> (Process, SocketAddr, BufReader<PipeReader>) {
    let (reader, writer) = std::io::pipe().unwrap();
    let mut command = machine.server_command("--pace 0s --rounds 1000");
    let server = Process::spawn_with(&mut command, Stdio::null(), writer.into());
    let mut reader = BufReader::new(reader);
    let line = (&mut reader).lines().map(Result::unwrap).find(|line| line.contains("listening on"));
    (server, Server::address_in(&line.unwrap()), reader)
}

#[test]
fn a_blocked_or_closed_output_stalls_neither_a_game_nor_the_exit() {
    for is_closed in [false, true] {
        let machine = Machine::new();
        let (mut server, address, reader) = unread_server(&machine);
        let _blocked = (!is_closed).then_some(reader);
        // Each game's log is several times what a pipe holds.
        for _ in 0..2 {
            assert_eq!(play(&machine, address, 2).len(), 4001);
        }
        #[cfg(unix)]
        {
            server.signal("TERM");
            server.wait().succeeded();
        }
    }
}

#[cfg(unix)]
#[test]
fn the_log_is_coloured_on_a_terminal_unless_no_color_is_set() {
    for no_color in ["", "1"] {
        let machine = Machine::new();
        let mut command = machine.server_command("");
        let mut server = crate::harness::Terminal::spawn(command.env("NO_COLOR", no_color), 120);
        server.expect("players join with");
        server.press("\x03");
        assert_eq!(server.wait(), 0);
        assert_eq!(server.has_used_styles(), no_color.is_empty());
    }
}

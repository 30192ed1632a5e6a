//! Options and addresses: a bad one gets one `error:` line, with the cause and what to do.

use crate::harness::{Machine, Process, SERVER};

#[test]
fn bad_game_options_are_refused_alike_by_the_server_and_by_solo() {
    let machine = Machine::new();
    for (options, advice) in [
        ("--players 1", "2 to 52"),
        ("--players 53", "2 to 52"),
        ("--players -1", "whole number"),
        ("--players many", "whole number"),
        ("--game sets --players 14", "2 to 13"),
        ("--game race --players 9", "1 to 8"),
        ("--rounds 1001", "0 to 1000"),
        ("--rounds -1", "0 to 1000"),
        ("--rounds", "a value is required"),
        ("--seed 9223372036854775808", "to 9223372036854775807"),
        ("--pace 5", "like 600ms"),
        ("--pace -1s", "like 600ms"),
        ("--turn-time 99999999999years", "up to 24h"),
        ("--game poker", "classic, sets, "),
        ("--playres 3", "--players"),
        ("--game mines --level hard", "beginner, intermediate, expert"),
        ("--game mines --placement fair", "no-guess, opening, anywhere"),
        ("--game mines --rows 5", "--cols"),
        ("--game mines --level expert --rows 5 --cols 5 --mines 5", "cannot be used with"),
        ("--game mines --rows 10000 --cols 10000 --mines 5", "1 to 255"),
        ("--game mines --rows 0 --cols 5 --mines 0", "1 to 255"),
        ("--game mines --rows 3 --cols 3 --mines 9", "at most 8"),
        ("--game shed --players 9", "2 to 8"),
        ("--game mines --layout missing.txt", "missing.txt"),
        ("--deck missing.txt", "missing.txt"),
    ] {
        let by_solo = machine.run(&format!("solo {options}"), "").failed(advice);
        let mut server = machine.command(SERVER, &format!("--listen 127.0.0.1:0 {options}"));
        assert_eq!(Process::spawn(&mut server).wait().failed(advice), by_solo);
    }
}

#[test]
fn bad_server_options_are_refused() {
    let machine = Machine::new();
    for (options, advice) in [("--log-format xml", "text, json"), ("--listen 99999", "65535")] {
        Process::spawn(&mut machine.server_command(options)).wait().failed(advice);
    }
    Process::spawn(machine.server_command("").env("RUST_LOG", "a=b=c")).wait().failed("RUST_LOG");
}

#[test]
fn bad_client_options_and_addresses_are_refused() {
    let machine = Machine::new();
    for (arguments, advice) in [
        ("127.0.0.1:99999", "HOST:PORT"),
        ("127.0.0.1:", "HOST:PORT"),
        (":5252", "HOST:PORT"),
        ("5252", "HOST:PORT"),
        ("127.1", "HOST:PORT"),
        ("http://127.0.0.1:5253/", "browser"),
        ("127.0.0.1 --watch", "--table"),
        ("127.0.0.1 --table x", "its number"),
        ("127.0.0.1 --lobby --table 1", "cannot be used with"),
        ("127.0.0.1 --key 12", "20 hexadecimal digits"),
        ("--no-bell solo", "put the command first"),
        ("solo --name <>", "letter or digit"),
        ("solo --level expert", "--game mines"),
        ("solo --game mines --players 2", "--game race"),
        ("solo --game mines --deck a", "no cards"),
        ("offline --seed 1 --deck a", "cannot be used with"),
        ("deck --shuffles -1", "from 0 to"),
        ("deck --seed 1.5", "whole number"),
        ("field --count -1", "whole number"),
    ] {
        machine.run(arguments, "").failed(advice);
    }
}

#[test]
fn help_names_every_option() {
    let machine = Machine::new();
    let game = "--players --rounds --seed --pace --game --turn-time --level --rows --cols --mines \
                --placement --layout --deck";
    let server = Process::spawn(&mut machine.server_command("--help")).wait();
    for (outcome, words) in [
        (server, format!("{game} --listen --log-format --data-dir --web --no-web history replay")),
        (machine.run("solo --help", ""), format!("{game} --name --json")),
        (
            machine.run("--help", ""),
            "--name --table --watch --lobby --json solo offline deck field".into(),
        ),
    ] {
        let help = outcome.succeeded().join("\n");
        for word in words.split(' ') {
            assert!(help.contains(word), "no {word} in {help}");
        }
    }
}

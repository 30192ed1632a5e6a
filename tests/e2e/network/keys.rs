//! A server is known by its key, and a person by what they keep for that key.

use std::net::TcpListener;

use switch_games::ClientMessage;
use switch_protocol::channel::ServerKey;
use switch_protocol::{Digest, Secret, Wish};
use switch_server::net::Listening;

use super::secrets::{host_key, tokens};
use crate::harness::{Machine, Peer, Process, Proxy, Server, Tap, hello, pick_up};

const SETS: &str = "--game sets --players 2 --pace 0s --turn-time 1h";

/// What follows the program's name in a join command of the log.
pub fn join_arguments(line: &str) -> &str {
    line.split_once("switch-client ").unwrap().1
}

fn printed_key(server: &Server) -> String {
    server.expect("--key ").rsplit(' ').next().unwrap().to_owned()
}

#[test]
fn the_printed_key_is_the_servers_outlasts_a_restart_and_is_the_only_one_accepted() {
    let machine = Machine::new();
    let other = Machine::new();
    let server = machine.server("");
    let key = printed_key(&server);
    assert_eq!(Peer::connect(server.address).server_key().fingerprint().to_string(), key);
    drop(server);
    let restarted = machine.server("");
    machine.seat(format!("{restarted} --key {key}"), "Ann");

    let impostor = other.server("");
    let proxy = Proxy::new(impostor.address);
    let refusal =
        machine.client(&proxy, "Ann", &format!("--key {key}")).wait().failed("told nothing");
    assert!(refusal.contains(&printed_key(&impostor)), "{refusal}");
    assert_eq!(proxy.sent().len(), 42, "more than the call was sent");
    machine.client(&proxy, "Ann", "--key 12ab").wait().failed("20 hexadecimal digits");
}

#[test]
fn a_second_server_on_one_data_directory_takes_neither_the_key_nor_the_console() {
    let machine = Machine::new();
    let first = machine.server("");
    let key = printed_key(&first);
    assert_ne!(printed_key(&machine.server("--no-journal")), key);
    assert_eq!(Listening::read(&machine.data_dir()).unwrap().game, first.address);
    drop(first);
    assert_eq!(printed_key(&machine.server("--no-journal")), key);
}

#[test]
fn a_program_that_takes_the_servers_address_gets_nothing_and_the_player_is_told() {
    let machine = Machine::new();
    let server = machine.server(&format!("{SETS} --listen {}:0", Server::own_ip()));
    let address = server.address;
    let [ann, _bo] = ["Ann", "Bo"].map(|name| machine.seat(&server, name));
    let hand = ann.expect("Your hand:");
    ann.send(&format!("host {}", host_key(&machine))).expect("You are the host");
    drop(server);

    let listener = TcpListener::bind(address).unwrap();
    for _call in 0..4 {
        let key = ServerKey::new(Secret([1; 32]));
        let heard = Peer::pick_up_as(pick_up(&listener), &key).map(|mut peer| peer.rest());
        assert_eq!(heard.unwrap_or_default(), []);
    }
    ann.expect("is not your server: it has another key");
    drop(listener);

    let _server = machine.server(&format!("{SETS} --listen {address}"));
    ann.expect("Connected again");
    assert_eq!(ann.send("hand").expect("Your hand:"), hand);
    assert_eq!(ann.lines().iter().filter(|line| line.contains("not your server")).count(), 1);
}

#[test]
fn a_seat_is_found_again_at_any_address_of_its_server() {
    let machine = Machine::new();
    let server = machine.server(SETS);
    let [mut ann, _bo] = ["Ann", "Bo"].map(|name| machine.seat(&server, name));
    let hand = ann.expect("Your hand:");
    ann.kill();
    let elsewhere = Proxy::new(server.address);
    assert_eq!(machine.seat(&elsewhere, "Ann").expect("Your hand:"), hand);
}

#[test]
fn each_key_and_name_has_its_own_token_and_each_key_its_own_mark_of_the_device() {
    let machine = Machine::new();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let greeting = |key: u8, name: &str| {
        let _client = machine.client(listener.local_addr().unwrap(), name, "");
        let key = ServerKey::new(Secret([key; 32]));
        let heard = Peer::pick_up_as(pick_up(&listener), &key).unwrap().receive();
        let Some(ClientMessage::Hello(hello)) = heard else { panic!("{heard:?}") };
        hello
    };
    let [ann, again, bo, abroad] =
        [(1, "Ann"), (1, "ANN"), (1, "Bo"), (2, "Ann")].map(|(key, name)| greeting(key, name));
    assert!(ann.token == again.token && ann.token != bo.token && ann.token != abroad.token);
    assert!(ann.device == bo.device && ann.device != abroad.device);
}

#[test]
fn a_token_that_release_0_1_filed_by_address_keeps_its_seat_and_goes_to_no_second_key() {
    let machine = Machine::new();
    let server = machine.server(&format!("{SETS} --seed 1"));
    let ClientMessage::Hello(greeting) = hello("Ann", Wish::AnySeat) else { unreachable!() };
    let before_upgrade = Peer::join(server.address, "Ann", Wish::AnySeat);
    let bo = Machine::new().seat(&server, "Bo");
    bo.expect("Your hand:");
    drop(before_upgrade);
    bo.expect("Ann has lost the connection");

    let tap = Tap::new(server.address);
    let label = format!("localhost {} ann", tap.address.port());
    let file = machine.data_dir().join(format!("tokens/{:.32}", Digest::of(label.as_bytes())));
    std::fs::create_dir(file.parent().unwrap()).unwrap();
    std::fs::write(&file, greeting.token.0).unwrap();
    machine.client(&tap, "Ann", "").expect("You are in seat 1 at table 1");
    assert!(!file.exists() && tokens(&machine) == [greeting.token]);
}

#[test]
fn a_lost_or_damaged_key_stops_the_server_until_the_host_asks_for_a_new_one() {
    let machine = Machine::new();
    let key = printed_key(&machine.server(""));
    let file = machine.data_dir().join("server-key");
    let sound = std::fs::read(&file).unwrap();
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777, 0o600);
    let refuses = |options: &str, cause: &str| {
        let refusal = Process::spawn(&mut machine.server_command(options)).wait().failed(cause);
        assert!(refusal.contains("server-key") && refusal.contains("--new-key"), "{refusal}");
    };
    assert_eq!(printed_key(&machine.server("--new-key")), key, "a sound key was replaced");

    std::fs::remove_file(&file).unwrap();
    refuses("", "missing");
    refuses("--no-journal", "missing");
    assert!(!file.exists());
    for (contents, cause) in
        [(&[][..], "empty"), (&sound[..40], "damaged"), (&[0xff; 65], "damaged")]
    {
        std::fs::write(&file, contents).unwrap();
        refuses("", cause);
        assert_eq!(std::fs::read(&file).unwrap(), contents);
    }
    let new = printed_key(&machine.server("--new-key"));
    assert_ne!(new, key);
    assert_eq!(printed_key(&machine.server("")), new);
}

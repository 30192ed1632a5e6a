//! Interfaces, the default port, failing networks and discovery, each in namespaces of its own.

use switch_protocol::channel::Fingerprint;

use super::keys::join_arguments;
use crate::harness::{CLIENT, Machine, Process, SERVER, Server, Terminal, eventually};

const NO_IPV6: &str = "echo 1 > /proc/sys/net/ipv6/conf/all/disable_ipv6";

/// A server without the harness's loopback address.
fn lan_server(machine: &Machine, options: &str) -> Server {
    let server = Server::start(&mut machine.command(SERVER, options));
    server.expect("players join with");
    server
}

/// A host and a guest on 192.168.7.0/24.
fn lan() -> Option<(Machine, Machine)> {
    let host = Machine::isolated()?;
    let guest = host.neighbour();
    host.link(&guest, "eth0", "192.168.7");
    Some((host, guest))
}

const A: u8 = 1;
const PTR: u8 = 12;

/// Asks by mDNS, from one of the `asker`'s addresses, until an answer comes. Returns it in hexadecimal.
fn ask(asker: &Machine, from: &str, name: &str, record_type: u8) -> String {
    const SCRIPT: &str = r#"
import select, sys
from socket import *
own, name, kind, group = inet_aton(sys.argv[1]), sys.argv[2], int(sys.argv[3]), "224.0.0.251"
labels = b"".join(bytes([len(label)]) + label for label in name.encode().split(b"."))
mdns = socket(type=SOCK_DGRAM)
mdns.bind(("", 5353))
mdns.setsockopt(IPPROTO_IP, IP_MULTICAST_IF, own)
mdns.setsockopt(IPPROTO_IP, IP_MULTICAST_LOOP, 0)
mdns.setsockopt(IPPROTO_IP, IP_ADD_MEMBERSHIP, inet_aton(group) + own)
for _ in range(200):
    mdns.sendto(bytes([0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]) + labels + bytes([0, 0, kind, 0, 1]), (group, 5353))
    if select.select([mdns], [], [], 0.15)[0]:
        sys.exit(print(mdns.recv(1500).hex()))
"#;
    let mut python = asker.command("python3", "-c");
    python.args([SCRIPT, from, name, &record_type.to_string()]);
    Process::spawn(&mut python).wait().succeeded().remove(0)
}

#[test]
fn the_default_port_answers_to_every_name_for_this_machine() {
    let Some(machine) = Machine::isolated() else { return };
    let server = lan_server(&machine, "");
    assert_eq!(server.address.port(), 5252);
    let addresses = ["localhost", "127.0.0.1", "::1", "[::1]", "[::1]:5252", "LOCALHOST:5252"];
    for (n, address) in addresses.into_iter().enumerate() {
        machine.seat(address, &format!("Player {n}"));
    }
    assert!(machine.data_dir().join("host-key").exists());
}

#[test]
fn it_all_works_where_ipv6_is_off() {
    let Some(machine) = Machine::isolated() else { return };
    machine.configure(NO_IPV6);
    let _server = lan_server(&machine, "");
    machine.seat("localhost", "Ann");
    machine.seat("127.0.0.1", "Bo");
    machine.client("::1", "Cy", "").wait().failed("cannot reach [::1]:5252");
    machine.run("solo --pace 0s", "").succeeded();
}

#[test]
fn each_interface_gets_a_labelled_join_command_that_works_and_the_lan_comes_first() {
    let Some(host) = Machine::isolated() else { return };
    let guest = host.neighbour();
    for (interface, subnet) in [("docker0", "172.17.0"), ("wg0", "10.8.0"), ("wlan0", "192.168.7")]
    {
        host.link(&guest, interface, subnet);
    }
    let server = Server::start(&mut host.command(SERVER, ""));
    for (label, ip) in [("LAN", "192.168.7.1"), ("VPN", "10.8.0.1"), ("containers", "172.17.0.1")] {
        let line = server.expect("switch-client ");
        assert!(line.contains(&format!("{label}: switch-client {ip}:5252 --key ")), "{line}");
        guest.seat(join_arguments(&line), label);
    }
    assert_eq!(server.lines().iter().filter(|line| line.contains("switch-client ")).count(), 3);
    assert!(!server.lines().concat().contains("0.0.0.0"));
}

#[test]
fn a_failure_to_connect_names_the_address_with_a_hint_that_fits() {
    let Some((host, guest)) = lan() else { return };
    let _server = lan_server(&host, "");
    host.drop_packets("tcp dport 5252");
    let cases = [
        ("192.168.7.1:5252", "firewall"),
        ("192.168.7.1:5000", "no server is running"),
        ("10.9.9.9:5252", "check the address and your network"),
        ("nowhere.invalid", "spelling"),
    ];
    let clients = cases.map(|(address, _)| guest.client(address, "Ann", ""));
    for (mut client, (address, hint)) in clients.into_iter().zip(cases) {
        assert!(client.wait().failed(hint).contains(address));
    }
    let mut elsewhere = host.command(SERVER, "--listen 192.168.7.2");
    Process::spawn(&mut elsewhere).wait().failed("this machine's addresses");
}

#[test]
fn a_server_is_found_on_the_clients_second_interface_and_again_after_a_crash() {
    let Some(guest) = Machine::isolated() else { return };
    let router = guest.neighbour();
    let host = guest.neighbour();
    router.link(&guest, "eth0", "192.168.1");
    host.link(&guest, "eth1", "192.168.2");
    let _server = lan_server(&host, "--game sets");
    let mut ann = guest.client("", "Ann", "");
    ann.expect("Found 192.168.2.1:5252");
    let hand = ann.send("bot").send("start").expect("Your hand:");
    ann.kill();
    assert_eq!(guest.client("", "Ann", "").expect("Your hand:"), hand);
}

#[test]
fn a_server_that_is_reachable_two_ways_is_listed_once() {
    let Some((host, guest)) = lan() else { return };
    host.link(&guest, "wlan0", "192.168.8");
    let _server = lan_server(&host, "");
    guest.seat("", "Ann");
    host.seat("", "Host");
}

#[test]
fn two_servers_give_a_choice_at_a_terminal_and_an_error_in_a_pipe() {
    let Some((host, guest)) = lan() else { return };
    let _first = lan_server(&host, "");
    let second = lan_server(&host, "--listen 6000 --game sets --no-journal");
    let refusal = guest.client("", "Ann", "").wait().failed("several servers");
    assert!(refusal.contains("192.168.7.1:5252") && refusal.contains("192.168.7.1:6000"));

    let terminal = Terminal::spawn(&guest.command(CLIENT, "--name Ann"), 80);
    assert!(terminal.expect("2. 192.168.7.1:6000").contains("sets"));
    terminal.expect_prompt("Which server").press("3\r").expect("from 1 to 2");
    terminal.press("2\r").expect("You are in seat 1 at table 1 (sets");
    second.expect("Ann");
}

#[test]
fn a_server_that_is_unannounced_or_behind_blocked_multicast_leaves_a_hint_to_type_its_address() {
    let Some((host, guest)) = lan() else { return };
    let _unannounced = lan_server(&host, "--no-announce");
    let _on_loopback = host.server("--no-journal");
    let far_host = host.neighbour();
    let blocked = host.neighbour();
    far_host.link(&blocked, "eth0", "192.168.9");
    blocked.drop_packets("udp dport 5353");
    let _announced = lan_server(&far_host, "");
    for mut client in [&guest, &host, &blocked].map(|machine| machine.client("", "Ann", "")) {
        client.wait().failed("switch-client ADDRESS");
    }
    guest.seat("192.168.7.1", "Ann");
    blocked.seat("192.168.9.1", "Ann");
}

#[test]
fn the_default_routes_address_comes_first_whatever_the_adapters_are_called() {
    let Some(host) = Machine::isolated() else { return };
    let guest = host.neighbour();
    for (interface, subnet) in
        [("VMware8", "192.168.40"), ("eth2", "192.168.56"), ("br-lan", "10.0.7")]
    {
        host.link(&guest, interface, subnet);
    }
    host.configure("ip route add default via 10.0.7.2");
    let server = lan_server(&host, "");
    for ip in ["10.0.7.1", "192.168.56.1", "192.168.40.1"] {
        assert!(server.expect("switch-client ").contains(ip));
    }
    server.expect("web page at http://10.0.7.1:5253/");
}

#[test]
fn a_server_that_is_announced_behind_a_firewall_is_named_with_the_advice() {
    let Some((host, guest)) = lan() else { return };
    let _server = lan_server(&host, "--game sets");
    host.drop_packets("tcp dport 5252");
    let advice = guest.client("", "Ann", "").wait().failed("firewall must let in TCP port 5252");
    assert!(advice.contains("192.168.7.1:5252 (sets on "), "{advice}");
}

/// A server that has just answered one search may not answer the next for a second.
#[test]
fn a_server_that_has_just_announced_itself_is_not_missed_and_a_key_chooses() {
    let Some((host, guest)) = lan() else { return };
    let other_host = host.neighbour();
    // Over IPv6 it would still be free to answer.
    other_host.configure(NO_IPV6);
    other_host.link(&guest, "eth1", "192.168.8");
    let _first = lan_server(&host, "");
    let second = lan_server(&other_host, "--game sets");
    let join = second.expect("switch-client ");
    // By its third answer the other server has been quiet for over a second.
    for _answer in 0..3 {
        ask(&guest, "192.168.8.2", "_switch-game._tcp.local", PTR);
    }
    guest.client("", "Ann", "").wait().failed("several servers");
    let (_, key) = join_arguments(&join).split_once(' ').unwrap();
    guest.client("", "Ann", key).expect("at table 1 (sets");
}

#[test]
fn the_log_the_qr_code_and_the_players_follow_a_network_that_comes_after_the_start() {
    let Some(host) = Machine::isolated() else { return };
    let server = Terminal::spawn(&host.command(SERVER, ""), 80);
    server.expect("web page at http://127.0.0.1:5253/");
    let ann = host.seat("localhost", "Ann");
    server.expect("Ann");
    assert!(!server.raw().contains('▀'));
    let guest = host.neighbour();
    host.link(&guest, "eth0", "192.168.7");
    server.expect("LAN: switch-client 192.168.7.1:5252 --key ");
    server.expect("web page at http://192.168.7.1:5253/");
    server.expect("▀");
    ann.expect("http://192.168.7.1:5253/");
    guest.seat("", "Bo");
}

#[test]
fn when_the_hosts_address_changes_terminals_find_it_again_in_their_seats() {
    let Some((host, guest)) = lan() else { return };
    let server = lan_server(&host, "--game sets --players 3 --rounds 1 --pace 0s --turn-time 1h");
    let join = server.expect("switch-client ");
    let old = join_arguments(&join);
    let mut players = [
        host.seat_json(old, "Host"),
        guest.seat_json("192.168.7.1", "Ann"),
        guest.seat_json(old, "Bo"),
    ];
    let hands = players.each_ref().map(|player| player.event("hand")["cards"].clone());
    players[2].kill();
    host.configure(
        "ip address flush dev eth0 scope global; ip address add 192.168.7.9/24 dev eth0",
    );
    server.expect("LAN: switch-client 192.168.7.9:5252");
    for _player in 0..2 {
        server.expect("the host's address has gone");
    }
    // The command that Bo has still names the old address.
    players[2] = guest.seat_json(old, "Bo");
    for player in &players[..2] {
        player.event_that("connection", |connection| connection["connected"] == true);
    }
    // Ann's connection only fell silent, and she did not have to wait for it to be given up.
    assert_eq!(players[1].events("connection")[0]["text"], "* Lost the server (it has moved).");
    for (player, hand) in players.iter().zip(hands) {
        player.take_turn();
        assert_eq!(player.events("hand")[0]["cards"], hand);
    }
    players[0].event("result");
}

#[test]
fn a_server_that_is_silent_and_still_announced_at_its_address_is_waited_for() {
    let Some((host, guest)) = lan() else { return };
    let _server = lan_server(&host, "");
    let ann = guest.seat("192.168.7.1", "Ann");
    // It could still be reached over IPv6.
    host.drop_packets("ip daddr 192.168.7.1 tcp dport 5252");
    assert!(ann.send("say hello").expect("Lost the server").contains("it does not answer"));
}

#[test]
fn the_local_name_follows_the_address_and_outlasts_a_restart() {
    let Some((host, guest)) = lan() else { return };
    let first = lan_server(&host, "");
    let key: Fingerprint = first.expect("--key").rsplit(' ').next().unwrap().parse().unwrap();
    let resolves_to = |address: &str| {
        // An A record ends with the length 4 and the address.
        let record = format!("0004{address}");
        let answer = || ask(&guest, "192.168.7.2", &key.local_name(), A);
        eventually("the address", || answer().contains(&record).then_some(()));
    };
    resolves_to("c0a80701");
    drop(first);
    let _second = lan_server(&host, "");
    host.configure(
        "ip address flush dev eth0 scope global; ip address add 192.168.7.9/24 dev eth0",
    );
    resolves_to("c0a80709");
}

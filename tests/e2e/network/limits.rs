//! Who gets in, and the limits that docs/hosting.md states.

use std::io::{Read, Write};
use std::net::TcpStream;

use switch_games::switch::Pass;
use switch_games::{Action, ClientMessage, Dealt, Denied, Farewell, Request, ServerMessage};
use switch_protocol::Wish;
use switch_protocol::channel::{Channel, GREETING};

use crate::harness::{Machine, Peer, Process, SERVER, Server, dial, eventually, hello};
use crate::party::Party;
use crate::storage::journal::games_on_record;

/// A server's machine and a player's on one cable, with addresses that are kept for documentation.
/// The player reaches the server from `source`, as if through a router.
fn routed(source: &str) -> Option<(Machine, Machine)> {
    let host = Machine::isolated()?;
    let guest = host.neighbour();
    host.link(&guest, "cable", "192.0.2");
    host.configure("ip route add default via 192.0.2.2");
    guest.configure(&format!(
        "ip address replace {source}/32 dev lo; ip route add 192.0.2.1/32 dev cable src {source}"
    ));
    Some((host, guest))
}

#[test]
fn a_public_address_is_refused_unless_the_host_allows_it() {
    let Some((host, guest)) = routed("203.0.113.9") else { return };
    // On the IPv6 socket the same player arrives as a mapped address.
    for listen in ["0.0.0.0:5252", "5252"] {
        let server = host.server(&format!("--listen {listen} --no-announce"));
        guest.client("192.0.2.1", "Ann", "").wait().failed("--allow-public");
        assert!(server.expect("turned away").contains("203.0.113.9"));
    }
    let _server = host.server("--listen 5252 --no-announce --allow-public");
    guest.seat("192.0.2.1", "Ann");
}

#[test]
fn a_private_range_and_the_hosts_own_subnet_get_in() {
    for source in ["10.1.2.3", "192.0.2.2"] {
        let Some((host, guest)) = routed(source) else { return };
        let server = host.server("--listen 5252 --no-announce");
        guest.seat("192.0.2.1", "Ann");
        assert!(server.expect("connected").contains(source));
    }
}

#[test]
fn a_tailscale_address_gets_in_only_where_the_host_has_one() {
    let Some((host, guest)) = routed("100.101.2.3") else { return };
    let _server = host.server("--listen 5252 --no-announce");
    guest.client("192.0.2.1", "Ann", "").wait().failed("--allow-public");
    host.configure("ip address add 100.80.1.1/32 dev cable");
    guest.configure("ip route add 100.80.1.1/32 dev cable src 100.101.2.3");
    guest.seat("100.80.1.1", "Ann");
}

/// The server is stopped within a turn or two of the flood, which shows what it had done by then.
#[test]
fn a_message_does_not_wait_for_the_handshakes_that_came_before_it() {
    const CALLS: usize = 400;
    let machine = Machine::new();
    let server = machine.server("");
    let callers: Vec<_> = (0..CALLS).map(|_| dial(server.address)).collect();
    // The listener takes connections in order, so once Ann is in it has taken them all.
    let mut ann = Peer::join(server.address, "Ann", Wish::Lobby);
    let mut call = Vec::new();
    Channel::<ServerMessage>::call(&mut call).unwrap();
    server.signal("STOP");
    for mut caller in &callers {
        caller.write_all(&call).unwrap();
    }
    ann.send(&[ClientMessage::Ping]);
    server.signal("TERM");
    server.signal("CONT");
    assert_eq!(ann.rest(), [ServerMessage::Pong, ServerMessage::Bye(Farewell::Stopping)]);
    let is_answered = |mut caller: &TcpStream| matches!(caller.read(&mut [0]), Ok(1));
    let answered = callers.iter().filter(|caller| is_answered(caller)).count();
    assert!((1..CALLS / 2).contains(&answered), "{answered} were answered");
}

/// On loopback the limit for one address does not apply, so this needs a network.
#[test]
fn a_classroom_behind_one_address_reconnects_at_once() {
    let Some((host, guest)) = routed("10.1.2.3") else { return };
    let arguments = "--listen 5252 --no-announce --game sets --players 3 --turn-time 1h";
    let mut server = host.server(arguments);
    let pupils: Vec<Process> =
        (0..30).map(|n| guest.seat("192.0.2.1", &format!("Pupil {n}"))).collect();
    let hands: Vec<String> = pupils.iter().map(|pupil| pupil.expect("Your hand:")).collect();
    server.kill();
    let _server = host.server(arguments);
    for (pupil, hand) in pupils.iter().zip(hands) {
        pupil.expect("You are in seat ");
        assert_eq!(pupil.send("hand").expect("Your hand:"), hand);
    }
}

#[test]
fn whoever_does_not_finish_greeting_in_time_is_cut_off() {
    let machine = Machine::new();
    let server = machine.server("");
    let mut silent = Peer::connect(server.address);
    let mut dripping = Peer::connect(server.address);
    let mut slow_caller = dial(server.address);
    slow_caller.write_all(&GREETING).unwrap();
    dripping.write(&4000_u16.to_be_bytes());
    // Each byte waits for a read to time out, until the server hangs up.
    dripping.stream.set_read_timeout(Some(std::time::Duration::from_millis(200))).unwrap();
    let is_cut_off = (0..200).any(|_| {
        dripping.write(&[0]);
        match dripping.stream.read(&mut [0; 64]) {
            Ok(length) => length == 0,
            Err(error) => error.kind() == std::io::ErrorKind::ConnectionReset,
        }
    });
    assert!(is_cut_off);
    assert_eq!(silent.rest(), []);
    assert_eq!(slow_caller.read(&mut [0]).unwrap(), 0);
    for reason in ["it did not greet in time", "a frame stalled", "a frame stalled"] {
        server.expect(reason);
    }
}

#[test]
fn a_frame_is_taken_up_to_its_limit_and_refused_by_its_header_beyond() {
    let machine = Machine::new();
    let server = machine.server("");
    let mut ann = Peer::join(server.address, "Ann", Wish::Lobby);
    // The tags, the serial and the text's length take six bytes.
    assert_eq!(ann.request(Request::Say("x".repeat(4096 - 6).into())), Err(Denied::ChatLength));
    for length in [4097, u32::MAX] {
        let mut peer = Peer::join(server.address, &format!("Bo {length}"), Wish::Lobby);
        peer.send_frames(&[&[252], &length.to_le_bytes()[..]].concat());
        let reason = format!("a frame of {length} bytes is over the limit of 4096");
        assert_eq!(peer.rest(), [ServerMessage::Bye(Farewell::Garbled(reason.as_str().into()))]);
        server.expect(&reason);
    }
    assert_eq!(ann.request(Request::Say("still here".into())), Ok(()));
}

#[test]
fn a_move_is_taken_while_chat_and_commands_are_throttled() {
    let machine = Machine::new();
    let server = machine.server("--game sets --seed 1 --pace 0s --players 2");
    let mut ann = Peer::join(server.address, "Ann", Wish::AnySeat);
    let bo = machine.seat_json(&server, "Bo");
    let began = ann.began();
    let Dealt::Sets(holding) = &began.dealt else { panic!("{began:?}") };
    let action = Action::Sets(Pass { round: 1, card: holding.hand.cards()[0] });
    let mut requests = vec![Request::Tables { from: 2 }; 2000];
    requests.extend(vec![Request::Say("spam".into()); 200]);
    requests.push(Request::Act { game: began.lineup.key, action });
    ann.ask(requests.clone());

    let answers: Vec<_> = requests.iter().map(|_| ann.answer()).collect();
    for (answers, burst) in [(&answers[..2000], 500), (&answers[2000..2200], 50)] {
        assert!(answers[..burst].iter().all(Result::is_ok));
        assert!(answers.contains(&Err(Denied::TooFast)));
    }
    assert_eq!(answers[2200], Ok(()));
    assert_eq!(bo.event("chose")["player"], "Ann");
}

/// A server under limits that it cannot raise, such as `--nofile=128`.
pub fn limited(machine: &Machine, limits: &str, arguments: &str) -> Server {
    let mut command = machine.command("prlimit", limits);
    command.arg(SERVER).args(arguments.split(' ')).args(["--listen", "127.0.0.1:0"]);
    Server::start(command.env("MALLOC_ARENA_MAX", "1"))
}

fn descriptors(server: &Server) -> usize {
    std::fs::read_dir(format!("/proc/{}/fd", server.id())).unwrap().count()
}

/// A figure from the kernel's status of the server, in KiB.
pub fn memory(server: &Server, figure: &str) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.id())).unwrap();
    status.split_once(figure).unwrap().1.split_whitespace().nth(1).unwrap().parse().unwrap()
}

#[test]
fn the_descriptor_limit_is_raised_and_past_it_newcomers_are_told_while_games_go_on() {
    let machine = Machine::new();
    let server = limited(&machine, "--nofile=64:256", "--game sets --pace 0s --rounds 2");
    let party = Party::start(Party::seat(&machine, &server, &["Ann", "Bo"]));
    let guest = |n: usize| Peer::join(server.address, &format!("Guest {n}"), Wish::Lobby);
    let crowd: Vec<Peer> = (0..256 - 96 - 2).map(guest).collect();
    machine.client(&server, "Late", "").wait().failed("it can take; try again later");
    let players = party.play_out();
    assert_eq!(players[0].send("history").event("history")["games"][0]["id"], 1);

    let when_full = descriptors(&server);
    drop(crowd);
    eventually("room", || (descriptors(&server) < when_full / 2).then_some(()));
    machine.seat(&server, "Late");
}

#[test]
fn games_go_on_and_are_kept_when_no_descriptor_is_left() {
    let machine = Machine::new();
    let server = machine.server("--game sets --pace 0s --rounds 2");
    let party = Party::start(Party::seat(&machine, &server, &["Ann", "Bo"]));
    let allow = |limit: usize| {
        let arguments = format!("--pid {} --nofile={limit}:", server.id());
        Process::spawn(&mut machine.command("prlimit", &arguments)).wait().succeeded();
    };
    allow(3);
    let waiting = dial(server.address);
    server.expect("cannot accept connections for now");
    let _players = party.play_out();
    assert_eq!(games_on_record(&machine), 1);

    allow(256);
    let mut waiting = Peer::call(waiting);
    waiting.send(&[hello("Cy", Wish::Lobby)]);
    waiting.ready();
}

#[test]
fn a_thousand_abandoned_tables_are_freed_after_the_grace_time() {
    const TABLES: usize = 1000;
    let machine = Machine::new();
    let server =
        machine.server("--game race --players 1 --placement anywhere --grace 200ms --no-journal");
    server.expect("web page at");
    // The journal is off, since its cache would blur the figures.
    rlimit::increase_nofile_limit(4 * TABLES as u64).unwrap();
    let idle = descriptors(&server);
    let mut in_use = vec![memory(&server, "RssAnon")];
    for wave in 0..4 {
        let open_table = |n| {
            let mut greeting = hello(&format!("Guest {n}"), Wish::AnySeat);
            // With a new token, only a name that is free again can be had.
            if let ClientMessage::Hello(hello) = &mut greeting {
                hello.token = hello.token.derive(wave);
            }
            let mut guest = Peer::connect(server.address);
            guest.send(&[greeting]);
            guest
        };
        let mut guests: Vec<Peer> = (0..TABLES).map(open_table).collect();
        for guest in &mut guests {
            guest.ready();
        }
        drop(guests);
        for _ in 0..TABLES {
            server.expect("table closed");
        }
        eventually("descriptors to be freed", || (descriptors(&server) <= idle).then_some(()));
        in_use.push(memory(&server, "RssAnon"));
    }
    println!("KiB in use at the start, and after each wave of {TABLES} tables: {in_use:?}");
    // The allocator keeps what is freed, so the sign is that later waves take that again.
    assert!(in_use[4].saturating_sub(in_use[1]) < in_use[1] - in_use[0], "{in_use:?}");
    let ann = machine.seat_json(&server, "Ann");
    assert_eq!(ann.send("tables").event("tables")["tables"].as_array().unwrap().len(), 1);
}

//! Peers that do not keep to the protocol, at either end.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener};

use switch_games::{Farewell, Request, ServerMessage};
use switch_protocol::channel::{Channel, GREETING, VERSION};
use switch_protocol::{TableRef, Wish};

use crate::harness::{Direction, Machine, Peer, Proxy, Server, dial, pick_up, strings};

/// How release 0.1 greets.
const OTHER_GREETING: &[u8] = b"SWITCH\x00\x01";

/// All that the server answers to `bytes` and the end of the stream.
fn answer_to(server: &Server, bytes: &[u8]) -> Vec<u8> {
    let mut stream = dial(server.address);
    let mut answer = Vec::new();
    stream.write_all(bytes).unwrap();
    stream.shutdown(Shutdown::Write).unwrap();
    stream.read_to_end(&mut answer).unwrap();
    answer
}

pub fn warnings(server: &Server) -> usize {
    server.lines().iter().filter(|line| line.contains("WARN")).count()
}

#[test]
fn the_server_greets_another_version_with_its_own_and_logs_both() {
    let machine = Machine::new();
    let server = machine.server("");
    assert_eq!(answer_to(&server, &[OTHER_GREETING, &[0, 0, 0, 1, 3]].concat()), GREETING);
    assert!(server.expect("version 1,").contains(&format!("version {VERSION}")));
}

#[test]
fn the_client_says_what_it_found_instead_of_a_server() {
    let versions = format!("version 1, and this program version {VERSION}; use the same release");
    let forged = [&GREETING[..], &[0, 96], &[9; 96]].concat();
    let cases: [(&[u8], &str); 5] = [
        (OTHER_GREETING, &versions),
        (b"SSH-2.0-OpenSSH_9.6\r\n", "does not speak the SWITCH protocol"),
        (b"HTTP/1.1 400 Bad Request\r\n\r\n", "does not speak the SWITCH protocol"),
        (&forged, "handshake is not valid"),
        (b"", "closed the connection"),
    ];
    for (answer, cause) in cases {
        let machine = Machine::new();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let mut client = machine.client(&address, "Ann", "");
        let mut service = pick_up(&listener);
        service.read_exact(&mut [0; 42]).unwrap();
        service.write_all(answer).unwrap();
        service.shutdown(Shutdown::Write).unwrap();
        assert!(client.wait().failed(cause).contains(&address));
        assert_eq!(service.read(&mut [0]).unwrap(), 0, "the client said more than its call");
    }
}

#[test]
fn the_client_gives_up_on_a_server_whose_frames_are_too_long() {
    let machine = Machine::new();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut client = machine.client(listener.local_addr().unwrap(), "Ann", "");
    let mut server = Peer::accept(&listener);
    server.send_frames(&[252, 0xff, 0xff, 0xff, 0xff]);
    client.wait().failed("over the limit");
}

#[test]
fn a_bad_handshake_or_frame_closes_that_connection_with_one_log_line_and_the_game_goes_on() {
    let machine = Machine::new();
    let server = machine.server("--game sets --players 2 --rounds 1 --pace 0s");
    let proxy = Proxy::new(server.address);
    let players = [machine.seat_json(&proxy, "Ann"), machine.seat_json(&server, "Bo")];
    let mut call = Vec::new();
    Channel::<ServerMessage>::call(&mut call).unwrap();
    let openings = [
        (b"GET / HTTP/1.1\r\n\r\n".to_vec(), "does not speak"),
        ([&GREETING[..], &[0xff; 4]].concat(), "handshake is not valid"),
        // A ping in the clear.
        ([&GREETING[..], &[1, 3]].concat(), "handshake is not valid"),
        (call[..30].to_vec(), "closed it"),
        (call, "closed it"),
        (proxy.sent(), "handshake is not valid"),
    ];
    for (bytes, reason) in &openings {
        answer_to(&server, bytes);
        assert!(server.expect("WARN").contains(reason), "{reason}");
    }

    let recorded = proxy.sent();
    let mut replayer = dial(server.address);
    replayer.write_all(&recorded[..42]).unwrap();
    replayer.read_exact(&mut [0; 106]).unwrap();
    replayer.write_all(&recorded[42..]).unwrap();
    assert_eq!(replayer.read(&mut [0]).unwrap(), 0);
    assert!(server.expect("WARN").contains("damaged or forged"));

    let frames: [(&[u8], &str); 5] = [
        (&[252, 0xff, 0xff, 0xff, 0xff], "over the limit"),
        (&[0], "malformed"),
        (&[3, 200, 1, 2], "malformed"),
        // A ping with a byte to spare, and a greeting whose name claims 2^46 bytes.
        (&[2, 3, 0], "malformed"),
        (&[10, 0, 253, 0, 0, 0, 0, 0, 0x40, 0, 0], "malformed"),
    ];
    for (bytes, reason) in frames {
        let mut peer = Peer::connect(server.address);
        peer.send_frames(bytes);
        let rest = peer.rest();
        let [ServerMessage::Bye(Farewell::Garbled(told))] = &rest[..] else { panic!("{rest:?}") };
        assert!(told.as_str().contains(reason) && server.expect("WARN").contains(reason));
    }
    for player in &players {
        player.take_turn();
    }
    players[0].event("result");
    server.expect("Winner is: ");
    assert_eq!(warnings(&server), openings.len() + 1 + frames.len());
}

#[test]
fn one_changed_byte_either_way_costs_a_reconnection_and_nothing_else() {
    let machine = Machine::new();
    let server = machine.server("");
    let proxy = Proxy::new(server.address);
    let ann = machine.seat(&proxy, "Ann");
    let bo = machine.seat(&server, "Bo");
    ann.expect("Bo");
    for (direction, word) in [(Direction::ToServer, "up"), (Direction::ToClient, "down")] {
        proxy.damage(direction);
        ann.send(&format!("say {word}")).expect("Connected again");
        ann.send("say done");
        bo.expect("<Ann> done");
        ann.expect("<Ann> done");
        assert_eq!(
            bo.lines().iter().filter(|line| line.ends_with(&format!("> {word}"))).count(),
            1
        );
    }
    server.expect("damaged or forged");
}

#[test]
fn joining_and_leaving_in_one_write_while_the_owner_starts_gives_one_seat_at_most() {
    let machine = Machine::new();
    let server = machine.server("--pace 0s --rounds 1 --seed 1");
    let mut owners = Vec::new();
    for table in 1..=10 {
        let owner = machine.seat_json(&server, &format!("Owner {table}"));
        owner.send("bot").event("notice");
        let name = format!("Eve {table}");
        let mut eve = Peer::join(server.address, &name, Wish::Lobby);
        let join = Request::Join(Some(TableRef::Number(table)));
        let requests = [join.clone(), Request::Leave, join.clone(), join];
        // The start comes before, among or after Eve's requests.
        let (early, late) = requests.split_at(table as usize % 5);
        eve.ask(early.to_vec());
        owner.send("start");
        eve.ask(late.to_vec());

        let players = owner.event("result")["players"].as_array().unwrap().clone();
        assert!(players.iter().filter(|player| player["name"] == name).count() <= 1);
        let mut cards: Vec<_> =
            players.iter().flat_map(|player| strings(&player["hand"])).collect();
        cards.sort();
        assert!(cards.len() == 52 && cards.windows(2).all(|pair| pair[0] != pair[1]));
        // The next owner is then seated at a table of their own.
        owner.send("lock").event_that("table", |table| table["locked"] == true);
        owners.push(owner);
    }
}

//! Peers that do not keep to the protocol, at either end.

use std::io::Read;
use std::net::TcpListener;

use switch_protocol::frame::{GREETING, VERSION};
use switch_protocol::{ClientMessage, Request, TableRef, Wish};

use crate::harness::{Machine, Peer, strings};

const OTHER_GREETING: &[u8] = b"SWITCH\x00\x63";

#[test]
fn the_server_greets_another_version_with_its_own_and_logs_both() {
    let machine = Machine::new();
    let server = machine.server("");
    let (mut peer, mut answer) = (Peer::connect(server.address), Vec::new());
    peer.write(OTHER_GREETING);
    peer.stream.read_to_end(&mut answer).unwrap();
    assert_eq!(answer, GREETING);
    assert!(server.expect("version 99").contains(&format!("version {VERSION}")));
}

#[test]
fn the_client_says_what_it_found_instead_of_a_server() {
    let versions = format!("version 99, and this program version {VERSION}");
    let oversized = [&GREETING[..], &[0xff; 4]].concat();
    let cases: [(&[u8], &str); 5] = [
        (OTHER_GREETING, &versions),
        (b"SSH-2.0-OpenSSH_9.6\r\n", "does not speak the SWITCH protocol"),
        (b"HTTP/1.1 400 Bad Request\r\n\r\n", "does not speak the SWITCH protocol"),
        (&oversized, "over the limit"),
        (b"", "closed the connection"),
    ];
    for (answer, cause) in cases {
        let (machine, listener) = (Machine::new(), TcpListener::bind("127.0.0.1:0").unwrap());
        let address = listener.local_addr().unwrap().to_string();
        let mut client = machine.client(&address, "Ann", "");
        let mut service = Peer::accept(&listener);
        service.receive();
        service.write(answer);
        drop(service);
        assert!(client.wait().failed(cause).contains(&address));
    }
}

#[test]
fn a_bad_frame_closes_that_connection_with_one_log_line_and_the_game_goes_on() {
    let machine = Machine::new();
    let server = machine.server("--game sets --players 2 --rounds 1 --pace 0s");
    let players = ["Ann", "Bo"].map(|name| machine.seat_json(&server, name));
    let framed = |body: &[u8]| [&GREETING, &(body.len() as u32).to_be_bytes()[..], body].concat();
    let cases = [
        (b"GET / HTTP/1.1\r\n\r\n".to_vec(), "does not speak"),
        ([&GREETING[..], &[0xff; 4]].concat(), "over the limit"),
        (framed(&[]), "malformed"),
        (framed(&[200, 1, 2]), "malformed"),
        // A ping with a byte to spare, and a greeting whose name claims 2^46 bytes.
        (framed(&[3, 0]), "malformed"),
        (framed(&[0, 253, 0, 0, 0, 0, 0, 0x40, 0, 0]), "malformed"),
    ];
    for (bytes, reason) in &cases {
        let mut peer = Peer::connect(server.address);
        peer.write(bytes);
        assert_eq!(peer.rest(), []);
        assert!(server.expect("WARN").contains(reason));
    }
    players.iter().for_each(|player| drop(player.take_turn()));
    players[0].event("result");
    server.expect("Winner is: ");
    assert_eq!(server.lines().iter().filter(|line| line.contains("WARN")).count(), cases.len());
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
        let wrapped = |some: &[Request]| -> Vec<_> {
            some.iter().cloned().map(ClientMessage::Request).collect()
        };
        eve.send(&wrapped(early));
        owner.send("start");
        eve.send(&wrapped(late));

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

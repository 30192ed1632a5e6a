//! The page's way into the server, without a browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};

use switch_games::{Request, ServerMessage};
use switch_protocol::Wish;
use switch_protocol::channel::{Channel, GREETING};

use super::wire::warnings;
use crate::harness::{Machine, Peer, Server, dial, pick_up};

const FINAL: u8 = 0x80;
const TEXT: u8 = 1;
const BINARY: u8 = 2;
const CLOSE: u8 = 8;
const PING: u8 = 9;
const PONG: u8 = 10;

fn page_address(server: &Server) -> SocketAddr {
    let line = server.expect("web page at http://");
    line.rsplit_once("//").unwrap().1.trim_end_matches('/').parse().unwrap()
}

fn upgrade(page: SocketAddr) -> TcpStream {
    let mut stream = dial(page);
    let request = format!(
        "GET /socket HTTP/1.1\r\nHost: {page}\r\nOrigin: http://{page}\r\nUpgrade: websocket\r\n\
         Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n\
         Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"
    );
    stream.write_all(request.as_bytes()).unwrap();
    // The server says nothing more until it is called, so reading ahead loses nothing.
    let lines = BufReader::new(&stream).lines().map(Result::unwrap);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    assert!(head[0].starts_with("HTTP/1.1 101"), "{head:?}");
    stream
}

fn frame(first: u8, payload: &[u8]) -> Vec<u8> {
    let mask: [u8; 4] = rand::random();
    let mut frame = vec![first];
    if payload.len() < 126 {
        frame.push(0x80 | payload.len() as u8);
    } else {
        frame.push(0x80 | 126);
        frame.extend((payload.len() as u16).to_be_bytes());
    }
    frame.extend(mask);
    frame.extend(payload.iter().zip(mask.iter().cycle()).map(|(byte, mask)| byte ^ mask));
    frame
}

/// The next frame's opcode and payload, or `None` at the end.
fn next_frame(mut stream: &TcpStream) -> Option<(u8, Vec<u8>)> {
    let mut read = |length: usize| {
        let mut bytes = vec![0; length];
        stream.read_exact(&mut bytes).ok().map(|()| bytes)
    };
    let number = |bytes: Vec<u8>| bytes.iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte));
    let header = read(2)?;
    let length = match header[1] {
        126 => number(read(2)?),
        127 => number(read(8)?),
        short => short.into(),
    };
    Some((header[0] ^ FINAL, read(length)?))
}

/// An address at which one plain connection is carried to the `page` in a WebSocket.
fn bridge(page: SocketAddr) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || {
        let plain = pick_up(&listener);
        let socket = upgrade(page);
        std::thread::scope(|scope| {
            scope.spawn(|| {
                let mut bytes = [0; 1000];
                while let Ok(length @ 1..) = (&plain).read(&mut bytes) {
                    let _ = (&socket).write_all(&frame(FINAL | BINARY, &bytes[..length]));
                }
                let _ = socket.shutdown(Shutdown::Write);
            });
            while let Some((BINARY, payload)) = next_frame(&socket) {
                let _ = (&plain).write_all(&payload);
            }
            let _ = plain.shutdown(Shutdown::Write);
        });
    });
    address
}

#[test]
fn a_game_is_played_across_both_ways_in_and_a_stop_is_told_to_both() {
    let machine = Machine::new();
    let server = machine.server("--game sets --players 2 --rounds 2 --pace 0s");
    let page = bridge(page_address(&server));
    let mut players = [machine.seat_json(page, "Ann"), machine.seat_json(&server, "Bo")];
    for player in players.iter().cycle().take(4) {
        player.take_turn();
    }
    assert_eq!(players[0].event("result")["players"], players[1].event("result")["players"]);
    assert_eq!(warnings(&server), 0);
    #[cfg(unix)]
    {
        server.signal("TERM");
        for player in &mut players {
            player.wait();
            player.event_that("error", |error| error.to_string().contains("stopped the server"));
        }
    }
}

#[test]
fn a_page_is_held_to_the_limit_of_a_frame() {
    let machine = Machine::new();
    let server = machine.server("");
    let mut ann = Peer::join(bridge(page_address(&server)), "Ann", Wish::Lobby);
    ann.ask([Request::Say("x".repeat(5000).into())]);
    assert!(matches!(ann.rest()[..], [ServerMessage::Bye(_)]));
    server.expect("over the limit of 4096");
}

#[test]
fn a_ping_is_answered_and_a_close_returned() {
    let machine = Machine::new();
    let server = machine.server("");
    let mut socket = upgrade(page_address(&server));
    socket.write_all(&frame(FINAL | PING, b"there?")).unwrap();
    assert_eq!(next_frame(&socket), Some((PONG, b"there?".to_vec())));
    socket.write_all(&frame(FINAL | CLOSE, &1001_u16.to_be_bytes())).unwrap();
    assert_eq!(next_frame(&socket), Some((CLOSE, 1000_u16.to_be_bytes().to_vec())));
    assert_eq!(next_frame(&socket), None);
}

#[test]
fn anything_malformed_closes_the_socket_with_a_reason_and_one_log_line() {
    let machine = Machine::new();
    let server = machine.server("");
    let page = page_address(&server);
    let mut call = Vec::new();
    Channel::<ServerMessage>::call(&mut call).unwrap();
    let cases = [
        (frame(FINAL | TEXT, br#"{"name":"Ann"}"#), "is text"),
        (vec![FINAL | BINARY, 1, 0], "not masked"),
        ([&[FINAL | BINARY, 0xff][..], &[0x7f; 12]].concat(), "over the limit"),
        (frame(FINAL | 3, b""), "frame is malformed"),
        (frame(FINAL | BINARY, b"hello"), "does not speak"),
        (frame(FINAL | BINARY, b"SWITCH\0\x09"), "version 9"),
        (frame(FINAL | BINARY, &[&GREETING[..], &[1, 3]].concat()), "handshake is not valid"),
        (frame(FINAL | BINARY, &call.repeat(2)), "handshake is not valid"),
    ];
    for (bytes, reason) in &cases {
        let mut socket = upgrade(page);
        socket.write_all(bytes).unwrap();
        let (opcode, payload) = std::iter::from_fn(|| next_frame(&socket)).last().unwrap();
        assert_eq!((opcode, &payload[..2]), (CLOSE, &1002_u16.to_be_bytes()[..]));
        assert!(String::from_utf8_lossy(&payload).contains(reason), "{reason}");
        assert!(server.expect("WARN").contains(reason), "{reason}");
    }
    let _ann = machine.seat(&server, "Ann");
    server.expect("joined");
    assert_eq!(warnings(&server), cases.len());
}

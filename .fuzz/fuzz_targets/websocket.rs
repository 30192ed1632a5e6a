//! Any bytes into the WebSocket decoder. How they are cut into reads must make no difference.
#![no_main]

use switch_server::net::websocket::{Decoder, Piece, WebSocketError};

#[derive(Debug, Default, PartialEq)]
struct Heard {
    data: Vec<u8>,
    /// Each ping's payload, or `None` for a close, with how much data came before it.
    controls: Vec<(usize, Option<Vec<u8>>)>,
    fault: Option<WebSocketError>,
}

fn read(stream: &[u8], size: usize) -> Heard {
    let mut decoder = Decoder::default();
    let mut heard = Heard::default();
    for bytes in stream.to_vec().chunks_mut(size) {
        let fed = decoder.feed(bytes, |piece| {
            match piece {
                Piece::Data(data) => heard.data.extend_from_slice(data),
                Piece::Ping(ping) => heard.controls.push((heard.data.len(), Some(ping.to_vec()))),
                Piece::Close => heard.controls.push((heard.data.len(), None)),
            }
            Ok(())
        });
        heard.fault = fed.err();
        if heard.fault.is_some() {
            break;
        }
    }
    heard
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&size, stream)) = input.split_first() else { return };
    let whole = read(stream, usize::MAX);
    assert!(whole.data.len() <= stream.len());
    assert_eq!(read(stream, usize::from(size) + 1), whole);
});

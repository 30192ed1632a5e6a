//! Any bytes into either end of the secure channel, in the handshake and after it. Nothing is heard
//! that the other end did not seal, and all that it did seal is, however the reads are cut.
#![no_main]

use std::sync::LazyLock;

use switch_fuzz::read_frames;
use switch_games::{ClientMessage, ServerMessage};
use switch_protocol::Secret;
use switch_protocol::channel::{Channel, ServerKey};
use switch_protocol::frame::{self, Message};

static KEY: LazyLock<ServerKey> = LazyLock::new(|| ServerKey::new(Secret([7; 32])));

/// The messages that come of `stream`, encoded again, and whether it had no fault.
fn hear<M: Message>(channel: &mut Channel<M>, stream: &[u8], size: usize) -> (Vec<u8>, bool) {
    let mut heard = Vec::new();
    let fed = stream
        .to_vec()
        .chunks_mut(size)
        .try_for_each(|bytes| channel.feed(bytes, |message| frame::encode(&message, &mut heard)));
    (heard, fed.is_ok())
}

fn hear_strangers(stream: &[u8], size: usize) {
    let mut server = Channel::<ClientMessage>::listen();
    assert!(hear(&mut server, stream, size).0.is_empty());
    if server.is_called() && server.answer(&KEY, &mut Vec::new()).is_ok() {
        assert!(hear(&mut server, stream, size).0.is_empty());
    }
    let mut client = Channel::<ServerMessage>::call(&mut Vec::new()).expect("a key");
    hear(&mut client, stream, size);
    assert!(!client.is_open());
}

fn hear_a_client(frames: &[u8], size: usize, spoilt: Option<usize>) {
    let mut bytes = Vec::new();
    let mut client = Channel::<ServerMessage>::call(&mut bytes).expect("a key");
    let mut server = Channel::<ClientMessage>::listen();
    hear(&mut server, &std::mem::take(&mut bytes), size);
    server.answer(&KEY, &mut bytes).expect("an honest call");
    hear(&mut client, &std::mem::take(&mut bytes), size);
    assert_eq!(client.server_key(), Some(KEY.public()));

    client.seal(frames, &mut bytes);
    let (sent, fed) = read_frames::<ClientMessage>(frames, usize::MAX);
    match spoilt.and_then(|place| bytes.get_mut(place)) {
        None => assert_eq!(hear(&mut server, &bytes, size), (sent, fed.is_ok())),
        Some(byte) => {
            *byte ^= 1;
            let (heard, is_sound) = hear(&mut server, &bytes, size);
            // A record whose length has grown is still awaited.
            assert!(sent.starts_with(&heard) && (!is_sound || server.is_midway()));
        }
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&[size, spoilt], stream)) = input.split_first_chunk() else { return };
    let size = usize::from(size) + 1;
    hear_strangers(stream, size);
    hear_a_client(stream, size, usize::from(spoilt).checked_sub(1));
});

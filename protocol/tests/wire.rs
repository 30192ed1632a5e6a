//! The bytes on the wire. bincode writes positions and not names, so the golden file is what
//! notices a change: if it must change, so must `frame::VERSION`.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde::de::DeserializeOwned;
use switch_protocol::frame::{Decoder, FrameError, GREETING, Message, encode};
use switch_protocol::mines::{Cell, Change, Move};
use switch_protocol::{ClientMessage, Event, Seat, ServerMessage};

/// Each line is a frame in hexadecimal, a space, and the same message as JSON.
const FROM_CLIENT: &str = include_str!("vectors/client-messages.txt");
const FROM_SERVER: &str = include_str!("vectors/server-messages.txt");

fn golden<M: DeserializeOwned>(file: &str) -> Vec<(Vec<u8>, M)> {
    let lines = file.lines().map(|line| line.split_once(' ').unwrap());
    lines
        .map(|(bytes, json)| (hex::decode(bytes).unwrap(), serde_json::from_str(json).expect(json)))
        .collect()
}

fn decode<M: Message>(frames: &[u8], piece: usize) -> Result<Vec<M>, FrameError> {
    let (mut decoder, mut messages) = (Decoder::default(), Vec::new());
    for bytes in [&GREETING, frames].concat().chunks(piece) {
        decoder.feed(bytes, |message| messages.push(message))?;
    }
    Ok(messages)
}

fn check_golden<M: Message + PartialEq + std::fmt::Debug>(file: &str) {
    for (bytes, message) in golden::<M>(file) {
        let mut encoded = Vec::new();
        encode(&message, &mut encoded);
        assert_eq!(hex::encode(encoded), hex::encode(&bytes), "{message:?}");
        assert_eq!(decode::<M>(&bytes, usize::MAX).unwrap(), [message]);
    }
}

#[test]
fn every_message_has_its_golden_bytes() {
    assert_eq!(&GREETING, b"SWITCH\0\x01");
    check_golden::<ClientMessage>(FROM_CLIENT);
    check_golden::<ServerMessage>(FROM_SERVER);
}

#[test]
fn another_version_or_service_is_named_at_once() {
    let feed = |bytes: &[u8]| {
        Decoder::<ServerMessage>::default().feed(bytes, |_| {}).unwrap_err().to_string()
    };
    assert!(feed(b"SWITCH\0\x09").contains("version 9, and this program version 1"));
    assert!(feed(b"SS").contains("does not speak"));
}

#[test]
fn claimed_lengths_are_refused_before_anything_is_reserved() {
    assert!(matches!(decode::<ClientMessage>(&[0xff; 4], 9), Err(FrameError::TooLong { .. })));
    // A greeting whose name claims 2^46 bytes, which without a limit aborts the process.
    let frame = [0, 0, 0, 10, 0, 253, 0, 0, 0, 0, 0, 0x40, 0, 0];
    assert!(matches!(decode::<ClientMessage>(&frame, 9), Err(FrameError::Malformed)));
}

#[test]
fn bytes_after_a_message_are_malformed() {
    assert_eq!(decode::<ClientMessage>(&[0, 0, 0, 1, 3], 9).unwrap(), [ClientMessage::Ping]);
    assert!(matches!(decode::<ClientMessage>(&[0, 0, 0, 2, 3, 0], 9), Err(FrameError::Malformed)));
}

#[test]
fn the_largest_real_message_fits() {
    let cells = (0..255).flat_map(|row| (0..255).map(move |col| (Cell { row, col }, 0))).collect();
    let change = Change::Opened { at: Cell { row: 0, col: 0 }, cells };
    let flood = ServerMessage::Event(Event::Moved(Box::new(Move {
        seat: Seat(0),
        millis: u64::MAX,
        change,
    })));
    let mut bytes = Vec::new();
    encode(&flood, &mut bytes);
    assert_eq!(decode::<ServerMessage>(&bytes, 1400).unwrap(), [flood]);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(5252), failure_persistence: None, ..Config::default() })]

    #[test]
    fn where_the_stream_is_cut_does_not_matter(piece in 1usize..300) {
        let (frames, messages): (Vec<_>, Vec<ServerMessage>) = golden(FROM_SERVER).into_iter().unzip();
        prop_assert_eq!(decode::<ServerMessage>(&frames.concat(), piece).unwrap(), messages);
    }

    #[test]
    fn damaged_frames_decode_alike_in_any_pieces(damage: Vec<(prop::sample::Index, u8)>, piece in 1usize..40) {
        let mut bytes: Vec<u8> = golden::<ClientMessage>(FROM_CLIENT).into_iter().flat_map(|(bytes, _)| bytes).collect();
        for (place, byte) in damage.into_iter().take(3) {
            *place.get_mut(&mut bytes) = byte;
        }
        let outcome = |piece| decode::<ClientMessage>(&bytes, piece).map_err(|fault| fault.to_string());
        prop_assert_eq!(outcome(piece), outcome(usize::MAX));
    }
}

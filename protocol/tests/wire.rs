//! Frames and the channel, with a catalogue of no real game. The messages' golden bytes need the
//! games, so they are checked in the end-to-end tests.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use switch_protocol::channel::{Channel, ChannelError, GREETING, ServerKey, sealed_length};
use switch_protocol::frame::{Decoder, FrameError, Message, encode};
use switch_protocol::{Catalogue, Event, Repeat, Request, Secret};

#[derive(Clone, Debug, PartialEq)]
struct Toy;

impl Catalogue for Toy {
    type Kind = u8;
    type Options = u8;
    type Settings = u8;
    type Action = u8;
    type Refusal = u8;
    type Dealt = u8;
    type Step = Vec<u64>;
    type Offer = u8;
    type Shown = u8;

    fn repeat(_: u8) -> Repeat {
        Repeat::Harmless
    }
}

type ClientMessage = switch_protocol::ClientMessage<Toy>;
type ServerMessage = switch_protocol::ServerMessage<Toy>;

const PATTERN: &str = "Noise_NX_25519_ChaChaPoly_SHA256";
const PRIVATE: Secret = Secret([7; 32]);
const PING: [u8; 2] = [1, 3];

fn say(length: usize) -> ClientMessage {
    ClientMessage::Request(1, Request::Say("x".repeat(length).into()))
}

fn frames(messages: &[impl Message]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for message in messages {
        encode(message, &mut bytes);
    }
    bytes
}

fn decode<M: Message>(frames: &[u8], piece: usize) -> Result<Vec<M>, FrameError> {
    let mut decoder = Decoder::default();
    let mut messages = Vec::new();
    for bytes in frames.chunks(piece) {
        decoder.feed(bytes, |message| messages.push(message))?;
    }
    Ok(messages)
}

fn hear<M: Message>(
    channel: &mut Channel<M>,
    bytes: &[u8],
    piece: usize,
) -> Result<Vec<M>, ChannelError> {
    let mut messages = Vec::new();
    for bytes in bytes.to_vec().chunks_mut(piece) {
        channel.feed(bytes, |message| messages.push(message))?;
    }
    Ok(messages)
}

fn seal<M: Message>(channel: &mut Channel<M>, frames: &[u8]) -> Vec<u8> {
    let mut sealed = Vec::new();
    channel.seal(frames, &mut sealed);
    sealed
}

fn call() -> (Channel<ServerMessage>, Vec<u8>) {
    let mut call = Vec::new();
    (Channel::call(&mut call).unwrap(), call)
}

fn answer(call: &[u8], piece: usize) -> Result<(Channel<ClientMessage>, Vec<u8>), ChannelError> {
    let mut server = Channel::listen();
    let mut answer = Vec::new();
    hear(&mut server, call, piece)?;
    server.answer(&ServerKey::new(PRIVATE), &mut answer)?;
    Ok((server, answer))
}

fn open(piece: usize) -> (Channel<ServerMessage>, Channel<ClientMessage>) {
    let (mut client, call) = call();
    let (server, answer) = answer(&call, piece).unwrap();
    hear(&mut client, &answer, piece).unwrap();
    (client, server)
}

#[test]
fn a_frames_length_takes_one_byte_or_three() {
    assert_eq!(frames(&[ClientMessage::Ping]), PING);
    // The tags, the serial and the text's length take four bytes.
    assert_eq!(frames(&[say(246)])[..2], [250, 1]);
    assert_eq!(frames(&[say(247)])[..4], [251, 251, 0, 1]);
    assert_eq!(decode(&frames(&[say(246), say(247)]), 1), Ok(vec![say(246), say(247)]));
}

#[test]
fn claimed_lengths_are_refused_before_anything_is_reserved() {
    let too_long = FrameError::TooLong { length: 4097, limit: 4096 };
    assert_eq!(decode::<ClientMessage>(&[251, 1, 16], 9), Err(too_long));
    // A greeting whose name claims 2^46 bytes, which without a limit aborts the process.
    let frame = [10, 0, 253, 0, 0, 0, 0, 0, 0x40, 0, 0];
    assert_eq!(decode::<ClientMessage>(&frame, 9), Err(FrameError::Malformed));
}

#[test]
fn bytes_after_a_message_are_malformed() {
    assert_eq!(decode(&PING, 9), Ok(vec![ClientMessage::Ping]));
    assert_eq!(decode::<ClientMessage>(&[2, 3, 0], 9), Err(FrameError::Malformed));
}

#[test]
fn the_largest_frame_crosses_the_channel_however_much_it_grows_when_decoded() {
    let (mut client, mut server) = open(usize::MAX);
    let large = [ServerMessage::Event(Event::Step(vec![0; ServerMessage::MAX_BYTES - 7]))];
    let frames = frames(&large);
    assert_eq!(frames.len(), 5 + ServerMessage::MAX_BYTES);
    let sealed = seal(&mut server, &frames);
    assert_eq!(sealed.len(), sealed_length(frames.len()));
    assert_eq!(hear(&mut client, &sealed, 1400).unwrap(), large);
}

#[test]
fn another_version_or_service_is_named_at_once() {
    assert_eq!(&GREETING, b"SWITCH\0\x02");
    let fault = |bytes: &[u8]| hear(&mut call().0, bytes, 1).unwrap_err().to_string();
    assert!(fault(b"SWITCH\0\x01").contains("version 1, and this program version 2"));
    assert!(fault(b"SS").contains("does not speak"));
}

#[test]
fn a_client_learns_the_key_and_can_seal_nothing_before() {
    let (mut client, call) = call();
    assert_eq!((client.server_key(), seal(&mut client, &PING)), (None, vec![]));
    hear(&mut client, &answer(&call, 1).unwrap().1, 1).unwrap();
    assert_eq!(client.server_key(), Some(ServerKey::new(PRIVATE).public()));
}

#[test]
fn the_public_key_is_rfc_7748s_and_the_fingerprint_is_the_start_of_its_hash() {
    let private = "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a";
    let public = ServerKey::new(private.parse().unwrap()).public();
    let expected = "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a";
    assert_eq!(hex::encode(public.0), expected);
    assert_eq!(public.fingerprint().to_string(), "300c9c9603b92a4b39ed");
}

/// The records are sealed by ring, so snow's own transport is an independent check of them.
#[test]
fn the_channel_is_standard_noise() {
    let builder = snow::Builder::new(PATTERN.parse().unwrap());
    let mut noise = builder.prologue(&GREETING).unwrap().build_initiator().unwrap();
    let mut buffer = [0; 128];
    let length = noise.write_message(&[], &mut buffer).unwrap();
    let (mut server, answer) =
        answer(&[&GREETING[..], &[0, 32], &buffer[..length]].concat(), 5).unwrap();
    assert_eq!(answer[..10], [&GREETING[..], &[0, 96]].concat());
    noise.read_message(&answer[10..], &mut buffer).unwrap();
    let mut noise = noise.into_transport_mode().unwrap();
    for _nonce in 0..300 {
        let length = noise.write_message(&PING, &mut buffer).unwrap();
        let record = [&[0, 18], &buffer[..length]].concat();
        assert_eq!(hear(&mut server, &record, 7).unwrap(), [ClientMessage::Ping]);
        let length = noise.read_message(&seal(&mut server, b"pong")[2..], &mut buffer).unwrap();
        assert_eq!(&buffer[..length], b"pong");
    }
}

#[test]
fn the_documented_records_follow_from_the_documented_keys_and_frames() {
    let page = include_str!("../../docs/protocol.md");
    let sample = |fence: &str, side: char| -> Vec<u8> {
        let block = page.split_once(fence).unwrap().1.split_once("```").unwrap().0;
        let lines = block.lines().filter_map(|line| line.strip_prefix(side)?.split("--").next());
        hex::decode(lines.collect::<String>().replace(' ', "")).unwrap()
    };
    let builder = |ephemeral| {
        let builder = snow::Builder::new(PATTERN.parse().unwrap());
        builder.prologue(&GREETING).unwrap().fixed_ephemeral_key_for_testing_only(ephemeral)
    };
    let mut client = builder(&[1; 32]).build_initiator().unwrap();
    let server = builder(&[2; 32]).local_private_key(&[3; 32]).unwrap();
    let mut server = server.build_responder().unwrap();
    let (mut call, mut answer) = ([0; 96], [0; 96]);
    client.write_message(&[], &mut call).unwrap();
    server.read_message(&call[..32], &mut []).unwrap();
    server.write_message(&[], &mut answer).unwrap();
    client.read_message(&answer, &mut []).unwrap();
    for (side, noise, handshake) in [('>', client, &call[..32]), ('<', server, &answer[..])] {
        let frames = sample("```frames", side);
        let mut sealed = [0; 128];
        let first = &frames[..=usize::from(frames[0])];
        let length =
            noise.into_transport_mode().unwrap().write_message(first, &mut sealed).unwrap();
        let record = |bytes: &[u8]| [&[0, bytes.len() as u8], bytes].concat();
        let expected = [GREETING.to_vec(), record(handshake), record(&sealed[..length])];
        assert_eq!(sample("```records", side), expected.concat());
    }
    assert!(page.contains(&ServerKey::new(Secret([3; 32])).public().fingerprint().to_string()));
}

#[test]
fn no_changed_byte_of_a_handshake_gives_an_open_channel() {
    for place in 0..42 + 106 {
        let (mut client, mut call) = call();
        if let Some(byte) = call.get_mut(place) {
            *byte ^= 0x80;
        }
        let heard = answer(&call, usize::MAX).and_then(|(_, mut answer)| {
            if let Some(place) = place.checked_sub(call.len()) {
                answer[place] ^= 0x80;
            }
            hear(&mut client, &answer, usize::MAX)
        });
        assert!(heard.is_err() && !client.is_open(), "byte {place}");
    }
}

#[test]
fn a_changed_repeated_dropped_or_reflected_record_is_refused() {
    let is_refused = |server: &mut Channel<ClientMessage>, bytes: &[u8]| {
        matches!(hear(server, bytes, usize::MAX), Err(ChannelError::Record))
    };
    for place in 0..sealed_length(PING.len()) {
        let (mut client, mut server) = open(usize::MAX);
        let mut bytes =
            [seal(&mut client, &PING), seal(&mut client, &frames(&[say(999)]))].concat();
        bytes[place] ^= 1;
        assert!(is_refused(&mut server, &bytes), "byte {place}");
    }
    let (mut client, mut server) = open(usize::MAX);
    assert!(is_refused(&mut server, &seal(&mut client, &PING).repeat(2)));
    let (mut client, mut server) = open(usize::MAX);
    seal(&mut client, &PING);
    assert!(is_refused(&mut server, &seal(&mut client, &PING)));
    let (_, mut server) = open(usize::MAX);
    let own = seal(&mut server, &PING);
    assert!(is_refused(&mut server, &own));
}

#[test]
fn an_empty_or_oversized_record_is_refused_by_its_header() {
    for length in [0_u16, 16, 4113] {
        let heard = hear(&mut open(usize::MAX).1, &length.to_be_bytes(), 1);
        assert!(matches!(heard, Err(ChannelError::Record)), "{length}");
    }
}

#[test]
fn a_recorded_conversation_cannot_be_played_again() {
    let (mut client, call) = call();
    hear(&mut client, &answer(&call, 9).unwrap().1, 9).unwrap();
    let record = seal(&mut client, &PING);
    assert!(matches!(answer(&[&call[..], &record].concat(), 99), Err(ChannelError::Handshake)));
    let (mut server, _) = answer(&call, 9).unwrap();
    assert!(matches!(hear(&mut server, &record, 9), Err(ChannelError::Record)));
}

#[test]
fn a_channel_stays_small() {
    assert!(size_of::<Channel<ClientMessage>>() <= 200);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(5252), failure_persistence: None, cases: 64, ..Config::default() })]

    #[test]
    fn where_frames_and_records_are_cut_does_not_matter(
        lengths in prop::collection::vec(0usize..4000, 1..6),
        batch in 1usize..9000,
        piece in 1usize..300,
    ) {
        let (mut client, mut server) = open(piece);
        let messages: Vec<_> = lengths.into_iter().map(say).collect();
        let sealed: Vec<u8> =
            frames(&messages).chunks(batch).flat_map(|frames| seal(&mut client, frames)).collect();
        prop_assert_eq!(hear(&mut server, &sealed, piece).unwrap(), messages);
        prop_assert!(!server.is_midway());
    }

    #[test]
    fn damaged_frames_decode_alike_in_any_pieces(damage: Vec<(prop::sample::Index, u8)>, piece in 1usize..40) {
        let mut bytes = frames(&[say(3), ClientMessage::Ping, say(0), ClientMessage::Quit, say(9)]);
        for (place, byte) in damage.into_iter().take(3) {
            *place.get_mut(&mut bytes) = byte;
        }
        prop_assert_eq!(decode::<ClientMessage>(&bytes, piece), decode(&bytes, usize::MAX));
    }
}

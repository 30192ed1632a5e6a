//! What the targets share: cutting an input into messages, and a client to show them to.

pub mod room;

mod store;

use std::sync::LazyLock;
use std::time::Duration;

use switch_client::{Mode, Options, Session};
use switch_protocol::frame::{self, Decoder, FrameError, Message};
use switch_protocol::{Name, Secret, Text, Wish};

const LENGTH_IN_TWO_BYTES: u8 = 251;
const NAMES: [&str; 4] = ["Ann", "Bo", "Cy", "Di"];

/// An input is a series of pieces, each a byte of the target's own, a length and that many bytes.
pub fn pieces(mut input: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    std::iter::from_fn(move || {
        let (&[lead, length], rest) = input.split_first_chunk()?;
        let (body, rest) = rest.split_at(rest.len().min(length.into()));
        input = rest;
        Some((lead, body))
    })
}

/// The message in a frame with this body, if it is one. It must survive being sent again.
pub fn decode<M: Message>(body: &[u8]) -> Option<M> {
    let frame = [&[LENGTH_IN_TWO_BYTES][..], &(body.len() as u16).to_le_bytes(), body].concat();
    let mut decoded = None;
    Decoder::<M>::default().feed(&frame, |message| decoded = Some(message)).ok()?;
    let mut again = Vec::new();
    frame::encode(decoded.as_ref()?, &mut again);
    // Cleaning and upper case never lengthen text, so the limit cannot be what refuses it.
    Decoder::<M>::default().feed(&again, drop).expect("what was decoded can be sent");
    decoded
}

/// The messages in `stream`, encoded again, when it comes in reads of `size`; and its fault.
pub fn read_frames<M: Message>(stream: &[u8], size: usize) -> (Vec<u8>, Result<(), FrameError>) {
    let mut decoder = Decoder::<M>::default();
    let mut heard = Vec::new();
    let fed = stream
        .chunks(size)
        .try_for_each(|bytes| decoder.feed(bytes, |message| frame::encode(&message, &mut heard)));
    (heard, fed)
}

/// Takes `input` as a stream of frames. How it is cut into reads must make no difference.
pub fn check_stream<M: Message>(input: &[u8]) {
    assert_eq!(read_frames::<M>(input, usize::MAX), read_frames::<M>(input, 7));
}

/// The client of the `index`th player, which has just greeted.
pub fn session(index: usize) -> Session {
    static NAMED: LazyLock<[Name; 4]> =
        LazyLock::new(|| NAMES.map(|name| name.parse().expect("these are names")));
    let mut session = Session::new(Options {
        name: NAMED[index].clone(),
        token: Secret([index as u8; 32]),
        device: Secret([index as u8; 32]),
        randomness: Secret([!index as u8; 32]),
        wish: Wish::AnySeat,
        scripted: true,
        mode: Mode::Lan,
    });
    session.connected();
    session
}

/// Does all that a terminal would with the session's output.
pub fn show(session: &mut Session, now: Duration) {
    session.settle(now);
    let _ = (session.prompt(now), session.arguments());
    for report in session.take_reports() {
        assert!(report.event.is_none() || serde_json::to_vec(&report).is_ok());
        for line in report.lines {
            assert_eq!(Text::from(line.text.as_str()).as_str(), line.text, "a control character");
            assert!(line.tones.iter().all(|(range, _)| line.text.get(range.clone()).is_some()));
        }
    }
}

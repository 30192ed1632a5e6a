//! A server that sends anything at all, to a client whose player types between its messages.
#![no_main]

use std::time::Duration;

use switch_client::Input;
use switch_fuzz::{check_stream, decode, pieces, session, show};
use switch_games::ServerMessage;

const TYPED: [&str; 13] = [
    "hand",
    "players",
    "field",
    "field 3 3",
    "pass KS",
    "play AS h",
    "draw",
    "step 1 1",
    "flag 2 2",
    "again",
    "top",
    "standings",
    "rules",
];
const END_INPUT: u8 = 14;
const RECONNECT: u8 = 15;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    check_stream::<ServerMessage>(input);
    let mut session = session(0);
    let mut now = Duration::ZERO;
    for (lead, body) in pieces(input) {
        now += Duration::from_millis(u64::from(lead) * 50);
        if let Some(message) = decode(body) {
            session.receive(message, now);
        }
        match TYPED.get(usize::from(lead).wrapping_sub(1)) {
            Some(&line) if session.wants_line() => session.input(Input::Line(line.into()), now),
            None if lead == END_INPUT && session.wants_line() => session.input(Input::End, now),
            None if lead == RECONNECT => {
                session.disconnected();
                session.connected();
            }
            _ => {}
        }
        show(&mut session, now);
        session.take_outgoing();
    }
});

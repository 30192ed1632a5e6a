//! A server that sends anything at all, to a client whose player types between its messages.
#![no_main]

use std::time::Duration;

use switch_client::Input;
use switch_fuzz::{check_stream, decode, pieces, session, show};
use switch_protocol::ServerMessage;

const TYPED: [&str; 9] =
    ["hand", "players", "field", "field 3 3", "pass KS", "step 1 1", "flag 2 2", "again", "top"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    check_stream::<ServerMessage>(input);
    let (mut session, mut now) = (session(0), Duration::ZERO);
    for (lead, body) in pieces(input) {
        now += Duration::from_millis(u64::from(lead) * 50);
        if let Some(message) = decode(body) {
            session.receive(message, now);
        }
        match TYPED.get(usize::from(lead).wrapping_sub(1)) {
            Some(&line) if session.wants_line() => session.input(Input::Line(line.into()), now),
            None if lead == 10 && session.wants_line() => session.input(Input::End, now),
            None if lead == 11 => {
                session.disconnected();
                session.connected();
            }
            _ => {}
        }
        show(&mut session, now);
        session.take_outgoing();
    }
});

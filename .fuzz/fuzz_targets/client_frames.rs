//! Clients that send anything at all to a hall. The hall catches a table's panic, but libFuzzer's
//! panic hook aborts before it can, so those are findings too.
#![no_main]

use switch_fuzz::room::Room;
use switch_fuzz::{check_stream, pieces};
use switch_games::ClientMessage;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    check_stream::<ClientMessage>(input);
    let mut room = Room::default();
    for (lead, body) in pieces(input) {
        room.take(lead, body);
    }
    room.close();
});

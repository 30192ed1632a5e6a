//! Typed lines: each is refused in words that are safe to print, or fits a frame to the server.
#![no_main]

use switch_client::command::Command;
use switch_protocol::frame::{self, Decoder, GREETING};
use switch_protocol::{ClientMessage, Text};

libfuzzer_sys::fuzz_target!(|line: &str| {
    match line.parse::<Command>() {
        Ok(Command::Request(request)) => {
            let (sent, mut bytes, mut heard) =
                (ClientMessage::Request(request), GREETING.to_vec(), None);
            frame::encode(&sent, &mut bytes);
            let fed = Decoder::default().feed(&bytes, |message| heard = Some(message));
            assert_eq!(heard, Some(sent), "{fed:?}");
        }
        Ok(_) => {}
        Err(error) => assert_eq!(Text::from(error.to_string()).as_str(), error.to_string()),
    }
});

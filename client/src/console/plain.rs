//! Reading lines without an editor.

use std::io::{self, BufRead, Read};

use switch_games::command::MAX_LINE_BYTES;
use tokio::sync::mpsc::{self, Receiver};

/// Lines that have been read, and wait their turn.
const LINES_AHEAD: usize = 64;

/// The next line of standard input, or enough of an endless one to have it refused.
/// `None` at the end of the input.
pub fn read_line() -> io::Result<Option<String>> {
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    let length = input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
    if length > MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((length > 0).then(|| String::from_utf8_lossy(&line).into_owned()))
}

/// Reads on a thread, since a read cannot be cancelled. The channel closes when the input ends.
pub(super) fn read_lines() -> io::Result<Receiver<String>> {
    let (sender, lines) = mpsc::channel(LINES_AHEAD);
    std::thread::Builder::new().name("input".into()).spawn(move || {
        while let Ok(Some(line)) = read_line()
            && sender.blocking_send(line).is_ok()
        {}
    })?;
    Ok(lines)
}

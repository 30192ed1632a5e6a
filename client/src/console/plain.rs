//! Reading lines without an editor.

use std::io::{self, BufRead, Read};

use tokio::sync::mpsc::Sender;

use crate::Input;
use crate::command::MAX_LINE_BYTES;

/// The next line of standard input, or enough of an endless one to have it refused.
pub fn read_line() -> io::Result<Option<String>> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    let length = input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
    if length > MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((length > 0).then(|| String::from_utf8_lossy(&line).into_owned()))
}

/// Reads on a thread, since a read cannot be cancelled. The channel closes when the input ends.
pub(super) fn read_lines(lines: Sender<Input>) -> io::Result<()> {
    let read = move || {
        while let Ok(Some(line)) = read_line()
            && lines.blocking_send(Input::Line(line)).is_ok()
        {}
    };
    std::thread::Builder::new().name("input".into()).spawn(read).map(drop)
}

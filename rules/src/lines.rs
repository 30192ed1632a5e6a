//! The lines of a text file, whichever editor saved it.

/// Each line with its number, from one. Lines end in LF, CRLF or CR, and a byte-order mark is none
/// of the first.
pub fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.trim_start_matches('\u{feff}').split('\n');
    (1..).zip(lines.flat_map(|line| line.trim_end_matches('\r').split('\r')))
}

//! The lines of a text file, whichever editor saved it and whichever keyboard typed it.

/// From the full-width forms of East Asian keyboards to their ASCII.
const WIDE_TO_NARROW: u32 = '！' as u32 - '!' as u32;

/// Each line with its number, from one. Lines end in LF, CRLF or CR. A byte-order mark is dropped,
/// the fence of a pasted Markdown block is an empty line, and full-width forms are made narrow.
pub fn numbered(text: &str) -> impl Iterator<Item = (usize, String)> {
    let lines = text.trim_start_matches('\u{feff}').split('\n');
    let lines = lines.flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let lines = lines.map(|line| if line.starts_with("```") { "" } else { line });
    (1..).zip(lines.map(|line| line.chars().map(narrow).collect()))
}

fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - WIDE_TO_NARROW) as u8),
        _ => c,
    }
}

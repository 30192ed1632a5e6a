//! Small pieces of English that a terminal's lines share.

use std::fmt::Display;
use std::ops::Range;

use switch_protocol::Name;
use unicode_width::UnicodeWidthStr;

/// `Ann, Bo and Cy`, or the first few and a count.
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    const SHOWN: usize = 6;
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.as_slice() {
        [] => "nobody".into(),
        [only] => only.clone(),
        many if many.len() > SHOWN + 1 => {
            format!("{} and {} more", many[..SHOWN].join(", "), many.len() - SHOWN)
        }
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}

/// `1 win`, `2 wins`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `name`, padded by its width on the screen to line up with the widest of `among`.
pub fn padded<'a>(name: &Name, among: impl IntoIterator<Item = &'a Name>) -> String {
    let widest = among.into_iter().map(|other| other.as_str().width()).max().unwrap_or(0);
    format!("{name}{}", " ".repeat(widest.saturating_sub(name.as_str().width())))
}

/// The digit worth `place` of the number of each of `columns`, which count from one. Each is two
/// characters wide, so that numbers can be written downwards over narrow cells.
pub fn column_digits(columns: Range<usize>, place: usize) -> String {
    let digit = |number: usize| {
        if number < place { "  ".into() } else { format!(" {}", number / place % 10) }
    };
    columns.map(|column| digit(column + 1)).collect()
}

/// `14.3 s`.
pub fn seconds(millis: u32) -> String {
    format!("{:.1} s", f64::from(millis) / 1000.0)
}

/// ` (12 s)`, or nothing where there is no timer.
pub fn countdown(seconds: Option<u64>) -> String {
    seconds.map(|seconds| format!(" ({seconds} s)")).unwrap_or_default()
}

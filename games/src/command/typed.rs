//! A line as any keyboard or input method types it.

use switch_protocol::Text;
use unicode_normalization::UnicodeNormalization;

/// What the slash key gives, in Latin, Chinese and Japanese input modes.
const SLASHES: [char; 4] = ['/', '／', '、', '・'];

/// The digit zero of each script that has digits of its own. One to nine follow it.
const ZEROS: &str = "٠۰߀०০੦૦୦௦౦೦൦෦๐໐༠၀០᠐";

/// A line, split after its first word.
#[derive(Debug)]
pub(super) struct Typed {
    /// Folded, as by [`fold`].
    pub verb: String,
    /// Folded too.
    pub rest: String,
    /// The rest as it was typed, for chat and names.
    pub text: Text,
}

impl Typed {
    pub fn new(line: &str) -> Self {
        let line = Text::from(line);
        let line = line.as_str().trim().trim_start_matches(SLASHES);
        let folded = fold(line);
        // Phones and input methods end a sentence with a full stop.
        let (verb, rest) = split_word(folded.strip_suffix('.').unwrap_or(&folded));
        Self { verb: verb.into(), rest: rest.into(), text: split_word(line).1.into() }
    }
}

/// The first word of `text`, and what follows it.
pub(super) fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// `text` in lower case, with full-width and other scripts' digits and punctuation as ASCII.
pub(super) fn fold(text: &str) -> String {
    text.nfkc().flat_map(char::to_lowercase).filter_map(plain).collect()
}

fn plain(c: char) -> Option<char> {
    match c {
        '、' | '،' => Some(','),
        '。' => Some('.'),
        '؟' => Some('?'),
        'ー' | '−' | '\u{2010}'..='\u{2015}' => Some('-'),
        'ı' => Some('i'),
        // The dot of a Turkish İ, joiners, and the mark that makes a suit an emoji.
        '\u{307}' | '\u{200b}'..='\u{200d}' | '\u{fe0e}' | '\u{fe0f}' => None,
        _ => digit(c).or(Some(c)),
    }
}

fn digit(c: char) -> Option<char> {
    let after = |zero: char| char::from_digit(u32::from(c).checked_sub(zero.into())?, 10);
    ZEROS.chars().find_map(after)
}

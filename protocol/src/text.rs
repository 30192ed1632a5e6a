//! Text from another machine, made safe to print on one line.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Whether `c` could move the cursor, break the line, or reorder what follows.
pub(crate) fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(c, '\u{2066}'..='\u{206f}' | '\u{feff}' | '\u{fff9}'..='\u{fffb}')
}

/// One line without control characters. Decoding cleans it again, so no peer is trusted to.
///
/// ```
/// use switch_protocol::Text;
///
/// assert_eq!(Text::from("one\r\ntwo\u{1b}[2J\u{202e}").as_str(), "one  two[2J");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Text(String);

impl Text {
    /// The most characters in a chat message.
    pub const CHAT_LIMIT: usize = 500;

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Text {
    fn from(raw: &str) -> Self {
        let spaced = raw.chars().map(|c| if is_control(c) && c.is_whitespace() { ' ' } else { c });
        Self(spaced.filter(|&c| !is_control(c)).collect())
    }
}

impl From<String> for Text {
    fn from(raw: String) -> Self {
        if raw.contains(is_control) { raw.as_str().into() } else { Self(raw) }
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

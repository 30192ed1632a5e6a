//! Players' names: visible, short, and never mistakable for one another.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use precis_profiles::Nickname;
use precis_profiles::precis_core::profile::PrecisFastInvocation;
use serde::{Deserialize, Serialize};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::text::is_control;

const MAX_WIDTH: usize = 32;
const MAX_BYTES: usize = 128;
const MAX_STACKED_MARKS: usize = 3;
const BLANK_BRAILLE: char = '\u{2800}';
const BOT_SUFFIX: &str = " (bot)";

/// Why text cannot be a name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("a name needs at least one letter or digit")]
    Blank,
    #[error("a name has at most {MAX_WIDTH} characters (wide ones count as two)")]
    TooLong,
    #[error(
        "a name takes letters, digits, spaces and punctuation, but no invisible or control characters, piled-up accents or newer emoji"
    )]
    Characters,
    #[error("a name may not hold \"> \" or \": \", which would pass for part of a log line")]
    Separator,
    #[error("only bots have names that end in (bot)")]
    Bot,
}

/// A name. Names sort in code-point order, which settles ties.
///
/// ```
/// use switch_protocol::Name;
///
/// let name: Name = "  Mary   Ann ".parse()?;
/// assert_eq!(name.as_str(), "Mary Ann");
/// assert!(name.resembles(&"mary \u{410}nn".parse()?));
/// assert!("\u{200b}".parse::<Name>().is_err());
/// # Ok::<(), switch_protocol::NameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(Arc<str>);

impl Name {
    /// The name of a table's `index`th bot. No person can take it.
    pub fn bot(index: usize) -> Self {
        const NAMES: [&str; 8] = ["Ada", "Basil", "Cleo", "Dev", "Edda", "Finn", "Gus", "Hana"];
        let name = NAMES[index % NAMES.len()];
        match index / NAMES.len() {
            0 => Self(format!("{name}{BOT_SUFFIX}").into()),
            lap => Self(format!("{name} {}{BOT_SUFFIX}", lap + 1).into()),
        }
    }

    /// What the host's console goes by.
    pub fn host() -> Self {
        Self("the host".into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// What the name looks like. Two names that share either key could be taken for each other.
    /// Case is folded both before and after, since `I` is like `l` in one order and `i` in the other.
    pub fn likeness(&self) -> [String; 2] {
        let skeleton = |text: &str| unicode_security::skeleton(text).collect::<String>();
        [skeleton(&self.0).to_lowercase(), skeleton(&self.0.to_lowercase())]
    }

    /// Whether somebody who types `typed` means this very name. Letter case does not matter.
    pub fn is_called(&self, typed: &str) -> bool {
        self.0.to_lowercase() == typed.trim().to_lowercase()
    }

    pub fn resembles(&self, other: &Self) -> bool {
        let theirs = other.likeness();
        self.likeness().iter().any(|key| theirs.contains(key))
    }
}

/// The whole rule, for a name that somebody types.
impl FromStr for Name {
    type Err = NameError;

    fn from_str(typed: &str) -> Result<Self, NameError> {
        let typed = typed.trim_start_matches('\u{feff}').trim();
        if typed.is_empty() {
            return Err(NameError::Blank);
        }
        if typed.len() > 2 * MAX_BYTES {
            return Err(NameError::TooLong);
        }
        let text = Nickname::enforce(typed).map_err(|_| NameError::Characters)?;
        if text.width() > MAX_WIDTH || text.len() > MAX_BYTES {
            return Err(NameError::TooLong);
        }
        let mut stacks = text.split(|c: char| c.width() != Some(0));
        if text.contains(BLANK_BRAILLE)
            || stacks.any(|marks| marks.chars().count() > MAX_STACKED_MARKS)
        {
            return Err(NameError::Characters);
        }
        if !text.contains(char::is_alphanumeric) {
            return Err(NameError::Blank);
        }
        if text.contains("> ") || text.contains(": ") {
            return Err(NameError::Separator);
        }
        let name = Self::try_from(text.into_owned())?;
        if name.likeness().iter().any(|key| key.ends_with(BOT_SUFFIX.trim())) {
            return Err(NameError::Bot);
        }
        Ok(name)
    }
}

/// Only what makes a name safe to print, so that stored names outlive changes to the whole rule.
impl TryFrom<String> for Name {
    type Error = NameError;

    fn try_from(text: String) -> Result<Self, NameError> {
        if text.contains(is_control) { Err(NameError::Characters) } else { Ok(Self(text.into())) }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

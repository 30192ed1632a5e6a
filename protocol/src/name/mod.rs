//! Players' names: visible, short, and never mistakable for one another.

mod keys;
mod tidy;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use icu_properties::props::{BinaryProperty, ExtendedPictographic, RegionalIndicator};
use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthStr;

use crate::text::is_control;

const MAX_WIDTH: usize = 32;
const MAX_BYTES: usize = 256;
const BOT_MARK: &str = "(bot)";
const HOST: &str = "the host";
const YOU: &str = "You";

/// Why text cannot be a name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("a name needs at least one letter or digit, or an emoji")]
    Blank,
    #[error("a name has at most {MAX_WIDTH} characters (wide ones count as two)")]
    TooLong,
    #[error("a name may not hold U+{:04X}, an invisible or control character", u32::from(*.0))]
    Invisible(char),
    #[error("a name may not hold U+{:04X}, which Unicode gives no fixed look", u32::from(*.0))]
    Undefined(char),
    #[error("a name may not hold U+{:04X}, an accent that is piled up or on no letter", u32::from(*.0))]
    Accent(char),
    #[error("a name may not hold {0:?}, which would pass for part of a log line")]
    Separator(&'static str),
    #[error("only bots have names that end in {BOT_MARK}")]
    Bot,
    #[error("only the host's console is called \"{HOST}\"")]
    Host,
    #[error("\"{YOU}\" is what every screen calls its own player; add a letter or another name")]
    You,
}

/// A name, in any script. Names sort in code-point order, which settles ties.
///
/// ```
/// use switch_protocol::Name;
///
/// let name: Name = "  Mary   Ann ".parse()?;
/// assert_eq!(name.as_str(), "Mary Ann");
/// assert!(name.is_called("MARY ANN"));
/// assert!(name.resembles(&"Mary \u{410}nn".parse()?));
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
            0 => Self(format!("{name} {BOT_MARK}").into()),
            lap => Self(format!("{name} {} {BOT_MARK}", lap + 1).into()),
        }
    }

    pub fn is_bot(&self) -> bool {
        self.0.ends_with(BOT_MARK)
    }

    /// What the host's console goes by. No person can take it.
    pub fn host() -> Self {
        Self(HOST.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// How the name looks, and how it reads. Two names that share either key could be taken for
    /// each other. No first key equals a second one, so one map can hold both. They change with
    /// Unicode, so do not store them.
    pub fn likeness(&self) -> [String; 2] {
        [format!("looks {}", keys::look(&self.0)), format!("reads {}", keys::reading(&self.0))]
    }

    /// Whether either name could be taken for the other.
    pub fn resembles(&self, other: &Self) -> bool {
        self.likeness().into_iter().zip(other.likeness()).any(|(ours, theirs)| ours == theirs)
    }

    /// Whether somebody who types `typed` means this very name. Letter case, spacing and the
    /// keyboard make no difference; a letter that only looks the same does. Of names that do not
    /// resemble each other, at most one is meant.
    pub fn is_called(&self, typed: &str) -> bool {
        keys::spelling(&self.0) == keys::spelling(typed)
    }
}

/// The whole rule, for a name that somebody types. Spacing is tidied and stray marks from a paste
/// are dropped, but nothing is respelt.
impl FromStr for Name {
    type Err = NameError;

    fn from_str(typed: &str) -> Result<Self, NameError> {
        if typed.trim().len() > 2 * MAX_BYTES {
            return Err(NameError::TooLong);
        }
        let text = tidy::tidy(typed)?;
        if text.width() > MAX_WIDTH || text.len() > MAX_BYTES {
            return Err(NameError::TooLong);
        }
        if !text.contains(|c: char| c.is_alphanumeric() || is_emoji(c)) {
            return Err(NameError::Blank);
        }
        let spelling = keys::spelling(&text);
        if let Some(separator) = ["> ", ": "].into_iter().find(|&mark| spelling.contains(mark)) {
            return Err(NameError::Separator(separator));
        }
        let name = Self(text.into());
        if name.likeness().iter().any(|key| key.ends_with(BOT_MARK)) {
            return Err(NameError::Bot);
        }
        if name.resembles(&Self::host()) {
            return Err(NameError::Host);
        }
        if name.resembles(&Self(YOU.into())) {
            return Err(NameError::You);
        }
        Ok(name)
    }
}

fn is_emoji(c: char) -> bool {
    ExtendedPictographic::for_char(c) || RegionalIndicator::for_char(c)
}

/// Only what makes a name safe to print, so that stored names outlive changes to the whole rule.
impl TryFrom<String> for Name {
    type Error = NameError;

    fn try_from(text: String) -> Result<Self, NameError> {
        match text.chars().find(|&c| is_control(c)) {
            Some(control) => Err(NameError::Invisible(control)),
            None => Ok(Self(text.into())),
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

//! Which characters of a typed name are kept, dropped or refused.

use icu_normalizer::ComposingNormalizerBorrowed as Normalizer;
use icu_properties::props::{
    BinaryProperty, DefaultIgnorableCodePoint, EnumeratedProperty, ExtendedPictographic,
    GeneralCategory, JoinControl, VariationSelector,
};

use super::NameError;

/// Tibetan and pointed Hebrew put this many on one letter.
const MAX_ACCENTS: usize = 4;
/// With tags after it, it is the flag of a region such as Scotland.
const BLACK_FLAG: char = '🏴';
const MONGOLIAN_VOWEL_SEPARATOR: char = '\u{180e}';
const BLANK_BRAILLE: char = '\u{2800}';

/// What a character does in a name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Shown,
    Space,
    /// Drawn on the letter before it.
    Accent,
    /// Invisible, but it changes how the letter or emoji before it is drawn.
    Shaper,
    /// Invisible, and spells out a flag's region.
    Tag,
    /// Invisible and harmless to drop: keyboards and address books leave these behind.
    Stray,
    Invisible,
    Undefined,
}

impl Role {
    fn of(c: char) -> Self {
        use GeneralCategory as Category;
        match c {
            '\t' => Self::Space,
            '\u{ad}' | '\u{34f}' | '\u{200b}' | '\u{2060}' | '\u{feff}' => Self::Stray,
            // Marks of direction, but for the two that reverse letters.
            '\u{61c}' | '\u{200e}' | '\u{200f}' => Self::Stray,
            '\u{202a}'..='\u{202c}' | '\u{2066}'..='\u{2069}' => Self::Stray,
            '\u{e0020}'..='\u{e007f}' => Self::Tag,
            MONGOLIAN_VOWEL_SEPARATOR => Self::Shaper,
            BLANK_BRAILLE => Self::Invisible,
            _ if JoinControl::for_char(c) || VariationSelector::for_char(c) => Self::Shaper,
            _ if DefaultIgnorableCodePoint::for_char(c) => Self::Invisible,
            // This includes the places that Unicode keeps for next year's emoji.
            _ if ExtendedPictographic::for_char(c) => Self::Shown,
            _ => match Category::for_char(c) {
                Category::SpaceSeparator => Self::Space,
                Category::NonspacingMark | Category::EnclosingMark => Self::Accent,
                Category::Control | Category::Format => Self::Invisible,
                Category::LineSeparator | Category::ParagraphSeparator => Self::Invisible,
                Category::Unassigned | Category::PrivateUse => Self::Undefined,
                _ => Self::Shown,
            },
        }
    }
}

/// `typed` in composed form, with single spaces between its words and no stray marks.
///
/// # Errors
/// Names the first character that hides or deceives, or a stray one if nothing else is there.
pub fn tidy(typed: &str) -> Result<String, NameError> {
    let typed = typed.trim_start_matches('\u{feff}').trim();
    let mut words = Vec::new();
    for word in typed.split(|c| Role::of(c) == Role::Space) {
        let word = tidy_word(word)?;
        if !word.is_empty() {
            words.push(word);
        }
    }
    match typed.chars().next() {
        Some(stray) if words.is_empty() => Err(NameError::Invisible(stray)),
        _ => Ok(words.join(" ")),
    }
}

fn tidy_word(typed: &str) -> Result<String, NameError> {
    let kept = typed.replace(|c| Role::of(c) == Role::Stray, "");
    let kept = kept.trim_start_matches(|c| Role::of(c) == Role::Shaper);
    let word = Normalizer::new_nfc().normalize(kept);
    let mut base = None;
    let mut accents = 0;
    for c in word.chars() {
        match Role::of(c) {
            Role::Shown | Role::Space => {
                base = Some(c);
                accents = 0;
            }
            Role::Accent if base.is_some() && accents < MAX_ACCENTS => accents += 1,
            Role::Accent => return Err(NameError::Accent(c)),
            Role::Shaper | Role::Stray => {}
            Role::Tag if base == Some(BLACK_FLAG) => {}
            Role::Tag | Role::Invisible => return Err(NameError::Invisible(c)),
            Role::Undefined => return Err(NameError::Undefined(c)),
        }
    }
    Ok(word.into_owned())
}

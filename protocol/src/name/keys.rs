//! The forms in which names are compared.

use icu_normalizer::ComposingNormalizerBorrowed as Normalizer;
use icu_properties::props::{BinaryProperty, DefaultIgnorableCodePoint};

/// What keyboards give for the apostrophe in O'Brien.
const APOSTROPHES: [char; 5] = ['’', '‘', '´', '`', 'ʼ'];

/// The letters, whatever their case or width and the spacing between words.
pub fn spelling(text: &str) -> String {
    let shown = text.replace(DefaultIgnorableCodePoint::for_char, "").replace(APOSTROPHES, "'");
    // Upper case comes first, since it turns ß into SS.
    let folded = Normalizer::new_nfkc().normalize(&shown).to_uppercase().to_lowercase();
    folded.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The shapes of the spelling, so that `ann` with a Cyrillic а meets `Ann`.
pub fn reading(text: &str) -> String {
    shapes(&spelling(text))
}

/// The shapes as they are written, so that `AIice` meets `Alice`. Case is folded afterwards, but
/// for L: I has become l by then, and Lan does not look like Ian.
pub fn look(text: &str) -> String {
    // Normalising first would turn some look-alikes into letters that are none: ϲ into ς.
    let plain = shapes(&Normalizer::new_nfkc().normalize(&shapes(text)));
    plain.split('L').map(str::to_lowercase).collect::<Vec<_>>().join("L")
}

/// Unicode's skeleton, except that m stays apart from rn: Amie and Arnie are both real names.
fn shapes(text: &str) -> String {
    let mut shapes = String::with_capacity(text.len());
    for letter in text.chars() {
        let shape: String = unicode_security::skeleton(letter.encode_utf8(&mut [0; 4])).collect();
        shapes.push_str(&shape.replace("rn", "m"));
    }
    shapes
}

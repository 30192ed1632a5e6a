//! Names and chat, as people type them.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use switch_protocol::{Name, NameError, Text};

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

#[test]
fn real_names_are_taken_as_they_are() {
    for text in
        ["José", "李明", "Mary Ann", "O'Neil-Smith", "אבי", "प्रिया", "สมศักดิ์", "<b>Ann</b>", "7"]
    {
        assert_eq!(name(text).as_str(), text);
    }
    assert_eq!(name("\u{feff} Jose\u{301}\r\n").as_str(), "José");
}

#[test]
fn other_names_are_told_the_rule() {
    use NameError::{Blank, Bot, Characters, Separator, TooLong};
    let (long, piled) = ("a".repeat(500), format!("Z{}", "\u{31b}\u{35c}".repeat(4)));
    let cases = [
        ("", Blank),
        ("   ", Blank),
        ("---", Blank),
        (&long, TooLong),
        (&long[..33], TooLong),
        ("\u{3164}", Characters),
        ("\u{200b}", Characters),
        ("An\u{1b}[2Jn", Characters),
        ("An\u{9b}n", Characters),
        ("A\rn", Characters),
        ("A\u{2028}n", Characters),
        ("\u{202e}nnA", Characters),
        ("Ann\u{2800}", Characters),
        (&piled, Characters),
        ("Jon> I cheat <Bo", Separator),
        ("error: no", Separator),
        ("Ada (BOT)", Bot),
        ("Ada (b\u{43e}t)", Bot),
    ];
    for (text, rule) in cases {
        assert_eq!(text.parse::<Name>(), Err(rule), "{text:?}");
    }
}

#[test]
fn no_name_passes_for_another() {
    for double in ["alice", "ALICE", "Alice ", "\u{410}lice", "AIice", "A1ice", "Ａlice"] {
        assert!(name("Alice").resembles(&name(double)), "{double}");
    }
    assert!(name("Bern").resembles(&name("Bem")));
    assert!(!name("Alice").resembles(&name("Alicia")));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn text_stays_on_its_line(raw in "[\\x00-\\xa0\\u{2000}-\\u{206f}a-z]{0,40}") {
        let text = Text::from(raw.as_str());
        let is_harmful = |c: char| c.is_control() || ('\u{2028}'..='\u{202e}').contains(&c) || ('\u{2066}'..='\u{2069}').contains(&c);
        prop_assert!(!text.as_str().contains(is_harmful));
        prop_assert_eq!(text.as_str().matches(char::is_alphabetic).count(), raw.matches(char::is_alphabetic).count());
    }

    /// A client sends the name that it was given, so that must be the same name again.
    #[test]
    fn an_accepted_name_is_accepted_unchanged(typed in "\\PC{1,4}") {
        if let Ok(name) = typed.parse::<Name>() {
            prop_assert_eq!(name.as_str().parse(), Ok(name.clone()));
        }
    }
}

//! Names and chat, as people type them.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use switch_protocol::{Name, NameError, Text};

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

#[test]
fn real_names_are_taken_as_they_are() {
    let scripts = [
        "José",
        "李明",
        "迈克尔·乔丹",
        "ジョン・スミス",
        "葛\u{e0100}城",
        "김민준",
        "Nguyễn Thị Ngọc",
        "אבי",
        "علی\u{200c}رضا",
        "प्रिया",
        "ශ්\u{200d}රී",
        "สมศักดิ์",
        "བསྒྲུབས",
        "ကျော်",
        "ሰላም",
        "𞤀𞤣𞤤𞤢𞤥",
        "ᠰᠠᠷ\u{180e}ᠠ",
        "Kaʻiulani",
    ];
    let signs =
        ["Mary Ann", "O'Neil-Smith", "O´Brien", "O’Brien", "<b>Ann</b>", "7", "Ａｎｎ", "Bo²"];
    let scotland = "Mo 🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}";
    let emoji = [
        "Ann ❤\u{fe0f}",
        "Dee 🤖",
        "🙂",
        "🇳🇿",
        "👩🏽\u{200d}🚀 Mae",
        "No 1\u{fe0f}\u{20e3}",
        "🫩",
        scotland,
    ];
    for text in scripts.into_iter().chain(signs).chain(emoji) {
        assert_eq!(name(text).as_str(), text);
    }
}

#[test]
fn what_is_harmless_is_tidied() {
    for (typed, tidied) in [
        ("\u{feff} Jose\u{301}\r\n", "José"),
        ("Mary\u{a0}\t Ann", "Mary Ann"),
        ("山田\u{3000}太郎", "山田 太郎"),
        ("\u{202a}Ann\u{202c} \u{200e}", "Ann"),
        ("An\u{200b}ne\u{ad}ke", "Anneke"),
        ("\u{200d} \u{fe0f}Ann", "Ann"),
    ] {
        assert_eq!(name(typed).as_str(), tidied);
    }
}

#[test]
fn other_names_are_told_the_rule_and_the_character() {
    use NameError::{Accent, Blank, Bot, Host, Invisible, Separator, TooLong, Undefined};
    let long = "a".repeat(5000);
    let piled = format!("Z{}", "\u{35c}\u{200d}".repeat(5));
    let cases = [
        ("", Blank),
        ("   ", Blank),
        ("---", Blank),
        (&long, TooLong),
        (&long[..33], TooLong),
        ("\u{3164}", Invisible('\u{3164}')),
        ("\u{200b}", Invisible('\u{200b}')),
        ("An\u{1b}[2Jn", Invisible('\u{1b}')),
        ("An\u{9b}n", Invisible('\u{9b}')),
        ("A\rn", Invisible('\r')),
        ("A\u{2028}n", Invisible('\u{2028}')),
        ("\u{202e}nnA", Invisible('\u{202e}')),
        ("Ann\u{2800}", Invisible('\u{2800}')),
        ("Ann\u{e0067}", Invisible('\u{e0067}')),
        ("Ann\u{f8ff}", Undefined('\u{f8ff}')),
        (&piled, Accent('\u{35c}')),
        ("\u{338}Ann", Accent('\u{338}')),
        ("Jon> I cheat <Bo", Separator("> ")),
        ("Jon＞\u{200d} I cheat", Separator("> ")),
        ("error: no", Separator(": ")),
        ("Ada (BOT)", Bot),
        ("Ada (b\u{43e}t)", Bot),
        ("Ada （bot）\u{fe0f}", Bot),
        ("The  H\u{43e}st", Host),
    ];
    for (text, rule) in cases {
        assert_eq!(text.parse::<Name>(), Err(rule), "{text:?}");
    }
    assert!(Invisible('\u{202e}').to_string().contains("U+202E"));
}

#[test]
fn no_name_passes_for_another() {
    let cased = ["alice", "ALICE", "Alice ", "Ａlice", "𝐀𝐥𝐢𝐜𝐞", "Al\u{200d}ice"];
    let forged = ["\u{410}lice", "\u{430}LICE", "AIice", "aIice", "A1ice", "Ali\u{3f2}e"];
    for double in cased.into_iter().chain(forged) {
        assert!(name("Alice").resembles(&name(double)), "{double}");
        assert_eq!(name("Alice").is_called(double), cased.contains(&double), "{double}");
    }
    for (one, other) in [("Ian", "lan"), ("Bob", "\u{412}ob"), ("Tom", "To𝐦"), ("Groß", "GROSS")]
    {
        assert!(name(one).resembles(&name(other)), "{other}");
    }
}

#[test]
fn different_people_keep_their_names() {
    let names = [
        "Ian",
        "Lan",
        "Amie",
        "Arnie",
        "Alice",
        "Alicia",
        "Ila",
        "Lia",
        "Jose",
        "José",
        "Ann",
        "Ann ❤️",
        "Ann 💙",
        "Анна",
        "Anna",
        "李明",
        "李朋",
    ];
    let keys: HashSet<String> = names.iter().flat_map(|text| name(text).likeness()).collect();
    assert_eq!(keys.len(), 2 * names.len());
    for text in names {
        assert_eq!(names.iter().filter(|other| name(other).is_called(text)).count(), 1, "{text}");
    }
}

#[test]
fn a_name_is_called_from_any_keyboard() {
    for (text, typed) in [
        ("O´Brien", "o'brien"),
        ("José", "JOSE\u{301}"),
        ("Ann ❤\u{fe0f}", " ann\u{3000} ❤"),
        ("Ada (bot)", "ada （BOT）"),
    ] {
        assert!(Name::try_from(text.to_owned()).unwrap().is_called(typed), "{typed}");
    }
}

#[test]
fn a_stored_name_loads_whatever_the_rule_now_says() {
    let load = |text: &str| serde_json::from_value::<Name>(text.into());
    for stored in ["Ada (bot)", "the host", "O \u{301}Brien"] {
        assert_eq!(load(stored).unwrap().as_str(), stored);
    }
    assert!(load("A\u{1b}").is_err());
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
    fn an_accepted_name_is_accepted_unchanged(typed in "(\\PC|[e \\u{301}\\u{200b}-\\u{200f}]){1,6}") {
        if let Ok(name) = typed.parse::<Name>() {
            prop_assert!(name.is_called(&typed));
            prop_assert_eq!(name.as_str().parse(), Ok(name.clone()));
        }
    }
}

//! Cards as people write them, and shuffles against vectors from separate implementations.

use serde::Deserialize;
use switch_protocol::Digest;
use switch_protocol::fair::{Keystream, Secrets};
use switch_rules::cards::{Card, Deck, JavaRandom};

use crate::support::cases;

#[test]
fn every_way_of_writing_a_card_reads_back() {
    for card in Card::all() {
        let symbol = format!("{}{}", card.rank().symbol(), card.suit().symbol());
        for text in
            [card.to_string(), card.code().to_lowercase(), format!("{symbol}\u{fe0f}"), symbol]
        {
            assert_eq!(text.parse(), Ok(card), "{text}");
        }
    }
    assert_eq!(Card::all().map(Card::points).sum::<u32>(), 340);
    assert!(["", "K", "S", "1H", "11S", "KSS"].iter().all(|text| text.parse::<Card>().is_err()));
}

#[test]
fn a_deck_reads_the_same_however_it_is_written() {
    let deck = Deck::shuffled(&mut JavaRandom::new(7));
    let written = |write: fn(Card) -> String, between: &str| {
        Vec::from_iter(deck.cards().iter().copied().map(write)).join(between)
    };
    let short = |card: Card| card.code().to_owned();
    for text in [
        deck.to_string(),
        format!("\u{feff}# Friday\r\n\r\n{} \r\n\r\n", written(|card| card.to_string(), " \r\n")),
        written(short, " "),
        format!("```\n{}\n```", deck.to_string().replace('(', "（").replace(',', "，")),
        written(short, "\r").to_lowercase(),
        format!("[\"{}\"]", written(short, "\", \"")),
        written(|card| format!("({}, {})", card.rank(), card.suit()), ""),
        written(|card| format!("{};{}", card.rank(), card.suit()), "\n"),
        written(|card| format!("{} of {}", card.rank().symbol(), card.suit()), ", "),
        written(|card| format!("{}{}\u{fe0f}", card.rank().symbol(), card.suit().symbol()), "\t"),
    ] {
        assert_eq!(Deck::from_text(&text).as_ref(), Ok(&deck), "{text}");
    }
}

#[test]
fn a_bad_deck_names_the_line_and_the_cause() {
    let whole = Deck::new().to_string();
    let with_fourth = |card| whole.replace("(TWO,SPADES)", card);
    for (text, cause) in [
        (" \n".to_owned(), "the deck is empty"),
        (with_fourth(""), "line 52: the deck ends after 51 of its 52 cards; missing: (TWO,SPADES)"),
        (with_fourth("2d"), "line 4: (TWO,DIAMONDS) is there twice, first on line 2"),
        (format!("{whole}\nAS"), "line 53: (ACE,SPADES) is there twice"),
        (with_fourth("(KNIGHT,SPADES)"), "line 4: \"KNIGHT SPADES\" is not a card"),
        ("KS 1H QS".to_owned(), "line 1: \"1H\" is not a card"),
        ("\u{1b}[2J".to_owned(), "line 1: \"\\u{1b} 2J\" is not a card"),
    ] {
        let message = Deck::from_text(&text).unwrap_err().to_string();
        assert!(message.starts_with(cause), "{message}");
    }
}

#[test]
fn seeded_decks_match_java() {
    #[derive(Deserialize)]
    struct Case {
        seed: i64,
        shuffled: String,
        shuffled_again: String,
    }
    for case in cases::<Case>(include_str!("../vectors/seeded-decks.jsonl"), 1) {
        let mut random = JavaRandom::new(case.seed);
        let mut deck = Deck::shuffled(&mut random);
        assert_eq!(deck.to_string(), case.shuffled.replace(' ', "\n"), "seed {}", case.seed);
        deck.shuffle(&mut random);
        assert_eq!(deck.to_string(), case.shuffled_again.replace(' ', "\n"), "seed {}", case.seed);
    }
}

#[test]
fn a_fair_deck_follows_from_the_secrets() {
    #[derive(Deserialize)]
    struct Case {
        secrets: Secrets,
        commitment: Digest,
        deck: Vec<Card>,
    }
    for case in cases::<Case>(include_str!("../vectors/fair-decks.jsonl"), 1) {
        assert_eq!(case.secrets.server.digest(), case.commitment);
        assert_eq!(Deck::shuffled(&mut Keystream::new(case.secrets.key())).cards(), case.deck);
    }
}

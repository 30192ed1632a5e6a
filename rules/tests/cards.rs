//! Cards as people write them, and shuffles against vectors from separate implementations.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use switch_protocol::Digest;
use switch_protocol::fair::{Keystream, Secrets};
use switch_rules::cards::{Card, Deck, JavaRandom};

fn cases<T: DeserializeOwned>(text: &str) -> Vec<T> {
    let cases: Vec<T> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!cases.is_empty());
    cases
}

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
fn seeded_decks_match_java() {
    #[derive(Deserialize)]
    struct Case {
        seed: i64,
        shuffled: String,
        shuffled_again: String,
    }
    for case in cases::<Case>(include_str!("vectors/seeded-decks.jsonl")) {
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
    for case in cases::<Case>(include_str!("vectors/fair-decks.jsonl")) {
        assert_eq!(case.secrets.server.digest(), case.commitment);
        assert_eq!(Deck::shuffled(&mut Keystream::new(case.secrets.key())).cards(), case.deck);
    }
}

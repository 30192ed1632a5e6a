//! Decks as text: what is accepted is whole, and reads back as itself.
#![no_main]

use switch_rules::cards::{Card, Deck};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match Deck::from_text(text) {
        Ok(deck) => {
            assert!(deck.len() == Card::COUNT && Card::all().all(|card| deck.contains(card)));
            assert_eq!(Deck::from_text(&deck.to_string()), Ok(deck));
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});

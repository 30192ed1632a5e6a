//! Cards, names, table codes and chat: what is accepted reads back as itself, and is safe to print.
#![no_main]

use switch_protocol::{Name, TableRef, Text};
use switch_rules::cards::Card;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(card) = text.parse::<Card>() {
        assert_eq!(card.to_string().parse(), Ok(card));
        assert_eq!(card.code().parse(), Ok(card));
    }
    if let Ok(card) = serde_json::from_value::<Card>(text.into()) {
        assert_eq!(card.code(), text);
    }
    if let Ok(name) = text.parse::<Name>() {
        // The client applies the rule, and the server applies it again to the result.
        assert_eq!(name.as_str().parse().as_ref(), Ok(&name));
        assert_eq!(Text::from(name.as_str()).as_str(), name.as_str());
        assert!(name.is_called(text) && !name.resembles(&Name::host()));
        assert!(name.resembles(&name) && !name.resembles(&Name::bot(0)));
    }
    if let Ok(table) = text.parse::<TableRef>() {
        assert_eq!(table.to_string().parse(), Ok(table));
    }
    assert!(!Text::from(text).as_str().contains(char::is_control));
});

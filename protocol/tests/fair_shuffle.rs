//! The fair shuffle against vectors from a separate implementation of docs/protocol.md.

use serde::Deserialize;
use switch_protocol::Digest;
use switch_protocol::cards::Card;
use switch_protocol::fair::Secrets;

#[derive(Deserialize)]
struct Case {
    secrets: Secrets,
    commitment: Digest,
    deck: Vec<Card>,
}

#[test]
fn the_deck_follows_from_the_secrets() {
    let cases: Vec<Case> = include_str!("vectors/fair-decks.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(!cases.is_empty());
    for Case { secrets, commitment, deck } in cases {
        assert_eq!(secrets.server.digest(), commitment);
        assert_eq!(
            (0..52).map(|index| secrets.deck().get(index).unwrap()).collect::<Vec<_>>(),
            deck
        );
    }
}

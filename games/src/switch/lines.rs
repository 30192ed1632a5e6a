//! The shared log's fixed lines. Scripts depend on them.

use switch_protocol::Name;
use switch_rules::cards::Card;

pub fn round(number: u16) -> String {
    format!("-Starting ROUND {number}-")
}

/// The server logs one for every move, and joining costs a fraction of formatting.
pub fn switch(from: &Name, card: Card, to: &Name) -> String {
    let (rank, suit) = (card.rank().word(), card.suit().word());
    ["switch from ", from.as_str(), ": card (", rank, ",", suit, "), switch to ", to.as_str()]
        .concat()
}

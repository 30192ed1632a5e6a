//! The shared log's fixed lines. Scripts depend on them.

use std::ops::Range;

use switch_protocol::Name;
use switch_rules::cards::Card;

pub fn round(number: u16) -> String {
    format!("-Starting ROUND {number}-")
}

pub fn switch(from: &Name, card: Card, to: &Name) -> String {
    switch_and_card(from, card, to).0
}

/// The line, and where the card stands in it. The server and every client make one for every move,
/// and joining costs a fraction of formatting.
pub(super) fn switch_and_card(from: &Name, card: Card, to: &Name) -> (String, Range<usize>) {
    let mut line = String::with_capacity(48 + from.as_str().len() + to.as_str().len());
    line.extend(["switch from ", from.as_str(), ": card "]);
    let start = line.len();
    line.extend(["(", card.rank().word(), ",", card.suit().word(), ")"]);
    let written = start..line.len();
    line.extend([", switch to ", to.as_str()]);
    (line, written)
}

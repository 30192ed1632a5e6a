//! The lines that every card game shares. Scripts depend on those that are fixed.

use serde_json::json;
use switch_protocol::{Name, Outcome};
use switch_rules::cards::Card;

use super::{Intent, Line, Look, Mistake, Report, Tone, Verb};

/// The heading of card games' verbs in `help`.
pub const HEADING: &str = "Cards";

pub const HAND: Verb = Verb {
    usage: "hand",
    purpose: "your cards",
    elsewhere: "you hold no cards; they come with the deal of a card game",
};

pub fn suit_tone(card: Card) -> Option<Tone> {
    card.suit().is_red().then_some(Tone::RedSuit)
}

/// Adds each card, in its short form, after a space.
pub fn push_cards(line: &mut Line, cards: &[Card], look: Look) {
    for &card in cards {
        let suit = if look.suits { card.suit().symbol() } else { card.suit().letter() };
        line.push(None, ' ');
        line.push(suit_tone(card), format_args!("{}{suit}", card.rank().symbol()));
    }
}

/// The `hand` report, with its fixed line.
pub fn hand(cards: &[Card], points: u32, look: Look) -> Report {
    let mut line = Line::toned(Tone::Strong, "Your hand:");
    push_cards(&mut line, cards, look);
    line.push(None, format_args!(" ({points} points)"));
    Report::new("hand", look.keyed(|| json!({ "cards": cards, "points": points })), [line])
}

/// The answer to [`HAND`], from a viewer's `hand` report if they have one.
pub fn show_hand<A>(rest: &str, hand: Option<Report>) -> Result<Intent<A>, Mistake> {
    if !rest.is_empty() {
        return Err(Mistake::Usage);
    }
    hand.map(Intent::Show).ok_or_else(|| Mistake::Value(HAND.elsewhere.into()))
}

/// Each winner among `names`, with the fixed line that names them.
pub fn winners<'a>(
    names: &'a [Name],
    outcome: &Outcome,
) -> impl Iterator<Item = (&'a Name, String)> {
    outcome.winners.iter().map(move |seat| {
        let (name, points) = (&names[seat.index()], outcome.seats[seat.index()].score);
        (name, format!("Winner is: {name} with {points} points"))
    })
}

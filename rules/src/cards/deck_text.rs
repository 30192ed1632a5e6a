//! Reading a whole deck from text.

use super::{Card, Deck};
use crate::lines;

/// "King of spades" is the longest way to write a card.
const MOST_WORDS: usize = 3;
const LONGEST_QUOTE: usize = 20;
const MOST_LISTED: usize = 8;

/// Why text is not a whole deck. Lines count from one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeckError {
    #[error("the deck is empty; write all 52 cards, like KS, 10h or (KING,SPADES)")]
    Empty,
    #[error("line {line}: {found:?} is not a card; write one like KS, 10h or (KING,SPADES)")]
    Unknown { line: usize, found: String },
    #[error("line {line}: {card} is there twice, first on line {first}; write each card once")]
    Doubled { line: usize, card: Card, first: usize },
    #[error(
        "line {line}: the deck ends after {} of its 52 cards; missing: {}",
        Card::COUNT - missing.len(),
        list(missing)
    )]
    Missing { line: usize, missing: Vec<Card> },
}

impl Deck {
    /// Reads all 52 cards, in the order that a deck prints them: the last is dealt first.
    ///
    /// A card is written in any way that [`Card`] parses. Spaces, line ends, commas, brackets and
    /// quotes lie between cards, and `#` starts a comment.
    ///
    /// ```
    /// use switch_rules::cards::Deck;
    ///
    /// assert_eq!(Deck::from_text(&Deck::new().to_string())?, Deck::new());
    /// assert!(Deck::from_text("KS 10h").is_err());
    /// # Ok::<(), switch_rules::cards::DeckError>(())
    /// ```
    ///
    /// # Errors
    /// A card is unknown, doubled or missing.
    pub fn from_text(text: &str) -> Result<Self, DeckError> {
        let mut deck = Self::empty();
        let mut line_of = [0; Card::COUNT];
        for (line, text) in lines::numbered(text) {
            for card in read_line(line, &text)? {
                if deck.add(card).is_err() {
                    return Err(DeckError::Doubled { line, card, first: line_of[card.index()] });
                }
                line_of[card.index()] = line;
            }
        }
        let last = deck.cards().last().ok_or(DeckError::Empty)?;
        let missing: Vec<Card> = Card::all().filter(|&card| !deck.contains(card)).collect();
        if !missing.is_empty() {
            return Err(DeckError::Missing { line: line_of[last.index()], missing });
        }
        Ok(deck)
    }
}

fn read_line(line: usize, text: &str) -> Result<Vec<Card>, DeckError> {
    let text = text.split_once('#').map_or(text, |(cards, _comment)| cards);
    let is_between = |c: char| c.is_whitespace() || "()[],;|\"'“”".contains(c);
    let words: Vec<&str> = text.split(is_between).filter(|word| !word.is_empty()).collect();
    let mut cards = Vec::new();
    let mut rest = words.as_slice();
    while !rest.is_empty() {
        let spelt = |count| Some((rest.get(..count)?.concat().parse().ok()?, count));
        let Some((card, count)) = (1..=MOST_WORDS).find_map(spelt) else {
            return Err(DeckError::Unknown { line, found: quote(rest) });
        };
        cards.push(card);
        rest = &rest[count..];
    }
    Ok(cards)
}

/// The first of `words`, and the next if it is no card either, as in (KNIGHT,SPADES).
fn quote(words: &[&str]) -> String {
    let strange = words.iter().take(2).take_while(|word| word.parse::<Card>().is_err());
    strange.copied().collect::<Vec<_>>().join(" ").chars().take(LONGEST_QUOTE).collect()
}

fn list(cards: &[Card]) -> String {
    let listed: Vec<String> = cards.iter().take(MOST_LISTED).map(Card::to_string).collect();
    let more = if cards.len() > MOST_LISTED { " and more" } else { "" };
    listed.join(" ") + more
}

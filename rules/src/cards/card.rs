//! One playing card: its points, and the ways it is written.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

switch_protocol::keywords! {
    /// In the order of a new deck.
    #[derive(PartialOrd, Ord)]
    Rank {
        Two = "TWO", Three = "THREE", Four = "FOUR", Five = "FIVE", Six = "SIX", Seven = "SEVEN",
        Eight = "EIGHT", Nine = "NINE", Ten = "TEN", Jack = "JACK", Queen = "QUEEN", King = "KING",
        Ace = "ACE",
    }
}

impl Rank {
    pub fn points(self) -> u32 {
        match self {
            Self::Ace => 1,
            other => (other as u32 + 2).min(10),
        }
    }

    pub fn symbol(self) -> &'static str {
        ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"][self as usize]
    }
}

switch_protocol::keywords! {
    /// In the order of a new deck.
    #[derive(PartialOrd, Ord)]
    Suit { Clubs = "CLUBS", Diamonds = "DIAMONDS", Hearts = "HEARTS", Spades = "SPADES" }
}

impl Suit {
    pub fn symbol(self) -> char {
        ['♣', '♦', '♥', '♠'][self as usize]
    }

    pub fn letter(self) -> char {
        ['C', 'D', 'H', 'S'][self as usize]
    }

    pub fn is_red(self) -> bool {
        matches!(self, Self::Diamonds | Self::Hearts)
    }
}

/// A card. Cards sort in the order of a new deck.
///
/// ```
/// use switch_rules::cards::{Card, Rank, Suit};
///
/// let king = Card::new(Rank::King, Suit::Spades);
/// assert_eq!(king.to_string(), "(KING,SPADES)");
/// assert_eq!(king.points(), 10);
/// for typed in ["KS", "k♠", "(KING,SPADES)", "king of spades"] {
///     assert_eq!(typed.parse(), Ok(king));
/// }
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    pub const COUNT: usize = 52;

    pub fn new(rank: Rank, suit: Suit) -> Self {
        Self(rank as u8 * 4 + suit as u8)
    }

    /// Every card, in the order of a new deck.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    /// The card's place in a new deck.
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn rank(self) -> Rank {
        Rank::ALL[self.index() / 4]
    }

    pub fn suit(self) -> Suit {
        Suit::ALL[self.index() % 4]
    }

    pub fn points(self) -> u32 {
        self.rank().points()
    }

    /// The short ASCII form, such as `10H`.
    pub fn code(self) -> &'static str {
        static CODES: LazyLock<Vec<String>> = LazyLock::new(|| {
            Card::all()
                .map(|card| format!("{}{}", card.rank().symbol(), card.suit().letter()))
                .collect()
        });
        &CODES[self.index()]
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({},{})", self.rank(), self.suit())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.code())
    }
}

/// Text that names no card.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that is not a card; write its rank and suit, like KS, 10h or (KING,SPADES)")]
pub struct NotACard;

impl FromStr for Card {
    type Err = NotACard;

    fn from_str(text: &str) -> Result<Self, NotACard> {
        // Phones add U+FE0F after a suit symbol.
        let is_filler = |c: char| c.is_whitespace() || "(),\u{fe0f}".contains(c);
        let text = text.replace(is_filler, "").to_uppercase();
        let with_suit = |&suit: &Suit| {
            let outline = ['♧', '♢', '♡', '♤'][suit as usize];
            let rank = text.strip_suffix(suit.word());
            let rank =
                rank.or_else(|| text.strip_suffix([suit.letter(), suit.symbol(), outline]))?;
            let rank = match rank.strip_suffix("OF").unwrap_or(rank) {
                "T" => "10",
                other => other,
            };
            let named = |known: &&Rank| known.symbol() == rank || known.word() == rank;
            Some(Self::new(*Rank::ALL.iter().find(named)?, suit))
        };
        Suit::ALL.iter().find_map(with_suit).ok_or(NotACard)
    }
}

/// One byte on the wire, and its [`Card::code`] in JSON.
impl Serialize for Card {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() { to.serialize_str(self.code()) } else { to.serialize_u8(self.0) }
    }
}

impl<'de> Deserialize<'de> for Card {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let card = if from.is_human_readable() {
            let code = String::deserialize(from)?;
            let (rank, suit) =
                code.split_at_checked(code.len().wrapping_sub(1)).unwrap_or_default();
            let rank = Rank::ALL.iter().find(|known| known.symbol() == rank);
            let suit = Suit::ALL.iter().find(|known| suit.starts_with(known.letter()));
            rank.zip(suit).map(|(&rank, &suit)| Self::new(rank, suit))
        } else {
            Self::all().nth(u8::deserialize(from)?.into())
        };
        card.ok_or_else(|| D::Error::custom("no such card"))
    }
}

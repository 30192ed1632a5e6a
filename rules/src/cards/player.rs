//! A named player and their hand.

use switch_protocol::Name;

use super::{BadIndex, Card, DuplicateCard, Hand};

/// A player, who never holds a card twice.
///
/// ```
/// use switch_rules::cards::Player;
///
/// let (king, ace) = ("KS".parse()?, "AH".parse()?);
/// let mut jon = Player::new("Jon".parse()?);
/// jon.receive(king)?;
/// jon.receive(ace)?;
/// assert!(jon.receive(king).is_err());
/// assert_eq!(jon.points(), 11);
/// assert_eq!(jon.play_at(0)?, king);
/// assert_eq!(jon.play(ace), Some(ace));
/// assert!(!jon.has(ace));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    name: Name,
    hand: Hand,
}

impl Player {
    pub fn new(name: Name) -> Self {
        Self { name, hand: Hand::default() }
    }

    pub fn name(&self) -> &Name {
        &self.name
    }

    pub fn hand(&self) -> &Hand {
        &self.hand
    }

    pub fn points(&self) -> u32 {
        self.hand.points()
    }

    pub fn has(&self, card: Card) -> bool {
        self.hand.contains(card)
    }

    /// Puts `card` last in the hand, unless it is held already.
    pub fn receive(&mut self, card: Card) -> Result<(), DuplicateCard> {
        if self.has(card) {
            return Err(DuplicateCard(card));
        }
        self.hand.push(card);
        Ok(())
    }

    /// Gives up `card`, if it is held.
    pub fn play(&mut self, card: Card) -> Option<Card> {
        self.hand.remove(card)
    }

    /// Gives up the card at `index`, if there is one.
    pub fn play_at(&mut self, index: usize) -> Result<Card, BadIndex> {
        self.hand.remove_at(index)
    }
}

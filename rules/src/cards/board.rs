//! The circle of players, in join order, with the deck and the turn.

use switch_protocol::{Name, Seat};

use super::{Card, Deck, DuplicateCard, Player};

/// Why the board refused. It is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error("the name {0} is taken")]
    NameTaken(Name),
    #[error("the board seats at most 52 players")]
    Full,
    #[error("the current player does not hold {0}")]
    NotHeld(Card),
    #[error(transparent)]
    Duplicate(#[from] DuplicateCard),
}

/// Players in a circle, with a deck and the turn.
///
/// ```
/// use switch_protocol::Seat;
/// use switch_rules::cards::{Board, Deck, Player};
///
/// let mut board = Board::new(Deck::new());
/// for name in ["ada", "Zed", "Bo"] {
///     board.seat(Player::new(name.parse()?))?;
/// }
/// board.deal(Seat(0))?;
/// assert!(board.deck().is_empty() && board.player_count() == 3);
/// assert_eq!(board.current().map(|player| player.name().as_str()), Some("Zed"));
///
/// board.switch("AH".parse()?)?;
/// assert_eq!(board.turn(), Seat(2));
/// assert_eq!(board.winner().map(Player::points), Some(115));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    players: Vec<Player>,
    deck: Deck,
    turn: Seat,
}

impl Board {
    pub fn new(deck: Deck) -> Self {
        Self { players: Vec::new(), deck, turn: Seat(0) }
    }

    /// Seats `player` after everybody else, unless the name is taken or the board is full.
    pub fn seat(&mut self, player: Player) -> Result<Seat, BoardError> {
        if self.players.iter().any(|seated| seated.name() == player.name()) {
            return Err(BoardError::NameTaken(player.name().clone()));
        }
        if self.players.len() == Card::COUNT {
            return Err(BoardError::Full);
        }
        self.players.push(player);
        Ok(Seat(self.players.len() as u8 - 1))
    }

    pub fn players(&self) -> &[Player] {
        &self.players
    }

    pub fn player_count(&self) -> usize {
        self.players.len()
    }

    pub fn deck(&self) -> &Deck {
        &self.deck
    }

    pub fn turn(&self) -> Seat {
        self.turn
    }

    /// Whose turn it is, unless the board is empty.
    pub fn current(&self) -> Option<&Player> {
        self.players.get(self.turn.index())
    }

    /// Passes the turn `steps` seats on.
    pub fn pass_turn(&mut self, steps: usize) {
        self.turn = self.turn.onward(steps, self.players.len());
    }

    /// Deals the deck from `first` on, and leaves the turn with the seat after the last card.
    pub fn deal(&mut self, first: Seat) -> Result<(), BoardError> {
        let mut after = Self { turn: first, ..self.clone() };
        let hands = after.deck.deal_hands(self.deck.len(), self.players.len(), first);
        for (player, hand) in after.players.iter_mut().zip(hands) {
            for &card in hand.cards() {
                player.receive(card)?;
            }
        }
        after.pass_turn(self.deck.len() - after.deck.len());
        *self = after;
        Ok(())
    }

    /// The current player passes `card` to the next, whose turn it then is. It fails unless they
    /// hold it.
    pub fn switch(&mut self, card: Card) -> Result<(), BoardError> {
        if !self.current().is_some_and(|player| player.has(card)) {
            return Err(BoardError::NotHeld(card));
        }
        let next = self.turn.next(self.players.len());
        self.players[next.index()].receive(card)?;
        self.players[self.turn.index()].play(card);
        self.turn = next;
        Ok(())
    }

    /// The player with most points, a tie going to the name first in code-point order.
    pub fn winner(&self) -> Option<&Player> {
        self.players.iter().min_by_key(|player| (std::cmp::Reverse(player.points()), player.name()))
    }
}

//! A player of shed that knows only what its seat has been told.
//!
//! It tries each move in many deals of the cards that it has not seen, and makes the one that wins
//! most often.

mod playout;

use std::cmp::Reverse;

use switch_rules::cards::{Card, JavaRandom, Rank, Suit};

use super::card_set::CardSet;
use super::position::Position;
use super::unseen::UnseenHand;
use playout::Playout;

/// The turns played and cards dealt in thought for one move. The last deal may run a little over.
const STEPS: isize = 40_000;

/// All that the player whose turn it is knows.
pub struct Knowledge<'a> {
    pub position: Position,
    pub hand: CardSet,
    /// The played cards but the top one, since the last reshuffle.
    pub buried: CardSet,
    /// By seat.
    pub hands: &'a [UnseenHand],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// With the suit to follow after it.
    Play(Card, Suit),
    Draw,
}

struct Candidate {
    choice: Choice,
    wins: u32,
}

/// The move to make. The same knowledge always gives the same one.
pub fn choose(known: &Knowledge) -> Choice {
    let mut candidates: Vec<_> =
        choices(known).map(|choice| Candidate { choice, wins: 0 }).collect();
    let seed = known.hand.bits() ^ known.buried.bits().rotate_left(26);
    let mut dice = JavaRandom::new(seed.cast_signed());
    let dealt: usize = known.hands.iter().map(UnseenHand::len).sum();
    // Each stage drops the worse half, so that most of the steps go to the close calls.
    let stages = candidates.len().next_power_of_two().ilog2();
    for _ in 0..stages {
        let mut budget = STEPS / stages as isize;
        while budget > 0 {
            let deal = Playout::imagine(known, &mut dice);
            budget -= dealt as isize;
            for candidate in &mut candidates {
                let winner = deal.clone().winner_after(candidate.choice, &mut budget);
                candidate.wins += u32::from(winner == Some(known.position.next));
            }
        }
        candidates.sort_by_key(|candidate| Reverse(candidate.wins));
        candidates.truncate(candidates.len().div_ceil(2));
    }
    candidates.first().map_or(Choice::Draw, |best| best.choice)
}

/// Every card that can be played, one ace with each call since all aces are alike, and the draw.
/// It comes last, so that it loses a tie.
fn choices(known: &Knowledge) -> impl Iterator<Item = Choice> {
    let playable = known.hand & known.position.playable();
    let aces = playable & CardSet::of_rank(Rank::Ace);
    let calls = |ace| Suit::ALL.iter().map(move |&suit| Choice::Play(ace, suit));
    let plain = (playable - aces).iter().map(|card| Choice::Play(card, card.suit()));
    plain.chain(aces.iter().take(1).flat_map(calls)).chain([Choice::Draw])
}

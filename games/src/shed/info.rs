//! What is known of shed without playing it.

use crate::kit::{Contest, Info, Tempo, Verb, cards};

pub const MAX_PLAYERS: usize = 8;

const ELSEWHERE: &str = "no game of shed is under way; `help` lists the commands";

pub const SHED: Info = Info {
    word: "shed",
    title: "Shed",
    summary: "The Switch that people know: match the suit or the rank, and be first out of cards.",
    rules: &[
        "In your turn, play a card of the suit to follow or of the top card's rank, or any ace. Or \
         draw a card, which ends your turn.",
        "An ace calls the suit to follow. An eight skips the next player. A king turns the \
         direction.",
        "A two makes the next player owe 2 more cards, and a black jack 5 more. Whoever owes cards \
         draws them all, or answers a two with a two and a jack with a jack. A red jack cancels \
         the debt.",
        "The first to play their last card wins, and scores the points left in the other hands: 1 \
         for an ace, 10 for J, Q and K, and the pips for the rest. The others are placed by fewest \
         points left.",
    ],
    players: 2..=MAX_PLAYERS,
    solo_seats: 3,
    tempo: Tempo::Turns,
    contest: Contest::Skill,
    hidden: "deal",
    is_sealed: true,
    bot_thinks: true,
    has_hints: false,
    rounds: None,
    has_field: false,
    levels: &[],
    heading: cards::HEADING,
    verbs: &[
        cards::HAND,
        Verb {
            usage: "play CARD [SUIT]",
            purpose: "in shed, play a card; an ace calls a suit: play AS hearts",
            elsewhere: ELSEWHERE,
        },
        Verb {
            usage: "draw",
            purpose: "in shed, take a card, or all that you owe",
            elsewhere: ELSEWHERE,
        },
    ],
};

//! What is known of classic and sets without playing them.

use crate::kit::{Contest, Info, Tempo, Verb, cards};

const PASS: Verb = Verb {
    usage: "pass CARD",
    purpose: "in sets, choose a card: KS, 10h",
    elsewhere: "no game of sets is under way; `help` lists the commands",
};

const POINTS: &str = "An ace is 1 point, 2 to 9 count their pips, and 10, J, Q and K are 10 each.";

pub const CLASSIC: Info = Info {
    word: "classic",
    title: "Classic",
    summary: "Everybody passes their first card on, round after round. Most points wins.",
    rules: &[
        "All 52 cards are dealt. In each round, every player in turn passes their first card to \
         the next player, who puts it last.",
        "Nobody chooses anything: sit back and watch the cards go round.",
        POINTS,
        "After the last round the hand with most points wins. A tie goes to the first name.",
    ],
    players: 2..=52,
    solo_seats: 3,
    tempo: Tempo::Turns,
    contest: Contest::Luck,
    hidden: "deal",
    is_sealed: true,
    bot_thinks: false,
    has_hints: false,
    rounds: Some(5),
    has_field: false,
    levels: &[],
    heading: cards::HEADING,
    verbs: &[cards::HAND, PASS],
};

pub const SETS: Info = Info {
    word: "sets",
    title: "Sets",
    summary: "You choose the card to pass, and pairs, threes and fours score extra.",
    rules: &[
        "In each round everybody chooses a card at the same time, and it passes to the next \
         player. You may not pass the card that you have just received.",
        POINTS,
        "Cards of one rank score extra: 10 for a pair, 30 for three and 60 for four.",
        "After the last round the highest score wins. A tie goes to the first name.",
    ],
    players: 2..=13,
    contest: Contest::Skill,
    rounds: Some(8),
    ..CLASSIC
};

//! What is known of mines and race without playing them.

use switch_rules::mines::Level;

use crate::kit::{Contest, Info, Tempo, Verb};

const fn verb(usage: &'static str, purpose: &'static str) -> Verb {
    let elsewhere = "there is no field here; it comes with the start of a game of mines or race";
    Verb { usage, purpose, elsewhere }
}

const NUMBERS: &str = "Open every cell that hides no mine. An open cell shows how many of its \
    eight neighbours are mines, and a blank one opens its neighbours by itself.";

const FLAGS: &str = "A flag marks a mine, and keeps you from stepping on it. Once a number has as \
    many flags round it as it shows, a chord on it opens its other neighbours.";

const HINTS: &str = "The usual field never needs a guess. A hint shows a safe cell and says why, \
    but whoever takes one keeps no best time, and counts as last in standings and rankings.";

pub const MINES: Info = Info {
    word: "mines",
    title: "Minesweeper",
    summary: "Clear one minefield together. One mine ends it for all.",
    rules: &[
        NUMBERS,
        FLAGS,
        "Everybody works on the same field at the same time. One mine ends the game for all.",
        HINTS,
    ],
    players: 1..=8,
    solo_seats: 1,
    tempo: Tempo::Free,
    contest: Contest::Together,
    hidden: "field",
    is_sealed: false,
    bot_thinks: true,
    has_hints: true,
    rounds: None,
    has_field: true,
    levels: Level::WORDS,
    heading: "Minesweeper",
    verbs: &[
        verb("step ROW COL", "open a cell; or just ROW COL"),
        verb("flag ROW COL", "put a flag on a cell, or take it off; or f ROW COL"),
        verb("chord ROW COL", "open the unflagged cells round a number; or c ROW COL"),
        verb("hint", "a safe cell, or the safest"),
        verb("field [ROW COL]", "draw the field, round that cell"),
    ],
};

pub const RACE: Info = Info {
    word: "race",
    title: "Minesweeper race",
    summary: "Everybody has a copy of one minefield. The first to clear it wins.",
    rules: &[
        NUMBERS,
        FLAGS,
        "Everybody has a copy of the same field, and the first to clear it wins. A mine puts you \
         out. If all are out, whoever opened most cells wins, and a tie is shared.",
        HINTS,
    ],
    solo_seats: 3,
    contest: Contest::Skill,
    ..MINES
};

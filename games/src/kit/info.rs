//! What is known of a game without playing it.

use std::ops::RangeInclusive;

/// Who moves when.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tempo {
    /// The game asks for moves. The table makes them for absent players, so it always ends.
    Turns,
    /// Anybody moves at any time, against a clock. Nobody moves for an absent player.
    Free,
}

/// What a result says of its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contest {
    /// They are placed, and not rated.
    Luck,
    /// They are placed and rated.
    Skill,
    /// They all win or all lose. Bots do not play.
    Together,
}

/// A command of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verb {
    /// Like `pass CARD`. Its first word is the verb.
    pub usage: &'static str,
    pub purpose: &'static str,
    /// What to tell somebody who types it where there is no such game.
    pub elsewhere: &'static str,
}

#[derive(Debug)]
pub struct Info {
    /// What people type: the game's name in the list, in lower case.
    pub word: &'static str,
    pub title: &'static str,
    /// One sentence.
    pub summary: &'static str,
    /// How to play, a paragraph at a time, in one screen. It suits a terminal and a phone alike.
    pub rules: &'static [&'static str],
    pub players: RangeInclusive<usize>,
    /// The seats of a solo game, unless the player says.
    pub solo_seats: u8,
    pub tempo: Tempo,
    pub contest: Contest,
    /// What chance decides, as in "whoever knows the seed knows the deal".
    pub hidden: &'static str,
    /// It is dealt from the players' secrets, and each terminal verifies it. Any other game is set
    /// up by the server alone, off its loop.
    pub is_sealed: bool,
    /// Its bot needs more than microseconds, so it runs off the server's loop.
    pub bot_thinks: bool,
    pub has_hints: bool,
    /// The usual number of rounds, if it takes that option.
    pub rounds: Option<u16>,
    /// It takes the options of a minefield.
    pub has_field: bool,
    /// What best times are kept on, in the order in which they are listed.
    pub levels: &'static [&'static str],
    /// The heading of its verbs in `help`. Games may share a heading, and verbs.
    pub heading: &'static str,
    pub verbs: &'static [Verb],
}

impl Info {
    pub fn has_bots(&self) -> bool {
        self.contest != Contest::Together
    }

    /// The most who can play at once.
    pub fn most_seats(&self) -> u8 {
        *self.players.end() as u8
    }
}

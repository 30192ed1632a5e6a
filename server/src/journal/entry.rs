//! One entry in the log of running tables.
//!
//! It is text: a checksum, the table, a serial, a letter for the kind and a number, then a line
//! break and the body. It has a separator at each end, so a changed byte spoils only one entry.

use std::fmt::Write;

use switch_protocol::{GameId, GameKey, TableId};

/// JSON never holds it unescaped.
const SEPARATOR: char = '\u{1e}';
const SUM_DIGITS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry<'a> {
    pub table: TableId,
    /// Counts the table's entries, so that a missing one is noticed. At 0 the table starts afresh.
    pub serial: u32,
    pub change: Change<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change<'a> {
    /// The table's state outside its games.
    State(&'a str),
    /// More lines of a running game.
    Facts(GameKey, &'a str),
    /// The game has ended, and its facts are among the finished games under this number.
    Filed(GameKey, GameId),
    Forgotten(GameKey),
    Closed,
    /// Not a change to the entry's table: that is the highest so far, and this the highest game.
    /// Every turn says so, so that no damage to one leads to a number being used twice.
    Highest(GameId),
}

/// An entry that fails its checksum, with the table and serial that it seems to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spoiled(pub Option<(TableId, u32)>);

impl<'a> Entry<'a> {
    pub fn write(&self, text: &mut String) {
        let id;
        let (kind, number, body) = match self.change {
            Change::State(json) => ('s', 0, json),
            Change::Facts(game, lines) => ('f', game, lines),
            Change::Filed(game, filed) => {
                id = filed.to_string();
                ('e', game, id.as_str())
            }
            Change::Forgotten(game) => ('x', game, ""),
            Change::Closed => ('c', 0, ""),
            Change::Highest(game) => ('h', game.into(), ""),
        };
        text.push(SEPARATOR);
        let start = text.len();
        // Writing to a string cannot fail.
        let _ = write!(text, "00000000 {} {} {kind} {number}\n{body}", self.table, self.serial);
        let sum = crc32fast::hash(&text.as_bytes()[start + SUM_DIGITS..]);
        text.replace_range(start..start + SUM_DIGITS, &format!("{sum:08x}"));
        text.push(SEPARATOR);
    }

    /// The entries of one turn.
    pub fn read_all(turn: &'a [u8]) -> impl Iterator<Item = Result<Self, Spoiled>> {
        let pieces = turn.split(|&byte| byte == SEPARATOR as u8).filter(|piece| !piece.is_empty());
        pieces.map(|piece| Self::read(piece).ok_or_else(|| Spoiled(address(piece))))
    }

    fn read(piece: &'a [u8]) -> Option<Self> {
        let (sum, rest) = str::from_utf8(piece).ok()?.split_at_checked(SUM_DIGITS)?;
        if u32::from_str_radix(sum, 16).ok()? != crc32fast::hash(rest.as_bytes()) {
            return None;
        }
        let (table, serial) = address(piece)?;
        let (header, body) = rest.split_once('\n')?;
        let mut words = header.rsplit(' ');
        let number: u64 = words.next()?.parse().ok()?;
        let change = match words.next()? {
            "s" => Change::State(body),
            "f" => Change::Facts(number, body),
            "e" => Change::Filed(number, body.parse().ok()?),
            "x" => Change::Forgotten(number),
            "c" => Change::Closed,
            "h" => Change::Highest(number.try_into().ok()?),
            _ => return None,
        };
        Some(Self { table, serial, change })
    }
}

fn address(piece: &[u8]) -> Option<(TableId, u32)> {
    let mut words = piece.get(SUM_DIGITS + 1..)?.split(|&byte| byte == b' ');
    let mut number = || str::from_utf8(words.next()?).ok()?.parse().ok();
    Some((number()?, number()?))
}

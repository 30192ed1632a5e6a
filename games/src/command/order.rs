//! The words after `new` and `game`, in any order: `sets rounds 10 private`, `race 4 players`,
//! `mines --rows=20 --cols=20 --mines=60`.

use switch_protocol::TableId;
use switch_rules::mines::{Level, Placement, Size};

use super::CommandError;
use crate::{Kind, Order};

/// The words that go with a number. `mines` may too.
const COUNTS: [&str; 6] = ["rounds", "seats", "players", "rows", "cols", "table"];

/// The words of an order that Tab may complete.
pub fn order_words() -> Vec<&'static str> {
    [Kind::WORDS, Level::WORDS, Placement::WORDS, &["private", "rounds", "seats"]].concat()
}

/// An order, as far as it has been read.
#[derive(Default)]
struct Draft {
    order: Order,
    table: Option<TableId>,
    /// Rows, columns and mines.
    sides: [Option<u64>; 3],
}

/// Reads folded `text`, and returns the order and the table that it names. Where it names no game,
/// its options must suit the `usual` one, if that is known.
pub(super) fn read(
    text: &str,
    usual: Option<Kind>,
) -> Result<(Order, Option<TableId>), CommandError> {
    let text = text.replace("columns", "cols").replace("no guess", "no-guess");
    let words = text.split(|c: char| c.is_whitespace() || "=,#".contains(c));
    let words = words.map(|word| word.trim_start_matches('-')).filter(|word| !word.is_empty());
    let mut words = words.peekable();
    let mut draft = Draft::default();
    while let Some(word) = words.next() {
        let next = words.peek().copied().unwrap_or_default();
        let is_understood = if let Ok(number) = word.parse() {
            if draft.takes_a_number(next) {
                words.next();
                draft.count(next, number)
            } else {
                // As in `game 3 sets`.
                next.parse::<Kind>().is_ok() && draft.count("table", number)
            }
        } else if let (true, Ok(number)) = (draft.takes_a_number(word), next.parse()) {
            words.next();
            draft.count(word, number)
        } else {
            draft.choose(word)
        };
        if !is_understood {
            return Err(CommandError::NoSuchOption(word.chars().take(30).collect()));
        }
    }
    draft.finish(usual)
}

impl Draft {
    /// `mines` is a count after the game or a side. Before them it is the game.
    fn takes_a_number(&self, word: &str) -> bool {
        let has_begun = self.order.kind.is_some() || self.sides != [None; 3];
        COUNTS.contains(&word) || (word == "mines" && has_begun)
    }

    /// A number that is too large becomes the largest, which is then refused with its range.
    fn count(&mut self, word: &str, number: u64) -> bool {
        match word {
            "rounds" => self.order.options.rounds = Some(number.try_into().unwrap_or(u16::MAX)),
            "seats" | "players" => self.order.seats = Some(number.try_into().unwrap_or(u8::MAX)),
            "table" => self.table = Some(number.try_into().unwrap_or(TableId::MAX)),
            "rows" => self.sides[0] = Some(number),
            "cols" => self.sides[1] = Some(number),
            "mines" => self.sides[2] = Some(number),
            _ => return false,
        }
        true
    }

    fn choose(&mut self, word: &str) -> bool {
        let Order { kind, options, private, .. } = &mut self.order;
        match word {
            "private" => *private = true,
            "game" | "level" | "placement" => {}
            _ if let Ok(named) = word.parse() => *kind = Some(named),
            _ if let Ok(level) = word.parse::<Level>() => options.size = Some(level.size()),
            _ if let Ok(placement) = word.parse() => options.placement = Some(placement),
            _ => return false,
        }
        true
    }

    fn finish(mut self, usual: Option<Kind>) -> Result<(Order, Option<TableId>), CommandError> {
        match self.sides {
            [None, None, None] => {}
            [Some(rows), Some(cols), Some(mines)] => {
                let size = Size::new(rows, cols, mines).map_err(CommandError::value)?;
                self.order.options.size = Some(size);
            }
            _ => return Err(CommandError::PartOfAField),
        }
        if let Some(kind) = self.order.kind.or(usual) {
            self.order.options.check(kind)?;
        }
        Ok((self.order, self.table))
    }
}

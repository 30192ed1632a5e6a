//! The lines round a layout's rows: titles, and what they claim of the field's size.

use super::text::groups;
use super::{MINE, SAFE};
use crate::mines::Size;

/// One thing that a line says of the field.
#[derive(Clone, Copy, Debug)]
pub enum Claim {
    /// Rows and columns, in either order, since programs disagree on that.
    Sides(usize, usize),
    Rows(usize),
    Cols(usize),
    Mines(usize),
}

impl Claim {
    pub fn holds(self, size: Size) -> bool {
        match self {
            Self::Sides(a, b) => [(a, b), (b, a)].contains(&(size.rows(), size.cols())),
            Self::Rows(rows) => rows == size.rows(),
            Self::Cols(cols) => cols == size.cols(),
            Self::Mines(mines) => mines == size.mines(),
        }
    }
}

/// What a size line claims: `9 9`, `30x16/99`, `9 by 9 with 10 mines` or `Width: 9`, say. Any
/// other line claims nothing.
pub fn claims(line: &str) -> Vec<Claim> {
    let mut labels: Vec<fn(usize) -> Claim> = Vec::new();
    for word in runs(line, char::is_alphabetic) {
        match word.to_lowercase().as_str() {
            "rows" | "height" => labels.push(Claim::Rows),
            "cols" | "columns" | "width" => labels.push(Claim::Cols),
            "mines" | "mine" | "bombs" => labels.push(Claim::Mines),
            "x" | "by" | "with" | "and" | "size" => {}
            _ => return Vec::new(),
        }
    }
    let numbers: Vec<usize> = numbers(line).map(|it| it.parse().unwrap_or(usize::MAX)).collect();
    match *numbers {
        _ if labels.len() == numbers.len() => {
            labels.iter().zip(numbers).map(|(label, number)| label(number)).collect()
        }
        [a, b] => vec![Claim::Sides(a, b)],
        [a, b, mines] => vec![Claim::Sides(a, b), Claim::Mines(mines)],
        _ => Vec::new(),
    }
}

/// Whether `line`, coming before any row, gives the size and is not itself a short row.
pub fn is_size_line(line: &str) -> bool {
    let is_binary = numbers(line).all(|number| number == "0" || number == "1");
    !is_binary && !line.contains([MINE, SAFE]) && !claims(line).is_empty()
}

/// Whether `line` is words, rather than a row with a slip in it or in symbols that we do not know.
pub fn is_title(line: &str) -> bool {
    const CELLS: [char; 4] = [MINE, SAFE, '0', '1'];
    let is_word = |run: &str| {
        let mut letters = run.chars().filter(|c| !matches!(c, 'o' | 'O'));
        letters.next().is_some_and(|first| letters.any(|other| other != first))
    };
    let lone_cells = groups(line).filter(|it| it.len() == 1 && it.contains(CELLS)).count();
    let is_mostly_cells = 2 * lone_cells > groups(line).count()
        || line.matches(CELLS).count() >= line.matches(char::is_alphabetic).count();
    runs(line, char::is_alphabetic).any(is_word) && (!is_mostly_cells || line.contains(':'))
}

/// Whether the moves of a RAWVF replay start here, so that the layout is over.
pub fn starts_events(line: &str) -> bool {
    line.trim().eq_ignore_ascii_case("Events:")
}

fn numbers(line: &str) -> impl Iterator<Item = &str> {
    runs(line, |c| c.is_ascii_digit())
}

fn runs(line: &str, belongs: fn(char) -> bool) -> impl Iterator<Item = &str> {
    line.split(move |c| !belongs(c)).filter(|run| !run.is_empty())
}

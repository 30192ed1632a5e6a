//! What Tab does in the line editor.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::draft::Draft;
use super::row::Row;

const GAP: usize = 2;

/// The words that Tab knows.
#[derive(Default)]
pub(super) struct Vocabulary {
    pub verbs: Vec<&'static str>,
    /// For some verbs, the words that may follow them.
    pub arguments: Vec<(&'static str, Vec<String>)>,
}

/// The ways to finish the word before the cursor.
pub(super) struct Menu {
    /// Where that word starts in the draft.
    start: usize,
    choices: Vec<String>,
    chosen: Option<usize>,
}

impl Menu {
    /// Finishes the word as far as all choices agree. Returns a menu if a choice is left.
    pub fn open(draft: &mut Draft, vocabulary: &Vocabulary) -> Option<Self> {
        let menu = Self::for_typed(draft.before_cursor(), vocabulary)?;
        if let [only] = menu.choices.as_slice() {
            draft.replace_from(menu.start, &format!("{only} "));
            return None;
        }
        let shared = menu.choices.iter().map(String::as_str).reduce(shared_start)?;
        if menu.start + shared.len() > draft.before_cursor().len() {
            draft.replace_from(menu.start, shared);
        }
        Some(menu)
    }

    fn for_typed(typed: &str, vocabulary: &Vocabulary) -> Option<Self> {
        let line = typed.rsplit('\n').next()?.trim_start();
        let Some((verb, rest)) = line.split_once(' ') else {
            return Self::finishing(typed, line, &vocabulary.verbs);
        };
        let lists = vocabulary.arguments.iter().filter(|list| list.0.eq_ignore_ascii_case(verb));
        let words: Vec<&str> = lists.flat_map(|(_, words)| words).map(String::as_str).collect();
        // A name may have spaces in it.
        Self::finishing(typed, rest.trim_start(), &words)
            .or_else(|| Self::finishing(typed, rest.rsplit(' ').next()?, &words))
    }

    /// The `words` that start with `end`, which ends `typed`. `None` if there is none.
    fn finishing(typed: &str, end: &str, words: &[&str]) -> Option<Self> {
        let wanted = end.to_lowercase();
        let fitting = words.iter().filter(|word| word.to_lowercase().starts_with(&wanted));
        let choices: Vec<String> = fitting.map(|&word| word.into()).collect();
        let start = typed.len() - end.len();
        (!choices.is_empty()).then_some(Self { start, choices, chosen: None })
    }

    pub fn choose_next(&mut self, draft: &mut Draft) {
        self.choose(self.chosen.map_or(0, |chosen| (chosen + 1) % self.choices.len()), draft);
    }

    pub fn choose_previous(&mut self, draft: &mut Draft) {
        let count = self.choices.len();
        self.choose((self.chosen.unwrap_or(0) + count - 1) % count, draft);
    }

    fn choose(&mut self, index: usize, draft: &mut Draft) {
        self.chosen = Some(index);
        draft.replace_from(self.start, &self.choices[index]);
    }

    /// The choices in columns.
    pub fn rows(&self, columns: usize) -> Vec<Row> {
        let width = self.choices.iter().map(|choice| choice.width()).max().unwrap_or(0) + GAP;
        let across = (columns / width).max(1);
        let mut rows = vec![Row::new(columns); self.choices.len().div_ceil(across)];
        for (index, choice) in self.choices.iter().enumerate() {
            let row = &mut rows[index / across];
            let style =
                if self.chosen == Some(index) { Style::new().invert() } else { Style::new() };
            row.push(choice, style);
            row.push(&" ".repeat(width - choice.width()), Style::new());
        }
        rows
    }
}

fn shared_start<'a>(one: &'a str, other: &'a str) -> &'a str {
    let pairs = one.chars().zip(other.chars()).take_while(|(one, other)| one == other);
    &one[..pairs.map(|(character, _)| character.len_utf8()).sum()]
}

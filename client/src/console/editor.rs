//! The line editor, with the usual keys of a shell. It does no IO.

use anstyle::Style;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::draft::{Draft, Layout, Reach};
use super::history::History;
use super::menu::{Menu, Vocabulary};

/// What a key asks of the editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Edit {
    Type(char),
    Go(Reach),
    Delete(Reach),
    /// As `Delete`, but `Yank` brings it back.
    Cut(Reach),
    Yank,
    Older,
    Newer,
    Search,
    NextChoice,
    PreviousChoice,
    Enter,
    Escape,
    Interrupt,
    DeleteOrEnd,
    ClearScreen,
}

impl Edit {
    fn for_key(key: KeyEvent) -> Option<Self> {
        let control = key.modifiers.contains(KeyModifiers::CONTROL);
        let alt = key.modifiers.contains(KeyModifiers::ALT);
        let by_word = control || alt;
        Some(match key.code {
            // Windows reports AltGr as both.
            KeyCode::Char(character) if control == alt => Self::Type(character),
            KeyCode::Char(letter) if control => Self::for_control(letter)?,
            KeyCode::Char('b') => Self::Go(Reach::WordBefore),
            KeyCode::Char('f') => Self::Go(Reach::WordAfter),
            KeyCode::Char('d') => Self::Cut(Reach::WordAfter),
            KeyCode::Left if by_word => Self::Go(Reach::WordBefore),
            KeyCode::Right if by_word => Self::Go(Reach::WordAfter),
            KeyCode::Backspace if by_word => Self::Cut(Reach::WordBefore),
            KeyCode::Delete if by_word => Self::Cut(Reach::WordAfter),
            KeyCode::Left => Self::Go(Reach::Before),
            KeyCode::Right => Self::Go(Reach::After),
            KeyCode::Home => Self::Go(Reach::Start),
            KeyCode::End => Self::Go(Reach::End),
            KeyCode::Backspace => Self::Delete(Reach::Before),
            KeyCode::Delete => Self::Delete(Reach::After),
            KeyCode::Up => Self::Older,
            KeyCode::Down => Self::Newer,
            KeyCode::Tab => Self::NextChoice,
            KeyCode::BackTab => Self::PreviousChoice,
            KeyCode::Enter => Self::Enter,
            KeyCode::Esc => Self::Escape,
            _ => return None,
        })
    }

    fn for_control(letter: char) -> Option<Self> {
        Some(match letter {
            'a' => Self::Go(Reach::Start),
            'b' => Self::Go(Reach::Before),
            'c' => Self::Interrupt,
            'd' => Self::DeleteOrEnd,
            'e' => Self::Go(Reach::End),
            'f' => Self::Go(Reach::After),
            'g' => Self::Escape,
            'h' => Self::Delete(Reach::Before),
            // An Enter that was typed before the editor started arrives as this.
            'j' => Self::Enter,
            'k' => Self::Cut(Reach::End),
            'l' => Self::ClearScreen,
            'n' => Self::Newer,
            'p' => Self::Older,
            'r' => Self::Search,
            'u' => Self::Cut(Reach::Start),
            'w' => Self::Cut(Reach::WordBefore),
            'y' => Self::Yank,
            _ => return None,
        })
    }
}

/// What a key asks of the editor's owner.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    /// One line, or several that were pasted.
    Entered(String),
    /// Ctrl-C, with nothing to cancel.
    Interrupt,
    /// Ctrl-D, with nothing to delete.
    End,
    ClearScreen,
}

#[derive(Default)]
enum Mode {
    #[default]
    Typing,
    Choosing(Menu),
    /// The draft is the line of this age, which starts with what was `typed`.
    Recalling {
        typed: String,
        age: usize,
    },
    /// The draft is the line of this age, which held the term when it was last found.
    Searching {
        term: String,
        age: usize,
    },
}

#[derive(Default)]
pub(super) struct Editor {
    draft: Draft,
    history: History,
    mode: Mode,
    last_cut: String,
}

impl Editor {
    /// Whether nothing has been typed or begun.
    pub fn is_blank(&self) -> bool {
        self.draft.text().is_empty() && matches!(self.mode, Mode::Typing)
    }

    pub fn paste(&mut self, text: &str) {
        self.mode = Mode::Typing;
        self.draft.paste(text);
    }

    pub fn press(&mut self, key: KeyEvent, vocabulary: &Vocabulary) -> Option<Outcome> {
        let edit = Edit::for_key(key)?;
        let was_blank = self.is_blank();
        // Any key that a mode has no use for ends it, and then does what it always does.
        match (std::mem::take(&mut self.mode), edit) {
            (Mode::Choosing(mut menu), Edit::NextChoice) => {
                menu.choose_next(&mut self.draft);
                self.mode = Mode::Choosing(menu);
            }
            (Mode::Choosing(mut menu), Edit::PreviousChoice) => {
                menu.choose_previous(&mut self.draft);
                self.mode = Mode::Choosing(menu);
            }
            (Mode::Recalling { typed, age }, Edit::Older) => self.recall_older(typed, Some(age)),
            (Mode::Recalling { typed, age }, Edit::Newer) => self.recall_newer(typed, age),
            (Mode::Searching { term, age }, Edit::Search) => self.search(term, age + 1, age),
            (Mode::Searching { mut term, age }, Edit::Type(character)) => {
                term.push(character);
                self.search(term, age, age);
            }
            (Mode::Searching { mut term, age }, Edit::Delete(Reach::Before)) => {
                term.pop();
                self.search(term, 0, age);
            }
            (_, Edit::Interrupt) if was_blank => return Some(Outcome::Interrupt),
            (_, Edit::DeleteOrEnd) if was_blank => return Some(Outcome::End),
            (_, edit) => return self.edit(edit, vocabulary),
        }
        None
    }

    fn edit(&mut self, edit: Edit, vocabulary: &Vocabulary) -> Option<Outcome> {
        match edit {
            Edit::Type(character) => self.draft.insert(character.encode_utf8(&mut [0; 4])),
            Edit::Go(reach) => self.draft.go(reach),
            Edit::Delete(reach) => drop(self.draft.cut(reach)),
            Edit::DeleteOrEnd => drop(self.draft.cut(Reach::After)),
            Edit::Cut(reach) => self.last_cut = self.draft.cut(reach),
            Edit::Yank => self.draft.insert(&self.last_cut),
            Edit::Older => self.recall_older(self.draft.text().into(), None),
            Edit::Search => self.mode = Mode::Searching { term: String::new(), age: 0 },
            Edit::NextChoice => {
                self.mode =
                    Menu::open(&mut self.draft, vocabulary).map_or(Mode::Typing, Mode::Choosing);
            }
            Edit::Interrupt => self.draft = Draft::default(),
            Edit::Newer | Edit::PreviousChoice | Edit::Escape => {}
            Edit::ClearScreen => return Some(Outcome::ClearScreen),
            Edit::Enter => {
                let draft = std::mem::take(&mut self.draft);
                self.history.add(draft.text());
                return Some(Outcome::Entered(draft.text().into()));
            }
        }
        None
    }

    fn recall_older(&mut self, typed: String, shown: Option<usize>) {
        let from = shown.map_or(0, |age| age + 1);
        if let Some(age) = self.history.older(from, |line| line.starts_with(&typed)).or(shown) {
            self.recall(age);
            self.mode = Mode::Recalling { typed, age };
        }
    }

    fn recall_newer(&mut self, typed: String, shown: usize) {
        match self.history.newer(shown, |line| line.starts_with(&typed)) {
            Some(age) => {
                self.recall(age);
                self.mode = Mode::Recalling { typed, age };
            }
            None => self.draft = Draft::new(&typed),
        }
    }

    fn search(&mut self, term: String, from: usize, shown: usize) {
        let found = self.history.older(from, |line| line.contains(&term));
        if let Some(age) = found {
            self.recall(age);
        }
        self.mode = Mode::Searching { term, age: found.unwrap_or(shown) };
    }

    fn recall(&mut self, age: usize) {
        self.draft = Draft::new(self.history.line(age).unwrap_or_default());
    }

    /// The prompt, the draft and any menu, in at most `height` rows.
    pub fn lay_out(&self, prompt: &str, style: Style, columns: usize, height: usize) -> Layout {
        let prompt = match &self.mode {
            Mode::Searching { term, .. } => format!("(search: {term})> "),
            Mode::Typing | Mode::Choosing(_) | Mode::Recalling { .. } => format!("{prompt}> "),
        };
        let mut layout = self.draft.lay_out(&prompt, style, columns);
        if let Mode::Choosing(menu) = &self.mode {
            layout.rows.extend(menu.rows(columns));
        }
        layout.limit(height);
        layout
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is entered by `keys`, in which `^x` is Ctrl-X, `<` Left and `~` Backspace.
    fn entered(editor: &mut Editor, keys: &str) -> Vec<String> {
        let vocabulary = Vocabulary {
            verbs: vec!["kick", "standings", "start"],
            arguments: vec![("kick", vec!["Ann Lee".into(), "Ann Roe".into(), "Émile".into()])],
        };
        let mut lines = Vec::new();
        let mut keys = keys.chars();
        while let Some(key) = keys.next() {
            let key = match key {
                '^' => KeyEvent::new(KeyCode::Char(keys.next().unwrap()), KeyModifiers::CONTROL),
                '<' => KeyCode::Left.into(),
                '~' => KeyCode::Backspace.into(),
                '\t' => KeyCode::Tab.into(),
                '\n' => KeyCode::Enter.into(),
                key => KeyCode::Char(key).into(),
            };
            if let Some(Outcome::Entered(line)) = editor.press(key, &vocabulary) {
                lines.push(line);
            }
        }
        lines
    }

    #[test]
    fn the_usual_keys_edit_recall_and_complete() {
        for (keys, last) in [
            ("ac<b^e!^a>\n", ">abc!"),
            ("one two^wthree\n", "one three"),
            ("one two<<<^k^a^y \n", "two one "),
            ("one two<<<^u\n", "two"),
            ("ab^a^d\n", "b"),
            ("gone^ckept\n", "kept"),
            ("ae\u{301}👩‍👩‍👧~<b\n", "abe\u{301}"),
            ("one\ntwo\n^p^p^p\n", "one"),
            ("one\ntwo\n^p^p^n\n", "two"),
            ("one\ntwo\no^p\n", "one"),
            ("one\ntwo\no^p^n\n", "o"),
            ("red hen\nred fox\nblue\n^rred^r\n", "red hen"),
            ("red hen\nblue\n^rhex~^e!\n", "red hen!"),
            ("k\té\t\n", "kick Émile "),
            ("s\t\n", "sta"),
            ("s\t\t\t\n", "start"),
            ("kick a\tr\t\n", "kick Ann Roe "),
            ("x\t\n", "x"),
        ] {
            assert_eq!(entered(&mut Editor::default(), keys).pop().unwrap(), last, "{keys:?}");
        }
    }

    #[test]
    fn a_paste_brings_no_control_character_and_adds_no_command_to_one_that_is_begun() {
        for (typed, line) in [("", "a [2J\nleave"), ("say ", "say a [2J leave")] {
            let mut editor = Editor::default();
            entered(&mut editor, typed);
            editor.paste("a\t\x1b[2J\r\nleave\r");
            assert_eq!(entered(&mut editor, "\n"), [line]);
        }
    }
}

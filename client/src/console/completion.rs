//! What Tab does in the line editor.

use reedline::{
    ColumnarMenu, EditMode, Emacs, KeyCode, KeyModifiers, MenuBuilder, PromptEditMode, Reedline,
    ReedlineEvent, ReedlineMenu, ReedlineRawEvent, Span, Suggestion, default_emacs_keybindings,
};

use crate::command;

const MENU: &str = "completions";

/// For some verbs, the words that may follow them.
pub(super) type Arguments = Vec<(&'static [&'static str], Vec<String>)>;

/// The usual keys, except that typing closes the menu. An open menu takes Enter for itself, so
/// `pass KS` would wait unsent while the turn ran out.
struct Keys {
    usual: Emacs,
    menu_may_be_open: bool,
}

impl EditMode for Keys {
    fn parse_event(&mut self, event: ReedlineRawEvent) -> ReedlineEvent {
        let event = self.usual.parse_event(event);
        // Only after Tab, since a search of the history ignores a pair of events.
        let moves_on = matches!(event, ReedlineEvent::Edit(_) | ReedlineEvent::SearchHistory);
        if moves_on && std::mem::take(&mut self.menu_may_be_open) {
            return ReedlineEvent::Multiple(vec![ReedlineEvent::Esc, event]);
        }
        self.menu_may_be_open |= event == open_or_next();
        event
    }

    fn edit_mode(&self) -> PromptEditMode {
        self.usual.edit_mode()
    }
}

fn open_or_next() -> ReedlineEvent {
    ReedlineEvent::UntilFound(vec![ReedlineEvent::Menu(MENU.into()), ReedlineEvent::MenuNext])
}

pub(super) fn with_tab(editor: Reedline) -> Reedline {
    let mut keys = default_emacs_keybindings();
    keys.add_binding(KeyModifiers::NONE, KeyCode::Tab, open_or_next());
    let menu = ColumnarMenu::default().with_name(MENU).with_columns(13).with_marker("> ");
    editor
        .with_edit_mode(Box::new(Keys { usual: Emacs::new(keys), menu_may_be_open: false }))
        .with_menu(ReedlineMenu::EngineCompleter(Box::new(menu)))
        .with_quick_completions(true)
        .with_partial_completions(true)
}

/// The ways to finish the last word of `typed`. Never empty: the editor would show a complaint.
pub(super) fn suggestions(typed: &str, arguments: &Arguments) -> Vec<Suggestion> {
    let (choices, rest): (Vec<&str>, _) = match typed.trim_start().split_once(' ') {
        None => (command::verbs().collect(), typed),
        Some((verb, rest)) => {
            let verb = verb.to_lowercase();
            let lists = arguments.iter().filter(|(verbs, _)| verbs.contains(&verb.as_str()));
            (lists.flat_map(|(_, words)| words).map(String::as_str).collect(), rest)
        }
    };
    let replacing = |end: &str| Span::new(typed.len() - end.len(), typed.len());
    let finishing = |end: &str| -> Vec<Suggestion> {
        let suggest = |&choice: &&str| Suggestion {
            value: choice.into(),
            span: replacing(end),
            append_whitespace: true,
            ..Suggestion::default()
        };
        let fits = |choice: &&&str| choice.to_lowercase().starts_with(&end.to_lowercase());
        choices.iter().filter(fits).map(suggest).collect()
    };
    // A name may have spaces in it.
    let ends = [rest.trim_start(), rest.rsplit(' ').next().unwrap_or(rest)];
    let found = ends.into_iter().map(finishing).find(|found| !found.is_empty());
    found.unwrap_or_else(|| vec![Suggestion { span: replacing(""), ..Suggestion::default() }])
}

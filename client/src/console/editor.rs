//! The line editor, on a thread of its own. Incoming lines are printed above the draft.

use std::borrow::Cow;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use reedline::{
    ColumnarMenu, Completer, CompletionResult, Emacs, ExternalOutput, KeyCode, KeyModifiers,
    MenuBuilder, Prompt, PromptEditMode, PromptHistorySearch, Reedline, ReedlineEvent,
    ReedlineMenu, RepaintSignal, Signal, Span, Suggestion, default_emacs_keybindings,
};
use tokio::sync::Notify;
use tokio::sync::mpsc::Sender;

use crate::{Input, command};

const POLL_EVERY: Duration = Duration::from_millis(20);
const MENU: &str = "completions";

/// For some verbs, the words that may follow them.
type Arguments = Vec<(&'static [&'static str], Vec<String>)>;

#[derive(Default)]
struct Screen {
    unprinted: Vec<String>,
    prompt: String,
    arguments: Arguments,
}

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<Screen>>);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Screen> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Editor {
    shared: Shared,
    repaint: RepaintSignal,
    interrupt: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Editor {
    pub fn start(lines: Sender<Input>, stop: Arc<Notify>, colour: bool) -> io::Result<Self> {
        let (shared, interrupt) = (Shared::default(), Arc::new(AtomicBool::new(false)));
        let mut keys = default_emacs_keybindings();
        let complete = ReedlineEvent::UntilFound(vec![
            ReedlineEvent::Menu(MENU.into()),
            ReedlineEvent::MenuNext,
        ]);
        keys.add_binding(KeyModifiers::NONE, KeyCode::Tab, complete);
        let mut editor = Reedline::create()
            .with_edit_mode(Box::new(Emacs::new(keys)))
            .with_menu(ReedlineMenu::EngineCompleter(Box::new(
                ColumnarMenu::default().with_name(MENU),
            )))
            .with_completer(Box::new(shared.clone()))
            .with_quick_completions(true)
            .with_partial_completions(true)
            .with_ansi_colors(colour)
            .with_external_printer(shared.clone())
            .with_poll_interval(POLL_EVERY)
            .with_break_signal(interrupt.clone());
        let (repaint, prompt) = (editor.repaint_signal(), shared.clone());
        let edit = move || {
            loop {
                match editor.read_line(&prompt) {
                    // A full queue means that the server has stopped answering, which is reported.
                    Ok(Signal::Success(text)) => text
                        .split('\n')
                        .for_each(|line| drop(lines.try_send(Input::Line(line.into())))),
                    Ok(Signal::CtrlC(draft)) if !draft.is_empty() => {}
                    _ => return stop.notify_one(),
                }
            }
        };
        let thread = Some(std::thread::Builder::new().name("editor".into()).spawn(edit)?);
        Ok(Self { shared, repaint, interrupt, thread })
    }

    pub fn print(&self, lines: impl Iterator<Item = String>) {
        self.shared.lock().unprinted.extend(lines);
    }

    pub fn set_status(&self, prompt: String, arguments: Arguments) {
        let mut screen = self.shared.lock();
        if screen.prompt != prompt {
            self.repaint.request_repaint();
        }
        (screen.prompt, screen.arguments) = (prompt, arguments);
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.interrupt.store(true, Ordering::Relaxed);
        self.thread.take().map(JoinHandle::join);
        // The editor prints nothing more once it is interrupted. This also wipes its last prompt.
        let rest: String = self.shared.lock().unprinted.drain(..).map(|line| line + "\n").collect();
        let _ = write!(io::stdout(), "\r\x1b[J{rest}").and_then(|()| io::stdout().flush());
    }
}

impl ExternalOutput for Shared {
    fn drain(&mut self) -> io::Result<Vec<String>> {
        Ok(std::mem::take(&mut self.lock().unprinted))
    }
}

impl Completer for Shared {
    fn complete(&mut self, line: &str, cursor: usize) -> CompletionResult {
        let typed = line.get(..cursor).unwrap_or(line);
        let word = typed.rsplit(' ').next().unwrap_or(typed);
        let span = Span::new(typed.len() - word.len(), typed.len());
        let choices: Vec<String> =
            match typed[..span.start].split_whitespace().next().map(str::to_lowercase) {
                None => command::verbs().map(String::from).collect(),
                Some(verb) => {
                    let screen = self.lock();
                    let lists =
                        screen.arguments.iter().filter(|(verbs, _)| verbs.contains(&verb.as_str()));
                    lists.flat_map(|(_, words)| words.clone()).collect()
                }
            };
        let fitting = choices
            .into_iter()
            .filter(|choice| choice.to_lowercase().starts_with(&word.to_lowercase()));
        let suggest =
            |value| Suggestion { value, span, append_whitespace: true, ..Suggestion::default() };
        CompletionResult::fresh(fitting.map(suggest).collect::<Vec<_>>())
    }
}

impl Prompt for Shared {
    fn render_prompt_left(&self) -> Cow<'_, str> {
        self.lock().prompt.clone().into()
    }

    fn render_prompt_right(&self) -> Cow<'_, str> {
        "".into()
    }

    fn render_prompt_indicator(&self, _: PromptEditMode) -> Cow<'_, str> {
        "> ".into()
    }

    fn render_prompt_multiline_indicator(&self) -> Cow<'_, str> {
        "".into()
    }

    fn render_prompt_history_search_indicator(&self, search: PromptHistorySearch) -> Cow<'_, str> {
        format!(" (search: {})> ", search.term).into()
    }
}

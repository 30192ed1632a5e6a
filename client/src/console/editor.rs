//! The line editor, on a thread of its own. Incoming lines are printed above the draft.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use reedline::{
    Color, Completer, CompletionResult, EditCommand, ExternalOutput, Prompt, PromptEditMode,
    PromptHistorySearch, Reedline, RepaintSignal, Signal, SimpleMatchHighlighter,
};
use tokio::sync::Notify;
use tokio::sync::mpsc::Sender;

use super::completion::{self, Arguments};
use crate::Input;

const POLL_EVERY: Duration = Duration::from_millis(10);
const CHECK_TERMINAL_EVERY: Duration = Duration::from_millis(500);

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
        let mut editor = completion::with_tab(Reedline::create())
            .with_completer(Box::new(shared.clone()))
            // The usual one paints the draft white, whatever the background.
            .with_highlighter(Box::new(SimpleMatchHighlighter::default()))
            .with_ansi_colors(colour)
            .with_external_printer(shared.clone())
            .with_poll_interval(POLL_EVERY)
            .with_break_signal(interrupt.clone());
        let (repaint, prompt, again) = (editor.repaint_signal(), shared.clone(), interrupt.clone());
        let edit = move || {
            loop {
                match editor.read_line(&prompt) {
                    // A full queue means that the server has stopped answering, which is reported.
                    Ok(Signal::Success(text)) => text
                        .split('\n')
                        .for_each(|line| drop(lines.try_send(Input::Line(line.into())))),
                    Ok(Signal::CtrlC(draft)) if !draft.is_empty() => {}
                    // One more paint, of nothing, wipes a prompt and a draft of any height.
                    Ok(Signal::ExternalBreak(_)) => {
                        editor.run_edit_commands(&[EditCommand::Clear]);
                        prompt.lock().prompt.clear();
                        again.store(true, Ordering::Relaxed);
                        return drop(editor.read_line(&prompt));
                    }
                    _ => return stop.notify_one(),
                }
            }
        };
        let thread = Some(std::thread::Builder::new().name("editor".into()).spawn(edit)?);
        Ok(Self { shared, repaint, interrupt, thread })
    }

    /// Ends when the terminal has gone. Not every program is sent SIGHUP for that, and the editor
    /// would go on trying to read, at full speed.
    pub async fn hung_up(&self) {
        while io::stdin().is_terminal() {
            tokio::time::sleep(CHECK_TERMINAL_EVERY).await;
        }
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
        self.thread.take().filter(|_| io::stdin().is_terminal()).map(JoinHandle::join);
        // The editor prints nothing more once it is interrupted.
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
        CompletionResult::fresh(completion::suggestions(typed, &self.lock().arguments))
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

    // The usual bright colours are hard to read on a light background.
    fn get_prompt_color(&self) -> Color {
        Color::Green
    }

    fn get_indicator_color(&self) -> Color {
        Color::Green
    }
}

//! What the terminal can do, and whether this program may use it.

use std::io::{self, IsTerminal};

/// A screen's size, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Size {
    pub columns: usize,
    pub rows: usize,
}

impl Size {
    /// Taken for a terminal that does not tell its size.
    pub const USUAL: Self = Self { columns: 80, rows: 24 };

    pub fn of_terminal() -> Option<Self> {
        let (width, height) = terminal_size::terminal_size()?;
        Some(Self { columns: width.0.into(), rows: height.0.into() })
    }
}

/// Whether standard output obeys escape sequences. The classic Windows console has to be asked to.
pub(super) fn obeys_escapes() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    io::stdout().is_terminal()
        && !is_dumb
        && anstyle_query::windows::enable_ansi_colors() != Some(false)
}

pub(super) fn has_colour() -> bool {
    obeys_escapes() && !anstyle_query::no_color() && anstyle_query::term_supports_color()
}

/// A locale without UTF-8 has no suits. Where none is set, a Unix terminal is taken to have none.
pub(super) fn has_suits() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .iter()
        .find_map(|key| std::env::var(key).ok().filter(|value| !value.is_empty()));
    match locale {
        Some(locale) => locale.to_lowercase().contains("utf"),
        None => cfg!(windows) || !io::stdout().is_terminal(),
    }
}

/// Whether a line can be edited: a person types at the terminal that shows all the output.
pub(super) fn can_edit() -> bool {
    io::stdin().is_terminal()
        && io::stderr().is_terminal()
        && obeys_escapes()
        && !is_in_background()
}

/// A job in the background is stopped if it reads its terminal or changes its settings.
#[cfg(unix)]
fn is_in_background() -> bool {
    rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|owner| owner != rustix::process::getpgrp())
}

#[cfg(not(unix))]
fn is_in_background() -> bool {
    false
}

/// Does what Ctrl-Z does, and returns when the job is in the foreground again.
#[cfg(unix)]
pub(super) fn suspend() -> io::Result<()> {
    const LOOK_EVERY: std::time::Duration = std::time::Duration::from_millis(200);
    rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
    loop {
        // The signal may take a moment, and nothing announces a return from the background.
        std::thread::sleep(LOOK_EVERY);
        if !is_in_background() {
            return Ok(());
        }
    }
}

//! `switch-server history` and `replay`, worded as a client words them.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::anyhow;
use switch_client::console::Printer;
use switch_client::wording::Answers;
use switch_games::{Answer, Game};
use switch_protocol::Query;
use switch_server::hall::{Found, Reader};
use switch_server::journal::{JOURNAL_FILE, JournalError, Records};
use tracing::Level;

pub fn show(directory: &Path, query: Query) -> anyhow::Result<()> {
    let found = open(directory)?.answer(query, &Reader::Host);
    let printer = Printer::new(false);
    let mut wording = Answers::default();
    let mut print = |answer| -> anyhow::Result<()> {
        let mut reports = Vec::new();
        wording.word(answer, printer.look(), &mut reports)?;
        Ok(printer.print(reports)?)
    };
    match found.map_err(|error| explain(error, directory))? {
        Found::Answer(answer) => print(answer),
        Found::Replay(facts) => {
            let game = Game::restore(&facts)?;
            let events = (0..game.events()).filter_map(|index| game.replayed(index));
            events.map(Answer::Replayed).try_for_each(print)
        }
    }
}

pub fn open(directory: &Path) -> anyhow::Result<Records> {
    show_progress();
    Records::open(&directory.join(JOURNAL_FILE)).map_err(|error| explain(error, directory))
}

/// Names the directory in an error that is about it.
pub fn explain(error: JournalError, directory: &Path) -> anyhow::Error {
    if matches!(error, JournalError::NoSuchGame(_) | JournalError::Unplayable(_)) {
        return error.into();
    }
    anyhow!("cannot read the data directory {}: {error}", directory.display())
}

/// Sends the journal's warnings to standard error, and its progress too if somebody is watching.
pub fn show_progress() {
    let level = if io::stderr().is_terminal() { Level::INFO } else { Level::WARN };
    let log = tracing_subscriber::fmt().with_writer(io::stderr).with_max_level(level);
    let plain = log.without_time().with_level(false).with_target(false).with_ansi(false);
    // It fails only if there is a log already.
    let _ = plain.log_internal_errors(false).try_init();
}

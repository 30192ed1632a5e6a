//! `switch-server history` and `replay`, worded as a client words them.

use std::path::Path;

use anyhow::{Context, ensure};
use switch_client::console::Printer;
use switch_client::wording::Answers;
use switch_protocol::Query;
use switch_server::journal::{JOURNAL_FILE, JournalError, Reader, Records};

pub fn show(directory: &Path, query: Query) -> anyhow::Result<()> {
    let path = directory.join(JOURNAL_FILE);
    ensure!(
        path.exists(),
        "no server has kept a journal in {}; name its place with --data-dir DIR",
        directory.display()
    );
    let answers = match Records::open(&path).and_then(|records| records.answer(query, Reader::Host))
    {
        Err(missing @ JournalError::NoSuchGame(_)) => return Err(missing.into()),
        answers => answers
            .with_context(|| format!("cannot read the data directory {}", directory.display()))?,
    };
    let (printer, mut wording, mut reports) = (Printer::new(false), Answers::default(), Vec::new());
    let look = printer.look();
    answers.into_iter().try_for_each(|answer| wording.word(answer, look, &mut reports))?;
    Ok(printer.print(reports)?)
}

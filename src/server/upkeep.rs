//! `switch-server backup`, `restore` and `prune`.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, anyhow};
use switch_games::kit::prose::counted;
use switch_server::journal::{self, Contents, JournalError};

use super::records::show_progress;

pub fn backup(directory: &Path, file: &Path) -> anyhow::Result<()> {
    show_progress();
    let (from, to) = (directory.display(), file.display());
    let contents = journal::backup(directory, file)
        .with_context(|| format!("cannot back up {from} to {to}"))?;
    Ok(writeln!(io::stdout(), "Backed up {} to {to}, with the keys.", in_words(contents))?)
}

pub fn restore(directory: &Path, file: &Path) -> anyhow::Result<()> {
    show_progress();
    let (contents, replaced) = journal::restore(directory, file).map_err(|error| {
        let cause = match error {
            JournalError::InUse => "a server is using it; stop that first".into(),
            JournalError::Damaged(_) | JournalError::Ruined => {
                "that file is damaged, or is no backup; nothing has been changed".into()
            }
            other => other.to_string(),
        };
        anyhow!("cannot restore {} to {}: {cause}", file.display(), directory.display())
    })?;
    let mut out = io::stdout();
    writeln!(out, "Restored {} to {}.", in_words(contents), directory.display())?;
    if let Some(folder) = replaced {
        writeln!(out, "What was there is now in {}.", folder.display())?;
    }
    Ok(())
}

pub fn prune(directory: &Path, age: Duration) -> anyhow::Result<()> {
    show_progress();
    let removed = journal::prune(directory, age)
        .with_context(|| format!("cannot prune the data directory {}", directory.display()))?;
    Ok(writeln!(io::stdout(), "Removed {}.", counted(removed, "finished game"))?)
}

fn in_words(Contents { games, tables }: Contents) -> String {
    format!("{} and {}", counted(games as usize, "finished game"), counted(tables, "running table"))
}

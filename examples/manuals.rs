//! Writes the man pages and shell completions that go into a release. Usage: `manuals DIRECTORY`.

use std::fs::create_dir_all;
use std::path::PathBuf;

use anyhow::Context;
use clap::CommandFactory;
use clap_complete::Shell;
use switch_game::{client, server};

fn main() -> anyhow::Result<()> {
    let directory = PathBuf::from(std::env::args_os().nth(1).context("usage: manuals DIRECTORY")?);
    let (man, completions) = (directory.join("man"), directory.join("completions"));
    create_dir_all(&man).and(create_dir_all(&completions))?;
    for mut command in [server::Arguments::command(), client::Arguments::command()] {
        clap_mangen::generate_to(command.clone(), &man)?;
        let name = command.get_name().to_owned();
        for shell in [Shell::Bash, Shell::Zsh, Shell::Fish, Shell::PowerShell] {
            clap_complete::generate_to(shell, &mut command, &name, &completions)?;
        }
    }
    Ok(())
}

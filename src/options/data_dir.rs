//! `--data-dir`.

use std::path::PathBuf;

use anyhow::Context;
use clap::Args;

#[derive(Args, Debug)]
pub struct DataDir {
    /// Where games and tokens are kept [default: switch, in your local data directory]
    #[arg(long, value_name = "DIR", global = true, help_heading = None::<&str>)]
    data_dir: Option<PathBuf>,
}

impl DataDir {
    /// The directory, which need not exist. It fails if none is named and the user has no home.
    pub fn path(&self) -> anyhow::Result<PathBuf> {
        let usual = || Some(directories::BaseDirs::new()?.data_local_dir().join("switch"));
        self.data_dir
            .clone()
            .or_else(usual)
            .context("you have no home directory; name a place with --data-dir DIR")
    }
}

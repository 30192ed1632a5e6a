//! `switch-server`: its arguments, and which command they ask for.

mod console;
mod export;
mod host;
mod records;
mod upkeep;
mod web;

use std::io::Write;
use std::net::{SocketAddr, ToSocketAddrs};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use clap::{Parser, Subcommand, ValueEnum};
use switch_protocol::{DEFAULT_PORT, GameId, Query};

use crate::options::{DataDir, GameOptions};
use crate::program;

/// Host SWITCH and Minesweeper for everybody on your network.
///
/// It prints the command and the web address with which to join, and then a log of every table.
/// Ctrl-C stops it; running games go on at the next start. RUST_LOG filters the log.
#[derive(Debug, Parser)]
#[command(name = "switch-server", version, max_term_width = 100)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Where to listen; port 0 picks a free one [default: port 5252 on every interface]
    #[arg(long, alias = "port", value_name = "ADDR", value_parser = |text: &str| listen_address(text, DEFAULT_PORT))]
    listen: Option<SocketAddr>,
    /// Let in players from any address, not only from private ranges and your own subnets
    #[arg(long)]
    allow_public: bool,
    /// Do not announce the server on the LAN; players then type its address
    #[arg(long)]
    no_announce: bool,
    /// Keep nothing on disk: a crash loses running games, and there are no records
    #[arg(long)]
    no_journal: bool,
    /// Make a new server key if the old one is lost or damaged; players then count as newcomers
    #[arg(long)]
    new_key: bool,
    /// The log as text, or as one JSON object a line
    #[arg(long, value_name = "FORMAT", default_value = "text", ignore_case = true)]
    log_format: LogFormat,
    #[command(flatten)]
    data: DataDir,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    web: web::WebOptions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum HistoryFormat {
    /// A page for people, the latest game first
    Text,
    /// Every game, the oldest first, as one JSON object a line
    Json,
    /// Every game, the oldest first, with a row for each player
    Csv,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Open the host's console on the server that runs on the data directory
    Console,
    /// List finished games, or export them all
    History {
        /// List the games before this one
        before: Option<GameId>,
        /// How to write them
        #[arg(long, value_name = "FORMAT", default_value = "text", ignore_case = true)]
        format: HistoryFormat,
    },
    /// Show a finished game, move by move
    Replay {
        /// The game's number in `history`
        id: GameId,
    },
    /// Print the key that makes a client the host's: type `host KEY` there
    HostKey,
    /// Write the journal and the keys to one file, also while the server runs
    Backup {
        /// The file to write or replace; only you can read it
        file: PathBuf,
    },
    /// Put a backup in place, keeping what it replaces; stop the server first
    Restore {
        /// What `backup` wrote
        file: PathBuf,
    },
    /// Remove old games; rankings and running tables stay
    Prune {
        /// Remove the games that ended this long ago or more, like 90d
        #[arg(long, value_name = "TIME", value_parser = age)]
        older_than: Duration,
    },
}

impl Command {
    fn run(self, directory: &Path) -> anyhow::Result<()> {
        match self {
            Self::Console => console::attach(directory),
            Self::History { before, format } => match format {
                HistoryFormat::Text => {
                    records::show(directory, Query::History { before, own: false })
                }
                HistoryFormat::Json => export::json(directory, before),
                HistoryFormat::Csv => export::csv(directory, before),
            },
            Self::Replay { id } => records::show(directory, Query::Replay(id)),
            Self::HostKey => {
                let key = switch_server::journal::host_key(directory)
                    .with_context(|| format!("cannot use {}", directory.display()))?;
                Ok(writeln!(std::io::stdout(), "{}", key.to_hex())?)
            }
            Self::Backup { file } => upkeep::backup(directory, &file),
            Self::Restore { file } => upkeep::restore(directory, &file),
            Self::Prune { older_than } => upkeep::prune(directory, older_than),
        }
    }
}

fn age(text: &str) -> Result<Duration, &'static str> {
    humantime::parse_duration(text.trim())
        .map_err(|_| "write a time with its unit, like 12h, 90d or 1year")
}

/// Takes `HOST:PORT`, a host alone, or a port alone.
fn listen_address(text: &str, usual_port: u16) -> Result<SocketAddr, &'static str> {
    let text = text.trim();
    if let Ok(port) = text.strip_prefix(':').unwrap_or(text).parse() {
        return Ok(switch_server::net::every_interface(port));
    }
    let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
    let found = text
        .to_socket_addrs()
        .or_else(|_| (text.trim_matches(['[', ']']), usual_port).to_socket_addrs());
    found
        .ok()
        .filter(|_| !is_number)
        .and_then(Iterator::min)
        .ok_or("write it as ADDRESS:PORT, like 127.0.0.1:5252, or as a port up to 65535")
}

pub fn main() -> ExitCode {
    program::run(|arguments: Arguments| match arguments.command {
        None => program::block_on(host::serve(arguments)),
        Some(command) => command.run(&arguments.data.path()?),
    })
}

//! `switch-server`: its arguments, and which command they ask for.

mod host;
mod records;
mod web;

use std::io::Write;
use std::net::{SocketAddr, ToSocketAddrs};
use std::process::ExitCode;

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

#[derive(Debug, Subcommand)]
enum Command {
    /// List finished games, the latest first
    History {
        /// List the games before this one
        before: Option<GameId>,
    },
    /// Show a finished game, move by move
    Replay {
        /// The game's number in `history`
        id: GameId,
    },
    /// Print the key that makes a client the host's: type `host KEY` there
    HostKey,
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
        Some(Command::History { before }) => {
            records::show(&arguments.data.path()?, Query::History { before })
        }
        Some(Command::Replay { id }) => records::show(&arguments.data.path()?, Query::Replay(id)),
        Some(Command::HostKey) => {
            let directory = arguments.data.path()?;
            let key = switch_server::journal::host_key(&directory)
                .with_context(|| format!("cannot use {}", directory.display()))?;
            Ok(writeln!(std::io::stdout(), "{}", key.to_hex())?)
        }
    })
}

//! `switch-client`: its arguments, and which command they ask for.

mod offline;
mod play;
mod print;
mod solo;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use switch_client::address::Address;
use switch_client::console::Preferences;
use switch_protocol::{Name, TableRef};

use crate::options::{DataDir, FieldOptions, GameOptions, count, seed, whole};
use crate::program;

/// Play SWITCH and Minesweeper: at a server on your network, or alone.
///
/// Once you are in, `help` lists the commands. If the connection drops the client comes back by
/// itself, and after a crash the same command returns you to your seat.
#[derive(Debug, Parser)]
#[command(
    name = "switch-client",
    version,
    max_term_width = 100,
    args_conflicts_with_subcommands = true
)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    join: Join,
}

#[derive(Args, Debug)]
struct Join {
    /// The server, as HOST or HOST:PORT [default: search the LAN]
    #[arg(value_parser = address)]
    address: Option<Address>,
    /// Sit at this table: its number, or its code if it is private
    #[arg(long)]
    table: Option<TableRef>,
    /// Watch that table instead
    #[arg(long, requires = "table")]
    watch: bool,
    #[command(flatten)]
    player: PlayerOptions,
}

/// After an option, a command's name would be taken for a host's.
fn address(text: &str) -> Result<Address, String> {
    match Command::has_subcommand(text) {
        true => Err(format!("put the command first: switch-client {text} [OPTIONS]")),
        false => text.parse().map_err(|error| format!("{error}")),
    }
}

#[derive(Args, Debug)]
struct PlayerOptions {
    /// Your name at the table
    #[arg(long)]
    name: Option<String>,
    /// Print one JSON object a line; commands are typed as ever
    #[arg(long)]
    json: bool,
    /// Do not ring when it is your turn
    #[arg(long)]
    no_bell: bool,
    #[command(flatten)]
    data: DataDir,
}

impl PlayerOptions {
    fn preferences(&self) -> Preferences {
        Preferences { json: self.json, bell: !self.no_bell }
    }

    fn name(&self) -> Option<Result<Name, switch_protocol::NameError>> {
        self.name.as_deref().map(str::parse)
    }
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Host a table on this machine and play at it, against bots (3 seats unless --players says)
    Solo {
        #[command(flatten)]
        player: PlayerOptions,
        #[command(flatten)]
        game: Box<GameOptions>,
    },
    /// Play classic SWITCH by question and answer, with no network
    Offline {
        /// Shuffle as java.util.Random does with this seed
        #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = seed())]
        seed: Option<i64>,
    },
    /// Print the deck, a card a line
    Deck {
        /// Shuffle as java.util.Random does with this seed
        #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = seed())]
        seed: Option<i64>,
        /// Shuffle this many times [default: 1 with a seed, 0 without]
        #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = whole(0..=10_000_000_u32))]
        shuffles: Option<u32>,
    },
    /// Print minefields, as layouts for --layout
    Field {
        /// Print the fields that a server with this seed would play
        #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = seed())]
        seed: Option<i64>,
        /// How many
        #[arg(long, value_name = "K", default_value = "1", allow_negative_numbers = true, value_parser = count::<u64>)]
        count: u64,
        /// Write one field to this MBF file instead; MBF keeps no opening
        #[arg(long, value_name = "FILE", conflicts_with = "count")]
        mbf: Option<PathBuf>,
        #[command(flatten)]
        field: FieldOptions,
    },
}

pub fn main() -> ExitCode {
    program::run(|arguments: Arguments| match arguments.command {
        None => program::block_on(play::join(arguments.join)),
        Some(Command::Solo { player, game }) => solo::play(player, *game),
        Some(Command::Offline { seed }) => offline::play(seed),
        Some(Command::Deck { seed, shuffles }) => print::deck(seed, shuffles),
        Some(Command::Field { seed, count, mbf, field }) => {
            print::fields(&field, seed, count, mbf.as_deref())
        }
    })
}

//! `switch-client`: its arguments, and which command they ask for.

mod offline;
mod play;
mod print;
mod solo;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;
use clap::{Args, Parser, Subcommand};
use switch_client::address::Address;
use switch_client::console::Preferences;
use switch_protocol::channel::Fingerprint;
use switch_protocol::{Name, NameError, TableRef, Wish};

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
    /// Accept only the server with this key, as its join command shows it
    #[arg(long, value_name = "FINGERPRINT")]
    key: Option<Fingerprint>,
    /// Sit at this table: its number, or its code if it is private
    #[arg(long)]
    table: Option<TableRef>,
    /// Watch that table instead
    #[arg(long, requires = "table")]
    watch: bool,
    /// Connect without taking a seat
    #[arg(long, conflicts_with = "table")]
    lobby: bool,
    #[command(flatten)]
    player: PlayerOptions,
}

impl Join {
    fn wish(&self) -> Wish {
        match self.table.clone() {
            Some(table) if self.watch => Wish::Watch(table),
            Some(table) => Wish::Join(table),
            None if self.lobby => Wish::Lobby,
            None => Wish::AnySeat,
        }
    }
}

/// After an option, a command's name would be taken for a host's.
fn address(text: &str) -> anyhow::Result<Address> {
    ensure!(
        !Command::has_subcommand(text),
        "put the command first: switch-client {text} [OPTIONS]"
    );
    text.parse().map_err(anyhow::Error::msg)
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

    fn name(&self) -> Option<Result<Name, NameError>> {
        self.name.as_deref().map(str::parse)
    }
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Host a table on this machine and play at it, with bots in the other seats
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
        /// Deal these 52 cards unshuffled, the last first
        #[arg(long, value_name = "FILE", conflicts_with = "seed")]
        deck: Option<PathBuf>,
    },
    /// Print the deck, a card a line, as --deck reads it
    Deck {
        /// Shuffle as java.util.Random does with this seed
        #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = seed())]
        seed: Option<i64>,
        /// Shuffle this many times [default: 1 with a seed, 0 without]
        #[arg(long, value_name = "K", allow_negative_numbers = true)]
        #[arg(value_parser = whole(0..=10_000_000_u32))]
        shuffles: Option<u32>,
    },
    /// Print minefields, as layouts for --layout
    Field {
        /// Print the fields that a server with this seed would play
        #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = seed())]
        seed: Option<i64>,
        /// How many
        #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = count::<u64>)]
        #[arg(default_value = "1")]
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
        Some(Command::Offline { seed, deck }) => offline::play(seed, deck.as_deref()),
        Some(Command::Deck { seed, shuffles }) => print::deck(seed, shuffles),
        Some(Command::Field { seed, count, mbf, field }) => {
            print::fields(&field, seed, count, mbf.as_deref())
        }
    })
}

//! The load generator: plays `sets` at many tables of one server, and times every move.
//!
//! ```text
//! switch-server --listen 127.0.0.1:5252 --game sets --players 4
//! cargo run --release --example load -- 127.0.0.1:5252 --tables 250 --players 4 --seconds 10
//! ```

mod crowd;
mod plan;
mod player;

use anyhow::Context;
use clap::Parser;
use switch_protocol::{Secret, TableRef, Wish};

use crowd::{Crowd, Role};
use plan::Plan;
use player::Player;

/// Play sets on a server started with `--game sets --players P`, and print one line of JSON.
///
/// At each table the seats choose one after another. A move is one choice, timed from its sending
/// until the next seat hears of it.
#[derive(Parser)]
#[command(name = "load")]
struct Arguments {
    #[command(flatten)]
    plan: Plan,
    /// Hold this many more players connected in the lobby
    #[arg(long, value_name = "K", default_value_t = 0)]
    idle: usize,
    /// Have this many spectators watch the first table
    #[arg(long, value_name = "K", default_value_t = 0)]
    spectators: usize,
}

fn main() -> anyhow::Result<()> {
    let Arguments { plan, idle, spectators } = Arguments::parse();
    let run = Secret::from_os()?;
    let player = |index, wish| Player::new(&run, index, wish, plan.players);

    let mut crowd = Crowd::new(&plan)?;
    crowd.admit(plan.seats(), |index| player(index, Wish::AnySeat))?;
    crowd.admit(idle, |index| player(index, Wish::Lobby))?;
    if spectators > 0 {
        let table = crowd.first().context("spectators need a table to watch")?.table();
        crowd.admit(spectators, |index| player(index, Wish::Watch(TableRef::Number(table))))?;
    }
    plan.carry_out(crowd)
}

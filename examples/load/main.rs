//! The load generator: plays `sets` or `shed` at many tables of one server, and times every move.
//!
//! ```text
//! switch-server --listen 127.0.0.1:5252 --game sets --players 4
//! cargo run --release --example load -- 127.0.0.1:5252 --tables 250 --players 4 --seconds 10
//! cargo run --release --example load -- 127.0.0.1:5253 --web --tables 250 --players 4
//! ```

mod crowd;
mod link;
mod part;
mod plan;
mod player;
mod websocket;

use anyhow::ensure;
use clap::Parser;
use switch_protocol::{Secret, TableRef, Wish};

use crowd::Crowd;
use plan::Plan;
use player::{Player, Run};

/// Play on a server started with `--players P` and `--game sets` or `--game shed`, and print one
/// line of JSON.
///
/// At each table the seats move one after another. A move is timed from its sending until the next
/// seat hears of it.
#[derive(Parser)]
#[command(name = "load")]
struct Arguments {
    #[command(flatten)]
    plan: Plan,
    /// ADDR is the page's, and every player sends and receives just what the page would
    #[arg(long)]
    web: bool,
    /// Hold this many more players connected in the lobby
    #[arg(long, value_name = "K", default_value_t = 0)]
    idle: usize,
    /// Have this many spectators watch the first table
    #[arg(long, value_name = "K", default_value_t = 0)]
    spectators: usize,
}

fn main() -> anyhow::Result<()> {
    let Arguments { plan, web, idle, spectators } = Arguments::parse();
    ensure!(spectators == 0 || plan.seats() > 0, "spectators need a table to watch");
    let page = web.then(|| plan.address.clone());
    let run = Run { randomness: Secret::from_os()?, seats: plan.players, page };

    let mut crowd = Crowd::new(&plan)?;
    let mut admit = |count, wish: Wish| {
        crowd.admit(count, |index, out| Player::new(&run, index, wish.clone(), out))
    };
    let first_table = admit(plan.seats(), Wish::AnySeat)?;
    admit(idle, Wish::Lobby)?;
    admit(spectators, Wish::Watch(TableRef::Number(first_table.unwrap_or_default())))?;
    plan.carry_out(crowd)
}

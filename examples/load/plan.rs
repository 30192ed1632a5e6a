//! The course of a run, as "The driver contract" in docs/performance.md describes it.

use std::io::stdin;
use std::thread;
use std::time::{Duration, Instant};

use crate::crowd::{Crowd, Role};

const STDIN_CHECK: Duration = Duration::from_millis(10);
const TIME_TO_LAND: Duration = Duration::from_millis(300);

#[derive(clap::Args)]
pub struct Plan {
    /// The server, as HOST:PORT
    #[arg(value_name = "ADDR")]
    pub address: String,
    /// How many tables play at once
    #[arg(long, value_name = "N", default_value_t = 1)]
    tables: u16,
    /// Seats at each table; the server's must be the same
    #[arg(long, value_name = "P", default_value_t = 4, value_parser = clap::value_parser!(u8).range(2..=13))]
    pub players: u8,
    /// Seconds of measured play
    #[arg(long, value_name = "S", default_value = "5", value_parser = seconds)]
    seconds: Duration,
    /// Stop early once this many moves have been measured
    #[arg(long, value_name = "N")]
    moves: Option<usize>,
    /// Seconds of play before measuring
    #[arg(long, value_name = "S", default_value = "0", value_parser = seconds)]
    warmup: Duration,
    /// Mean seconds that a player thinks before each move, drawn evenly from 0 to twice this
    #[arg(long, value_name = "S", default_value = "0", value_parser = seconds)]
    pub think: Duration,
    /// Print each phase, play only after a line of input, and stay connected until input ends
    #[arg(long)]
    supervised: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("write seconds from 0 to a million, like 10 or 0.5")
}

impl Plan {
    pub fn seats(&self) -> usize {
        usize::from(self.tables) * usize::from(self.players)
    }

    pub fn carry_out(&self, mut crowd: Crowd<impl Role>) -> anyhow::Result<()> {
        self.announce("seated");
        self.hold(&mut crowd, || drop(stdin().lines().next()))?;
        crowd.start();
        crowd.run(self.warmup, |_| false)?;
        let warmup_moves = std::mem::take(&mut crowd.latencies).len();

        self.announce("measuring");
        let began = Instant::now();
        let enough = self.moves.unwrap_or(usize::MAX);
        crowd.run(self.seconds, |crowd| crowd.latencies.len() >= enough)?;
        let seconds = began.elapsed().as_secs_f64();
        self.announce("done");

        let mut latencies = std::mem::take(&mut crowd.latencies);
        crowd.stop();
        crowd.run(TIME_TO_LAND, |_| false)?;
        latencies.sort_unstable_by(f32::total_cmp);
        let moves = latencies.len();
        let micros = |percent: usize| latencies.get(moves * percent / 100).map(|it| *it as u64);
        let result = serde_json::json!({
            "moves": moves,
            "seconds": seconds,
            "moves_per_s": (moves as f64 * 10.0 / seconds).round() / 10.0,
            "p50_us": micros(50),
            "p99_us": micros(99),
            "total_moves": warmup_moves + moves + crowd.latencies.len(),
        });
        println!("{result}");
        self.hold(&mut crowd, || stdin().lines().map_while(Result::ok).for_each(drop))?;
        crowd.leave()
    }

    fn announce(&self, phase: &str) {
        if self.supervised {
            println!("{phase}");
        }
    }

    /// Keeps the connections alive until `wait` returns.
    fn hold(&self, crowd: &mut Crowd<impl Role>, wait: fn()) -> anyhow::Result<()> {
        let waiter = self.supervised.then(|| thread::spawn(wait));
        while waiter.as_ref().is_some_and(|waiter| !waiter.is_finished()) {
            crowd.run(STDIN_CHECK, |_| false)?;
        }
        Ok(())
    }
}

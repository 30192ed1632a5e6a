//! Drives the relay as the load generator drives the server, with the same options and loop.

#[path = "../../examples/load/crowd.rs"]
mod crowd;
#[path = "../../examples/load/plan.rs"]
mod plan;
mod wire;

use anyhow::ensure;
use clap::Parser;

use crowd::{Crowd, Heard, Role};
use plan::Plan;
use wire::{DEALT_LEN, PASS_LEN, SWITCHED_LEN};

/// Pass cards round the tables of a relay, and print one line of JSON.
#[derive(Parser)]
#[command(name = "relay-driver")]
struct Arguments {
    #[command(flatten)]
    plan: Plan,
}

struct Passer {
    table: u32,
    /// Known once dealt.
    seat: Option<u8>,
    has_chosen: bool,
}

impl Role for Passer {
    fn table(&self) -> u32 {
        self.table
    }

    fn hear(&mut self, bytes: &mut [u8]) -> anyhow::Result<Heard> {
        let Some(seat) = self.seat else {
            ensure!(bytes.len() == DEALT_LEN, "the relay sent something other than a deal");
            self.seat = Some(bytes[3]);
            return Ok(Heard { arrived: true, landed: false, my_turn: bytes[3] == 0 });
        };
        let (frames, rest) = bytes.as_chunks::<SWITCHED_LEN>();
        ensure!(rest.is_empty(), "the relay sent part of a frame");
        let landed = frames.iter().any(|&[.., to, _card]| to == seat);
        Ok(Heard { arrived: false, landed, my_turn: landed })
    }

    fn choose(&mut self) {
        self.has_chosen = true;
    }

    fn flush(&mut self, out: &mut Vec<u8>) -> anyhow::Result<()> {
        if std::mem::take(&mut self.has_chosen) {
            let frame: [u8; PASS_LEN] = [0, 2, 0, 0];
            out.extend(frame);
        }
        Ok(())
    }
}

fn main() -> anyhow::Result<()> {
    let Arguments { plan } = Arguments::parse();
    let mut crowd = Crowd::new(&plan)?;
    let table = |index: usize| index as u32 / u32::from(plan.players);
    crowd.admit(plan.seats(), |index, _| {
        Ok(Passer { table: table(index), seat: None, has_chosen: false })
    })?;
    plan.carry_out(crowd)
}

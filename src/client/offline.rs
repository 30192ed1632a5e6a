//! `offline`: classic SWITCH by question and answer, on the same rules as the server's.

use std::io::{self, BufWriter, IsTerminal, Write};

use anyhow::ensure;
use switch_client::Report;
use switch_client::console::{Printer, read_line};
use switch_protocol::cards::lines;
use switch_protocol::{Event, Kind, Lineup, MAX_ROUNDS, Name, Seat, Settings, Viewer};
use switch_rules::{Game, Start};

use super::print::shuffled;

const RULE: &str = "-----------------------------------";

pub fn play(seed: Option<i64>) -> anyhow::Result<()> {
    let count = ask("Enter the number of players: ", |answer| {
        let count = answer.parse().ok().filter(|count| Kind::Classic.players().contains(count));
        count.ok_or("type a number of players from 2 to 52".into())
    })?;
    let mut players: Vec<Name> = Vec::new();
    for number in 1..=count {
        players.push(ask(&format!("Enter Name of Player {number}:\n"), |answer| {
            let name: Name = answer.parse().map_err(|rule| format!("{rule}"))?;
            match players.iter().find(|other| other.resembles(&name)) {
                Some(other) => Err(format!("the name {other} is taken; choose another")),
                None => Ok(name),
            }
        })?);
    }
    let rounds = ask("How many cards should be switched?\n", |answer| {
        answer
            .parse()
            .ok()
            .filter(|&rounds| rounds <= MAX_ROUNDS)
            .ok_or(format!("type a number from 0 to {MAX_ROUNDS}"))
    })?;
    let lineup = Lineup {
        key: 0,
        settings: Settings::Classic { rounds },
        players,
        first: Seat(0),
        seeded: seed.is_some(),
    };
    let mut game = Game::new(Start::cards(lineup, shuffled(seed, 1)?, None))?;
    while let Some(fact) = game.next_fact() {
        game.apply(fact)?;
    }
    Ok(print(&game)?)
}

/// Asks until `understand` takes the answer.
fn ask<T>(question: &str, understand: impl Fn(&str) -> Result<T, String>) -> anyhow::Result<T> {
    loop {
        write!(io::stdout(), "{question}").and_then(|()| io::stdout().flush())?;
        let answer = read_line()?;
        // A terminal ends the line by echoing the answer; a pipe does not.
        if !question.ends_with('\n')
            && (answer.is_none() || !io::stdin().is_terminal() || !io::stdout().is_terminal())
        {
            writeln!(io::stdout())?;
        }
        ensure!(
            answer.is_some(),
            "the input ended early; answer the number of players, each name, and the number of rounds"
        );
        match understand(answer.unwrap_or_default().trim_start_matches('\u{feff}').trim()) {
            Ok(understood) => return Ok(understood),
            Err(advice) => Printer::new(false).print(vec![Report::error(advice)])?,
        }
    }
}

fn print(game: &Game) -> io::Result<()> {
    let players = &game.lineup().players;
    let mut output = BufWriter::new(io::stdout().lock());
    for event in game.seen_by(Viewer::Spectator) {
        match event {
            Event::Began(_) => writeln!(output, "{RULE}")?,
            Event::Round(round) => writeln!(output, "{}", lines::round(round))?,
            Event::Switched { from, card } => {
                let to = from.next(players.len());
                writeln!(
                    output,
                    "{}",
                    lines::switch(&players[from.index()], card, &players[to.index()])
                )?;
            }
            Event::Ended(ending) => {
                for seat in ending.winners {
                    writeln!(
                        output,
                        "{RULE}\n{}",
                        lines::winner(&players[seat.index()], ending.scores[seat.index()])
                    )?;
                }
            }
            _ => {}
        }
    }
    output.flush()
}

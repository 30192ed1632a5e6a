//! `offline`: classic SWITCH by question and answer, on the same rules as the server's.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, bail};
use switch_client::console::{Printer, read_line};
use switch_games::kit::cards;
use switch_games::switch::{SwitchStep, lines};
use switch_games::{Event, Game, House, Kind, Lineup, Options, Report, Series, Step};
use switch_protocol::{Name, Seat, Secret, Viewer};

use crate::options::read_deck;

const RULE: &str = "-----------------------------------";

pub fn play(seed: Option<i64>, deck: Option<&Path>) -> anyhow::Result<()> {
    let house = House { seed, deck: deck.map(read_deck).transpose()?, ..House::default() };
    let players = ask_players()?;
    let rounds = ask("How many cards should be switched?\n", |answer| {
        let rounds = answer.parse().ok().filter(|&rounds| rounds <= Options::MAX_ROUNDS);
        rounds.with_context(|| format!("type a number from 0 to {}", Options::MAX_ROUNDS))
    })?;
    let options = Options { rounds: Some(rounds), ..Options::default() };
    let settings = house.settings(Kind::Classic, &options)?;
    let seeded = house.fixes(Kind::Classic);
    let lineup = Lineup { key: 0, settings, players, first: Seat(0), seeded };
    let setup = Series::default().setup(lineup, &house, 0, Secret::from_os()?);
    let mut game = Game::begin(setup).map_err(anyhow::Error::msg)?;
    while game.go_on() {}
    Ok(print(&game)?)
}

fn ask_players() -> anyhow::Result<Vec<Name>> {
    let range = &Kind::Classic.info().players;
    let count = ask("Enter the number of players: ", |answer| {
        answer.parse().ok().filter(|count| range.contains(count)).with_context(|| {
            format!("type a number of players from {} to {}", range.start(), range.end())
        })
    })?;
    let mut players: Vec<Name> = Vec::new();
    for number in 1..=count {
        let name = ask(&format!("Enter Name of Player {number}:\n"), |answer| {
            let name: Name = answer.parse()?;
            if let Some(other) = players.iter().find(|other| other.resembles(&name)) {
                bail!("the name {other} is taken; choose another");
            }
            Ok(name)
        })?;
        players.push(name);
    }
    Ok(players)
}

/// Asks until `understand` takes the answer. It fails if the input ends first.
fn ask<T>(question: &str, understand: impl Fn(&str) -> anyhow::Result<T>) -> anyhow::Result<T> {
    loop {
        write!(io::stdout(), "{question}")?;
        io::stdout().flush()?;
        let answer = read_line()?;
        // A terminal ends the line by echoing the answer; a pipe does not.
        let is_echoed = answer.is_some() && io::stdin().is_terminal() && io::stdout().is_terminal();
        if !is_echoed && !question.ends_with('\n') {
            writeln!(io::stdout())?;
        }
        let answer = answer.context(
            "the input ended early; answer the number of players, each name, and the number of rounds",
        )?;
        match understand(answer.trim_start_matches('\u{feff}').trim()) {
            Ok(understood) => return Ok(understood),
            Err(advice) => Printer::new(false).print(vec![Report::error(advice)])?,
        }
    }
}

fn print(game: &Game) -> io::Result<()> {
    let names = game.names();
    let mut output = BufWriter::new(io::stdout().lock());
    writeln!(output, "{RULE}")?;
    for event in game.seen_by(Viewer::Spectator) {
        let Event::Step(Step::Classic(step)) = event else { continue };
        match step {
            SwitchStep::Round(round) => writeln!(output, "{}", lines::round(round))?,
            SwitchStep::Switched { from, card } => {
                let (giver, taker) = (&names[from.index()], &names[from.next(names.len()).index()]);
                writeln!(output, "{}", lines::switch(giver, card, taker))?;
            }
            SwitchStep::Chose { .. } => {}
        }
    }
    writeln!(output, "{RULE}")?;
    if let Some(outcome) = game.outcome() {
        for (_, line) in cards::winners(names, outcome) {
            writeln!(output, "{line}")?;
        }
    }
    output.flush()
}

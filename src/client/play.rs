//! Joining a server: finding it, settling on a name, and playing until the end.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{anyhow, bail};
use switch_client::address::Address;
use switch_client::console::Console;
use switch_client::link::{Failure, Link, Player};
use switch_client::token::Token;
use switch_client::{Exit, Input, Options, Report, Session, discovery};
use switch_protocol::{Farewell, Name, Secret, Wish};

use super::Join;

pub async fn join(join: Join) -> anyhow::Result<()> {
    let mut name = match join.player.name() {
        Some(Err(rule)) if !Console::has_person() => bail!("{rule}; choose another --name"),
        name => name,
    };
    let mut console = Console::open(join.player.preferences())?;
    let address = match join.address.clone() {
        Some(address) => address,
        None => match find_server(&mut console).await? {
            Some(address) => address,
            None => return Ok(()),
        },
    };
    if name.is_none() && join.address.is_some() && Console::has_person() {
        // A wrong address should not wait to be found out until a name has been typed.
        let Some(reached) = console.unless_stopped(address.connect()).await else { return Ok(()) };
        reached?;
    }
    loop {
        let name = match name.take() {
            Some(Ok(name)) => name,
            Some(Err(rule)) => {
                console.print(vec![Report::error(rule)]);
                continue;
            }
            None if !Console::has_person() => {
                bail!("there is no terminal on which to ask your name; give it with --name NAME")
            }
            None => {
                let Some(answer) = console.ask("Your name").await else { return Ok(()) };
                name = Some(answer.parse());
                continue;
            }
        };
        match play_as(name, &address, &join, &mut console).await? {
            Err(Failure::Ended(Exit::Dismissed(Farewell::Name(why)))) if Console::has_person() => {
                console.print(vec![Report::error(why)]);
            }
            played => return Ok(played?),
        }
    }
}

async fn play_as(
    name: Name,
    address: &Address,
    join: &Join,
    console: &mut Console,
) -> anyhow::Result<Result<(), Failure>> {
    let Some(connected) = console.unless_stopped(address.connect()).await else {
        return Ok(Ok(()));
    };
    let (stream, server) = connected?;
    let fresh = Secret::from_os()?;
    let kept = claim_token(join, server, &name, fresh).unwrap_or_else(|cause| {
        console.print(vec![Report::notice(format_args!(
            "Your token cannot be kept ({cause}), so a crash would cost you your seat"
        ))]);
        None
    });
    let wish = match (join.table.clone(), join.watch) {
        (None, _) => Wish::AnySeat,
        (Some(table), false) => Wish::Join(table),
        (Some(table), true) => Wish::Watch(table),
    };
    let mut session = Session::new(Options {
        name,
        token: kept.as_ref().map_or(fresh, |token| token.secret),
        randomness: Secret::from_os()?,
        wish,
        scripted: !Console::has_person(),
        verifies: true,
        alone: false,
    });
    if let Some(witness) = kept.as_ref().and_then(|token| token.witness.clone()) {
        session.recall(witness);
    }
    Ok(Link::new(session, &mut Seated { console, token: kept }).play(stream, server).await)
}

/// The player at the console, and the file that lets them come back after a crash.
struct Seated<'a> {
    console: &'a mut Console,
    token: Option<Token>,
}

impl Player for Seated<'_> {
    async fn input(&mut self, wants_line: bool) -> Input {
        self.console.input(wants_line).await
    }

    async fn show(&mut self, session: &mut Session, now: Duration) {
        if let (Some(witness), Some(token)) = (session.take_witness(), &mut self.token) {
            // Without it, only a client that crashes is worse off: it cannot vouch for this deal.
            let _ = token.keep(&witness);
        }
        self.console.show(session, now).await;
    }
}

fn claim_token(
    join: &Join,
    server: SocketAddr,
    name: &Name,
    fresh: Secret,
) -> anyhow::Result<Option<Token>> {
    Ok(Token::claim(&join.player.data.path()?.join("tokens"), server, name, fresh)?)
}

/// `None` if the player leaves instead of choosing.
async fn find_server(console: &mut Console) -> anyhow::Result<Option<Address>> {
    console.print(vec![Report::notice("Looking for a server on this network")]);
    let Some(found) = console.unless_stopped(discovery::search()).await.transpose()? else {
        return Ok(None);
    };
    let described = found.iter().map(|server| format!("{} ({})", server.address, server.label));
    if let [only] = found.as_slice() {
        console.print(
            described.map(|server| Report::notice(format_args!("Found {server}"))).collect(),
        );
        return Ok(Some(only.address.into()));
    }
    if !Console::has_person() {
        let servers = described.collect::<Vec<_>>().join(", ");
        return Err(anyhow!(
            "there are several servers: {servers}; name one, as in switch-client {}",
            found[0].address
        ));
    }
    console.print(
        (1..)
            .zip(described)
            .map(|(number, server)| Report::notice(format_args!("{number}. {server}")))
            .collect(),
    );
    while let Some(answer) = console.ask(&format!("Which server (1 to {})", found.len())).await {
        match answer
            .trim()
            .parse::<usize>()
            .ok()
            .and_then(|number| found.get(number.checked_sub(1)?))
        {
            Some(server) => return Ok(Some(server.address.into())),
            None => console.print(vec![Report::error(format_args!(
                "type a number from 1 to {}",
                found.len()
            ))]),
        }
    }
    Ok(None)
}

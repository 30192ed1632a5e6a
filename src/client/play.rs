//! Joining a server: finding it, settling on a name, and playing until the end.

use std::time::Duration;

use anyhow::bail;
use switch_client::address::Address;
use switch_client::console::Console;
use switch_client::discovery::{self, Found};
use switch_client::link::{Connection, Failure, Link, Player};
use switch_client::token::{self, Token};
use switch_client::{Input, Mode, Options, Session};
use switch_games::Report;
use switch_protocol::channel::Fingerprint;
use switch_protocol::{Name, NameError, Secret};

use super::Join;

pub async fn join(join: Join) -> anyhow::Result<()> {
    let mut given = match join.player.name() {
        Some(Err(rule)) if !Console::has_person() => bail!("{rule}; choose another --name"),
        name => name,
    };
    let mut console = Console::open(join.player.preferences())?;
    let Some((address, key)) = choose_server(&join, &mut console).await? else { return Ok(()) };
    if given.is_none() && key.is_none() && Console::has_person() {
        // A wrong address should not wait to be found out until a name has been typed.
        let Some(probed) = console.unless_stopped(address.probe()).await else { return Ok(()) };
        probed?;
    }
    while let Some(name) = settle_name(given.take(), &mut console).await? {
        let Some(connected) = console.unless_stopped(address.connect(key)).await else { break };
        let connection = connected?;
        let (session, token) = begin_session(name, &connection, &join, &mut console)?;
        let mut player = Seated { console: &mut console, token };
        match Link::new(session, &mut player).play(connection).await {
            Err(Failure::Ended(exit)) if exit.wants_another_name() && Console::has_person() => {
                console.print(vec![Report::error(exit)]);
            }
            played => return Ok(played?),
        }
    }
    Ok(())
}

/// The name that was `given` if it is one, and else one that is asked for. `None` if the player
/// leaves instead.
async fn settle_name(
    mut given: Option<Result<Name, NameError>>,
    console: &mut Console,
) -> anyhow::Result<Option<Name>> {
    loop {
        match given {
            Some(Ok(name)) => return Ok(Some(name)),
            Some(Err(rule)) => console.print(vec![Report::error(rule)]),
            None if Console::has_person() => {}
            None => {
                bail!("there is no terminal on which to ask your name; give it with --name NAME")
            }
        }
        let Some(answer) = console.ask("Your name").await else { return Ok(None) };
        given = Some(answer.parse());
    }
}

/// A session with what is kept for `name` at the server that has proved its key on `connection`.
fn begin_session(
    name: Name,
    connection: &Connection,
    join: &Join,
    console: &mut Console,
) -> anyhow::Result<(Session, Option<Token>)> {
    let fresh = Secret::from_os()?;
    let directory = join.player.data.path();
    let host_name = gethostname::gethostname();
    let kept_device = directory.as_ref().ok().and_then(|directory| {
        token::device(directory, connection.key(), host_name.as_encoded_bytes()).ok()
    });
    let claimed =
        directory.and_then(|directory| Ok(Token::claim(&directory, connection, &name, fresh)?));
    let token = claimed.unwrap_or_else(|cause| {
        console.print(vec![Report::notice(format_args!(
            "Your token cannot be kept ({cause}), so a crash would cost you your seat"
        ))]);
        None
    });
    let mut session = Session::new(Options {
        name,
        token: token.as_ref().map_or(fresh, |token| token.secret),
        device: kept_device.map_or_else(Secret::from_os, Ok)?,
        randomness: Secret::from_os()?,
        wish: join.wish(),
        scripted: !Console::has_person(),
        mode: Mode::Lan,
    });
    if let Some(witness) = token.as_ref().and_then(|token| token.witness.clone()) {
        session.recall(witness);
    }
    Ok((session, token))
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

/// The server that was typed or is found, and the key that it must have. `None` if the player
/// leaves first.
async fn choose_server(
    join: &Join,
    console: &mut Console,
) -> anyhow::Result<Option<(Address, Option<Fingerprint>)>> {
    if let Some(address) = &join.address {
        return Ok(Some((address.clone(), join.key)));
    }
    console.print(vec![Report::notice("Looking for a server on this network")]);
    let Some(found) = console.unless_stopped(discovery::search()).await else { return Ok(None) };
    let mut found = found?;
    if let Some(key) = join.key {
        found.retain(|server| server.key == Some(key));
    }
    let chosen = match found.as_slice() {
        [] => bail!("no server on this network has that --key; ask the host for the join command"),
        [only] => {
            console.print(vec![Report::notice(format_args!("Found {only}"))]);
            Some(only)
        }
        several if Console::has_person() => ask_which(several, console).await,
        several @ [first, ..] => {
            let servers: Vec<String> = several.iter().map(describe).collect();
            bail!(
                "there are several servers: {}; name one, as in switch-client {}",
                servers.join(", "),
                first.address
            );
        }
    };
    Ok(chosen.map(|server| (server.address.into(), server.key)))
}

async fn ask_which<'a>(servers: &'a [Found], console: &mut Console) -> Option<&'a Found> {
    let numbered = |(number, server)| Report::notice(format!("{number}. {}", describe(server)));
    console.print((1_usize..).zip(servers).map(numbered).collect());
    let range = format!("1 to {}", servers.len());
    loop {
        let answer = console.ask(&format!("Which server ({range})")).await?;
        let index = answer.trim().parse().ok().and_then(|number: usize| number.checked_sub(1));
        match index.and_then(|index| servers.get(index)) {
            Some(server) => return Some(server),
            None => console.print(vec![Report::error(format_args!("type a number from {range}"))]),
        }
    }
}

fn describe(server: &Found) -> String {
    if server.is_reachable { server.to_string() } else { format!("{server} behind a firewall") }
}

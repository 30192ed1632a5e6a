//! `solo`: the real server and the real client, in one process, over loopback TCP.

use std::net::Ipv4Addr;

use anyhow::{Context, ensure};
use switch_client::address::Address;
use switch_client::console::Console;
use switch_client::link::Link;
use switch_client::{Options, Report, Session, solo_seats};
use switch_protocol::{Kind, Secret, Wish};
use switch_server::Server;
use switch_server::journal::Journal;
use switch_server::net::{self, Welcome};
use tokio::net::TcpListener;
use tokio::sync::oneshot;

use super::PlayerOptions;
use crate::options::GameOptions;
use crate::program::block_on;

const USUAL_NAME: &str = "Player";

pub fn play(player: PlayerOptions, mut game: GameOptions) -> anyhow::Result<()> {
    ensure!(
        !(game.game.uses_cards() && game.names_a_field()),
        "{} has no minefield; add --game mines or --game race",
        game.game
    );
    let seats = *game.players.get_or_insert(solo_seats(game.game).into());
    ensure!(
        game.game != Kind::Mines || seats == 1,
        "bots do not play on a shared field; leave --players out, or play --game race"
    );
    let config = game.config()?;
    let options = Options {
        name: player.name().unwrap_or_else(|| USUAL_NAME.parse()).context("bad --name")?,
        token: Secret::from_os()?,
        randomness: Secret::from_os()?,
        wish: Wish::AnySeat,
        scripted: !Console::has_person(),
        verifies: true,
        alone: true,
    };
    let mut session = Session::new(options);
    let journal = player.data.path().and_then(|directory| Ok(Journal::open_solo(&directory)?));
    let journal = journal
        .map_err(|cause| {
            session.report(Report::notice(format_args!("Records are not kept: {cause}")))
        })
        .ok();

    let server = Server::new(config, Welcome::Local, journal)?;
    let listener =
        net::listen((Ipv4Addr::LOCALHOST, 0).into()).context("cannot listen on loopback")?;
    let address = Address::from(listener.local_addr()?);

    // The server has a thread of its own, so that a blocked terminal does not hold up its timers.
    let (running, stopped) = oneshot::channel::<()>();
    let serve = async move {
        let listener = TcpListener::from_std(listener)?;
        Ok(tokio::spawn(server.run(listener, async { drop(stopped.await) })).await?)
    };
    let host = std::thread::Builder::new().name("server".into()).spawn(move || block_on(serve))?;
    let played = block_on(async {
        let mut console = Console::open(player.preferences())?;
        let (stream, server) = address.connect().await?;
        Ok(Link::new(session, &mut console).play(stream, server).await?)
    });
    drop(running);
    played.and(host.join().unwrap_or(Ok(())))
}

//! `solo`: the real server and the real client, in one process, over loopback TCP.

use std::net::Ipv4Addr;

use anyhow::{Context, anyhow};
use switch_client::address::Address;
use switch_client::console::Console;
use switch_client::link::Link;
use switch_client::{Mode, Options, Session};
use switch_games::Report;
use switch_protocol::channel::ServerKey;
use switch_protocol::{Digest, Name, Secret, Wish};
use switch_server::journal::Journal;
use switch_server::net::{self, Welcome};
use switch_server::{Config, Server};
use tokio::net::TcpListener;
use tokio::sync::oneshot;

use super::PlayerOptions;
use crate::options::GameOptions;
use crate::program::block_on;

const USUAL_NAME: &str = "Player";

pub fn play(player: PlayerOptions, game: GameOptions) -> anyhow::Result<()> {
    let mut config = game.solo_config()?;
    if !Console::has_person() {
        // A script that has stopped choosing must not hang, and is told how long it has.
        config.turn_time = config.turn_time.or(Config::default().turn_time);
    }
    let name: Name = player.name().unwrap_or_else(|| USUAL_NAME.parse()).context("bad --name")?;
    let mut session = Session::new(Options {
        // Records hang on the token, and alone there is nobody to prove it to.
        token: Secret(Digest::of(name.as_str().to_lowercase().as_bytes()).0),
        name,
        device: Secret::from_os()?,
        randomness: Secret::from_os()?,
        wish: Wish::AnySeat,
        scripted: !Console::has_person(),
        mode: Mode::Solo,
    });
    let journal = match open_records(&player) {
        Ok(journal) => Some(journal),
        Err(cause) => {
            session.report(Report::notice(format_args!("Records are not kept: {cause}")));
            None
        }
    };

    let key = ServerKey::new(Secret::from_os()?);
    let fingerprint = key.public().fingerprint();
    let server = Server::new(config, Welcome::Local, key, journal)?;
    let listener =
        net::listen((Ipv4Addr::LOCALHOST, 0).into()).context("cannot listen on loopback")?;
    let address = Address::from(listener.local_addr()?);

    // The server has a thread of its own, so that a blocked terminal does not hold up its timers.
    let (running, stopped) = oneshot::channel::<()>();
    let serve = async move {
        let listener = TcpListener::from_std(listener)?;
        Ok(tokio::spawn(server.run(listener, async { drop(stopped.await) })).await??)
    };
    let host = std::thread::Builder::new().name("server".into()).spawn(move || block_on(serve))?;
    let played = block_on(async {
        let mut console = Console::open(player.preferences())?;
        let connection = address.connect(Some(fingerprint)).await?;
        Ok(Link::new(session, &mut console).play(connection).await?)
    });
    drop(running);
    played.and(host.join().unwrap_or_else(|_| Err(anyhow!("the server failed"))))
}

fn open_records(player: &PlayerOptions) -> anyhow::Result<Journal> {
    Ok(Journal::open_solo(&player.data.path()?)?)
}

//! Starting the server, in the order in which a host can best mend what goes wrong.

use std::convert::Infallible;
use std::fmt::Display;
use std::io::ErrorKind;
use std::net::SocketAddr;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use switch_client::console::Stop;
use switch_protocol::channel::ServerKey;
use switch_protocol::{DEFAULT_PORT, Secret, Text};
use switch_server::Server;
use switch_server::journal::{self, Journal, JournalError};
use switch_server::net::{self, Announcement, Directions, IfLost, KeyError, Listening, Welcome};
use tokio::net::TcpListener;
use tokio::sync::{mpsc, watch};
use tracing::{error, info, warn};

use super::Arguments;
use super::console::Desk;

const CHECK_ADDRESSES_EVERY: Duration = Duration::from_secs(2);

pub async fn serve(arguments: Arguments) -> anyhow::Result<()> {
    let mut config = arguments.game.config()?;
    let wanted = arguments.listen.unwrap_or_else(|| net::every_interface(DEFAULT_PORT));
    let listener = bind(wanted)?;
    let stop = Stop::listen()?;
    let desk = Desk::open(arguments.log_format)?;
    let directory = arguments.data.path()?;
    let address = listener.local_addr()?;
    // With the other's key, this server would draw its players whenever it is down for a moment.
    let is_second = arguments.no_journal && Listening::has_other(&directory, address);
    let (key, journal) = if is_second {
        (ServerKey::new(Secret::from_os()?), None)
    } else {
        open_data(&directory, &arguments)
            .with_context(|| format!("cannot use the data directory {}", directory.display()))?
    };
    let host_key = journal::host_key(&directory).or_else(|cause| {
        warn!(%cause, "there is no host key, so no other program can act as the host");
        Secret::from_os()
    })?;
    config.host_key = Some(host_key.digest());
    let label = format!("{} on {}", config.house.kind, gethostname::gethostname().display());
    let welcome = if arguments.allow_public { Welcome::Anybody } else { Welcome::Local };
    let has_journal = journal.is_some();
    let page = arguments.web.bind(wanted);
    let listening = Listening {
        game: address,
        page: page.as_ref().ok().and_then(Option::as_ref).map(|page| page.address()),
        key: key.public().fingerprint(),
    };
    let mut server = Server::new(config, welcome, key, journal)?;
    let published = if is_second { Ok(()) } else { listening.publish(&directory) };

    info!("listening on {}", listening.game);
    if let Err(cause) = published {
        warn!(%cause, "`switch-server console` will not find this server");
    }
    let page = page.unwrap_or_else(|cause| {
        error!("no web page: {cause}. The game runs without it");
        None
    });
    let announcement = if arguments.no_announce { None } else { announce(listening, &label) };
    let directions = listening.directions();
    let signpost = Signpost { page_url: watch::Sender::default(), server: server.follow_moves() };
    signpost.show(&directions, &desk);
    if let Some(page) = page {
        let local_name = announcement.as_ref().map(|_| listening.key.local_name());
        page.serve(server.door(), signpost.page_url.subscribe(), local_name);
    }
    desk.attend(listening, host_key, &stop);

    let running = tokio::spawn(server.run(listener, async move { stop.wait().await }));
    let stored = tokio::select! {
        stored = running => stored,
        never = signpost.follow(listening, directions, &desk) => match never {},
    };
    listening.withdraw(&directory);
    stored??;
    if has_journal {
        info!("stopped; running games go on at the next start");
    } else if arguments.no_journal {
        info!("stopped");
    } else {
        bail!("nothing of this run was stored, since the journal could not be opened");
    }
    Ok(())
}

fn bind(address: SocketAddr) -> anyhow::Result<TcpListener> {
    net::listen(address).and_then(TcpListener::from_std).map_err(|cause| match cause.kind() {
        ErrorKind::AddrInUse => anyhow!("{address} is in use, perhaps by another server; stop that, or choose another port with --listen"),
        _ => anyhow!("cannot listen on {address}: {cause}; give --listen one of this machine's addresses and a port above 1023"),
    })
}

/// The server's key, and its journal if it keeps one. A full or failing disk is no reason to call
/// the evening off; anything else needs the host.
fn open_data(
    directory: &Path,
    arguments: &Arguments,
) -> anyhow::Result<(ServerKey, Option<Journal>)> {
    let play_on = |cause: &dyn Display| {
        error!(%cause, directory = %directory.display(), "THE JOURNAL CANNOT BE OPENED: play goes on, but nothing is kept until you mend this and restart");
    };
    let if_lost = if arguments.new_key {
        IfLost::Replace
    } else if journal::needs_key(directory) {
        IfLost::Fail
    } else {
        IfLost::Begin
    };
    let key = match net::load_key(directory, if_lost) {
        // Games stored under a key that is not kept would be nobody's at the next start.
        Err(KeyError::Unwritable(cause)) => {
            if !arguments.no_journal {
                play_on(&cause);
            }
            return Ok((ServerKey::new(Secret::from_os()?), None));
        }
        loaded => loaded?,
    };
    if arguments.no_journal {
        return Ok((key, None));
    }
    match Journal::open(directory) {
        Err(JournalError::Disk(cause)) => {
            play_on(&cause);
            Ok((key, None))
        }
        opened => Ok((key, Some(opened?))),
    }
}

fn announce(listening: Listening, label: &str) -> Option<Announcement> {
    if listening.game.ip().to_canonical().is_loopback() {
        return None;
    }
    match Announcement::start(listening.game, label, listening.key) {
        Ok(announcement) => Some(announcement),
        Err(cause) => {
            warn!(%cause, "not announced, so players must type the address");
            None
        }
    }
}

/// Tells the log, the terminal, the page and the server's loop where the server is.
struct Signpost {
    page_url: watch::Sender<String>,
    server: mpsc::UnboundedSender<Option<Text>>,
}

impl Signpost {
    fn show(&self, directions: &Directions, desk: &Desk) {
        self.page_url.send_replace(directions.page_url().unwrap_or_default());
        let shared = directions.shared_url();
        // This fails only once the server has stopped.
        let _ = self.server.send(shared.as_deref().map(Text::from));
        for line in directions.lines() {
            info!("{line}");
        }
        if let Some(url) = shared {
            desk.show_qr(&url);
        }
    }

    /// Shows the directions again whenever they differ from those last `shown`.
    async fn follow(&self, listening: Listening, mut shown: Directions, desk: &Desk) -> Infallible {
        while listening.can_move() {
            tokio::time::sleep(CHECK_ADDRESSES_EVERY).await;
            // Listing the adapters takes a good part of a second on some systems.
            if let Ok(now) = tokio::task::spawn_blocking(move || listening.directions()).await
                && now != shown
            {
                info!("this machine's addresses have changed");
                self.show(&now, desk);
                shown = now;
            }
        }
        std::future::pending().await
    }
}

//! Starting the server, in the order in which a host can best mend what goes wrong.

use std::io::ErrorKind;
use std::net::SocketAddr;
use std::path::Path;

use anyhow::{Context, anyhow};
use switch_client::console::{Printer, Stop};
use switch_protocol::DEFAULT_PORT;
use switch_server::Server;
use switch_server::journal::{self, Journal, JournalError};
use switch_server::log::{Format, Log};
use switch_server::net::{self, Announcement, Reachable, Welcome};
use tokio::net::TcpListener;
use tracing::level_filters::LevelFilter;
use tracing::{error, info, warn};
use tracing_subscriber::filter::Targets;

use super::{Arguments, LogFormat};

pub async fn serve(arguments: Arguments) -> anyhow::Result<()> {
    let mut config = arguments.game.config()?;
    let wanted = arguments.listen.unwrap_or_else(|| net::every_interface(DEFAULT_PORT));
    let listener = bind(wanted)?;
    let address = listener.local_addr()?;
    let stop = Stop::listen()?;
    let log = start_log(arguments.log_format)?;
    let directory = arguments.data.path()?;
    let journal = if arguments.no_journal { None } else { open_journal(&directory)? };
    match journal::host_key(&directory) {
        Ok(key) => config.host_key = Some(key.digest()),
        Err(cause) => warn!(%cause, "there is no host key, so nobody can act as the host"),
    }
    let label = format!("{} on {}", config.kind, gethostname::gethostname().display());
    let welcome = if arguments.allow_public { Welcome::Anybody } else { Welcome::Local };
    let sequel = if journal.is_some() { "; running games go on at the next start" } else { "" };
    let server = Server::new(config, welcome, journal)?;

    info!("listening on {address}");
    info!("players join with the command for their network:");
    for Reachable { address, network } in net::reachable(address) {
        info!("{network}: switch-client {address}");
    }
    arguments.web.serve(wanted, server.door(), &log, arguments.log_format);
    let is_announced = !arguments.no_announce && !address.ip().to_canonical().is_loopback();
    let _announcement = is_announced.then(|| {
        Announcement::start(address, &label)
            .inspect_err(|cause| warn!(%cause, "not announced, so players must type the address"))
    });
    tokio::spawn(server.run(listener, async move { stop.wait().await })).await?;
    info!("stopped{sequel}");
    Ok(())
}

fn bind(address: SocketAddr) -> anyhow::Result<TcpListener> {
    net::listen(address).and_then(TcpListener::from_std).map_err(|cause| match cause.kind() {
        ErrorKind::AddrInUse => anyhow!("{address} is in use, perhaps by another server; stop that, or choose another port with --listen"),
        _ => anyhow!("cannot listen on {address}: {cause}; give --listen one of this machine's addresses and a port above 1023"),
    })
}

fn start_log(format: LogFormat) -> anyhow::Result<Log> {
    let filter = match std::env::var("RUST_LOG").ok().filter(|filter| !filter.trim().is_empty()) {
        Some(filter) => filter
            .parse()
            .context("RUST_LOG is not a filter like `warn` or `switch_server=debug`")?,
        None => Targets::new().with_default(LevelFilter::INFO),
    };
    let format = match format {
        LogFormat::Text => Format::Text { colour: Printer::new(false).has_colour() },
        LogFormat::Json => Format::Json,
    };
    Log::start(format, filter).context("cannot start the log")
}

/// A full or failing disk is no reason to call the evening off. Anything else needs the host.
fn open_journal(directory: &Path) -> anyhow::Result<Option<Journal>> {
    match Journal::open(directory) {
        Err(JournalError::Disk(cause)) => {
            error!(cause, directory = %directory.display(), "THE JOURNAL CANNOT BE OPENED: play goes on, but nothing is kept until you mend this and restart");
            Ok(None)
        }
        opened => opened
            .map(Some)
            .with_context(|| format!("cannot use the data directory {}", directory.display())),
    }
}

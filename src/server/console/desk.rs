//! A running server's own output: its log, and at a terminal the console below that.

use std::io;

use anyhow::Context;
use switch_client::console::{Console, Printer, Screen, Stop};
use switch_protocol::Secret;
use switch_server::log::{Format, Log};
use switch_server::net::Listening;
use tracing::level_filters::LevelFilter;
use tracing::warn;
use tracing_subscriber::filter::Targets;

use super::{HostConsole, Process};
use crate::program;
use crate::server::LogFormat;

/// Dropping it gives the terminal back, and writes what is left of the log.
pub struct Desk {
    log: Log,
    format: Format,
    screen: Option<Screen>,
}

impl Desk {
    /// Starts the log. It fails if `RUST_LOG` is no filter.
    pub fn open(format: LogFormat) -> anyhow::Result<Self> {
        let filter = filter()?;
        let printer = Printer::new(false);
        let format = match format {
            LogFormat::Text if printer.is_watched() => {
                Format::Terminal { colour: printer.has_colour() }
            }
            LogFormat::Text => Format::Text,
            LogFormat::Json => Format::Json,
        };
        let screen = if format == Format::Json { None } else { Screen::open()? };
        let log = match screen.clone() {
            Some(screen) => Log::start(format, filter, screen),
            None => Log::start(format, filter, io::stdout()),
        };
        Ok(Self { log: log.context("cannot start the log")?, format, screen })
    }

    /// Shows the QR code of `url`, if somebody is watching the log.
    pub fn show_qr(&self, url: &str) {
        if let Format::Terminal { colour } = self.format {
            self.log.show(&switch_web::terminal_qr(url, colour).unwrap_or_default());
        }
    }

    /// Opens the console, if somebody can type at it. It has a thread of its own, so it holds up no
    /// game, and the server goes on if it fails. Leaving it requests a `stop`.
    pub fn attend(&self, listening: Listening, key: Secret, stop: &Stop) {
        let Some(screen) = self.screen.clone() else { return };
        let stop = stop.clone();
        let thread = std::thread::Builder::new().name("console".into()).spawn(move || {
            let ended = program::block_on(run_console(screen, listening, key, &stop));
            if let Err(cause) = ended
                && !stop.is_requested()
            {
                warn!(%cause, "the console has closed, and `switch-server console` opens another");
            }
        });
        if let Err(cause) = thread {
            warn!(%cause, "there is no console here, but `switch-server console` opens one");
        }
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        if let Some(screen) = &self.screen {
            screen.close();
        }
    }
}

fn filter() -> anyhow::Result<Targets> {
    match std::env::var("RUST_LOG").ok().filter(|filter| !filter.trim().is_empty()) {
        Some(filter) => {
            filter.parse().context("RUST_LOG is not a filter like `warn` or `switch_server=debug`")
        }
        None => Ok(Targets::new().with_default(LevelFilter::INFO)),
    }
}

async fn run_console(
    screen: Screen,
    listening: Listening,
    key: Secret,
    stop: &Stop,
) -> anyhow::Result<()> {
    let console = Console::below_log(screen, stop.clone())?;
    let mut host = HostConsole::new(console, listening, Process::Servers);
    host.run(key).await?;
    // A server that outlives its terminal was meant to.
    if !host.console.is_closed() {
        stop.request();
    }
    Ok(())
}

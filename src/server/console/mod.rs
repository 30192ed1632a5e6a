//! The host's console: a client like any other, which greets with the host's key and takes no seat.

mod desk;
mod status;

use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, bail};
use switch_client::address::Address;
use switch_client::console::{Console, Preferences, Printer};
use switch_client::link::{Link, Player};
use switch_client::{Input, Mode, Options, Session};
use switch_games::Report;
use switch_protocol::{Name, Secret, Wish};
use switch_server::net::Listening;

use crate::program;
pub use desk::Desk;
use status::Status;

/// `switch-server console`. It fails if no server runs on `directory`.
pub fn attach(directory: &Path) -> anyhow::Result<()> {
    let unusable = || format!("cannot use {}", directory.display());
    let listening = match Listening::read(directory) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => {
            bail!("no server runs on {}; start one, or give its --data-dir", directory.display())
        }
        read => read.with_context(unusable)?,
    };
    let key = switch_server::journal::host_key(directory).with_context(unusable)?;
    program::block_on(async {
        let console = Console::open(Preferences::default())?;
        HostConsole::new(console, listening, Process::Own).run(key).await
    })
}

/// Where a console runs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Process {
    /// Leaving it stops the server, so a stray Ctrl-D does not.
    Servers,
    Own,
}

struct HostConsole {
    console: Console,
    listening: Listening,
    process: Process,
    status: Status,
}

impl HostConsole {
    fn new(console: Console, listening: Listening, process: Process) -> Self {
        Self { console, listening, process, status: Status::new(listening) }
    }

    /// Ends when the host leaves, and fails if the server cannot be reached or stops.
    async fn run(&mut self, key: Secret) -> anyhow::Result<()> {
        let address = Address::from(self.listening.nearest());
        let connecting = address.connect(Some(self.listening.key));
        let Some(connected) = self.console.unless_stopped(connecting).await else { return Ok(()) };
        let connection = connected.context("no server runs on this data directory")?;
        let session = Session::new(Options {
            name: Name::host(),
            token: key,
            device: Secret::from_os()?,
            randomness: Secret::from_os()?,
            wish: Wish::Console,
            scripted: !Console::has_person(),
            mode: Mode::Lan,
        });
        Ok(Link::new(session, self).play(connection).await?)
    }

    fn invite(&mut self) {
        let directions = self.listening.directions();
        let mut text = directions.lines().join("\n") + "\n";
        let printer = Printer::new(false);
        if let Some(url) = directions.shared_url().filter(|_| printer.is_watched()) {
            text += &switch_web::terminal_qr(&url, printer.has_colour()).unwrap_or_default();
        }
        self.console.print_verbatim(&text);
    }
}

impl Player for HostConsole {
    async fn input(&mut self, wants_line: bool) -> Input {
        let input = self.console.input(wants_line).await;
        if input == Input::End && self.process == Process::Servers {
            self.console.print(vec![Report::notice("Ctrl-C or `quit` stops the server")]);
            return Input::Redraw;
        }
        input
    }

    async fn show(&mut self, session: &mut Session, now: Duration) {
        if let Some(overview) = session.overview() {
            self.console.set_status(self.status.lines(overview, now));
        }
        self.console.show(session, now).await;
        if session.take_invite_wish() {
            self.invite();
        }
    }
}

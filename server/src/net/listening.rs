//! Where a running server listens, and what to tell those who want to join it.

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use switch_protocol::channel::Fingerprint;
use switch_protocol::private;

use super::addresses::{Network, Reachable, reachable};

/// In the data directory, while a server runs on it.
const FILE: &str = "server-address";
const TIME_TO_ANSWER: Duration = Duration::from_millis(200);

/// The addresses that a server is bound to, and its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listening {
    pub game: SocketAddr,
    pub page: Option<SocketAddr>,
    pub key: Fingerprint,
}

impl Listening {
    /// Of the server that runs on `directory`. It fails with `NotFound` if none does; after a crash
    /// it names the one that did.
    pub fn read(directory: &Path) -> io::Result<Self> {
        Ok(serde_json::from_slice(&std::fs::read(directory.join(FILE))?)?)
    }

    /// Whether a server runs on `directory`, other than the one that has bound `own`.
    pub fn has_other(directory: &Path, own: SocketAddr) -> bool {
        Self::read(directory).is_ok_and(|other| {
            other.game.port() != own.port()
                && TcpStream::connect_timeout(&other.nearest(), TIME_TO_ANSWER).is_ok()
        })
    }

    /// Lets other programs [`read`](Self::read) this.
    pub fn publish(&self, directory: &Path) -> io::Result<()> {
        let mut file = private::open(&directory.join(FILE))?;
        file.set_len(0)?;
        file.write_all(&serde_json::to_vec(self)?)
    }

    /// Undoes [`publish`](Self::publish), unless another server has published since.
    pub fn withdraw(&self, directory: &Path) {
        if Self::read(directory).is_ok_and(|published| published == *self) {
            // A file that stays is no worse than one left by a crash.
            let _ = std::fs::remove_file(directory.join(FILE));
        }
    }

    /// The game's address for a client on the same machine.
    pub fn nearest(&self) -> SocketAddr {
        if self.game.ip().is_unspecified() {
            return (Ipv4Addr::LOCALHOST, self.game.port()).into();
        }
        self.game
    }

    /// Whether the [`directions`](Self::directions) can change with the machine's networks.
    pub fn can_move(&self) -> bool {
        self.page.iter().chain([&self.game]).any(|bound| bound.ip().is_unspecified())
    }

    /// How to join just now. It asks the system for its networks, which may take a while.
    pub fn directions(&self) -> Directions {
        Directions {
            game: reachable(self.game),
            page: self.page.map(reachable).unwrap_or_default(),
            key: self.key,
        }
    }
}

/// How to join a server at one moment, the likeliest network first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Directions {
    game: Vec<Reachable>,
    page: Vec<Reachable>,
    key: Fingerprint,
}

impl Directions {
    /// A command for each network, and then the page's addresses.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec!["players join with the command for their network:".to_owned()];
        for Reachable { address, network } in &self.game {
            lines.push(format!("{}: switch-client {address} --key {}", network.label(), self.key));
        }
        lines.extend(self.page_url().map(|url| format!("web page at {url}")));
        for other in self.page.iter().skip(1) {
            lines.push(format!("{}: the page is also at {}", other.network.label(), url(other)));
        }
        lines
    }

    /// The game's likeliest address.
    pub fn game_address(&self) -> Option<SocketAddr> {
        self.game.first().map(|first| first.address)
    }

    /// The page's likeliest address, which may be loopback. `None` if there is no page.
    pub fn page_url(&self) -> Option<String> {
        self.page.first().map(url)
    }

    /// As [`page_url`](Self::page_url), but `None` if no other device could open it.
    pub fn shared_url(&self) -> Option<String> {
        self.page.first().filter(|first| first.network != Network::Loopback).map(url)
    }
}

fn url(page: &Reachable) -> String {
    format!("http://{}/", page.address)
}

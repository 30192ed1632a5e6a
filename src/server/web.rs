//! The web page's options, and serving it beside the game.

use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr};

use anyhow::anyhow;
use clap::Args;
use switch_protocol::DEFAULT_PORT;
use switch_server::net::{self, Door, Pass};
use switch_web::Site;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

use super::listen_address;

#[derive(Args, Debug)]
#[command(next_help_heading = "Web page")]
pub struct WebOptions {
    /// Where to serve the page [default: as --listen, on the next port]
    #[arg(long, value_name = "ADDR", value_parser = |text: &str| listen_address(text, DEFAULT_PORT + 1))]
    web: Option<SocketAddr>,
    /// Serve no page
    #[arg(long, conflicts_with = "web")]
    no_web: bool,
    /// Also answer to this DNS name; addresses and local names such as den.local need no mention
    #[arg(long, value_name = "NAME")]
    web_name: Vec<String>,
}

impl WebOptions {
    /// Takes the page's port, unless no page is wanted. `game` is the game's address as it was
    /// asked for.
    pub fn bind(&self, game: SocketAddr) -> anyhow::Result<Option<Page>> {
        if self.no_web {
            return Ok(None);
        }
        let mut beside_game = game;
        if game.port() != 0 {
            beside_game.set_port(game.port().wrapping_add(1));
        }
        let wanted = self.web.unwrap_or(beside_game);
        let listener = net::listen(wanted).and_then(TcpListener::from_std).map_err(|cause| {
            if cause.kind() == ErrorKind::AddrInUse {
                return anyhow!("{wanted} is in use; choose another port with --web");
            }
            anyhow!(
                "cannot listen on {wanted}: {cause}; give --web one of this machine's addresses"
            )
        })?;
        Ok(Some(Page { address: listener.local_addr()?, listener, names: self.web_name.clone() }))
    }
}

/// The page's port, bound and not yet served.
pub struct Page {
    listener: TcpListener,
    address: SocketAddr,
    names: Vec<String>,
}

impl Page {
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves the page from now on, and sends its WebSockets through `door`.
    pub fn serve(self, door: Door, url: watch::Receiver<String>, local_name: Option<String>) {
        let site = Site { url, local_name, names: self.names };
        tokio::spawn(switch_web::serve(self.listener, PageDoor(door), site));
    }
}

struct PageDoor(Door);

impl switch_web::Door for PageDoor {
    type Pass = Pass;

    async fn accept(&self, listener: &TcpListener) -> (TcpStream, IpAddr, Result<Pass, String>) {
        let (stream, peer, pass) = self.0.accept(listener).await;
        (stream, peer, pass.map_err(|reason| reason.to_string()))
    }

    fn enter(&self, stream: TcpStream, pass: Pass) {
        self.0.enter_websocket(stream, pass);
    }
}

//! The web page's options, and serving it beside the game.

use std::io::{self, ErrorKind, IsTerminal};
use std::net::{IpAddr, SocketAddr};

use clap::Args;
use switch_client::console::Printer;
use switch_protocol::DEFAULT_PORT;
use switch_server::log::Log;
use switch_server::net::{self, Door, Pass};
use switch_web::Site;
use tokio::io::DuplexStream;
use tokio::net::{TcpListener, TcpStream};
use tracing::{error, info};

use super::{LogFormat, listen_address};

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
    /// Serves the page, unless that is unwanted or impossible; the game runs either way.
    /// `game` is the game's address as it was asked for.
    pub fn serve(self, game: SocketAddr, door: Door, log: &Log, format: LogFormat) {
        if self.no_web {
            return;
        }
        let next_port = if game.port() == 0 { 0 } else { game.port().wrapping_add(1) };
        let mut wanted = game;
        wanted.set_port(next_port);
        let wanted = self.web.unwrap_or(wanted);
        let (listener, bound) = match bind(wanted) {
            Ok(listening) => listening,
            Err(cause) if cause.kind() == ErrorKind::AddrInUse => {
                return error!(
                    "no web page: {wanted} is in use; choose another port with --web. The game runs without it"
                );
            }
            Err(cause) => {
                return error!(
                    "no web page: cannot listen on {wanted}: {cause}; give --web one of this machine's addresses. The game runs without it"
                );
            }
        };
        let mut addresses = net::reachable(bound).into_iter();
        let address = addresses.next().map_or(bound, |first| first.address).to_string();
        let url = format!("http://{address}/");
        info!("web page at {url}");
        for other in addresses {
            info!("{}: the page is also at http://{}/", other.network, other.address);
        }
        if format == LogFormat::Text && io::stdout().is_terminal() {
            let colour = Printer::new(false).has_colour();
            log.show(&switch_web::terminal_qr(&url, colour).unwrap_or_default());
        }
        let site = Site { address, names: self.web_name };
        tokio::spawn(switch_web::serve(listener, PageDoor(door), site));
    }
}

fn bind(address: SocketAddr) -> io::Result<(TcpListener, SocketAddr)> {
    let listener = TcpListener::from_std(net::listen(address)?)?;
    let bound = listener.local_addr()?;
    Ok((listener, bound))
}

struct PageDoor(Door);

impl switch_web::Door for PageDoor {
    type Pass = Pass;

    async fn accept(&self, listener: &TcpListener) -> (TcpStream, IpAddr, Result<Pass, String>) {
        let (stream, peer, pass) = self.0.accept(listener).await;
        (stream, peer, pass.map_err(|reason| reason.to_string()))
    }

    fn connect(&self, peer: IpAddr) -> Result<DuplexStream, String> {
        self.0.connect(peer).map_err(|reason| reason.to_string())
    }
}

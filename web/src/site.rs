//! What the page is called.

use hyper::Uri;
use tokio::sync::watch;

/// The names that the page goes by, besides addresses and local names.
#[derive(Clone, Debug)]
pub struct Site {
    /// `http://IP:PORT/`, which follows the machine's address.
    pub url: watch::Receiver<String>,
    /// The `.local` name that the server announces. A page follows it when the address changes.
    pub local_name: Option<String>,
    /// Public DNS names to answer to.
    pub names: Vec<String>,
}

impl Site {
    /// The page may use only its own files, and connect only to this server.
    pub(crate) fn policy(&self) -> String {
        let port = self.url.borrow().parse::<Uri>().ok().and_then(|url| url.port_u16());
        let port = port.unwrap_or(80);
        let followed = match &self.local_name {
            Some(name) => format!(" http://{name}:{port} ws://{name}:{port}"),
            None => String::new(),
        };
        format!(
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
             connect-src 'self'{followed}; base-uri 'none'; form-action 'none'; \
             frame-ancestors 'none'; require-trusted-types-for 'script'"
        )
    }
}

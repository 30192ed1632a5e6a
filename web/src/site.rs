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
    /// `NAME:PORT`, where a page can look for the server when its address has changed.
    pub(crate) fn announced(&self) -> Option<String> {
        let port = self.url.borrow().parse::<Uri>().ok()?.port_u16()?;
        Some(format!("{}:{port}", self.local_name.as_ref()?))
    }

    /// The page may use only its own files, and connect only to this server.
    pub(crate) fn policy(&self) -> String {
        let followed = match self.announced() {
            Some(host) => format!(" http://{host} ws://{host}"),
            None => String::new(),
        };
        format!(
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
             connect-src 'self'{followed}; base-uri 'none'; form-action 'none'; \
             frame-ancestors 'none'; require-trusted-types-for 'script'"
        )
    }
}

#[cfg(test)]
impl Site {
    pub(crate) fn example() -> Self {
        Self {
            url: watch::channel("http://10.0.0.2:5253/".into()).1,
            local_name: Some("switch-1a2b3c4d.local".into()),
            names: vec!["Games.example".into()],
        }
    }
}

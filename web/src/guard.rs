//! Keeps other sites from playing through a visitor's browser.
//!
//! Such a site shows in `Origin`, unless it has pointed a DNS name of its own at this server. That
//! shows in `Host`, so only addresses, and names that nobody can register, are answered.

use std::net::IpAddr;

use hyper::HeaderMap;
use hyper::header::{HOST, ORIGIN, UPGRADE};
use hyper::http::uri::Authority;

use crate::Site;

const LOCAL_ENDINGS: [&str; 6] =
    [".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal"];

/// Why a request is not answered.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Forbidden {
    #[error("the request names no host; open the page in a browser")]
    NoHost,
    #[error(
        "this server does not answer to the name {0}; use its address, or its host can start it with --web-name {0}"
    )]
    Host(String),
    #[error("only this server's own page may connect to it; open that page")]
    Origin,
}

/// Whether a request with these headers may be answered.
pub fn check(headers: &HeaderMap, site: &Site) -> Result<(), Forbidden> {
    let host = headers.get(HOST).and_then(|host| authority(host.to_str().ok()?));
    let host = host.ok_or(Forbidden::NoHost)?;
    let name = host.host().trim_end_matches('.').to_ascii_lowercase();
    let is_ours = is_address(&host)
        || !name.contains('.')
        || LOCAL_ENDINGS.iter().any(|ending| name.ends_with(ending))
        || site.names.iter().any(|ours| ours.eq_ignore_ascii_case(&name));
    if !is_ours {
        return Err(Forbidden::Host(name));
    }
    if !headers.contains_key(ORIGIN) && !headers.contains_key(UPGRADE) {
        return Ok(());
    }
    let origin = headers
        .get(ORIGIN)
        .and_then(|origin| authority(origin.to_str().ok()?.split_once("://")?.1));
    let origin = origin.ok_or(Forbidden::Origin)?;
    // A page from the server's former address follows its announced name, which comes from its key
    // and so is known only on its own network.
    let is_following =
        site.local_name == Some(name) && is_address(&origin) && origin.port() == host.port();
    if origin == host || is_following { Ok(()) } else { Err(Forbidden::Origin) }
}

fn authority(text: &str) -> Option<Authority> {
    text.parse().ok().filter(|_| !text.contains('@'))
}

fn is_address(authority: &Authority) -> bool {
    authority.host().trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn connect(host: &str, origin: Option<&str>) -> Result<(), Forbidden> {
        let mut headers = HeaderMap::new();
        headers.insert(HOST, host.parse().unwrap());
        headers.insert(UPGRADE, "websocket".parse().unwrap());
        headers.extend(origin.map(|origin| (ORIGIN, origin.parse().unwrap())));
        check(&headers, &Site::example())
    }

    fn from_own_page(host: &str) -> Result<(), Forbidden> {
        connect(host, Some(&format!("http://{host}")))
    }

    #[test]
    fn addresses_local_names_and_given_names_are_answered() {
        for host in ["10.1.2.3:80", "[fd00::1]:5253", "den:1", "Den.LOCAL.:1", "games.example"] {
            assert_eq!(from_own_page(host), Ok(()), "{host}");
        }
    }

    #[test]
    fn a_name_that_anybody_could_register_is_refused() {
        for host in ["other.example", "10.0.0.2.other.example:5253", "local.other.example"] {
            assert!(matches!(from_own_page(host), Err(Forbidden::Host(_))), "{host}");
        }
    }

    #[test]
    fn a_socket_needs_the_pages_own_origin() {
        for origin in [None, Some("null"), Some("http://other.example"), Some("http://den:2")] {
            assert_eq!(connect("den:1", origin), Err(Forbidden::Origin), "{origin:?}");
        }
    }

    #[test]
    fn only_a_page_from_an_address_may_follow_and_only_the_announced_name() {
        let announced = "switch-1a2b3c4d.local:5253";
        assert_eq!(connect(announced, Some("http://10.0.0.9:5253")), Ok(()));
        for (host, origin) in [
            (announced, "http://other.example:5253"),
            (announced, "http://10.0.0.9:8080"),
            ("den.local:5253", "http://10.0.0.9:5253"),
            ("10.0.0.2:5253", "http://10.0.0.9:5253"),
        ] {
            assert_eq!(connect(host, Some(origin)), Err(Forbidden::Origin), "{host} {origin}");
        }
    }
}

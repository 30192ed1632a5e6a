//! Keeps other sites from playing through a visitor's browser.
//!
//! Such a site shows in `Origin`, unless it has pointed a DNS name of its own at this server. That
//! shows in `Host`, so only addresses, and names that nobody can register, are answered.

use std::net::IpAddr;

use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};

use crate::Site;

const LOCAL_ENDINGS: [&str; 6] =
    [".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal"];

/// The page's address for invitations, or why the request is refused.
pub fn check(headers: &HeaderMap, needs_origin: bool, site: &Site) -> Result<String, String> {
    let host = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let host = host
        .filter(|host| !host.as_str().contains('@'))
        .ok_or("the request names no host; open the page in a browser")?;
    let name = host.host().trim_end_matches('.').to_ascii_lowercase();
    let address = name.trim_matches(['[', ']']).parse::<IpAddr>().ok();
    let is_ours = address.is_some()
        || !name.contains('.')
        || LOCAL_ENDINGS.iter().any(|ending| name.ends_with(ending))
        || site.names.iter().any(|ours| ours.eq_ignore_ascii_case(&name));
    if !is_ours {
        return Err(format!(
            "this server does not answer to the name {name}; use its address, or its host can start it with --web-name {name}"
        ));
    }
    let origin = headers.get(header::ORIGIN).map(|origin| origin.to_str().unwrap_or_default());
    let (scheme, from) = match origin {
        None if !needs_origin => ("http", host.as_str()),
        _ => origin.and_then(|origin| origin.split_once("://")).unwrap_or_default(),
    };
    if !from.eq_ignore_ascii_case(host.as_str()) {
        return Err("only this server's own page may connect to it; open that page".into());
    }
    let is_this_machine = name.ends_with("localhost")
        || address.is_some_and(|address| address.is_loopback() || address.is_unspecified());
    Ok(format!("{scheme}://{}/", if is_this_machine { &site.address } else { host.as_str() }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn connect(host: &str, origin: Option<&str>) -> Result<String, String> {
        let site = Site { address: "10.0.0.2:5253".into(), names: vec!["Games.example".into()] };
        let mut headers = HeaderMap::new();
        headers.insert(header::HOST, host.parse().unwrap());
        headers.extend(origin.map(|origin| (header::ORIGIN, origin.parse().unwrap())));
        check(&headers, true, &site)
    }

    fn from_own_page(host: &str) -> Result<String, String> {
        connect(host, Some(&format!("http://{host}")))
    }

    #[test]
    fn addresses_local_names_and_given_names_are_answered() {
        for host in ["10.1.2.3:80", "[fd00::1]:5253", "den:1", "Den.LOCAL.:1", "games.example"] {
            assert_eq!(from_own_page(host), Ok(format!("http://{host}/")));
        }
    }

    #[test]
    fn an_invitation_made_on_the_servers_machine_names_its_lan_address() {
        for host in ["localhost:5253", "127.0.0.1:5253", "[::1]:5253"] {
            assert_eq!(from_own_page(host).as_deref(), Ok("http://10.0.0.2:5253/"));
        }
    }

    #[test]
    fn a_name_that_anybody_could_register_is_refused() {
        for host in ["other.example", "10.0.0.2.other.example:5253", "local.other.example"] {
            assert!(from_own_page(host).unwrap_err().contains("--web-name"), "{host}");
        }
    }

    #[test]
    fn a_socket_needs_the_pages_own_origin() {
        for origin in [None, Some("null"), Some("http://other.example"), Some("http://den:2")] {
            assert!(connect("den:1", origin).unwrap_err().contains("own page"), "{origin:?}");
        }
    }
}

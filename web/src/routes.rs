//! What each request is answered with: a file, a sign of life, the WebSocket, or a refusal.

use std::fmt::Display;
use std::sync::OnceLock;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::{HeaderMap, Method, Request, StatusCode};
use sha1::{Digest, Sha1};

use crate::files::File;
use crate::{Site, catalogue, guard};

pub type Response = hyper::Response<Full<Bytes>>;

const RESOURCE_POLICY: HeaderName = HeaderName::from_static("cross-origin-resource-policy");
/// RFC 6455, section 1.3.
const WEBSOCKET_GUID: &str = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";

pub struct Routes {
    site: Site,
    /// It is made when a browser first asks for it.
    catalogue: OnceLock<File>,
}

impl Routes {
    pub fn new(site: Site) -> Self {
        Self { site, catalogue: OnceLock::new() }
    }

    pub fn respond<B>(&self, request: &Request<B>) -> Response {
        let headers = request.headers();
        if let Err(reason) = guard::check(headers, &self.site) {
            return refusal(StatusCode::FORBIDDEN, reason);
        }
        if ![Method::GET, Method::HEAD].contains(request.method()) {
            let mut response = refusal(StatusCode::METHOD_NOT_ALLOWED, "only GET is answered here");
            set(&mut response, header::ALLOW, "GET, HEAD");
            return response;
        }
        match request.uri().path() {
            "/socket" => upgrade(headers),
            "/alive" => sign_of_life(),
            catalogue::PATH => file(self.catalogue(), headers, &self.site),
            path => match File::embedded(path) {
                Some(found) => file(&found, headers, &self.site),
                None => refusal(StatusCode::NOT_FOUND, "there is no such page; the game is at /"),
            },
        }
    }

    fn catalogue(&self) -> &File {
        self.catalogue
            .get_or_init(|| File::new(catalogue::PATH, catalogue::gzip(&self.site).into()))
    }
}

pub fn refusal(status: StatusCode, reason: impl Display) -> Response {
    let mut response = response(status, format!("error: {reason}\n").into());
    set(&mut response, header::CONTENT_TYPE, "text/plain; charset=utf-8");
    response
}

fn response(status: StatusCode, body: Bytes) -> Response {
    let mut response = Response::new(Full::new(body));
    *response.status_mut() = status;
    set(&mut response, header::X_CONTENT_TYPE_OPTIONS, "nosniff");
    // A file kept from another release would misread this one's messages.
    set(&mut response, header::CACHE_CONTROL, "no-cache");
    response
}

fn set(response: &mut Response, name: HeaderName, value: &str) {
    let value = HeaderValue::from_str(value).expect("the server's own headers are visible ASCII");
    response.headers_mut().insert(name, value);
}

/// Whether the header `name` has `word` in its list.
fn lists(headers: &HeaderMap, name: HeaderName, word: &str) -> bool {
    let lines = headers.get_all(name).into_iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split([',', ';'])).any(|item| item.trim().eq_ignore_ascii_case(word))
}

fn file(file: &File, headers: &HeaderMap, site: &Site) -> Response {
    let takes_gzip = lists(headers, header::ACCEPT_ENCODING, "gzip");
    let body = if takes_gzip { file.gzip.clone() } else { file.plain().into() };
    let mut response = response(StatusCode::OK, body);
    if takes_gzip {
        set(&mut response, header::CONTENT_ENCODING, "gzip");
    }
    set(&mut response, header::CONTENT_TYPE, file.media_type);
    if file.is_document() {
        set(&mut response, header::CONTENT_SECURITY_POLICY, &site.policy());
        set(&mut response, header::REFERRER_POLICY, "same-origin");
        set(&mut response, RESOURCE_POLICY, "same-origin");
    }
    response
}

/// Browsers delay a WebSocket after failed ones, so a page that has lost its link asks for this
/// until the server is back, perhaps from the server's former address.
fn sign_of_life() -> Response {
    response(StatusCode::NO_CONTENT, Bytes::new())
}

fn upgrade(headers: &HeaderMap) -> Response {
    let is_websocket = lists(headers, header::CONNECTION, "upgrade")
        && lists(headers, header::UPGRADE, "websocket")
        && lists(headers, header::SEC_WEBSOCKET_VERSION, "13");
    let Some(key) = headers.get(header::SEC_WEBSOCKET_KEY).filter(|_| is_websocket) else {
        return refusal(StatusCode::BAD_REQUEST, "this is the page's WebSocket; the game is at /");
    };
    let proof = Sha1::new().chain_update(key).chain_update(WEBSOCKET_GUID).finalize();
    let mut response = response(StatusCode::SWITCHING_PROTOCOLS, Bytes::new());
    set(&mut response, header::CONNECTION, "upgrade");
    set(&mut response, header::UPGRADE, "websocket");
    set(&mut response, header::SEC_WEBSOCKET_ACCEPT, &BASE64_STANDARD.encode(proof));
    response
}

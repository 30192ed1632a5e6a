//! What each request is answered with: a file, a QR code, the WebSocket, or a refusal.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Path, Request, State, WebSocketUpgrade};
use axum::http::{HeaderName, HeaderValue, StatusCode, Uri, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use switch_protocol::TableRef;

use crate::{Door, Site, files, guard, qr, visit};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";
const HEADERS: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    // A page kept from another release would misread this one's frames.
    (header::CACHE_CONTROL, "no-cache"),
];

const READ_BUFFER_BYTES: usize = 1 << 10;
/// Above the longest command, so that a line which is too long gets the client's own refusal.
const MESSAGE_BYTES: usize = 8 << 10;
/// Every frame is written before the next is made, so this is the size of the largest.
const UNSENT_BYTES: usize = 4 << 20;

pub struct Shared<D> {
    pub door: D,
    pub site: Site,
}

/// The other end of one connection.
pub struct Visitor<P> {
    pub peer: IpAddr,
    pub _pass: P,
}

/// The page's address as other devices can reach it.
#[derive(Clone)]
struct Home(String);

pub fn router<D: Door>(shared: Arc<Shared<D>>) -> Router {
    Router::new()
        .route("/socket", get(socket::<D>))
        .route("/qr/{table}", get(invitation))
        .fallback(get(file))
        .layer(from_fn_with_state(shared.clone(), screen::<D>))
        .with_state(shared)
}

pub fn refusal(status: StatusCode, reason: impl std::fmt::Display) -> (StatusCode, String) {
    (status, format!("error: {reason}\n"))
}

async fn screen<D: Door>(
    State(shared): State<Arc<Shared<D>>>,
    mut request: Request,
    next: Next,
) -> Response {
    let needs_origin = request.headers().contains_key(header::UPGRADE);
    let mut response = match guard::check(request.headers(), needs_origin, &shared.site) {
        Ok(home) => {
            request.extensions_mut().insert(Home(home));
            next.run(request).await
        }
        Err(reason) => refusal(StatusCode::FORBIDDEN, reason).into_response(),
    };
    let headers = HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
    response
}

async fn file(uri: Uri) -> Response {
    match files::find(uri.path()) {
        Some((media_type, text)) => ([(header::CONTENT_TYPE, media_type)], text).into_response(),
        None => refusal(StatusCode::NOT_FOUND, "there is no such page; the game is at /")
            .into_response(),
    }
}

async fn invitation(Extension(Home(home)): Extension<Home>, Path(table): Path<String>) -> Response {
    let image = table.parse::<TableRef>().and_then(|table| {
        qr::svg(&format!("{home}#table={table}")).ok_or("the address is too long for a QR code")
    });
    match image {
        Ok(image) => ([(header::CONTENT_TYPE, files::SVG)], image).into_response(),
        Err(reason) => refusal(StatusCode::NOT_FOUND, reason).into_response(),
    }
}

async fn socket<D: Door>(
    State(shared): State<Arc<Shared<D>>>,
    Extension(visitor): Extension<Arc<Visitor<D::Pass>>>,
    Extension(Home(home)): Extension<Home>,
    upgrade: WebSocketUpgrade,
) -> Response {
    upgrade
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(0)
        .max_write_buffer_size(UNSENT_BYTES)
        .max_frame_size(MESSAGE_BYTES)
        .max_message_size(MESSAGE_BYTES)
        .on_upgrade(move |socket| async move {
            visit::attend(socket, home, || shared.door.connect(visitor.peer)).await;
            drop(visitor);
        })
}

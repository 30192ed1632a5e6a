//! The SWITCH web page. Each browser gets a client core of its own in the server's process; the
//! page sends it typed commands over a WebSocket, and draws the frames that come back.

mod browser;
mod files;
mod frame;
mod guard;
mod qr;
mod routes;
mod serve;
mod state;
mod visit;

pub use qr::terminal_qr;
pub use serve::{Door, Site, serve};

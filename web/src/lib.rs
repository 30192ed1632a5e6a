//! The SWITCH web page, and the HTTP server that hands it out.
//!
//! The page is a client like any other. This crate serves its files, tells it the games and the
//! shapes of the messages, and hands its WebSocket to the game server through a [`Door`].

mod catalogue;
mod files;
mod guard;
mod qr;
mod routes;
mod schema;
mod serve;
mod site;

pub use qr::terminal_qr;
pub use schema::{Schema, TraceError};
pub use serve::{Door, serve};
pub use site::Site;

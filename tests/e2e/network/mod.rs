//! Connections: the channel, finding a server, bad links and limits.

mod dead_links;
mod fair_deal;
mod hosting;
mod keys;
#[cfg(target_os = "linux")]
pub mod limits;
#[cfg(target_os = "linux")]
mod networks;
mod reference;
mod returning;
mod secrets;
mod websocket;
mod wire;

//! The envelope of SWITCH: names, seats, tables, requests and notices, and the frames and channel
//! that carry them.
//!
//! It names no game: a [`Catalogue`] supplies what goes inside. Only [`private`] does IO.

pub mod channel;
pub mod fair;
pub mod frame;
pub mod private;

mod catalogue;
mod denied;
mod event;
mod hello;
mod keywords;
mod message;
mod name;
mod notice;
mod records;
mod request;
mod seat;
mod secret;
mod table;
mod text;

pub use catalogue::{Catalogue, Wire};
pub use denied::Denied;
pub use event::{Began, Ending, Event, GameKey, Lineup, Outcome, SeatResult, Turn};
pub use hello::{Cursor, Dial, Hello, Wish};
pub use keywords::UnknownWord;
pub use message::{Answer, ClientMessage, Farewell, Meaning, ServerMessage};
pub use name::{Name, NameError};
pub use notice::Notice;
pub use records::{BestTime, GameId, GameSummary, Query, Rankings, Rating};
pub use request::{Order, Repeat, Request, Serial};
pub use seat::{Seat, Seats, Viewer};
pub use secret::{Digest, NoRandomness, Secret};
pub use table::{
    Code, Occupant, Overview, Phase, Place, Presence, Queuer, Standing, TableId, TableInfo,
    TableLine, TableRef, Whereabouts,
};
pub use text::Text;

/// The TCP port that a server listens on unless told otherwise.
pub const DEFAULT_PORT: u16 = 5252;

/// The mDNS service type that servers announce.
pub const SERVICE_TYPE: &str = "_switch-game._tcp.local.";

/// A client sends a ping this often.
pub const PING_EVERY: std::time::Duration = std::time::Duration::from_secs(5);

/// Either end gives a connection up after hearing nothing for this long.
pub const SILENCE_LIMIT: std::time::Duration = std::time::Duration::from_secs(15);

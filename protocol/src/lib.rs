//! What a player may know: cards, names, settings, events, views, and the frames that carry them.
//!
//! Nothing here holds another player's secret or does any IO.

pub mod cards;
pub mod fair;
pub mod frame;
pub mod mines;

mod event;
mod keywords;
mod message;
mod name;
mod records;
mod seat;
mod secret;
mod settings;
mod table;
mod text;
mod view;

pub use event::{Action, Began, Ending, Event, Lineup, Shown};
pub use keywords::UnknownWord;
use keywords::keywords;
pub use message::{
    Answer, ClientMessage, Cursor, Farewell, Hello, Order, Request, ServerMessage, Switch, Wish,
};
pub use name::{Name, NameError};
pub use records::{BestTime, GameId, GameSummary, Query, Rankings, Rating};
pub use seat::{Seat, Seats, Viewer};
pub use secret::{Digest, NoRandomness, Secret};
pub use settings::{Field, Kind, MAX_ROUNDS, Settings, SettingsError};
pub use table::{
    Code, Notice, Occupant, Phase, Place, Presence, TableId, TableInfo, TableLine, TableRef,
};
pub use text::Text;
pub use view::{Inconsistent, View};

/// The TCP port that a server listens on unless told otherwise.
pub const DEFAULT_PORT: u16 = 5252;

/// The mDNS service type that servers announce.
pub const SERVICE_TYPE: &str = "_switch-game._tcp.local.";

/// A client sends a ping this often.
pub const PING_EVERY: std::time::Duration = std::time::Duration::from_secs(5);

/// Either end gives a connection up after hearing nothing for this long.
pub const SILENCE_LIMIT: std::time::Duration = std::time::Duration::from_secs(15);

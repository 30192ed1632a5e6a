//! What a table was opened as, and what it plays.

use serde::{Deserialize, Serialize};
use switch_games::{Denied, Info, Kind, Order, Settings};
use switch_protocol::{Code, TableId};

use crate::Config;

/// It never changes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Charter {
    pub id: TableId,
    pub code: Option<Code>,
    /// The lobby opened it for somebody who named no table.
    pub is_for_arrivals: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub settings: Settings,
    /// If not set, the table has as many as its game allows.
    pub seats: Option<u8>,
}

impl Plan {
    /// Fills in `order` from the host's options. `usual` is played unless it names a game.
    pub fn new(order: &Order, usual: Kind, config: &Config) -> Result<Self, Denied> {
        let kind = order.kind.unwrap_or(usual);
        let fits = |seats: &u8| kind.info().players.contains(&usize::from(*seats));
        if let Some(seats) = order.seats.filter(|seats| !fits(seats)) {
            return Err(Denied::BadSeats { kind, seats });
        }
        let settings = config.house.settings(kind, &order.options);
        Ok(Self {
            settings: settings.map_err(|fault| Denied::BadOptions(fault.to_string().into()))?,
            seats: order.seats.or(config.seats.filter(fits)),
        })
    }

    pub fn info(&self) -> &'static Info {
        self.settings.kind().info()
    }

    pub fn capacity(&self) -> usize {
        self.seats.unwrap_or(self.info().most_seats()).into()
    }

    pub fn check_players(&self, players: usize) -> Result<(), Denied> {
        if self.info().players.contains(&players) {
            return Ok(());
        }
        Err(Denied::TooFewPlayers { kind: self.settings.kind(), players: players as u8 })
    }
}

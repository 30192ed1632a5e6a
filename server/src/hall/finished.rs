//! A finished game, and how it counts for each player in standings and rankings.

use switch_games::{Contest, Lineup};
use switch_protocol::{Digest, Name, Outcome, Seat, TableId};

/// How a seat's result counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// By its place.
    Placed,
    /// Below everybody who is placed: its player left, took a hint, or let the table play.
    Last,
    /// Not at all: its player was away throughout, was kicked, or was replaced.
    LeftOut,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Credit {
    /// The identity and name of whoever was dealt the seat. `None` for a bot.
    pub person: Option<(Digest, Name)>,
    /// Who held it at the end, if it changed hands.
    pub heir: Option<Digest>,
    pub count: Count,
    /// `false` for somebody who kicked a player, gave a seat away, or paused until a rival left.
    pub may_gain: bool,
}

#[derive(Clone, Debug)]
pub struct Finished {
    pub table: TableId,
    /// With the players as they were called at the end.
    pub lineup: Lineup,
    pub outcome: Outcome,
    pub private: bool,
    /// It was public, its deal was not the host's choice, and somebody moved in it.
    pub ranked: bool,
    /// A time that counts: whose, on what level, and in milliseconds.
    pub best_time: Option<(Seat, &'static str, u32)>,
    /// By seat.
    pub credits: Vec<Credit>,
}

impl Finished {
    /// Lower is better, and equal ranks are a tie. `None` for a seat that is left out.
    pub fn rank(&self, seat: Seat) -> Option<u32> {
        match self.credits.get(seat.index())?.count {
            Count::Placed => Some(self.outcome.seats.get(seat.index())?.place.into()),
            Count::Last => Some(u32::from(u8::MAX)),
            Count::LeftOut => None,
        }
    }

    /// Whether `seat` won by its own play, alone or with its team. A tie is no win.
    pub fn has_won(&self, seat: Seat) -> bool {
        let winners = &self.outcome.winners;
        let is_earned = |credit: &Credit| credit.count == Count::Placed;
        (winners.len() == 1 || self.is_together())
            && winners.contains(&seat)
            && self.credits.get(seat.index()).is_some_and(is_earned)
    }

    /// What `seat` adds to its player's standing. `None` if it is left out.
    pub fn points(&self, seat: Seat) -> Option<u32> {
        let rank = self.rank(seat)?;
        if self.is_together() {
            let is_placed = self.credits[seat.index()].count == Count::Placed;
            return Some((is_placed && self.outcome.winners.contains(&seat)).into());
        }
        let others = Seat::all(self.credits.len()).filter_map(|other| self.rank(other));
        Some(others.filter(|&other| other > rank).count() as u32)
    }

    fn is_together(&self) -> bool {
        self.lineup.settings.kind().info().contest == Contest::Together
    }
}

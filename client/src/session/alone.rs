//! Playing alone: nobody else will come, so a new table's other seats go to bots.

use switch_protocol::{Kind, Order, Request};

use super::Session;

/// How many seats a solo game of `kind` has, unless the player says.
pub fn solo_seats(kind: Kind) -> u8 {
    if kind == Kind::Mines { 1 } else { 3 }
}

impl Session {
    pub(super) fn with_solo_seats(&self, mut order: Order) -> Order {
        if self.options.alone {
            order.seats = order.seats.or(order.kind.map(solo_seats));
        }
        order
    }

    pub(super) fn fill_solo_table(&mut self) {
        if let Some(table) = self.table.as_ref().filter(|_| self.options.alone)
            && table.deals_when_full
            && table.settings.kind() != Kind::Mines
        {
            let free = usize::from(table.seats.unwrap_or(0)).saturating_sub(table.players.len());
            self.backlog.extend(vec![Request::Bot; free]);
        }
    }
}

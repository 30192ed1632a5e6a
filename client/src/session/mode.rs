//! Who else is at the server, and what a session does for a player who is alone there.

use switch_games::{Order, Request, TableInfo};
use switch_protocol::Phase;

/// Who else is at the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Whoever comes.
    Lan,
    /// Nobody: bots fill each table, and a script's first command waits for the deal.
    Solo,
}

impl Mode {
    /// In solo, an order that names no number of seats gets its game's usual one.
    pub(super) fn count_seats(self, request: &mut Request, table: Option<&TableInfo>) {
        if self == Self::Lan {
            return;
        }
        let usual = |order: &Order| order.seats.or(order.kind.map(|kind| kind.info().solo_seats));
        if let Request::New(order) = request {
            order.seats = usual(order);
        } else if let Request::Game { order, .. } = request {
            order.seats = usual(order).or(table.map(|table| table.seats));
        }
    }

    /// How many bots to ask for at `table`, once the greeting or this `request` has been answered.
    pub(super) fn bots(self, table: &TableInfo, request: Option<&Request>) -> usize {
        let is_new_table = matches!(request, None | Some(Request::New(_) | Request::Join(_)));
        let has_new_seats = matches!(request, Some(Request::Game { .. }))
            || (is_new_table && table.deals_when_full);
        let takes_bots = table.phase == Phase::Waiting && table.settings.kind().info().has_bots();
        if self == Self::Solo && has_new_seats && takes_bots {
            usize::from(table.seats).saturating_sub(table.players.len())
        } else {
            0
        }
    }

    /// Whether there is no point in staying when no game can be laid at `table`: it is the one that
    /// solo's options asked for.
    pub(super) fn depends_on(self, table: &TableInfo) -> bool {
        self == Self::Solo && table.id == 1 && table.games == 0
    }
}

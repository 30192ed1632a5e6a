//! The lines that stay current above the host's prompt.

use std::time::Duration;

use switch_client::console::Printer;
use switch_client::wording;
use switch_games::kit::prose::counted;
use switch_games::{Line, Overview, Tone};
use switch_server::net::Listening;

/// One table is shown for so many rows of the screen.
const ROWS_A_TABLE: usize = 6;
const LOOK_UP_EVERY: Duration = Duration::from_secs(3);

pub(super) struct Status {
    listening: Listening,
    /// Where others join. It changes with the machine's networks.
    addresses: String,
    next_look_up: Duration,
}

impl Status {
    pub fn new(listening: Listening) -> Self {
        Self { listening, addresses: String::new(), next_look_up: Duration::ZERO }
    }

    pub fn lines(&mut self, overview: &Overview, now: Duration) -> Vec<Line> {
        if now >= self.next_look_up {
            self.addresses = self.look_up();
            self.next_look_up = now + LOOK_UP_EVERY;
        }
        let tables = overview.tables as usize;
        let room = Printer::new(false).look().rows / ROWS_A_TABLE;
        let heading = format!(
            "-- {} here, {} -- {}",
            overview.people,
            counted(tables, "table"),
            self.addresses
        );
        let mut lines = vec![Line::toned(Tone::Strong, heading)];
        let shown = overview.lines.iter().take(room);
        let more = tables.saturating_sub(shown.len());
        lines.extend(shown.map(|table| Line::new(wording::table_line(table))));
        if more > 0 {
            lines.push(Line::toned(
                Tone::Faint,
                format_args!("and {more} more; `tables` lists them"),
            ));
        }
        lines
    }

    fn look_up(&self) -> String {
        let directions = self.listening.directions();
        let likeliest = directions.game_address().unwrap_or(self.listening.game);
        match directions.page_url() {
            Some(url) => format!("{likeliest} -- {url}"),
            None => likeliest.to_string(),
        }
    }
}

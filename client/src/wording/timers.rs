//! Whom a table's timer is running for.

use serde_json::Value;
use switch_games::kit::prose::listed;
use switch_games::{Line, Report, Seen, Tone};
use switch_protocol::Seats;

fn names(seen: &Seen, seats: Seats) -> String {
    listed(seats.iter().filter_map(|seat| seen.names().get(seat.index())))
}

pub(crate) fn waiting_for(seen: &Seen, seconds: u64) -> Report {
    Report::notice(format_args!("waiting for {} ({seconds} s)", names(seen, seen.awaited())))
}

/// The `awaited` seats are put out unless they move within `seconds`.
pub(crate) fn stalling(seen: &Seen, awaited: Seats, seconds: u64) -> Report {
    if seen.seat().is_some_and(|seat| awaited.contains(seat)) {
        let text = format!("* Keep moving: without a move in {seconds} s, you are out");
        return Report::new("notice", Value::Null, [Line::toned(Tone::Alarm, text)]);
    }
    let names = names(seen, awaited);
    Report::notice(format_args!("Without a move in {seconds} s, {names} will be out"))
}

//! What happens round a game: comings and goings, chat, and what owners and the host do.

use std::fmt::Display;

use serde_json::json;
use switch_games::{Line, Notice, Report, Request, TableInfo, Tone};
use switch_protocol::{Name, TableId, Text};

use super::denied;

/// The `connection` event: the connection is lost, or is back, as `text` says.
pub fn connection(connected: bool, text: impl Display) -> Report {
    let mut line = Line::default();
    line.push((!connected).then_some(Tone::Alarm), format_args!("* {text}"));
    Report::new("connection", json!({ "connected": connected }), [line])
}

pub(crate) fn chat(from: &Name, text: &Text) -> Report {
    let mut line = Line::toned(Tone::Strong, format_args!("<{from}>"));
    line.push(None, format_args!(" {text}"));
    Report::new("chat", json!({ "from": from, "message": text }), [line])
}

pub(crate) fn claiming(name: &Name, seconds: u32) -> Report {
    Report::notice(format_args!(
        "An absent player is called {name}. If that is you, the table's owner or the host has \
         {seconds} s to let you into the seat, with `admit`"
    ))
}

/// A notice that the reader should not miss.
fn loud(text: impl Display) -> Report {
    let mut report = Report::notice(text);
    for line in &mut report.lines {
        line.tones = vec![(0..line.text.len(), Tone::Strong)];
    }
    report
}

pub(crate) fn notice(notice: &Notice, me: &Name) -> Report {
    let text = match notice {
        Notice::Sat { name, seat } => format!("{name} sits in seat {seat}"),
        Notice::Queued(name) => format!("{name} is watching, and waits for a seat"),
        Notice::SitsOut(name) if name == me => "You sit this game out".into(),
        Notice::SitsOut(name) => format!("{name} sits this game out"),
        Notice::Watching(name) => format!("{name} is watching"),
        Notice::Left(name) => format!("{name} has left"),
        Notice::Dropped(name) => format!("{name} has lost the connection; the seat is kept"),
        Notice::Returned(name) => format!("{name} is back"),
        Notice::Kicked(name) => format!("{name} was kicked"),
        Notice::Banned(name) => format!("{name} was kicked from the server by the host"),
        Notice::Unbanned(name) => format!("{name} is unbanned, and may come back"),
        Notice::Idle(name) => {
            format!("{name} has missed two turns, and is not waited for until they type again")
        }
        Notice::Handed { seat, to } => format!("{to} takes over seat {seat}"),
        Notice::Claimed(name) => {
            return loud(format_args!(
                "Somebody on another device asks for the seat of {name}: `admit {name}` or `refuse \
                 {name}`"
            ));
        }
        Notice::WantsGame { name, seconds } => format!(
            "{name} asks for a game. It starts when the owner types `start`, or in {seconds} s"
        ),
        Notice::GameChanged(settings) => {
            return loud(format_args!("The table now plays {settings}; `rules` explains it"));
        }
        Notice::Countdown(count) => return loud(format_args!("Starting in {count}")),
        Notice::NoGame(refusal) => return Report::error(refusal),
        Notice::Paused(true) => "The table is paused".into(),
        Notice::Paused(false) => "The table is no longer paused".into(),
        Notice::CutOff(true) => "Most players dropped at once, so the table waits for them".into(),
        Notice::CutOff(false) => "Enough players are back, so the game goes on".into(),
        Notice::Locked(true) => "The table is locked".into(),
        Notice::Locked(false) => "The table is unlocked".into(),
        Notice::StandingsReset => "The standings start afresh".into(),
        Notice::Muted { name, muted: true } => format!("{name} is muted"),
        Notice::Muted { name, muted: false } => format!("{name} is no longer muted"),
        Notice::Chat(true) => "Chat is on".into(),
        Notice::Chat(false) => "Chat is off".into(),
        Notice::Announcement(text) => return loud(format_args!("The host announces: {text}")),
        Notice::Host => "You are the host: the owner's commands now work at any table".into(),
        Notice::SeatLost { table, heir } => {
            let fate = heir.as_ref().map_or("kept for as long as it could be".into(), |heir| {
                format!("given to {heir}")
            });
            return loud(format_args!(
                "While you were away, your seat was {fate}. `join {table}` takes you back to that \
                 table"
            ));
        }
        Notice::CannotReturn(reason) => {
            return Report::error(format_args!(
                "you cannot return to your table: {}",
                denied(reason)
            ));
        }
        Notice::Fault => return Report::error("the table has closed, after a fault in the server"),
        Notice::PageAt(url) => format!("The server's page is now at {url}"),
    };
    Report::notice(text)
}

/// Says that `request` was done, where it was for another table than the one that the reader is `at`,
/// so that no notice tells them.
pub(crate) fn confirmation(request: &Request, at: Option<&TableInfo>) -> Option<Report> {
    let elsewhere = |table: &Option<TableId>, news: &str| {
        let id = table.filter(|&id| at.is_none_or(|own| own.id != id))?;
        Some(Report::notice(format_args!("Table {id} {news}")))
    };
    match request {
        Request::Start { table, .. } => elsewhere(table, "starts a game"),
        Request::Game { table, .. } => elsewhere(table, "has changed its game"),
        Request::Bot { table } => elsewhere(table, "has one more bot"),
        Request::Pause { on: true, table } => elsewhere(table, "is paused"),
        Request::Pause { on: false, table } => elsewhere(table, "is no longer paused"),
        Request::Lock { on: true, table } => elsewhere(table, "is locked"),
        Request::Lock { on: false, table } => elsewhere(table, "is unlocked"),
        Request::ResetStandings { table } => elsewhere(table, "starts its standings afresh"),
        Request::Admit { name, allow: true } => {
            Some(Report::notice(format_args!("You have let {name} back in")))
        }
        Request::Admit { name, allow: false } => {
            Some(Report::notice(format_args!("You have refused the seat of {name}")))
        }
        Request::Act { .. }
        | Request::Hint { .. }
        | Request::Again { .. }
        | Request::Here
        | Request::Say(_)
        | Request::Tables { .. }
        | Request::Who { .. }
        | Request::New(_)
        | Request::Join(_)
        | Request::Watch(_)
        | Request::Leave
        | Request::Query(_)
        | Request::Kick(_)
        | Request::Unban(_)
        | Request::Give { .. }
        | Request::Host(_)
        | Request::Mute { .. }
        | Request::Chat(_)
        | Request::Announce(_)
        | Request::Merge { .. }
        | Request::Overview
        | Request::Interpret(_) => None,
    }
}

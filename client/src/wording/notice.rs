//! What happens round a game: comings and goings, chat, and what owners and the host do.

use std::fmt::Display;

use serde_json::json;
use switch_games::{Line, Notice, Report, Request, TableInfo, Tone};
use switch_protocol::{Name, Text};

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
        Notice::CutOff(true) => {
            "Most players dropped at once, so the table waits; its owner can `resume` without them"
                .into()
        }
        Notice::CutOff(false) => "The table no longer waits, and the game goes on".into(),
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
            let fate = match heir {
                Some(heir) => format!("given to {heir}"),
                None => "given up, at the end of the grace time".into(),
            };
            return loud(format_args!(
                "While you were away, your seat at table {table} (`join {table}`) was {fate}"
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

/// Says that `request` was done, where no notice tells somebody who is `at` this table, or at none.
pub(crate) fn confirmation(request: &Request, at: Option<&TableInfo>) -> Option<Report> {
    let is_elsewhere =
        |named: &Option<_>| at.is_none_or(|own| named.is_some_and(|id| id != own.id));
    if let Request::Start { table, .. } = request
        && is_elsewhere(table)
    {
        Some(Report::notice("The table starts a game"))
    } else if let Request::Bot { table } = request
        && is_elsewhere(table)
    {
        Some(Report::notice("The table has one more bot"))
    } else if let Request::Admit { name, allow: false } = request {
        Some(Report::notice(format_args!("Whoever asked for the seat of {name} is turned away")))
    } else {
        None
    }
}

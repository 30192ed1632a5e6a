//! The lines about a table: where the player is, who else is there, and what has changed.

use serde_json::{Value, json};
use switch_games::kit::prose::{counted, listed, padded};
use switch_games::{Line, Report, TableInfo, Tone};
use switch_protocol::{Name, Occupant, Phase, Place, Presence, Queuer};

pub(crate) fn lobby(me: &Name) -> Report {
    let line = Line::new(
        "You are in the lobby. `tables` lists the tables, `join` takes a seat, `new GAME` opens a \
         table.",
    );
    Report::new("lobby", json!({ "name": me }), [line])
}

pub(crate) fn placed(me: &Name, place: Place, info: &TableInfo) -> Report {
    let TableInfo { id, settings, code, players, .. } = info;
    let game = settings.kind();
    let Place::Seated(seat) = place else {
        let prospect = prospect(me, info).map(|text| format!(" {text}.")).unwrap_or_default();
        let text = format!("You are watching table {id} ({settings}).{prospect}");
        let keys =
            json!({ "name": me, "table": id, "game": game, "queued": place == Place::Queued });
        return Report::new("watching", keys, [Line::toned(Tone::Strong, text)]);
    };
    let text = format!("You are in seat {seat} at table {id} ({settings}).");
    let mut lines = vec![Line::toned(Tone::Strong, text)];
    if let Some(code) = code {
        lines.push(Line::new(format_args!(
            "This table is private. Friends get in with: join {code}"
        )));
    }
    if players.len() > 1 {
        let others = players.iter().map(|player| &player.name).filter(|&other| other != me);
        lines.push(Line::new(format_args!("With you: {}.", listed(others))));
    }
    let keys =
        json!({ "name": me, "table": id, "seat": seat.index() + 1, "game": game, "code": code });
    Report::new("seated", keys, lines)
}

pub(super) fn queuer<'a>(name: &Name, info: &'a TableInfo) -> Option<&'a Queuer> {
    info.queue.iter().find(|queuer| queuer.name == *name)
}

/// When somebody who waits for a seat will have one.
fn prospect(me: &Name, info: &TableInfo) -> Option<String> {
    if queuer(me, info)?.plays_next {
        return Some("You play in the next game".into());
    }
    let later = info.queue.iter().filter(|queuer| !queuer.plays_next);
    let ahead = later.take_while(|queuer| queuer.name != *me).count();
    Some(format!("The next game is full; you are number {} in line after it", ahead + 1))
}

/// Those who have asked for the next game.
pub(super) fn ready(info: &TableInfo) -> Vec<&Name> {
    let seated = info.players.iter().filter(|player| player.ready).map(|player| &player.name);
    let queued = info.queue.iter().filter(|queuer| queuer.ready).map(|queuer| &queuer.name);
    seated.chain(queued).collect()
}

fn keys(info: &TableInfo) -> Value {
    let queue = || info.queue.iter();
    let next = queue().filter(|queuer| queuer.plays_next);
    json!({
        "table": info.id,
        "game": info.settings.kind(),
        "players": info.players,
        "queue": queue().map(|queuer| &queuer.name).collect::<Vec<_>>(),
        "owner": info.owner,
        "phase": info.phase,
        "paused": info.paused,
        "locked": info.locked,
        "settings": info.settings.to_string(),
        "next": next.map(|queuer| &queuer.name).collect::<Vec<_>>(),
        "ready": ready(info),
        "watchers": info.watchers,
        "banned": info.banned,
        "cut_off": info.cut_off,
    })
}

/// The table's new state, with a line for whatever no notice has covered. `before` is `None` for
/// a newcomer.
pub(crate) fn changes(me: &Name, before: Option<&TableInfo>, info: &TableInfo) -> Report {
    let mut lines = Vec::new();
    let is_new_owner = before.is_none_or(|before| before.owner != info.owner);
    if is_new_owner && info.owner.as_ref() == Some(me) {
        lines.push(Line::toned(Tone::Own, ownership(info)));
    }
    let mut remark = |text: &str| lines.push(Line::toned(Tone::Faint, format_args!("* {text}")));
    let Some(before) = before else {
        if info.paused {
            remark("The table is paused");
        }
        if info.cut_off {
            remark("The table waits for its players to come back");
        }
        return Report::new("table", keys(info), lines);
    };
    if let Some(owner) = info.owner.as_ref().filter(|&owner| is_new_owner && owner != me) {
        remark(&format!("{owner} owns the table now"));
    }
    // A notice has named the first.
    if ready(info).len() > ready(before).len().max(1) {
        remark(&format!("Ready for the next game: {}", listed(ready(info))));
    }
    if let (Some(was), Some(is)) = (prospect(me, before), prospect(me, info))
        && was != is
    {
        remark(&is);
    }
    Report::new("table", keys(info), lines)
}

fn ownership(info: &TableInfo) -> String {
    if info.phase != Phase::Waiting {
        "You own this table.".into()
    } else if info.deals_when_full {
        format!(
            "You own this table. It deals once it has {}.",
            counted(info.seats.into(), "player")
        )
    } else {
        "You own this table: type `start` when everybody is here.".into()
    }
}

/// The answer to `players`.
pub(crate) fn players(me: &Name, info: &TableInfo) -> Report {
    let TableInfo { id, settings, phase, .. } = info;
    let paused = if info.paused { ", paused" } else { "" };
    let locked = if info.locked { ", locked" } else { "" };
    let mut lines =
        vec![Line::new(format_args!("Table {id} ({settings}): {phase}{paused}{locked}"))];
    for (seat, player) in (1..).zip(&info.players) {
        let name = padded(&player.name, info.players.iter().map(|player| &player.name));
        let mut line = Line::default();
        line.push(
            (player.name == *me).then_some(Tone::Own),
            format_args!("  seat {seat:<2} {name}  {}", notes(player, info).join(", ")),
        );
        lines.push(line);
    }
    let queue = |plays_next: bool| {
        let queuers = info.queue.iter().filter(|queuer| queuer.plays_next == plays_next);
        let name = |queuer: &Queuer| {
            format!("{}{}", queuer.name, if queuer.ready { " (ready)" } else { "" })
        };
        queuers.map(name).collect()
    };
    let mut watchers: Vec<String> = info.watchers.iter().map(Name::to_string).collect();
    watchers.extend(info.more_watchers.then(|| "and more".into()));
    for (label, names) in [
        ("waiting for a seat, and in the next game", queue(true)),
        ("waiting for a seat", queue(false)),
        ("watching", watchers),
        ("kept out", info.banned.iter().map(Name::to_string).collect()),
    ] {
        if !names.is_empty() {
            lines.push(Line::new(format_args!("  {label}: {}", names.join(", "))));
        }
    }
    Report::new("table", keys(info), lines)
}

fn notes(player: &Occupant, info: &TableInfo) -> Vec<String> {
    let mut notes = vec![counted(player.wins as usize, "win")];
    let is_absent = !matches!(player.presence, Presence::Here | Presence::Bot);
    for (holds, note) in [
        (info.owner.as_ref() == Some(&player.name), "owner"),
        (player.ready, "ready"),
        (is_absent, player.presence.word()),
        (player.claimed, "asks to be admitted"),
    ] {
        notes.extend(holds.then(|| note.into()));
    }
    notes
}

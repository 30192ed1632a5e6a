//! The lines about a table: where the player is, who else is there, and what they do.

use switch_protocol::{Name, Notice, Phase, Place, Presence, TableInfo};

use super::{counted, from_one, listed, padded};
use crate::{Data, Line, Report, Tone};

pub(crate) fn placed(name: &Name, place: Place, table: Option<&TableInfo>) -> Report {
    let name = name.clone();
    let Some(info) = table else {
        let line = Line::new(
            "You are in the lobby. `tables` lists the tables, `join` takes a seat, `new GAME` opens a table.",
        );
        return Report::new(Data::Lobby { name }, [line]);
    };
    let (table, game, settings) = (info.id, info.settings.kind(), info.settings);
    let Place::Seated(seat) = place else {
        let queued = place == Place::Queued;
        let next =
            if queued { " You will be seated for its next game, if there is room." } else { "" };
        let line = Line::toned(
            Tone::Strong,
            format_args!("You are watching table {table} ({settings}).{next}"),
        );
        return Report::new(Data::Watching { name, table, game, queued }, [line]);
    };
    let mut lines = vec![Line::toned(
        Tone::Strong,
        format_args!("You are in seat {seat} at table {table} ({settings})."),
    )];
    lines.extend(info.code.iter().map(|code| {
        Line::new(format_args!("This table is private. Friends get in with: join {code}"))
    }));
    let others = info.players.iter().map(|player| &player.name).filter(|&other| *other != name);
    if info.players.len() > 1 {
        lines.push(Line::new(format_args!("With you: {}.", listed(others))));
    }
    Report::new(
        Data::Seated { name, table, seat: from_one(seat), game, code: info.code.clone() },
        lines,
    )
}

fn owner(info: &TableInfo) -> Option<&Name> {
    info.players.get(info.owner?.index()).map(|player| &player.name)
}

fn data(info: &TableInfo) -> Data {
    let (players, queue, owner) = (info.players.clone(), info.queue.clone(), owner(info).cloned());
    Data::Table {
        table: info.id,
        game: info.settings.kind(),
        players,
        queue,
        owner,
        phase: info.phase,
        paused: info.paused,
        locked: info.locked,
    }
}

/// The table's new state, with a line for whatever no notice has covered.
pub(crate) fn changes(me: &Name, before: Option<&TableInfo>, info: &TableInfo) -> Report {
    let mut lines = Vec::new();
    match owner(info).filter(|&now| Some(now) != before.and_then(owner)) {
        Some(owner) if owner == me => lines.push(Line::toned(
            Tone::Own,
            match info.seats {
                _ if info.phase != Phase::Waiting => "You own this table.".into(),
                Some(seats) if info.deals_when_full => format!(
                    "You own this table. It deals once it has {}.",
                    counted(seats.into(), "player")
                ),
                _ => "You own this table: type `start` when everybody is here.".into(),
            },
        )),
        Some(owner) if before.is_some() => {
            lines.push(Line::toned(Tone::Faint, format_args!("* {owner} owns the table now")))
        }
        _ => {}
    }
    if info.paused && before.is_none() {
        lines.push(Line::new("* The table is paused"));
    }
    if info.phase == Phase::Waiting
        && info.games > 1
        && before.is_some_and(|before| before.phase == Phase::Playing)
    {
        let winners = info.players.iter().filter(|player| player.wins > 0);
        let tally: Vec<String> =
            winners.map(|player| format!("{} {}", player.name, player.wins)).collect();
        lines.extend(
            (!tally.is_empty())
                .then(|| Line::new(format_args!("Wins so far: {}", tally.join(", ")))),
        );
    }
    Report::new(data(info), lines)
}

/// The answer to `players`.
pub(crate) fn players(me: &Name, info: &TableInfo) -> Report {
    let flags = [(info.paused, ", paused"), (info.locked, ", locked")]
        .map(|(is_set, word)| if is_set { word } else { "" });
    let mut lines = vec![Line::new(format_args!(
        "Table {} ({}): {}{}",
        info.id,
        info.settings,
        info.phase,
        flags.concat()
    ))];
    for (index, player) in info.players.iter().enumerate() {
        let mut notes = vec![counted(player.wins as usize, "win")];
        notes.extend((owner(info) == Some(&player.name)).then(|| "owner".into()));
        notes.extend(
            (!matches!(player.presence, Presence::Here | Presence::Bot))
                .then(|| player.presence.to_string()),
        );
        let name = padded(&player.name, info.players.iter().map(|player| &player.name));
        let mut line = Line::default();
        line.push(
            (player.name == *me).then_some(Tone::Own),
            format_args!("  seat {:<2} {name}  {}", index + 1, notes.join(", ")),
        );
        lines.push(line);
    }
    lines.extend(
        (!info.queue.is_empty())
            .then(|| Line::new(format_args!("  waiting for a seat: {}", listed(&info.queue)))),
    );
    Report::new(data(info), lines)
}

pub(crate) fn notice(notice: &Notice) -> Report {
    Report::notice(match notice {
        Notice::Sat { name, seat } => format!("{name} sits in seat {seat}"),
        Notice::Queued(name) => format!("{name} is watching, and waits for a seat"),
        Notice::Left(name) => format!("{name} has left"),
        Notice::Dropped(name) => format!("{name} has lost the connection; the seat is kept"),
        Notice::Returned(name) => format!("{name} is back"),
        Notice::Kicked(name) => format!("{name} was kicked"),
        Notice::Idle(name) => {
            format!("{name} has missed two turns, and is not waited for until they type again")
        }
        Notice::Handed { seat, to } => {
            format!("{to} takes over seat {seat}; a running game keeps the seat's old name")
        }
        Notice::WantsGame { name, seconds } => {
            format!(
                "{name} asks for a game. It starts when the owner types `start`, or in {seconds} s"
            )
        }
        Notice::Paused(true) => "The table is paused".into(),
        Notice::Paused(false) => "The table is no longer paused".into(),
        Notice::Locked(locked) => {
            format!("The table is {}", if *locked { "locked" } else { "unlocked" })
        }
        Notice::Muted { name, muted } => {
            format!("{name} is {}", if *muted { "muted" } else { "no longer muted" })
        }
        Notice::Chat(on) => format!("Chat is {}", if *on { "on" } else { "off" }),
        Notice::Host => "You are the host: the owner's commands now work at any table".into(),
        Notice::Trouble(text) => return Report::error(text),
    })
}

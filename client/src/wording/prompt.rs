//! What can be typed between games: the prompt, and the words that Tab completes.

use switch_games::command::{order_words, verbs};
use switch_games::kit::prose::listed;
use switch_games::{Kind, TableInfo};
use switch_protocol::{Name, Place};

use super::table::{queuer, ready};

/// `is_rematch` says that the player has seen a game here like the coming one.
pub(crate) fn prompt_between_games(
    me: &Name,
    place: Place,
    table: &TableInfo,
    is_rematch: bool,
) -> String {
    let seated = table.players.len();
    let people = seated + table.queue.len();
    let ready = ready(table);
    let is_owner = table.owner.as_ref() == Some(me);
    let verb = if is_rematch { "again" } else { "start" };
    match place {
        Place::Lobby | Place::Watching => "watching: join, leave".into(),
        _ if people < *table.settings.kind().info().players.start() => {
            "waiting for players: bot, game GAME, help".into()
        }
        _ if table.deals_when_full => format!("waiting for players ({people} of {})", table.seats),
        _ if is_owner && !ready.is_empty() => format!("{} ready: {verb}, game GAME", ready.len()),
        _ if is_owner && is_rematch => "again, game GAME, quit".into(),
        _ if is_owner => format!("{seated} seated: start, game GAME"),
        _ if queuer(me, table).is_some_and(|me| !me.plays_next) => {
            "waiting for a seat: players, leave".into()
        }
        _ if ready.contains(&me) => format!("ready, waiting for {}", listed(&table.owner)),
        _ if is_rematch => "again, standings, quit".into(),
        _ => format!("{seated} seated, the owner starts"),
    }
}

/// For the verbs that belong to no game, the words that may follow them.
pub(crate) fn arguments(me: &Name, table: Option<&TableInfo>) -> Vec<(&'static str, Vec<String>)> {
    let mut arguments = vec![
        ("new", strings(order_words())),
        ("game", strings(order_words())),
        ("rules", strings(Kind::WORDS)),
        ("help", strings(verbs().chain(Kind::WORDS.iter().copied()))),
        ("standings", strings(["reset"])),
        ("history", strings(["mine"])),
        ("chat", strings(["on", "off"])),
    ];
    let Some(table) = table else { return arguments };
    let seated = table.players.iter().map(|player| &player.name);
    let looking_on = table.queue.iter().map(|queuer| &queuer.name).chain(&table.watchers);
    let others = strings(seated.chain(looking_on.clone()).filter(|&name| name != me));
    let claimed = table.players.iter().filter(|player| player.claimed);
    let claimed = strings(claimed.map(|player| &player.name));
    arguments.extend(["kick", "mute", "unmute"].map(|verb| (verb, others.clone())));
    arguments.extend(["admit", "refuse"].map(|verb| (verb, claimed.clone())));
    arguments.push(("give", strings(looking_on)));
    arguments.push(("unban", strings(&table.banned)));
    arguments
}

fn strings(words: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    words.into_iter().map(|word| word.to_string()).collect()
}

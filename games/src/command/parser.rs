//! The one parser of typed commands. Letter case and stray spaces do not matter.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use switch_protocol::{Query, Seat, TableId, TableRef, Text};

use super::manual::{self, Entry};
use super::order;
use super::typed::{Typed, fold, split_word};
use crate::{BadOptions, Intent, Kind, Look, Mistake, Report, Request, Seen, TableInfo};

/// Keeps every request within the server's limit on a frame.
pub const MAX_LINE_BYTES: usize = 3000;

/// What the typist knows, which fills in whatever a command leaves unsaid.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context<'a> {
    /// The running game at their table, or the last one that they saw there.
    pub seen: Option<&'a Seen>,
    pub table: Option<&'a TableInfo>,
    pub look: Look,
    /// The game's clock.
    pub clock: Duration,
}

/// What a line asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// The line is empty.
    Nothing,
    /// The server must be asked.
    Request(Request),
    /// This is the whole answer.
    Show(Report),
    /// The commands for where the typist is.
    Help,
    Players,
    Standings,
    /// Of this game, or else a list of the games.
    Rules(Option<Kind>),
    /// The join lines and the QR code.
    Invite,
    Quit,
}

/// Why a line is not a command. It prints as one line, which says what to type instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CommandError {
    /// No command has this verb. `meant` is one that is a slip of the finger away.
    #[error(
        "there is no command `{verb}`; {}`help` lists them, and `say TEXT` chats",
        meant.map(|meant| format!("did you mean `{meant}`? ")).unwrap_or_default()
    )]
    Unknown { verb: String, meant: Option<&'static str> },
    /// What follows the verb does not fit it.
    #[error("type it like this: {usage} ({purpose})")]
    Usage { usage: &'static str, purpose: &'static str },
    /// The verb belongs to a game that the typist is not in.
    #[error("{0}")]
    Elsewhere(&'static str),
    /// The line is over [`MAX_LINE_BYTES`].
    #[error(
        "that line is over the limit of {MAX_LINE_BYTES} bytes; a chat message has at most {} characters",
        Text::CHAT_LIMIT
    )]
    TooLong,
    /// This word follows `new` or `game`, and is neither a game nor an option.
    #[error(
        "`{0}` is not understood there; the games are {games}, as in `game sets rounds 10 seats 4` \
         or `new race expert private` (or beginner, intermediate)",
        games = Kind::those(|_| true)
    )]
    NoSuchOption(String),
    /// One of a field's rows, columns and mines is missing.
    #[error("a field needs all three, as in `new mines rows 20 cols 20 mines 60`")]
    PartOfAField,
    /// The game does not take one of the options.
    #[error(transparent)]
    Options(#[from] BadOptions),
    /// What follows `host` is no key.
    #[error("a host's key has 64 hexadecimal digits; `switch-server host-key` prints it")]
    NotAKey,
    /// A card, a cell, a table or a size cannot be read, for this reason.
    #[error("{0}")]
    Value(String),
}

impl CommandError {
    pub(super) fn value(reason: impl Display) -> Self {
        Self::Value(reason.to_string())
    }
}

impl From<Entry> for CommandError {
    fn from(Entry { usage, purpose }: Entry) -> Self {
        Self::Usage { usage, purpose }
    }
}

impl Command {
    /// Reads one line. A request that it gives always fits a frame.
    pub fn parse(line: &str, context: Context) -> Result<Self, CommandError> {
        if line.len() > MAX_LINE_BYTES {
            return Err(CommandError::TooLong);
        }
        let typed = Typed::new(line);
        let verb = match typed.verb.as_str() {
            "" => return Ok(Self::Nothing),
            "?" => "help",
            "exit" => "quit",
            verb => verb,
        };
        let Some(entry) = manual::common(verb) else {
            return in_a_game(verb, &typed.rest, context);
        };
        if let Some(command) = answered_here(verb, &typed.rest, context)? {
            return Ok(command);
        }
        let request = request(verb, &typed, context.table)?.ok_or(entry)?;
        Ok(Self::Request(request))
    }
}

/// A game's verb, or a short form of a move.
fn in_a_game(verb: &str, rest: &str, context: Context) -> Result<Command, CommandError> {
    let known = manual::of_a_game(verb, context.seen.map(Seen::kind));
    if let Some(seen) = context.seen
        && let Some(intent) = seen.parse(verb, rest, seen.scene(context.look, context.clock))
    {
        let game = seen.lineup().key;
        return match intent {
            Ok(Intent::Act(action)) => Ok(Command::Request(Request::Act { game, action })),
            Ok(Intent::Hint) => Ok(Command::Request(Request::Hint { game })),
            Ok(Intent::Show(report)) => Ok(Command::Show(report)),
            Err(Mistake::Value(reason)) => Err(CommandError::Value(reason)),
            Err(Mistake::Usage) => {
                // A short form, such as `f`, is explained as the verb that it begins.
                let mut own = seen.kind().info().verbs.iter();
                let meant = known.or_else(|| own.find(|own| own.usage.starts_with(verb)));
                Err(meant.map_or_else(|| unknown(verb), |meant| Entry::from(meant).into()))
            }
        };
    }
    Err(match known {
        Some(known) if rest.is_empty() && Entry::from(known).needs_more() => {
            Entry::from(known).into()
        }
        Some(known) => CommandError::Elsewhere(known.elsewhere),
        None => unknown(verb),
    })
}

fn unknown(verb: &str) -> CommandError {
    let verb: String = verb.chars().take(30).collect();
    let is_near = |known: &&str| verb.len() > 2 && strsim::osa_distance(known, &verb) == 1;
    CommandError::Unknown { meant: manual::verbs().find(is_near), verb }
}

/// A command that needs no server.
fn answered_here(
    verb: &str,
    rest: &str,
    context: Context,
) -> Result<Option<Command>, CommandError> {
    Ok(Some(match (verb, rest) {
        ("help", "") => Command::Help,
        ("help" | "rules", _) if let Ok(kind) = rest.parse() => Command::Rules(Some(kind)),
        ("help", _) => Command::Show(
            manual::explain(rest).unwrap_or_else(|| manual::help(manual::Scope::Everything)),
        ),
        ("rules", "") => Command::Rules(context.table.map(|table| table.settings.kind())),
        ("rules", _) => {
            let games = Kind::those(|_| true);
            return Err(CommandError::Value(format!("there is no such game; they are {games}")));
        }
        ("game", "") => Command::Show(manual::games("`game GAME` changes the table to one.")),
        ("players", "") => Command::Players,
        ("standings", "") => Command::Standings,
        ("players" | "standings", _) if let Ok(table) = rest.parse::<u32>() => {
            return Err(CommandError::Value(format!(
                "`{verb}` shows only the table that you are at; in a client, `watch {table}` goes \
                 there"
            )));
        }
        ("invite", "") => Command::Invite,
        ("quit", "") => Command::Quit,
        _ => return Ok(None),
    }))
}

/// `None` if what follows the verb does not fit it.
fn request(
    verb: &str,
    typed: &Typed,
    here: Option<&TableInfo>,
) -> Result<Option<Request>, CommandError> {
    let (rest, text) = (typed.rest.as_str(), typed.text.clone());
    let games = here.map(|table| table.games);
    Ok(Some(match (verb, rest) {
        ("start", "") => Request::Start { after: games, table: None },
        ("start", _) if let Some(table) = number(rest) => Request::Start { after: None, table },
        ("again", "") => Request::Again { after: games.unwrap_or(0) },
        ("leave", "") => Request::Leave,
        ("join", "") => Request::Join(None),
        ("join", _) => Request::Join(Some(table_named(rest)?)),
        ("watch", _) if !rest.is_empty() => Request::Watch(table_named(rest)?),
        ("new", _) => match order::read(rest, Some(Kind::default()))? {
            (order, None) => Request::New(order),
            (_, Some(_)) => return Ok(None),
        },
        ("game", _) => {
            let (order, table) = order::read(rest, None)?;
            Request::Game { order, table }
        }
        ("bot", _) if let Some(table) = number(rest) => Request::Bot { table },
        ("pause" | "resume", _) if let Some(table) = number(rest) => {
            Request::Pause { on: verb == "pause", table }
        }
        ("lock" | "unlock", _) if let Some(table) = number(rest) => {
            Request::Lock { on: verb == "lock", table }
        }
        ("standings", _) if let Some(table) = rest.strip_prefix("reset").and_then(number) => {
            Request::ResetStandings { table }
        }
        ("tables", _) if let Some(from) = number(rest) => {
            Request::Tables { from: from.unwrap_or(0) }
        }
        ("who", _) => Request::Who { from: text },
        ("history", _) => return Ok(history(rest).map(Request::Query)),
        ("replay", _) if let Some(Some(id)) = number(rest) => Request::Query(Query::Replay(id)),
        ("top", _) if let Some(from) = number(rest) => {
            Request::Query(Query::Top { from: from.unwrap_or(1).max(1) })
        }
        ("chat", "on" | "off") => Request::Chat(rest == "on"),
        ("host", _) if !rest.is_empty() => {
            Request::Host(rest.parse().map_err(|_| CommandError::NotAKey)?)
        }
        ("admit" | "refuse", "") if let Some(name) = here.and_then(only_claim) => {
            Request::Admit { name, allow: verb == "admit" }
        }
        _ => return Ok(with_text(verb, text)),
    }))
}

/// A command whose rest is chat or names, and so stays as it was typed.
fn with_text(verb: &str, text: Text) -> Option<Request> {
    match verb {
        _ if text.as_str().is_empty() => None,
        "say" => Some(Request::Say(text)),
        "announce" => Some(Request::Announce(text)),
        "kick" => Some(Request::Kick(text)),
        "unban" => Some(Request::Unban(text)),
        "mute" | "unmute" => Some(Request::Mute { name: text, muted: verb == "mute" }),
        "admit" | "refuse" => Some(Request::Admit { name: text, allow: verb == "admit" }),
        "give" => gift(text.as_str()),
        "merge" => merger(text.as_str()),
        _ => None,
    }
}

/// Lists print `table 3` and `game 3`, and people type what they read.
fn without_noun(text: &str) -> &str {
    match split_word(text) {
        ("table" | "game", rest) if !rest.is_empty() => rest,
        _ => text.trim(),
    }
}

/// `Some(None)` if `text` is empty, and `None` if it is anything else but a number.
fn number(text: &str) -> Option<Option<TableId>> {
    match without_noun(text) {
        "" => Some(None),
        digits => digits.trim_start_matches('#').parse().ok().map(Some),
    }
}

fn table_named(text: &str) -> Result<TableRef, CommandError> {
    TableRef::from_str(without_noun(text)).map_err(CommandError::value)
}

fn history(text: &str) -> Option<Query> {
    let others: Vec<&str> = text.split_whitespace().filter(|&word| word != "mine").collect();
    let own = text.split_whitespace().any(|word| word == "mine");
    Some(Query::History { before: number(&others.join(" "))?, own })
}

/// The name whose seat is claimed, if there is exactly one.
fn only_claim(table: &TableInfo) -> Option<Text> {
    let mut claimed = table.players.iter().filter(|player| player.claimed);
    let first = claimed.next()?;
    claimed.next().is_none().then(|| first.name.as_str().into())
}

fn gift(text: &str) -> Option<Request> {
    let (seat, name) = split_word(text);
    let seat = Seat(fold(seat).parse::<u8>().ok()?.checked_sub(1)?);
    (!name.is_empty()).then(|| Request::Give { seat, to: name.into() })
}

fn merger(text: &str) -> Option<Request> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let parts: Vec<&[&str]> = words.split(|&word| fold(word) == "into").collect();
    match parts[..] {
        [from, into] if !from.is_empty() && !into.is_empty() => {
            Some(Request::Merge { from: from.join(" ").into(), into: into.join(" ").into() })
        }
        _ => None,
    }
}

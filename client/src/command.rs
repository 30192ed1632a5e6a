//! The commands that a player types. Letter case and stray spaces do not matter.

use std::str::FromStr;

use switch_protocol::cards::Card;
use switch_protocol::mines::{Cell, Level, Size};
use switch_protocol::{Order, Query, Request, Seat, Switch, Text};

/// Keeps every request within the server's limit on a frame.
pub const MAX_LINE_BYTES: usize = 3000;

pub(crate) const TABLE: &str = "At a table";
pub(crate) const CARDS: &str = "Cards";
pub(crate) const MINES: &str = "Minesweeper";

/// A command's usage and purpose.
pub type Entry = (&'static str, &'static str);

/// Each command, under its heading in `help`.
pub const MANUAL: &[(&str, &[Entry])] = &[
    (
        TABLE,
        &[
            ("start", "deal a game"),
            ("again", "ask for a rematch"),
            ("players", "who sits where, and their wins"),
            ("say TEXT", "chat"),
            ("help [all|COMMAND]", "the commands for here, every one, or that one"),
            ("quit", "leave the server"),
        ],
    ),
    (CARDS, &[("hand", "your cards"), ("pass CARD", "in sets, choose a card: KS, 10h")]),
    (
        MINES,
        &[
            ("step ROW COL", "open a cell"),
            ("flag ROW COL", "put a flag on a cell, or take it off"),
            ("chord ROW COL", "open the unflagged cells round a number"),
            ("hint", "a safe cell, or the safest"),
            ("field [ROW COL]", "draw the field, round that cell"),
        ],
    ),
    (
        "Lobby",
        &[
            ("tables [FROM]", "list the public tables"),
            (
                "new GAME [OPTIONS]",
                "open a table for classic, sets, mines or race; options: private, seats N, rounds N, a level, rows N cols N mines N, a placement",
            ),
            ("join [TABLE]", "sit at that table, or at any"),
            ("watch TABLE", "look on"),
            ("leave", "go to the lobby"),
        ],
    ),
    (
        "Records",
        &[
            ("history [BEFORE]", "finished games"),
            ("replay ID", "one of them, move by move"),
            ("top", "ratings and best times"),
        ],
    ),
    (
        "For a table's owner",
        &[
            ("bot", "seat a bot"),
            ("kick NAME", "send somebody away"),
            ("pause [TABLE]", "hold the game"),
            ("resume [TABLE]", "let it go on"),
            ("lock [TABLE]", "keep newcomers out"),
            ("unlock [TABLE]", "let them in"),
            ("give SEAT NAME", "hand an absent player's seat, by its number, to a watcher"),
        ],
    ),
    (
        "For the server's host",
        &[
            ("host KEY", "gain an owner's powers at every table"),
            ("mute NAME", "stop somebody's chat"),
            ("unmute NAME", "allow it again"),
            ("chat on|off", "switch all chat"),
        ],
    ),
];

fn entries() -> impl Iterator<Item = Entry> {
    MANUAL.iter().flat_map(|(_, commands)| commands.iter().copied())
}

pub(crate) fn verb_of((usage, _): Entry) -> &'static str {
    usage.split_once(' ').map_or(usage, |(verb, _)| verb)
}

fn entry_for(verb: &str) -> Option<Entry> {
    entries().find(|&entry| verb_of(entry).eq_ignore_ascii_case(verb))
}

/// The first word of every command.
pub fn verbs() -> impl Iterator<Item = &'static str> {
    entries().map(verb_of)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// An empty line.
    Nothing,
    Help {
        all: bool,
    },
    /// `help` with a verb.
    Explain(Entry),
    Hand,
    Players,
    Field(Option<Cell>),
    Quit,
    Start,
    Again,
    Pass(Card),
    Step(Cell),
    Flag(Cell),
    Chord(Cell),
    /// One that needs nothing added from what the client knows.
    Request(Request),
}

/// Why a line is not a command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CommandError {
    #[error("there is no command `{verb}`; {advice}")]
    Unknown { verb: String, advice: String },
    #[error("type it like this: {usage} ({purpose})")]
    Usage { usage: &'static str, purpose: &'static str },
    #[error(
        "that line is over the limit of {MAX_LINE_BYTES} bytes; a chat message has at most {} characters",
        Text::CHAT_LIMIT
    )]
    TooLong,
    #[error("{0}")]
    Value(String),
}

fn value<T: FromStr<Err: ToString>>(text: &str) -> Result<T, CommandError> {
    text.parse().map_err(|error: T::Err| CommandError::Value(error.to_string()))
}

impl FromStr for Command {
    type Err = CommandError;

    fn from_str(line: &str) -> Result<Self, CommandError> {
        if line.len() > MAX_LINE_BYTES {
            return Err(CommandError::TooLong);
        }
        let line = Text::from(line);
        let line = line.as_str().trim().trim_start_matches('/');
        let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (verb, rest) = (verb.to_lowercase(), rest.trim());
        let Some((usage, purpose)) = entry_for(&verb) else {
            return match verb.as_str() {
                "" if rest.is_empty() => Ok(Self::Nothing),
                "?" => Ok(Self::Help { all: false }),
                "exit" => Ok(Self::Quit),
                _ => Err(unknown(line, verb.chars().take(30).collect())),
            };
        };
        parse(&verb, rest)?.ok_or(CommandError::Usage { usage, purpose })
    }
}

fn unknown(line: &str, verb: String) -> CommandError {
    let is_near = |known: &&str| verb.len() > 2 && strsim::osa_distance(known, &verb) == 1;
    let meant = match (line.parse::<Card>(), cell(line)) {
        (Ok(card), _) => Some(format!("pass {}", card.code())),
        (_, Ok(Some(cell))) => Some(format!("step {cell}")),
        _ => verbs().find(is_near).map(String::from),
    };
    let guess = meant.map(|meant| format!("did you mean `{meant}`? ")).unwrap_or_default();
    CommandError::Unknown { verb, advice: guess + "`help` lists them, and `say TEXT` chats" }
}

/// `None` if the arguments do not fit the verb.
fn parse(verb: &str, rest: &str) -> Result<Option<Command>, CommandError> {
    let named = without_noun(rest);
    let number = named.trim_start_matches('#').parse().ok();
    let is_number_or_empty = rest.is_empty() || number.is_some();
    let set = |switch, on| Request::Set { switch, on, table: number };
    let request = match (verb, rest) {
        ("help", _) if let Some(entry) = entry_for(rest) => {
            return Ok(Some(Command::Explain(entry)));
        }
        ("help", _) => return Ok(Some(Command::Help { all: !rest.is_empty() })),
        ("hand", "") => return Ok(Some(Command::Hand)),
        ("players", "") => return Ok(Some(Command::Players)),
        ("quit", "") => return Ok(Some(Command::Quit)),
        ("start", "") => return Ok(Some(Command::Start)),
        ("again", "") => return Ok(Some(Command::Again)),
        ("field", "") => return Ok(Some(Command::Field(None))),
        ("field", _) => return Ok(cell(rest)?.map(|cell| Command::Field(Some(cell)))),
        ("step", _) => return Ok(cell(rest)?.map(Command::Step)),
        ("flag", _) => return Ok(cell(rest)?.map(Command::Flag)),
        ("chord", _) => return Ok(cell(rest)?.map(Command::Chord)),
        ("hint", "") => Request::Hint,
        ("leave", "") => Request::Leave,
        ("bot", "") => Request::Bot,
        ("top", "") => Request::Query(Query::Top),
        ("join", "") => Request::Join(None),
        ("new", _) => Request::New(order(rest)?),
        ("tables", _) if is_number_or_empty => Request::Tables { from: number.unwrap_or(0) },
        ("history", _) if is_number_or_empty => Request::Query(Query::History { before: number }),
        ("pause" | "resume", _) if is_number_or_empty => set(Switch::Pause, verb == "pause"),
        ("lock" | "unlock", _) if is_number_or_empty => set(Switch::Lock, verb == "lock"),
        (_, "") => return Ok(None),
        ("pass", _) => return value(rest).map(|card| Some(Command::Pass(card))),
        ("say", _) => Request::Say(rest.into()),
        ("join", _) => Request::Join(Some(value(named)?)),
        ("watch", _) => Request::Watch(value(named)?),
        ("kick", _) => Request::Kick(rest.into()),
        ("mute" | "unmute", _) => Request::Mute { name: rest.into(), muted: verb == "mute" },
        ("chat", _) if rest.eq_ignore_ascii_case("on") => Request::Chat(true),
        ("chat", _) if rest.eq_ignore_ascii_case("off") => Request::Chat(false),
        ("host", _) => Request::Host(rest.parse().map_err(|_| {
            CommandError::Value(
                "a host's key has 64 hexadecimal digits; `switch-server host-key` prints it".into(),
            )
        })?),
        ("replay", _) => {
            return Ok(number.map(|id| Command::Request(Request::Query(Query::Replay(id)))));
        }
        ("give", _) => return Ok(gift(rest).map(Command::Request)),
        _ => return Ok(None),
    };
    Ok(Some(Command::Request(request)))
}

/// Lists print `table 3` and `game 3`, and people type what they read.
fn without_noun(text: &str) -> &str {
    match text.split_once(char::is_whitespace) {
        Some((noun, rest)) if ["table", "game"].contains(&&*noun.to_lowercase()) => rest.trim(),
        _ => text,
    }
}

fn gift(text: &str) -> Option<Request> {
    let (seat, name) = text.split_once(char::is_whitespace)?;
    Some(Request::Give {
        seat: Seat(seat.parse::<u8>().ok()?.checked_sub(1)?),
        to: name.trim().into(),
    })
}

fn cell(text: &str) -> Result<Option<Cell>, CommandError> {
    let words = text
        .split(|c: char| c.is_whitespace() || "(),".contains(c))
        .filter(|word| !word.is_empty());
    let [Ok(row), Ok(col)] = words.map(str::parse::<i128>).collect::<Vec<_>>()[..] else {
        return Ok(None);
    };
    let from_zero = |number: i128| u8::try_from(number).ok()?.checked_sub(1);
    let off_field = || {
        format!(
            "cell {row} {col} is off the field: rows and columns count from 1, and no field has over 255"
        )
    };
    from_zero(row)
        .zip(from_zero(col))
        .map(|cell| Some(cell.into()))
        .ok_or_else(|| CommandError::Value(off_field()))
}

/// Reads the words after `new`, in any order: `sets rounds 10 private`, `race 4 players`, `mines --rows=20 ...`.
fn order(text: &str) -> Result<Order, CommandError> {
    const COUNTS: [&str; 5] = ["rounds", "seats", "players", "rows", "cols"];
    let text = text.to_lowercase().replace("columns", "cols").replace("no guess", "no-guess");
    let words = text.split(|c: char| c.is_whitespace() || "=,".contains(c));
    let mut words = words.map(|word| word.trim_start_matches("--")).filter(|word| !word.is_empty());
    let (mut order, mut sides) = (Order::default(), [None; 3]);
    while let Some(word) = words.next() {
        // `mines` is a count after the game or a side, if a number follows. Otherwise it is the game.
        let counts_mines = (order.kind.is_some() || sides != [None; 3])
            && words.clone().next().is_some_and(|next| next.parse::<u64>().is_ok());
        let (word, number) = match word.parse::<u64>() {
            Ok(number) => (words.next().unwrap_or(word), Some(number)),
            Err(_) if COUNTS.contains(&word) || (word == "mines" && counts_mines) => {
                (word, words.next().and_then(|number| number.parse().ok()))
            }
            Err(_) => (word, None),
        };
        match (word, number) {
            ("rounds", Some(rounds)) => order.rounds = Some(rounds.try_into().unwrap_or(u16::MAX)),
            ("seats" | "players", Some(seats)) => {
                order.seats = Some(seats.try_into().unwrap_or(u8::MAX))
            }
            ("rows", number @ Some(_)) => sides[0] = number,
            ("cols", number @ Some(_)) => sides[1] = number,
            ("mines", number @ Some(_)) => sides[2] = number,
            ("private", None) => order.private = true,
            ("game" | "level" | "placement", None) => {}
            (_, None) if let Ok(kind) = word.parse() => order.kind = Some(kind),
            (_, None) if let Ok(level) = word.parse::<Level>() => order.size = Some(level.size()),
            (_, None) if let Ok(placement) = word.parse() => order.placement = Some(placement),
            _ => {
                return Err(CommandError::Value(format!(
                    "`new` does not understand `{word}` there; the games are classic, sets, mines and race, as in \
                     `new sets rounds 10 seats 4 private` or `new race expert` (or beginner, intermediate)"
                )));
            }
        }
    }
    let problem = |text: &str| Err(CommandError::Value(text.into()));
    match sides {
        [None, None, None] => {}
        [Some(rows), Some(cols), Some(mines)] => match Size::new(rows, cols, mines) {
            Ok(size) => order.size = Some(size),
            Err(error) => return problem(&error.to_string()),
        },
        _ => return problem("a field needs all three, as in `new mines rows 20 cols 20 mines 60`"),
    }
    match order.kind.map(|kind| kind.uses_cards()) {
        None | Some(true) if order.size.is_some() || order.placement.is_some() => {
            problem("only mines and race have a field; name one, as in `new mines expert`")
        }
        Some(false) if order.rounds.is_some() => problem("only classic and sets have rounds"),
        _ => Ok(order),
    }
}

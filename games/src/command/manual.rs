//! What `help` and `rules` say. A game's own verbs and rules come from its [`Info`](crate::Info).

use serde_json::Value;

use super::typed::split_word;
use crate::{Kind, Line, Report, Tone, Verb};

/// One command. The first word of its usage is its verb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub usage: &'static str,
    pub purpose: &'static str,
}

impl Entry {
    fn verb(self) -> &'static str {
        split_word(self.usage).0
    }

    /// Whether something must follow the verb.
    pub fn needs_more(self) -> bool {
        split_word(self.usage).1.starts_with(char::is_alphabetic)
    }

    fn at_the_console(self) -> Self {
        let own = CONSOLE_PURPOSES.iter().find(|(verb, _)| *verb == self.verb());
        own.map_or(self, |&(_, purpose)| Self { purpose, ..self })
    }

    fn line(self) -> Line {
        Line::new(format_args!("  {:<19} {}", self.usage, self.purpose))
    }
}

impl From<&Verb> for Entry {
    fn from(verb: &Verb) -> Self {
        Self { usage: verb.usage, purpose: verb.purpose }
    }
}

/// A heading, and the usage and purpose of each command under it.
type Chapter = (&'static str, &'static [(&'static str, &'static str)]);

const AT_A_TABLE: Chapter = (
    "At a table",
    &[
        ("start", "deal a game"),
        ("again", "ask for a rematch"),
        ("game GAME [OPTIONS]", "change what the table plays; options as for `new`"),
        ("players", "who sits, waits and watches, and who is ready"),
        ("standings [reset]", "the table's running score, or start it afresh"),
        ("rules [GAME]", "how to play"),
        ("say TEXT", "chat"),
        ("help [all|COMMAND]", "the commands for here, every one, or that one"),
        ("quit", "leave the server"),
    ],
);

const ELSEWHERE: [Chapter; 4] = [
    (
        "Lobby",
        &[
            ("tables [FROM]", "list the public tables"),
            ("who [FROM]", "everybody on the server, and where"),
            (
                "new GAME [OPTIONS]",
                "open a table; options: private, seats N, rounds N, a level, rows N cols N mines N, a placement",
            ),
            ("join [TABLE]", "sit at that table, or join those who are there"),
            ("watch TABLE", "look on"),
            ("leave", "go to the lobby"),
        ],
    ),
    (
        "Records",
        &[
            ("history [mine] [BEFORE]", "finished games, or only yours"),
            ("replay ID", "one of them, move by move"),
            ("top [FROM]", "ratings and best times, from that place on"),
        ],
    ),
    (
        "Owner",
        &[
            ("bot", "seat a bot"),
            ("kick NAME", "send somebody away, and keep them out"),
            ("unban NAME", "undo a kick"),
            ("pause [TABLE]", "hold the game"),
            ("resume [TABLE]", "let it go on"),
            ("lock [TABLE]", "keep newcomers out"),
            ("unlock [TABLE]", "let them in"),
            ("give SEAT NAME", "hand an absent player's seat, by its number, to a watcher"),
            ("admit NAME", "let an absent player back in from another device"),
            ("refuse NAME", "turn away whoever asks for that"),
        ],
    ),
    (
        "Host",
        &[
            ("host KEY", "gain an owner's powers at every table, as in `start 3`"),
            ("announce TEXT", "tell everybody on the server"),
            ("mute NAME", "stop somebody's chat"),
            ("unmute NAME", "allow it again"),
            ("chat on|off", "switch all chat"),
            ("merge NAME into NAME", "join two records that are one person's"),
            ("invite", "at the console: the join lines and the QR code"),
        ],
    ),
];

/// What the host's console can do, since it sits at no table.
const AT_THE_CONSOLE: &str = "who tables invite announce kick unban admit refuse mute unmute chat \
                              game start bot pause resume lock unlock history replay top merge quit";

/// The purposes that are different at the console.
const CONSOLE_PURPOSES: [(&str, &str); 2] = [
    ("tables", "list every table, private ones too"),
    ("quit", "stop the server; in `switch-server console`, end only that"),
];

struct Section {
    heading: &'static str,
    entries: Vec<Entry>,
}

impl From<Chapter> for Section {
    fn from((heading, commands): Chapter) -> Self {
        let entries = commands.iter().map(|&(usage, purpose)| Entry { usage, purpose });
        Self { heading, entries: entries.collect() }
    }
}

/// The whole manual, in order. Games that share a heading share a section.
fn sections() -> Vec<Section> {
    let mut sections = vec![Section::from(AT_A_TABLE)];
    for info in Kind::ALL.iter().map(|kind| kind.info()) {
        let own = info.verbs.iter().map(Entry::from);
        match sections.iter_mut().find(|section| section.heading == info.heading) {
            Some(shared) => {
                let new: Vec<Entry> = own.filter(|entry| !shared.entries.contains(entry)).collect();
                shared.entries.extend(new);
            }
            None => sections.push(Section { heading: info.heading, entries: own.collect() }),
        }
    }
    sections.extend(ELSEWHERE.map(Section::from));
    sections
}

fn entries() -> impl Iterator<Item = Entry> {
    sections().into_iter().flat_map(|section| section.entries)
}

/// The first word of every command.
pub fn verbs() -> impl Iterator<Item = &'static str> {
    entries().map(Entry::verb)
}

/// The entry for a verb that belongs to no game.
pub(super) fn common(verb: &str) -> Option<Entry> {
    let commands = [&AT_A_TABLE].into_iter().chain(&ELSEWHERE).flat_map(|(_, commands)| *commands);
    commands.map(|&(usage, purpose)| Entry { usage, purpose }).find(|entry| entry.verb() == verb)
}

/// A game's verb: that of the game at `hand` if it has one, or else of the first that does.
pub(super) fn of_a_game(verb: &str, at_hand: Option<Kind>) -> Option<&'static Verb> {
    let mut verbs = at_hand.iter().chain(Kind::ALL).flat_map(|kind| kind.info().verbs);
    verbs.find(|&own| Entry::from(own).verb() == verb)
}

/// Which commands a reader wants explained.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Everything,
    /// A screenful for a table of this game. The other commands are only named.
    Table(Kind),
    Console,
}

/// The answer to `help`.
pub fn help(scope: Scope) -> Report {
    let mut lines = Vec::new();
    match scope {
        Scope::Everything => sections().iter().for_each(|section| lines.extend(section.in_full())),
        Scope::Table(kind) => {
            let info = kind.info();
            let entries = info.verbs.iter().map(Entry::from).collect();
            lines.extend(Section::from(AT_A_TABLE).in_full());
            lines.extend(Section { heading: info.heading, entries }.in_full());
            lines.extend(ELSEWHERE.map(|chapter| Section::from(chapter).in_brief()));
        }
        Scope::Console => {
            let entries = AT_THE_CONSOLE.split(' ').filter_map(common);
            lines.extend(entries.map(|entry| entry.at_the_console().line()));
            lines.push(Line::new(
                "To name a table: `start 3`, `game sets table 3`, `standings reset 3`.",
            ));
        }
    }
    Report::new("help", Value::Null, lines)
}

impl Section {
    fn in_full(&self) -> impl Iterator<Item = Line> {
        let heading = Line::toned(Tone::Strong, self.heading);
        [heading].into_iter().chain(self.entries.iter().map(|entry| entry.line()))
    }

    fn in_brief(&self) -> Line {
        let verbs: Vec<&str> = self.entries.iter().map(|entry| entry.verb()).collect();
        Line::new(format_args!("{}: {}", self.heading, verbs.join(", ")))
    }
}

/// The answer to `help VERB`, if there is such a verb.
pub(super) fn explain(verb: &str) -> Option<Report> {
    let lines: Vec<Line> =
        entries().filter(|entry| entry.verb() == verb).map(Entry::line).collect();
    (!lines.is_empty()).then(|| Report::new("help", Value::Null, lines))
}

/// How to play a game, with its commands. Without one, a line about each game.
pub fn rules(kind: Option<Kind>) -> Report {
    let Some(info) = kind.map(Kind::info) else {
        return games("`rules GAME` explains one.");
    };
    let (fewest, most) = (info.players.start(), info.players.end());
    let title = format!("{}, for {fewest} to {most} players", info.title);
    let mut lines = vec![Line::toned(Tone::Strong, title)];
    lines.extend(info.rules.iter().map(Line::new));
    lines.extend(info.verbs.iter().map(|verb| Entry::from(verb).line()));
    Report::new("help", Value::Null, lines)
}

/// A line about each game, and then `advice`.
pub(super) fn games(advice: &str) -> Report {
    let line = |kind: &Kind| Line::new(format_args!("  {kind:<8} {}", kind.info().summary));
    Report::new("help", Value::Null, Kind::ALL.iter().map(line).chain([Line::new(advice)]))
}

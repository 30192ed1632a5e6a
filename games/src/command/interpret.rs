//! What a line typed after a slash means to a page, which has no parser of its own.

use switch_protocol::Text;

use super::{Command, Context, Scope, help};
use crate::{Meaning, Report, Seen, TableInfo};

/// What `line` means to somebody at `table` who has `seen` this of its game. It changes nothing.
pub fn interpret(line: &str, seen: Option<&Seen>, table: Option<&TableInfo>) -> Meaning {
    match Command::parse(line, Context { seen, table, ..Context::default() }) {
        Ok(Command::Request(request)) => Meaning::Request(request),
        Ok(Command::Show(report)) => lines(report),
        // A slash by itself asks what may follow it.
        Ok(Command::Help | Command::Nothing) => {
            lines(help(table.map_or(Scope::Everything, |it| Scope::Table(it.settings.kind()))))
        }
        Ok(Command::Players) => Meaning::Players,
        Ok(Command::Standings) => Meaning::Standings,
        Ok(Command::Rules(kind)) => Meaning::Rules(kind),
        Ok(Command::Invite) => {
            Meaning::Lines(vec!["A table's Invite button shows its link and QR code.".into()])
        }
        Ok(Command::Quit) => Meaning::Quit,
        Err(mistake) => Meaning::Mistake(mistake.to_string().into()),
    }
}

fn lines(report: Report) -> Meaning {
    Meaning::Lines(report.lines.into_iter().map(|line| Text::from(line.text)).collect())
}

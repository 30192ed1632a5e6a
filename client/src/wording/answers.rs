//! The answers to requests.

use std::time::Duration;

use switch_games::kit::prose::counted;
use switch_games::{Answer, Inconsistent, Look, Report, Seen};

use super::{lists, records};

/// Words the answers to requests. It keeps the game that is being replayed.
#[derive(Debug, Default)]
pub struct Answers {
    replaying: Option<Seen>,
}

impl Answers {
    /// Adds to `reports` what there is to say of `answer`. Fails if it is a replayed event that
    /// cannot follow the ones before it.
    pub fn word(
        &mut self,
        answer: Answer,
        look: Look,
        reports: &mut Vec<Report>,
    ) -> Result<(), Inconsistent> {
        match answer {
            Answer::Tables { tables, more } => reports.push(lists::tables(&tables, more)),
            Answer::Who { people, more } => reports.push(lists::who(&people, more.as_ref())),
            Answer::History(games) => reports.push(records::history(&games)),
            Answer::Top(rankings) => reports.push(records::top(&rankings)),
            Answer::Merged(count) => {
                let moved = counted(count as usize, "ranking");
                reports.push(Report::notice(format_args!("The records are joined, in {moved}")));
            }
            Answer::Replayed(event) => {
                let seen = Seen::fold(&mut self.replaying, &event)?;
                let told = seen.narrate(&event, seen.scene(look, Duration::ZERO));
                reports.extend(told.into_iter().map(|report| Report { replay: true, ..report }));
            }
            // A screen draws the first in place, and only a page asks for the second.
            Answer::Overview(_) | Answer::Meaning(_) => {}
        }
        Ok(())
    }
}

//! Every line that a player reads, each with its facts for programs. The terminal, pipes and the
//! web page all show these.

mod cards;
mod field;
mod lists;
mod mines;
mod table;

use switch_protocol::{Answer, Began, Event, Inconsistent, Name, Seat, View};

use crate::{Data, Line, Report, Standing, Tone};
pub(crate) use cards::{hand, turn, verdict, waiting_for};
pub(crate) use field::{field, picture};
pub(crate) use lists::{explain, help};
pub(crate) use table::{changes, notice, placed, players};

/// What the reader's screen can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    /// `♥`, rather than `H`.
    pub suits: bool,
    pub columns: usize,
    pub rows: usize,
    /// The reader wants a field's facts, and no drawing of it.
    pub data_only: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self { suits: true, columns: 80, rows: 24, data_only: false }
    }
}

/// Folds `event` into `view`, and adds to `reports` what there is to say of it.
pub(crate) fn narrate(
    view: &mut Option<View>,
    event: Event,
    look: Look,
    reports: &mut Vec<Report>,
) -> Result<(), Inconsistent> {
    if let Event::Began(began) = event {
        reports.push(dealt(&began));
        reports.extend(hand(view.insert(View::new(*began)?), look));
        return Ok(());
    }
    let view = view.as_mut().ok_or(Inconsistent)?;
    view.apply(&event)?;
    match view.mines() {
        Some(field) => mines::narrate(view, field, &event, look, reports),
        None => cards::narrate(view, &event, look, reports),
    }
    Ok(())
}

/// Words the answers to requests. It keeps the game that is being replayed.
#[derive(Debug, Default)]
pub struct Answers {
    replaying: Option<View>,
}

impl Answers {
    pub fn word(
        &mut self,
        answer: Answer,
        look: Look,
        reports: &mut Vec<Report>,
    ) -> Result<(), Inconsistent> {
        let before = reports.len();
        match answer {
            Answer::Tables { tables, more } => reports.push(lists::tables(tables, more)),
            Answer::History(games) => reports.push(lists::history(games)),
            Answer::Top(rankings) => reports.push(lists::top(rankings)),
            Answer::Hint { cell, risk, reason } => reports.push(mines::hint(cell, risk, reason)),
            Answer::Replayed(event) => {
                narrate(&mut self.replaying, event, look, reports)?;
                reports[before..].iter_mut().for_each(|report| report.replay = true);
            }
        }
        Ok(())
    }
}

fn dealt(Began { lineup, seat, .. }: &Began) -> Report {
    let mut lines = vec![Line::toned(
        Tone::Strong,
        format_args!("New game of {}, with {}.", lineup.settings, listed(&lineup.players)),
    )];
    if lineup.seeded {
        let hidden = if lineup.settings.kind().uses_cards() { "deal" } else { "field" };
        lines.push(Line::new(format_args!(
            "This game is seeded: whoever knows the seed knows the {hidden}."
        )));
    }
    let (game, rounds, seat) =
        (lineup.settings.kind(), lineup.settings.rounds(), seat.map(from_one));
    Report::new(
        Data::Dealt { game, players: lineup.players.clone(), seat, rounds, seeded: lineup.seeded },
        lines,
    )
}

/// The scores and the winners' names.
fn standings(view: &View, scores: &[u32], winners: &[Seat]) -> (Vec<Standing>, Vec<Name>) {
    let standing =
        |(name, &score): (&Name, &u32)| Standing { name: name.clone(), score, hand: None };
    let winners = winners.iter().map(|&seat| view.name(seat).clone()).collect();
    (view.lineup.players.iter().zip(scores).map(standing).collect(), winners)
}

fn from_one(seat: Seat) -> usize {
    seat.index() + 1
}

/// `Ann, Bo and Cy`, or the first few and a count.
fn listed<'a>(names: impl IntoIterator<Item = &'a Name>) -> String {
    const SHOWN: usize = 6;
    let names: Vec<&str> = names.into_iter().map(Name::as_str).collect();
    match names.as_slice() {
        [] => "nobody".into(),
        [only] => (*only).into(),
        many if many.len() > SHOWN + 1 => {
            format!("{} and {} more", many[..SHOWN].join(", "), many.len() - SHOWN)
        }
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}

/// `1 win`, `2 wins`.
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `name`, padded by its width on the screen to line up with the widest of `among`.
fn padded<'a>(name: &Name, among: impl IntoIterator<Item = &'a Name>) -> String {
    let width = |name: &Name| unicode_width::UnicodeWidthStr::width(name.as_str());
    let widest = among.into_iter().map(width).max().unwrap_or(0);
    format!("{name}{}", " ".repeat(widest.saturating_sub(width(name))))
}

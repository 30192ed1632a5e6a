//! A game's facts in format 1, and the same game in the lines of format 2.

use std::cmp::Reverse;
use std::fmt::Write;

use serde::Deserialize;
use serde_json::{Value, json};
use switch_games::mines::MinesStep;
use switch_games::{Event, Facts, Game, Lineup, Settings, Step};
use switch_protocol::{GameKey, Name, Outcome, Seat, SeatResult, Viewer};

use crate::journal::sweep::Reading;

type Cell = (u8, u8);

#[derive(Clone, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Fact {
    Began(Box<Start>),
    Round(u16),
    /// A game that was filed has none.
    Chose {
        seat: u8,
        card: String,
        #[serde(default)]
        automatic: bool,
    },
    Switched {
        card: String,
    },
    #[serde(alias = "raced")]
    Moved {
        seat: u8,
        millis: u64,
        change: Change,
    },
    Ended {
        scores: Vec<u32>,
        winners: Vec<Seat>,
    },
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Change {
    /// Today it follows from the layout.
    Opening {},
    /// So do the `cells`, which serve only as a check.
    Opened {
        at: Cell,
        cells: Vec<(Cell, u8)>,
    },
    Flagged {
        at: Cell,
        set: bool,
    },
    Exploded {
        at: Cell,
    },
    Hinted,
    Retired,
}

#[derive(Clone, PartialEq, Deserialize)]
pub(super) struct Start {
    /// It is written alike in both formats.
    lineup: Lineup,
    setup: Setup,
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Setup {
    Cards { hands: Value, secrets: Value },
    Field(Value),
}

#[derive(Clone, Default, Deserialize)]
pub(super) struct OldGame(Vec<Fact>);

/// A game that today's rules have accepted.
pub(super) struct Converted {
    pub game: Game,
    pub lines: String,
    /// `Holed` if it stops short of a fact that does not fit.
    pub reading: Reading,
}

impl OldGame {
    pub fn push(&mut self, fact: Fact) {
        self.0.push(fact);
    }

    pub fn holds(&self, fact: &Fact) -> bool {
        self.0.contains(fact)
    }

    pub fn key(&self) -> Option<GameKey> {
        let Some(Fact::Began(start)) = self.0.first() else { return None };
        Some(start.lineup.key)
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.0.last(), Some(Fact::Ended { .. }))
    }

    /// `None` unless every fact fits.
    pub fn convert(&self) -> Option<Converted> {
        convert(&self.0)
    }

    /// `None` if not even its start fits.
    pub fn convert_as_far_as_it_fits(&self) -> Option<Converted> {
        self.convert().or_else(|| {
            let counts: Vec<usize> = (1..self.0.len()).collect();
            let fitting = counts.partition_point(|&count| convert(&self.0[..count]).is_some());
            Some(Converted { reading: Reading::Holed, ..convert(&self.0[..fitting])? })
        })
    }
}

fn convert(facts: &[Fact]) -> Option<Converted> {
    let (Fact::Began(start), later) = facts.split_first()? else { return None };
    let (hidden, secrets) = match &start.setup {
        Setup::Cards { hands, secrets } => (hands, secrets),
        Setup::Field(rows) => (rows, &Value::Null),
    };
    let began = json!({"began": {"lineup": start.lineup, "hidden": hidden, "secrets": secrets}});
    let mut lines = format!("{began}\n");
    for fact in later {
        write_line(fact, &start.lineup, later, &mut lines)?;
    }
    let game = Game::restore(&Facts::from(lines.clone().into_bytes())).ok()?;
    opens_alike(&game, later).then_some(Converted { game, lines, reading: Reading::Whole })
}

fn write_line(fact: &Fact, lineup: &Lineup, all: &[Fact], lines: &mut String) -> Option<()> {
    let written = match fact {
        Fact::Began(_) => return None,
        Fact::Round(round) => writeln!(lines, r#"{{"dealer":{{"round":{round}}}}}"#),
        Fact::Chose { seat, card, automatic } => {
            let mover = if *automatic { "automatic" } else { "move" };
            writeln!(lines, r#"{{"{mover}":[{seat},{{"chose":"{card}"}}]}}"#)
        }
        Fact::Switched { card } => writeln!(lines, r#"{{"dealer":{{"switched":"{card}"}}}}"#),
        Fact::Moved { seat, millis, change } => {
            let millis = u32::try_from(*millis).unwrap_or(u32::MAX);
            let line = match change {
                Change::Opening {} => return Some(()),
                Change::Opened { at, .. } | Change::Exploded { at } => {
                    json!({"move": [seat, {"opened": {"at": at, "millis": millis}}]})
                }
                Change::Flagged { at, set } => {
                    json!({"move": [seat, {"flagged": {"at": at, "set": set, "millis": millis}}]})
                }
                Change::Hinted => json!({"hint": [seat, {"hinted": null}]}),
                Change::Retired => json!({"dealer": {"retired": {"seat": seat, "millis": millis}}}),
            };
            writeln!(lines, "{line}")
        }
        Fact::Ended { scores, winners } => {
            let seats = results(lineup, scores, all);
            writeln!(lines, "{}", json!({"ended": Outcome { seats, winners: winners.clone() }}))
        }
    };
    written.ok()
}

/// Format 1 broke every tie by name, and had no places.
fn results(lineup: &Lineup, scores: &[u32], facts: &[Fact]) -> Vec<SeatResult> {
    let keys: Vec<_> = scores.iter().copied().map(Reverse).zip(&lineup.players).collect();
    let is_team = matches!(lineup.settings, Settings::Mines(_));
    let result = |(own, key): (u8, &(Reverse<u32>, &Name))| {
        let ahead = keys.iter().filter(|&other| other < key && !is_team).count();
        let was_made_for_them = |fact: &&Fact| matches!(fact, Fact::Chose { seat, automatic: true, .. } if *seat == own);
        let automatic = facts.iter().filter(was_made_for_them).count() as u32;
        SeatResult { score: key.0.0, place: (ahead as u8).saturating_add(1), automatic }
    };
    (0..=u8::MAX).zip(&keys).map(result).collect()
}

/// Whether each step on a minefield opens as many cells as it did.
fn opens_alike(game: &Game, facts: &[Fact]) -> bool {
    let then = facts.iter().filter_map(|fact| {
        let Fact::Moved { change: Change::Opened { cells, .. }, .. } = fact else { return None };
        Some(cells.len())
    });
    let seats = Seat::all(game.names().len());
    let opened = |index| {
        seats.clone().find_map(|seat| match game.event(index, Viewer::Player(seat))? {
            Event::Step(Step::Mines(MinesStep::Opened { patch, .. }))
            | Event::Step(Step::Race(MinesStep::Opened { patch, .. })) => Some(patch.count()),
            _ => None,
        })
    };
    !game.lineup().settings.kind().info().has_field
        || (0..game.events()).filter_map(opened).eq(then)
}

//! A game as a terminal's user reads and types it.

use std::time::Duration;

use serde_json::Value;
use switch_protocol::{Name, Outcome, Seat};

use super::{Grid, Line, Look, Report, View};

/// What wording needs besides the view.
#[derive(Clone, Copy, Debug)]
pub struct Scene<'a> {
    /// By seat, as they are called now.
    pub names: &'a [Name],
    pub look: Look,
    pub clock: Duration,
    pub is_over: bool,
}

impl Scene<'_> {
    /// `seat` must be one that the view has accepted.
    pub fn name(&self, seat: Seat) -> &Name {
        &self.names[seat.index()]
    }
}

/// What a typed line asks of a game.
#[derive(Clone, Debug, PartialEq)]
pub enum Intent<A> {
    Act(A),
    Hint,
    /// The client can answer by itself.
    Show(Report),
}

/// Why one of a game's verbs cannot be obeyed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// What follows the verb does not fit it. The reader is shown its usage.
    Usage,
    /// For this reason.
    Value(String),
}

/// A game's part of the `result` report.
#[derive(Debug, Default)]
pub struct Summary {
    /// Reports that come first.
    pub before: Vec<Report>,
    pub lines: Vec<Line>,
    /// An object of further keys, or null.
    pub keys: Value,
    /// The same for each player, or empty.
    pub player_keys: Vec<Value>,
}

/// Each method is called after the view has taken what it speaks of.
pub trait Words: View {
    /// Reads a line, split after its first word, which is in lower case. `None` if it is neither
    /// one of this game's verbs nor a short form of a move.
    fn parse(
        &self,
        verb: &str,
        rest: &str,
        scene: Scene,
    ) -> Option<Result<Intent<Self::Action>, Mistake>>;

    /// For some verbs, the words that Tab may put after them now.
    fn completions(&self) -> Vec<(&'static str, Vec<String>)> {
        Vec::new()
    }

    /// The `rounds` of the `dealt` report.
    fn rounds(&self) -> Option<u16> {
        None
    }

    /// What follows the `dealt` report.
    fn narrate_start(&self, scene: Scene) -> Vec<Report>;

    fn narrate(&self, step: &Self::Step, scene: Scene) -> Vec<Report>;

    fn narrate_end(&self, outcome: &Outcome, shown: &Self::Shown, scene: Scene) -> Summary;

    /// The `turn` report, for a viewer who owes a choice. `seconds` is `None` without a timer.
    fn your_turn(&self, _seconds: Option<u64>, _scene: Scene) -> Option<Report> {
        None
    }

    /// A drawing of the game, shown once after all the steps that arrived together.
    fn picture(&self, _scene: Scene) -> Option<Report> {
        None
    }

    /// Whether the picture looks different after `step`.
    fn redraws(_step: &Self::Step) -> bool {
        false
    }

    /// What the prompt says while the game runs. `seconds` is the time left to move, if limited.
    fn prompt(&self, seconds: Option<u64>, scene: Scene) -> String;

    /// The game as cells that a terminal can draw in place.
    fn grid(&self) -> Option<&dyn Grid> {
        None
    }
}

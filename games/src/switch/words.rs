//! The lines of classic and sets, and their commands.

use serde_json::json;
use switch_protocol::{Outcome, Seat};
use switch_rules::cards::Card;

use super::{Holding, Pass, SwitchStep, SwitchView, lines, set_bonus};
use crate::kit::cards::{self, push_cards, suit_tone};
use crate::kit::prose::{countdown, listed, padded};
use crate::kit::{Intent, Line, Look, Mistake, Report, Scene, Summary, Tone, View, Words};

impl SwitchView {
    /// The viewer's own hand, if they have one.
    fn hand_report(&self, look: Look) -> Option<Report> {
        self.seat?;
        let score = self.variant.score(&self.hand);
        let mut report = cards::hand(&self.variant.arrange(&self.hand), score, look);
        let sets = self.variant.sets(&self.hand);
        if !sets.is_empty() {
            let mut line = Line::new("  sets:");
            for set in sets {
                push_cards(&mut line, &set, look);
                line.push(Some(Tone::Faint), format_args!("(+{})", set_bonus(set.len())));
            }
            report.lines.push(line);
        }
        Some(report)
    }

    fn switched(&self, seat: Seat, card: Card, scene: Scene) -> Report {
        let next = seat.next(self.seats);
        let (from, to) = (scene.name(seat), scene.name(next));
        let (text, written) = lines::switch_and_card(from, card, to);
        let mut line = Line::of(text);
        if self.seat == Some(seat) || self.seat == Some(next) {
            line.tones.push((0..line.text.len(), Tone::Own));
        } else if let Some(tone) = suit_tone(card) {
            line.tones.push((written, tone));
        }
        let keys = scene.look.keyed(|| json!({ "from": from, "to": to, "card": card }));
        Report::new("switch", keys, [line])
    }

    fn must_choose(&self) -> bool {
        self.seat.is_some_and(|seat| self.awaited().contains(seat))
    }
}

fn chose(seat: Seat, card: Option<Card>, automatic: bool, scene: Scene) -> Report {
    let player = scene.name(seat);
    let text = match (card, automatic) {
        (Some(_), true) => "* Chosen for you:".into(),
        (Some(_), false) => "* You chose".into(),
        (None, _) => format!("* {player} has chosen"),
    };
    let mut line = Line::toned(Tone::Faint, text);
    push_cards(&mut line, card.as_slice(), scene.look);
    let keys = || json!({ "player": player, "card": card, "automatic": automatic });
    Report::new("chose", scene.look.keyed(keys), [line])
}

/// Says so, if the win was settled by name.
fn tie(outcome: &Outcome, scene: Scene) -> Option<Line> {
    let best = outcome.seats[outcome.winners.first()?.index()].score;
    let level = scene.names.iter().zip(&outcome.seats).filter(|(_, seat)| seat.score == best);
    let names: Vec<_> = level.map(|(name, _)| name).collect();
    let text = format!("A tie between {}, which goes to the first name.", listed(&names));
    (names.len() > 1).then(|| Line::new(text))
}

impl Words for SwitchView {
    fn parse(&self, verb: &str, rest: &str, scene: Scene) -> Option<Result<Intent<Pass>, Mistake>> {
        let pass = |card| Intent::Act(Pass { round: self.round, card });
        Some(match verb {
            "hand" => cards::show_hand(rest, self.hand_report(scene.look)),
            "pass" | "p" if rest.is_empty() => Err(Mistake::Usage),
            "pass" | "p" => {
                rest.parse().map(pass).map_err(|fault| Mistake::Value(format!("{fault}")))
            }
            _ => Ok(pass(format!("{verb} {rest}").parse().ok()?)),
        })
    }

    fn completions(&self) -> Vec<(&'static str, Vec<String>)> {
        let cards = if self.must_choose() { self.passable().sorted() } else { Vec::new() };
        vec![("pass", cards.into_iter().map(|card| card.code().into()).collect())]
    }

    fn rounds(&self) -> Option<u16> {
        Some(self.rounds)
    }

    fn narrate_start(&self, scene: Scene) -> Vec<Report> {
        self.hand_report(scene.look).into_iter().collect()
    }

    fn narrate(&self, step: &SwitchStep, scene: Scene) -> Vec<Report> {
        match *step {
            SwitchStep::Round(round) => {
                let line = Line::toned(Tone::Strong, lines::round(round));
                vec![Report::new("round", scene.look.keyed(|| json!({ "round": round })), [line])]
            }
            SwitchStep::Chose { seat, card, automatic } => {
                vec![chose(seat, card, automatic, scene)]
            }
            SwitchStep::Switched { from, card } => {
                let mut reports = vec![self.switched(from, card, scene)];
                if self.round_is_complete() {
                    reports.extend(self.hand_report(scene.look));
                }
                reports
            }
        }
    }

    fn narrate_end(&self, outcome: &Outcome, shown: &Vec<Holding>, scene: Scene) -> Summary {
        let mut lines = vec![Line::new("Final hands:")];
        for ((name, seat), holding) in scene.names.iter().zip(&outcome.seats).zip(shown) {
            let name = padded(name, scene.names);
            let mut line = Line::new(format_args!("  {:>3} points  {name} ", seat.score));
            push_cards(&mut line, &self.variant.arrange(&holding.hand), scene.look);
            lines.push(line);
        }
        lines.extend(tie(outcome, scene));
        for (_, text) in cards::winners(scene.names, outcome) {
            lines.push(Line::toned(Tone::Strong, text));
        }
        let player_keys = shown.iter().map(|holding| json!({ "hand": holding.hand })).collect();
        Summary { lines, player_keys, ..Summary::default() }
    }

    fn your_turn(&self, seconds: Option<u64>, scene: Scene) -> Option<Report> {
        let within = seconds.map(|seconds| format!(" within {seconds} s")).unwrap_or_default();
        let mut line = Line::toned(Tone::Own, format_args!("Your turn: type `pass CARD`{within}"));
        if let Some(received) = self.received {
            line.push(None, ", any but");
            push_cards(&mut line, &[received], scene.look);
        }
        let passable = self.passable().sorted();
        let keys = json!({ "round": self.round, "passable": passable, "seconds": seconds });
        Some(Report::new("turn", keys, [line]))
    }

    fn prompt(&self, seconds: Option<u64>, scene: Scene) -> String {
        if self.must_choose() {
            return format!("your turn{}: pass CARD", countdown(seconds));
        }
        if self.awaited().is_empty() {
            return format!("round {} of {}: say TEXT", self.round, self.rounds);
        }
        let names = self.awaited().iter().map(|seat| scene.name(seat));
        format!("waiting for {}{}", listed(names), countdown(seconds))
    }
}

//! The lines of shed, and its commands.

use serde_json::json;
use switch_protocol::{Outcome, Seat};
use switch_rules::cards::{Card, NotACard, Rank, Suit};

use super::position::MAX_TURNS;
use super::{Direction, Effect, Leftover, Position, ShedAction, ShedStep, ShedView};
use crate::kit::cards::{self, push_cards};
use crate::kit::prose::{countdown, counted, listed, padded};
use crate::kit::{Intent, Line, Look, Mistake, Report, Scene, Summary, Tone, View, Words};

/// `hearts`.
pub(super) fn suit_name(suit: Suit) -> String {
    suit.word().to_lowercase()
}

/// `a two`, `an eight`.
pub(super) fn rank_name(rank: Rank) -> String {
    let article = if matches!(rank, Rank::Eight | Rank::Ace) { "an" } else { "a" };
    format!("{article} {}", rank.word().to_lowercase())
}

/// Reads a suit in any way that it is written in a card, or in the singular.
fn read_suit(word: &str) -> Option<Suit> {
    let ace = format!("ace of {word}").parse().or_else(|_| format!("ace of {word}s").parse());
    ace.ok().filter(|_| !word.is_empty()).map(Card::suit)
}

/// Reads a card, and the suit that it calls if one follows.
fn read_play(text: &str) -> Result<(Card, Option<Suit>), NotACard> {
    if let Ok(card) = text.parse() {
        return Ok((card, None));
    }
    let (card, call) = text.trim().rsplit_once([' ', ',']).ok_or(NotACard)?;
    Ok((card.parse()?, Some(read_suit(call).ok_or(NotACard)?)))
}

fn misread(text: &str) -> Mistake {
    match text.rsplit_once(' ') {
        Some((card, call)) if card.parse::<Card>().is_ok() => {
            Mistake::Value(format!("`{call}` is no suit; write clubs, diamonds, hearts or spades"))
        }
        _ => Mistake::Value(NotACard.to_string()),
    }
}

fn remark(tone: Option<Tone>, text: impl std::fmt::Display) -> Line {
    let mut line = Line::default();
    line.push(tone, format_args!("* {text}"));
    line
}

impl ShedView {
    /// The viewer's own hand, if they have one.
    fn hand_report(&self, look: Look) -> Option<Report> {
        self.seat?;
        Some(cards::hand(&self.hand.by_suit(), self.hand.points(), look))
    }

    /// Everybody in the order of play, from whoever is next.
    fn order(&self) -> impl Iterator<Item = Seat> {
        let seats = self.hands.len();
        let stride = match self.position.direction {
            Direction::Up => 1,
            Direction::Down => seats - 1,
        };
        (0..seats).map(move |place| self.position.next.onward(place * stride, seats))
    }

    /// The pile, what is owed, the direction and everybody's count.
    fn table_line(&self, scene: Scene) -> Line {
        let Position { top, suit, owed, .. } = self.position;
        let mut line = Line::toned(Tone::Faint, "  Top:");
        push_cards(&mut line, &[top], scene.look);
        line.push(Some(Tone::Faint), format_args!(", follow {}", suit_name(suit)));
        if owed > 0 {
            line.push(Some(Tone::Alarm), format_args!(", {owed} owed"));
        }
        let count = |seat: Seat| format!("{} {}", scene.name(seat), self.hands[seat.index()].len());
        let counts: Vec<String> = self.order().map(count).collect();
        let arrow = if scene.look.suits { " → " } else { " > " };
        line.push(Some(Tone::Faint), format_args!(". Cards: {}", counts.join(arrow)));
        line
    }

    /// Starts the line of a move: `* Bo played`, `* Played for Bo:` or `* Played for you:`.
    fn moved(&self, seat: Seat, did: &str, done: &str, automatic: bool, scene: Scene) -> Line {
        match self.seat {
            Some(own) if own == seat && automatic => {
                remark(Some(Tone::Own), format_args!("{done} for you:"))
            }
            Some(own) if own == seat => remark(Some(Tone::Own), format_args!("You {did}")),
            _ if automatic && !scene.name(seat).is_bot() => {
                remark(None, format_args!("{done} for {}:", scene.name(seat)))
            }
            _ => remark(None, format_args!("{} {did}", scene.name(seat))),
        }
    }

    fn effect(&self, effect: Effect, scene: Scene) -> String {
        let Position { suit, owed, next, .. } = self.position;
        match effect {
            Effect::Called => format!(" and called {}", suit_name(suit)),
            Effect::Raised(_) => format!(", so {} owes {owed} cards", scene.name(next)),
            Effect::Cancelled => ", so nothing is owed".into(),
            Effect::Skipped(seat) => format!(", so {} is skipped", scene.name(seat)),
            Effect::Turned => format!(", so the direction turns, to {}", scene.name(next)),
        }
    }

    fn step_report(&self, step: &ShedStep, scene: Scene) -> Report {
        match *step {
            ShedStep::Played { seat, card, effect, left, position, automatic } => {
                let player = scene.name(seat);
                let mut lines = vec![self.moved(seat, "played", "Played", automatic, scene)];
                push_cards(&mut lines[0], &[card], scene.look);
                if let Some(effect) = effect.filter(|_| left > 0) {
                    lines[0].push(None, self.effect(effect, scene));
                }
                if left == 1 {
                    let warning = format_args!("{player} is down to one card");
                    lines.push(remark(Some(Tone::Strong), warning));
                }
                let keys = json!({
                    "player": player,
                    "card": card,
                    "suit": position.suit.letter(),
                    "left": left,
                    "automatic": automatic,
                });
                Report::new("played", keys, lines)
            }
            ShedStep::Drew { seat, due, count, ref cards, reshuffled, left, automatic, .. } => {
                let mut line = self.moved(seat, "drew", "Drawn", automatic, scene);
                match cards {
                    _ if count == 0 => line.push(None, " nothing, as no card is left"),
                    Some(cards) => push_cards(&mut line, cards, scene.look),
                    None => line.push(None, format_args!(" {}", counted(count.into(), "card"))),
                }
                if (1..due).contains(&count) {
                    line.push(None, "; no more are left, so the rest is forgiven");
                }
                let news = "The played cards were shuffled into a new stock";
                let lines = reshuffled.then(|| remark(Some(Tone::Faint), news));
                let keys = json!({
                    "player": scene.name(seat),
                    "count": count,
                    "cards": cards,
                    "left": left,
                    "automatic": automatic,
                });
                Report::new("drew", keys, lines.into_iter().chain([line]))
            }
        }
    }
}

impl Words for ShedView {
    fn parse(
        &self,
        verb: &str,
        rest: &str,
        scene: Scene,
    ) -> Option<Result<Intent<ShedAction>, Mistake>> {
        let turn = self.position.turns;
        let play = |(card, call)| Intent::Act(ShedAction::Play { turn, card, call });
        Some(match verb {
            "hand" => cards::show_hand(rest, self.hand_report(scene.look)),
            "draw" | "d" if rest.is_empty() => Ok(Intent::Act(ShedAction::Draw { turn })),
            "draw" => Err(Mistake::Usage),
            "play" | "p" if rest.is_empty() => Err(Mistake::Usage),
            "play" | "p" => read_play(rest).map(play).map_err(|_| misread(rest)),
            _ => Ok(play(read_play(&format!("{verb} {rest}")).ok()?)),
        })
    }

    fn completions(&self) -> Vec<(&'static str, Vec<String>)> {
        let mut words = Vec::new();
        for card in self.playable().into_iter().filter(|_| self.is_my_turn()) {
            if card.rank() == Rank::Ace {
                let call = |&suit: &Suit| format!("{} {}", card.code(), suit_name(suit));
                words.extend(Suit::ALL.iter().map(call));
            } else {
                words.push(card.code().into());
            }
        }
        vec![("play", words)]
    }

    fn narrate_start(&self, scene: Scene) -> Vec<Report> {
        let card = self.position.top;
        let mut line = Line::new("Turned up:");
        push_cards(&mut line, &[card], scene.look);
        let upcard = Report::new("upcard", json!({ "card": card }), [line]);
        self.hand_report(scene.look).into_iter().chain([upcard]).collect()
    }

    fn narrate(&self, step: &ShedStep, scene: Scene) -> Vec<Report> {
        let changed_hand = match *step {
            ShedStep::Played { seat, .. } => Some(seat),
            ShedStep::Drew { seat, count, .. } => (count > 0).then_some(seat),
        };
        let mut reports = vec![self.step_report(step, scene)];
        if changed_hand == self.seat {
            reports.extend(self.hand_report(scene.look));
        }
        reports
    }

    fn narrate_end(&self, outcome: &Outcome, shown: &Vec<Leftover>, scene: Scene) -> Summary {
        let mut lines = Vec::new();
        if shown.iter().all(|leftover| !leftover.hand.is_empty()) {
            let text =
                format!("Nobody went out in {MAX_TURNS} turns, so the fewest points left win.");
            lines.push(Line::new(text));
        }
        lines.push(Line::new("Cards left:"));
        let mut rows: Vec<_> = scene.names.iter().zip(&outcome.seats).zip(shown).collect();
        rows.sort_by_key(|((_, seat), _)| seat.place);
        for ((name, seat), Leftover { hand, points }) in rows {
            let text =
                format!("  {}. {points:>3} points  {} ", seat.place, padded(name, scene.names));
            let mut line = Line::new(if hand.is_empty() { text.trim_end() } else { &text });
            push_cards(&mut line, hand, scene.look);
            lines.push(line);
        }
        if outcome.winners.len() > 1 {
            let names = listed(outcome.winners.iter().map(|&seat| scene.name(seat)));
            lines.push(Line::new(format_args!("A tie between {names}, who share the win.")));
        }
        for (_, text) in cards::winners(scene.names, outcome) {
            lines.push(Line::toned(Tone::Strong, text));
        }
        let player_keys = shown.iter().map(|leftover| json!({ "hand": leftover.hand })).collect();
        Summary { lines, player_keys, ..Summary::default() }
    }

    fn your_turn(&self, seconds: Option<u64>, scene: Scene) -> Option<Report> {
        let playable = self.playable();
        let owed = self.position.owed;
        let own = Some(Tone::Own);
        let mut line = Line::toned(Tone::Own, "Your turn:");
        if playable.is_empty() {
            line.push(own, " no card fits, so type `draw`");
        } else {
            line.push(own, " `play`");
            push_cards(&mut line, &playable, scene.look);
            line.push(own, ", or `draw`");
        }
        if owed > 0 {
            line.push(Some(Tone::Alarm), format_args!(" to take the {owed} that you owe"));
        }
        if let Some(seconds) = seconds {
            line.push(own, format_args!(", within {seconds} s"));
        }
        let mut lines = vec![line, self.table_line(scene)];
        if let Some(ace) = playable.iter().find(|card| card.rank() == Rank::Ace) {
            let example = format!("  An ace calls a suit: `play {} hearts`", ace.code());
            lines.push(Line::toned(Tone::Faint, example));
        }
        let keys = json!({ "playable": playable, "owed": owed, "seconds": seconds });
        Some(Report::new("turn", keys, lines))
    }

    /// The viewer's own turn has the same line in its report.
    fn picture(&self, scene: Scene) -> Option<Report> {
        let is_due = scene.look.pictures && !self.awaited().is_empty() && !self.is_my_turn();
        is_due.then(|| Report::picture(vec![self.table_line(scene)]))
    }

    fn redraws(_: &ShedStep) -> bool {
        true
    }

    fn prompt(&self, seconds: Option<u64>, scene: Scene) -> String {
        let clock = countdown(seconds);
        if !self.is_my_turn() {
            return format!("waiting for {}{clock}", scene.name(self.position.next));
        }
        let moves = if self.playable().is_empty() { "draw" } else { "play CARD, draw" };
        format!("your turn{clock}: {moves}")
    }
}

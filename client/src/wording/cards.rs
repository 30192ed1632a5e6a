//! The lines of a card game.

use switch_protocol::cards::{Card, lines, set_bonus};
use switch_protocol::fair::Foul;
use switch_protocol::{Ending, Event, Kind, Seat, Seats, Shown, View};

use super::{Look, listed, padded, standings};
use crate::session::Verdict;
use crate::{Data, Line, Report, Tone};

pub(super) fn narrate(view: &View, event: &Event, look: Look, reports: &mut Vec<Report>) {
    match *event {
        Event::Round(round) => reports.push(Report::new(
            Data::Round { round },
            [Line::toned(Tone::Strong, lines::round(round))],
        )),
        Event::Chose { seat, card, automatic } => {
            reports.push(chose(view, seat, card, automatic, look))
        }
        Event::Switched { from, card } => {
            reports.push(switched(view, from, card));
            if view.cards().is_some_and(|cards| cards.round_is_complete()) {
                reports.extend(hand(view, look));
            }
        }
        Event::Ended(ref ending) => reports.push(result(view, ending, look)),
        _ => {}
    }
}

fn suit_tone(card: Card) -> Option<Tone> {
    card.suit().is_red().then_some(Tone::RedSuit)
}

fn push_cards(line: &mut Line, cards: &[Card], look: Look) {
    for &card in cards {
        let suit = if look.suits { card.suit().symbol() } else { card.suit().letter() };
        line.push(None, ' ');
        line.push(suit_tone(card), format_args!("{}{suit}", card.rank().symbol()));
    }
}

/// The viewer's own hand, if they have one.
pub(crate) fn hand(view: &View, look: Look) -> Option<Report> {
    let held = &view.seat.and(view.cards())?.hand;
    let (cards, points) = (view.kind().arrange(held), view.kind().score(held));
    let mut lines = vec![Line::toned(Tone::Strong, "Your hand:")];
    push_cards(&mut lines[0], &cards, look);
    lines[0].push(None, format_args!(" ({points} points)"));
    if view.kind() == Kind::Sets && held.bonus() > 0 {
        let mut line = Line::new("  sets:");
        for set in cards.chunk_by(|a, b| a.rank() == b.rank()).filter(|set| set.len() > 1) {
            push_cards(&mut line, set, look);
            line.push(Some(Tone::Faint), format_args!("(+{})", set_bonus(set.len())));
        }
        lines.push(line);
    }
    Some(Report::new(Data::Hand { cards, points }, lines))
}

pub(crate) fn turn(view: &View, seconds: u64, look: Look) -> Option<Report> {
    let cards = view.cards()?;
    let mut line =
        Line::toned(Tone::Own, format_args!("Your turn: type `pass CARD` within {seconds} s"));
    if let Some(received) = cards.received {
        line.push(None, ", any but");
        push_cards(&mut line, &[received], look);
    }
    let passable = Kind::Sets.arrange(&cards.passable().collect());
    Some(Report::new(Data::Turn { round: cards.round, passable, seconds }, [line]))
}

/// Whom the table waits for, and for how long.
pub(crate) fn waiting_for(view: &View, seconds: u64) -> Option<String> {
    let names = view.choosing().iter().map(|seat| view.name(seat));
    (!view.choosing().is_empty()).then(|| format!("waiting for {} ({seconds} s)", listed(names)))
}

fn chose(view: &View, seat: Seat, card: Option<Card>, automatic: bool, look: Look) -> Report {
    let player = view.name(seat).clone();
    let line = match card {
        Some(card) => {
            let mut line = Line::toned(
                Tone::Faint,
                if automatic { "* Chosen for you:" } else { "* You chose" },
            );
            push_cards(&mut line, &[card], look);
            line
        }
        None => Line::toned(Tone::Faint, format_args!("* {player} has chosen")),
    };
    Report::new(Data::Chose { player, card, automatic }, [line])
}

fn switched(view: &View, seat: Seat, card: Card) -> Report {
    let next = seat.next(view.lineup.players.len());
    let (from, to) = (view.name(seat).clone(), view.name(next).clone());
    let mut line = Line::new(lines::switch(&from, card, &to));
    if view.seat.is_some_and(|own| own == seat || own == next) {
        line.tones.push((0..line.text.len(), Tone::Own));
    } else if let (Some(tone), Some((before, _))) =
        (suit_tone(card), line.text.split_once(": card "))
    {
        let start = before.len() + ": card ".len();
        line.tones.extend(line.text[start..].find(')').map(|end| (start..start + end + 1, tone)));
    }
    Report::new(Data::Switch { from, to, card }, [line])
}

fn result(view: &View, ending: &Ending, look: Look) -> Report {
    let (mut players, winners) = standings(view, &ending.scores, &ending.winners);
    let mut lines = vec![Line::new("Final hands:")];
    let hands = if let Shown::Hands { hands, .. } = &ending.shown { hands.as_slice() } else { &[] };
    for (player, hand) in players.iter_mut().zip(hands) {
        let mut line = Line::new(format_args!(
            "  {:>3} points  {} ",
            player.score,
            padded(&player.name, &view.lineup.players)
        ));
        push_cards(&mut line, &view.kind().arrange(hand), look);
        lines.push(line);
        player.hand = Some(hand.clone());
    }
    let winner = |seat: &Seat| {
        Line::toned(Tone::Strong, lines::winner(view.name(*seat), ending.scores[seat.index()]))
    };
    lines.extend(ending.winners.iter().map(winner));
    Report::new(Data::Result { players, winners, field: None }, lines)
}

pub(crate) fn verdict(view: &View, verdict: Result<Verdict, Foul>) -> Report {
    let line = match verdict {
        Ok(Verdict::Own { calls: 1, withheld: Seats::NONE }) => {
            Line::toned(Tone::Faint, "Deal verified: your secret went into the shuffle.")
        }
        Ok(Verdict::Own { calls: 1, withheld }) => Line::new(format_args!(
            "Deal verified, but it was made without the promised secret of {}.",
            listed(withheld.iter().map(|seat| view.name(seat)))
        )),
        Ok(Verdict::Own { calls, .. }) => Line::new(format_args!(
            "Deal verified, but the server called for secrets {calls} times. A restart does that; so would a host hoping for better cards."
        )),
        Ok(Verdict::Onlooker) => Line::toned(
            Tone::Faint,
            "Deal verified against the secrets shown. This client put none in, so it cannot vouch for them.",
        ),
        Ok(Verdict::LeftOut) => Line::toned(
            Tone::Alarm,
            "WARNING: you had no part in this deal, as the server did not use your secret. A slow link does that; so would a host stacking the deck.",
        ),
        Err(foul) => {
            Line::toned(Tone::Alarm, format_args!("WARNING: THIS DEAL WAS NOT FAIR: {foul}."))
        }
    };
    Report::new(
        Data::Verified { ok: matches!(verdict, Ok(Verdict::Own { .. } | Verdict::Onlooker)) },
        [line],
    )
}

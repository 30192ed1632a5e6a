//! What holds for every listed game. Each check is also run against a planted fault, to show that
//! it can fail.

use std::time::Duration;

use switch_games::{Action, Event, Facts, Game, Kind, Look, Mover, Seen, Tempo};
use switch_protocol::{Seat, Viewer};
use switch_rules::cards::{IndexSource, JavaRandom};

use crate::table::{Table, sent};

/// No game with its usual options has more facts, whoever plays it.
const MOST_FACTS: usize = 20_000;

/// Every game, with the fewest and the most seats that it takes, and with three.
fn tables() -> impl Iterator<Item = Table> {
    Kind::ALL.iter().flat_map(|&kind| {
        let players = &kind.info().players;
        let sizes = [*players.start(), 3.clamp(*players.start(), *players.end()), *players.end()];
        sizes.into_iter().zip(1..).map(move |(seats, seed)| Table::usual(kind, seats, seed))
    })
}

/// Every game once, at a small table.
fn small_tables() -> impl Iterator<Item = Table> {
    tables().skip(1).step_by(3)
}

fn pick<T: Copy>(items: &[T], dice: &mut JavaRandom) -> T {
    items[dice.below(items.len() as u32) as usize]
}

/// All that can be asked of a game.
fn state(game: &Game) -> String {
    let viewers = Seat::all(game.names().len()).map(Viewer::Player).chain([Viewer::Spectator]);
    let told: Vec<String> = viewers.map(|viewer| sent(game, viewer)).collect();
    format!(
        "{told:?} {:?} {:?} {:?} {:?}",
        game.names(),
        game.efforts(),
        game.clock(),
        game.best_time()
    )
}

/// Calls `step` until the game is over. All the while, every view agrees with the dealer.
fn finish(table: &mut Table, mut step: impl FnMut(&mut Table)) {
    let kind = table.game.lineup().settings.kind();
    for _ in 0..MOST_FACTS {
        if table.game.outcome().is_some() {
            return check_ending(table);
        }
        for viewer in table.viewers().into_iter().filter(|_| !table.awaited().is_empty()) {
            let seen = table.view(viewer);
            assert_eq!(Vec::from(seen.awaited()), table.awaited(), "{kind}");
            assert_eq!(Some(seen.turn()), table.game.turn(), "{kind}");
        }
        step(table);
    }
    panic!("{kind} does not end");
}

fn check_ending(table: &Table) {
    let kind = table.game.lineup().settings.kind();
    let outcome = table.outcome();
    assert!(outcome.fits(table.game.names().len()), "{kind}: {outcome:?}");
    assert!(outcome.winners.iter().all(|seat| outcome.seats[seat.index()].place == 1), "{kind}");
    for viewer in [Viewer::Player(Seat(0)), Viewer::Spectator] {
        assert_eq!(table.view(viewer).verify().is_ok(), kind.info().is_sealed, "{kind}");
        let reports = table.reports(viewer);
        assert_eq!(reports[0]["event"], "dealt");
        assert_eq!(reports[reports.len() - 1]["event"], "result");
    }
}

#[test]
fn bots_finish_it() {
    for mut table in tables() {
        finish(&mut table, |table| _ = table.advance());
    }
}

#[test]
fn a_game_in_which_nobody_is_moved_for_ends_when_all_are_put_out() {
    let is_free = |table: &Table| table.game.lineup().settings.kind().info().tempo == Tempo::Free;
    for mut table in tables().filter(is_free) {
        finish(&mut table, |table| {
            if !table.go_on() {
                assert!(table.game.retire(table.awaited()[0], table.clock));
                table.catch_up();
            }
        });
    }
}

#[test]
fn players_who_do_whatever_their_terminal_offers_finish_it() {
    let mut dice = JavaRandom::new(1);
    for mut table in small_tables() {
        finish(&mut table, |table| {
            if !table.go_on() {
                let seat = pick(&table.awaited(), &mut dice);
                // A grid holds out some moves that are refused, with the reason.
                let _ = table.act(seat, pick(&table.offered(seat), &mut dice));
            }
        });
    }
}

#[test]
#[should_panic(expected = "does not end")]
fn a_game_that_stands_still_is_noticed() {
    finish(&mut Table::usual(Kind::default(), 2, 1), |_| {});
}

#[test]
fn the_same_chance_gives_the_same_game_whatever_its_key() {
    for (mut one, other) in small_tables().zip(small_tables()) {
        let opening = String::from_utf8(other.facts().as_bytes().to_vec()).unwrap();
        let renamed = opening.replacen(r#""key":0,"#, r#""key":7,"#, 1);
        let mut other = Table::new(Game::restore(&renamed.into_bytes().into()).unwrap());
        assert_ne!(one.game.lineup(), other.game.lineup());
        while one.game.outcome().is_none() {
            assert_eq!(one.advance(), other.advance());
        }
        assert_eq!(one.game.outcome(), other.game.outcome());
    }
}

/// Plays with bots, a hint and a change of hands. After each fact, the game that `stored` gives
/// back must be the same, and must take the next move alike.
fn check_restoring(mut table: Table, stored: impl Fn(Facts) -> Facts) {
    let kind = table.game.lineup().settings.kind();
    for count in 0.. {
        let mut restored = Game::restore(&stored(table.facts())).unwrap();
        assert!(state(&restored) == state(&table.game), "{kind} is restored otherwise");
        assert!(restored.take_facts().is_empty(), "{kind} would be stored twice");
        assert!(restored.take_all_facts() == table.facts(), "{kind} is retold otherwise");
        if table.game.outcome().is_some() {
            return;
        } else if count == 2 {
            table.game.hand_over(Seat(0), "Heir".parse().unwrap());
            table.catch_up();
        } else if count == 4 && kind.info().has_hints {
            table.hint(Seat(0)).unwrap();
        } else {
            match table.advance() {
                Some((seat, action)) => {
                    restored.act(Mover { seat, automatic: true }, action, table.clock).unwrap();
                }
                None => assert!(restored.go_on()),
            }
            assert!(state(&restored) == state(&table.game), "{kind} goes on otherwise");
        }
    }
}

#[test]
fn it_is_restored_at_every_fact() {
    for table in small_tables() {
        check_restoring(table, |facts| facts);
    }
}

#[test]
#[should_panic(expected = "is restored otherwise")]
fn a_fact_that_is_not_stored_is_noticed() {
    check_restoring(Table::usual(Kind::default(), 3, 1), |facts| {
        let lines = facts.as_bytes().split_inclusive(|&byte| byte == b'\n');
        lines.take(5).flatten().copied().collect::<Vec<u8>>().into()
    });
}

/// Tries moves of any seat, of any earlier moment and of any game. Whichever the game does not take
/// must leave no trace. `aftermath` is called after each of those.
fn check_refusals(mut table: Table, aftermath: impl Fn(&mut Table)) {
    let kind = table.game.lineup().settings.kind();
    let mut dice = JavaRandom::new(2);
    let mut tried: Vec<Action> = small_tables()
        .filter_map(|mut other| {
            other.settle();
            Some(other.offered(*other.awaited().first()?)[0])
        })
        .collect();
    let seats: Vec<Seat> = Seat::all(table.game.names().len() + 1).collect();
    let mut refusals = 0;
    loop {
        for seat in table.seats() {
            let offered = table.offered(seat);
            tried.extend((0..offered.len().min(2)).map(|_| pick(&offered, &mut dice)));
        }
        let before = (state(&table.game), table.facts());
        for _ in 0..6 {
            let (seat, action) = (pick(&seats, &mut dice), pick(&tried, &mut dice));
            if Table::new(Game::restore(&table.facts()).unwrap()).act(seat, action) != Ok(true) {
                refusals += usize::from(table.act(seat, action).is_err());
                aftermath(&mut table);
            }
        }
        assert!((state(&table.game), table.facts()) == before, "a refusal changed {kind}");
        if table.game.outcome().is_some() {
            break;
        }
        tried.extend(table.advance().map(|(_, action)| action));
    }
    assert!(refusals > 10, "{kind} refused only {refusals} moves");
}

#[test]
fn a_refusal_changes_nothing() {
    for table in small_tables() {
        check_refusals(table, |_| {});
    }
}

#[test]
#[should_panic(expected = "a refusal changed")]
fn a_refusal_that_moves_the_game_on_is_noticed() {
    check_refusals(Table::usual(Kind::default(), 3, 1), |table| _ = table.go_on());
}

/// A damaged journal, or a server that lies, gives true things in a false order.
#[test]
fn facts_and_events_out_of_order_are_taken_or_refused_without_a_panic() {
    let mut dice = JavaRandom::new(3);
    let mut faults = 0;
    for &kind in Kind::ALL {
        let mut large = Table::usual(kind, *kind.info().players.end().min(&8), 1);
        finish(&mut large, |table| _ = table.advance());
        let small = Table::usual(kind, *kind.info().players.start(), 1);
        let (opening, facts) = (small.facts(), large.facts());
        let lines: Vec<&[u8]> = facts.as_bytes().split_inclusive(|&byte| byte == b'\n').collect();
        let events = large.events(Viewer::Player(Seat(0)));
        let events: Vec<&Event> = events[1..].iter().collect();
        for _ in 0..50 {
            let mut stored = opening.as_bytes().to_vec();
            for _ in 0..3 {
                stored.extend(pick(&lines[1..], &mut dice));
                faults += usize::from(Game::restore(&stored.clone().into()).is_err());
            }
            let mut seen = small.seen(Seat(0)).clone();
            for _ in 0..20 {
                faults += usize::from(!is_taken(&mut seen, pick(&events, &mut dice)));
            }
        }
    }
    assert!(faults > 0);
}

/// Folds `event` in if it fits, and says all that a client would.
fn is_taken(seen: &mut Seen, event: &Event) -> bool {
    if seen.apply(event).is_err() {
        return false;
    }
    let scene = seen.scene(Look::default(), Duration::ZERO);
    seen.narrate(event, scene);
    seen.your_turn(None, scene);
    seen.picture(scene);
    seen.prompt(None, scene);
    true
}

#[test]
fn its_name_is_its_own_and_its_rules_fit_one_screen() {
    for &kind in Kind::ALL {
        assert_eq!(serde_json::to_value(kind).unwrap(), kind.word());
        assert_eq!(kind.word().parse(), Ok(kind));
        let rules = kind.info().rules;
        let lines: usize = rules.iter().map(|paragraph| paragraph.len().div_ceil(72) + 1).sum();
        assert!(lines <= 20, "the rules of {kind} take {lines} lines");
    }
}

//! Twin games reveal nothing: two that differ only in what a viewer may not know send that viewer
//! the same. A twin has two cards swapped or a mine moved, another key, and the same moves.

use std::sync::Arc;
use std::time::Duration;

use switch_games::{Action, Contest, Game, House, Kind, Look, Tempo};
use switch_protocol::{Seat, Secret, Viewer};
use switch_rules::cards::{Card, Deck, IndexSource, JavaRandom};
use switch_rules::mines::{Layout, Level, Placement, generate};

use crate::table::{Table, house, sent};

const SEATS: usize = 3;
const TWINS: usize = 150;
/// How far the games are played. That is short of their ends, at which all is shown.
const FACTS: usize = 14;

/// What a viewer is sent of a game.
type Wire<'a> = &'a dyn Fn(&Game, Viewer) -> String;

/// A house that fixes the deck or the field.
fn fixed(kind: Kind) -> House {
    let field = generate(Level::Intermediate.size(), Placement::NoGuess, [1; 32]).unwrap();
    let deck = Deck::shuffled(&mut JavaRandom::new(1));
    House { deck: Some(deck), layout: Some(Arc::new(field)), ..house(kind) }
}

/// `house` with a mine moved and two cards swapped, and those cards.
fn varied(house: &House, dice: &mut JavaRandom) -> (House, [Card; 2]) {
    let mut cards = house.deck.as_ref().unwrap().cards().to_vec();
    let [one, other] = [0; 2].map(|_| dice.below(52) as usize);
    cards.swap(one, other);
    let deck = crate::table::deck(&cards.iter().map(|it| it.code()).collect::<Vec<_>>().join(" "));

    let mut text = house.layout.as_ref().unwrap().to_string().into_bytes();
    let [mine, safe] = [b'*', b'.'].map(|symbol| {
        let places: Vec<usize> = (0..text.len()).filter(|&at| text[at] == symbol).collect();
        places[dice.below(places.len() as u32) as usize]
    });
    text.swap(mine, safe);
    let layout = Layout::from_text(str::from_utf8(&text).unwrap()).unwrap();
    let varied = House { deck: Some(deck), layout: Some(Arc::new(layout)), ..house.clone() };
    (varied, [cards[one], cards[other]])
}

/// The start of a game, and the move behind each fact but the dealer's. Where anybody may move at
/// any time, only the first seat does.
fn story(house: &House) -> (Table, Vec<Option<(Seat, Action)>>) {
    let mut table = Table::of(house, SEATS, 0);
    let mut moves = Vec::new();
    for _ in 0..FACTS {
        moves.push(match house.kind.info().tempo {
            Tempo::Turns if table.go_on() => None,
            Tempo::Turns | Tempo::Free => {
                let seat = table.awaited()[0];
                let action = table.seen(seat).bot()[0];
                table.act(seat, action).unwrap();
                Some((seat, action))
            }
        });
    }
    assert!(table.game.outcome().is_none());
    (table, moves)
}

/// `None` if the moves cannot be made in this twin, or take it elsewhere.
fn retold(house: &House, moves: &[Option<(Seat, Action)>], original: &Table) -> Option<Table> {
    let mut twin = Table::of(house, SEATS, 1);
    for made in moves {
        let is_made = match *made {
            Some((seat, action)) => twin.act(seat, action) == Ok(true),
            None => twin.go_on(),
        };
        if !is_made {
            return None;
        }
    }
    (twin.game.awaiting() == original.game.awaiting()).then_some(twin)
}

/// All that a terminal prints for `viewer`.
fn printed(table: &Table, viewer: Viewer) -> String {
    let seen = table.view(viewer);
    let scene = seen.scene(Look::default(), Duration::ZERO);
    format!("{:?} {:?}", table.reports(viewer), seen.picture(scene))
}

fn check_twins(kind: Kind, wire: Wire) {
    let house = fixed(kind);
    let (table, moves) = story(&house);
    let facts = String::from_utf8(table.facts().as_bytes().to_vec()).unwrap();
    let (_, later_facts) = facts.split_once('\n').unwrap();
    let start = serde_json::to_string(&table.events(Viewer::Spectator)[0]).unwrap();
    let has_come_out = |card: Card| {
        [later_facts, &start].iter().any(|text| text.contains(&format!("\"{}\"", card.code())))
    };
    let mut dice = JavaRandom::new(2);
    // For each twin, who can tell it from the original.
    let mut tellers: Vec<Vec<Viewer>> = Vec::new();
    for _ in 0..TWINS {
        let (varied, cards) = varied(&house, &mut dice);
        let Some(twin) = retold(&varied, &moves, &table) else { continue };
        let mut can_tell = table.viewers();
        can_tell.retain(|&viewer| wire(&table.game, viewer) != wire(&twin.game, viewer));
        for &viewer in &can_tell {
            let shows = printed(&table, viewer) != printed(&twin, viewer);
            // The order in which one's own cards came is not printed in every game.
            let is_own_hand = kind.info().is_sealed && viewer != Viewer::Spectator;
            assert!(shows || is_own_hand, "{kind} tells {viewer:?} more than it shows");
        }
        if kind.info().is_sealed && !cards.into_iter().any(has_come_out) {
            let only_holders = can_tell.len() <= 2 && !can_tell.contains(&Viewer::Spectator);
            assert!(only_holders, "{kind} tells {can_tell:?} of the unplayed {cards:?}");
        }
        tellers.push(can_tell);
    }
    let alone = [Viewer::Player(Seat(0))];
    let wanted: &[Viewer] = if kind.info().contest == Contest::Together { &[] } else { &alone };
    assert!(
        tellers.iter().any(|it| it == wanted),
        "{kind} has no twin that only {wanted:?} can tell"
    );
}

#[test]
fn twins_send_the_same_to_whoever_may_not_know_the_difference() {
    for &kind in Kind::ALL {
        check_twins(kind, &sent);
    }
}

#[test]
fn a_leak_of_one_seats_events_or_of_a_key_is_noticed_in_every_game() {
    let first_seats =
        |game: &Game, viewer| sent(game, viewer) + &sent(game, Viewer::Player(Seat(0)));
    let own_key = |game: &Game, viewer| sent(game, viewer) + &Secret::from_os().unwrap().to_hex();
    for &kind in Kind::ALL {
        let has_rivals = kind.info().contest != Contest::Together;
        let fails = |wire: Wire| {
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check_twins(kind, wire)))
                .is_err()
        };
        assert!(fails(&own_key), "{kind}");
        assert_eq!(fails(&first_seats), has_rivals, "{kind}");
    }
}

/// Where several choose at once, nobody learns a choice before their own is made.
fn check_choices(wire: Wire) {
    let mut compared = 0;
    for &kind in Kind::ALL.iter().filter(|kind| kind.info().tempo == Tempo::Turns) {
        let [mut one, mut other] = [0; 2].map(|_| Table::usual(kind, SEATS, 1));
        one.settle();
        other.settle();
        let [chooser, _, ..] = one.awaited()[..] else { continue };
        let offered = one.offered(chooser);
        one.act(chooser, offered[0]).unwrap();
        other.act(chooser, offered[offered.len() - 1]).unwrap();
        for viewer in one.viewers() {
            let can_tell = wire(&one.game, viewer) != wire(&other.game, viewer);
            assert_eq!(can_tell, viewer == Viewer::Player(chooser), "{kind} shows a choice");
        }
        compared += 1;
    }
    assert!(compared > 0);
}

#[test]
fn a_choice_stays_secret_while_others_choose() {
    check_choices(&sent);
}

#[test]
#[should_panic(expected = "shows a choice")]
fn a_leak_of_a_choice_is_noticed() {
    check_choices(&|game, _| sent(game, Viewer::Player(Seat(0))));
}

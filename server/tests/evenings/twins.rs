//! Two tables that differ only in what a viewer may not know send that viewer equal bytes, live and
//! on catching up. games/tests shows the same of each game's events; this covers the table's part.

use std::sync::Arc;

use switch_games::Kind;
use switch_protocol::{TableRef, Wish};
use switch_rules::cards::Deck;
use switch_rules::mines::Layout;
use switch_server::Config;

use crate::room::{Room, playing};

const VIEWER: usize = 0;
const RIVAL: usize = 1;
const SPECTATOR: usize = 3;

/// What each of three players and a spectator is sent.
fn twin(config: Config, play: impl Fn(&mut Room)) -> Vec<Vec<u8>> {
    let mut room = Room::gathered(Config { seats: Some(3), ..config }, 3, 4);
    room.arrive(SPECTATOR, Wish::Watch(TableRef::Number(1)));
    play(&mut room);
    room.arrive(VIEWER, Wish::AnySeat);
    room.arrive(SPECTATOR, Wish::Watch(TableRef::Number(1)));
    room.guests.into_iter().map(|guest| guest.received).collect()
}

fn assert_only_rivals_can_tell(one: &[Vec<u8>], other: &[Vec<u8>]) {
    assert_eq!(one[VIEWER], other[VIEWER]);
    assert_eq!(one[SPECTATOR], other[SPECTATOR]);
    assert_ne!(one[RIVAL], other[RIVAL], "the twins do not differ");
}

/// With `swapped`, the second cards of seats 2 and 3 change places.
fn dealing(kind: Kind, swapped: bool) -> Config {
    let mut cards = Deck::new().cards().to_vec();
    if swapped {
        cards.swap(47, 46);
    }
    let mut deck = Deck::empty();
    cards.into_iter().for_each(|card| deck.add(card).unwrap());
    let mut config = playing(kind);
    config.house.deck = Some(deck);
    config
}

#[test]
fn no_card_game_shows_another_hand() {
    for &kind in Kind::ALL.iter().filter(|kind| kind.info().is_sealed) {
        let play = |room: &mut Room| {
            room.make_move(VIEWER);
            room.wait(room.config.pace * 2, true);
        };
        let (one, other) = (twin(dealing(kind, false), play), twin(dealing(kind, true), play));
        assert_only_rivals_can_tell(&one, &other);
    }
}

#[test]
fn a_chosen_card_stays_secret_until_all_have_chosen() {
    let choosing = |line| twin(dealing(Kind::Sets, false), |room| room.order(RIVAL, line));
    assert_only_rivals_can_tell(&choosing("pass AH"), &choosing("pass KS"));
}

#[test]
fn a_racer_learns_only_how_far_rivals_have_come() {
    let racing = |layout, moves: [&str; 2]| {
        let mut config = playing(Kind::Race);
        config.house.layout = Some(Arc::new(Layout::from_text(layout).unwrap()));
        twin(config, |room| {
            room.wait(room.config.pace * 6, true);
            moves.into_iter().for_each(|line| room.order(RIVAL, line));
        })
    };
    let one = racing("*...*\n.....\n*...*", ["step 2 1", "flag 1 1"]);
    assert_only_rivals_can_tell(&one, &racing(".*.*.\n.....\n*...*", ["step 2 5", "flag 3 5"]));
}

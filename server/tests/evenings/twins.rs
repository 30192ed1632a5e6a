//! Twin games: two that differ only in what a viewer may not know give that viewer equal bytes,
//! live and on catching up.

use std::time::Duration;

use switch_protocol::{Field, Kind, TableRef, Wish};
use switch_rules::mines::Layout;
use switch_rules::{Fact, Setup};
use switch_server::Config;
use switch_server::hall::Record;

use crate::room::Room;

const VIEWER: usize = 0;
const SPECTATOR: usize = 3;

/// Three guests are dealt a game, `tamper` changes its secrets, and everybody then connects anew.
fn twin(config: Config, tamper: impl Fn(&mut Setup), play: impl Fn(&mut Room)) -> Vec<Vec<u8>> {
    let config = Config { seats: Some(3), ..config };
    let mut room = Room::new(config.clone(), 4, 1);
    for guest in 0..3 {
        room.launch(guest, Wish::AnySeat);
        room.settle();
    }
    let mut records: Vec<Record> = room.hall.snapshot().collect();
    let mut twin = Room::new(config, 4, 1);
    for record in &mut records {
        if let Record::Fact(table, fact) = record {
            if let Fact::Began(start) = fact {
                tamper(&mut start.setup);
            }
            twin.follow(*table, fact.clone());
        }
    }
    twin.hall.restore(records, Duration::ZERO);
    (0..3).for_each(|guest| twin.launch(guest, Wish::AnySeat));
    twin.launch(SPECTATOR, Wish::Watch(TableRef::Number(1)));
    twin.settle();
    play(&mut twin);
    twin.launch(VIEWER, Wish::AnySeat);
    twin.launch(SPECTATOR, Wish::Watch(TableRef::Number(1)));
    twin.settle();
    twin.guests.into_iter().map(|guest| guest.received).collect()
}

fn assert_only_rivals_can_tell(one: &[Vec<u8>], other: &[Vec<u8>]) {
    assert_eq!(one[VIEWER], other[VIEWER]);
    assert_eq!(one[SPECTATOR], other[SPECTATOR]);
    assert_ne!(one[1], other[1], "the twins do not differ");
}

/// Swaps the last cards of seats 2 and 3, and the secret that they were dealt from.
fn swap_rivals_cards(setup: &mut Setup) {
    let Setup::Cards { hands, secrets: Some(secrets) } = setup else { panic!("no sealed deal") };
    let card = hands[1].get(16).unwrap();
    let card = hands[2].replace(16, card).unwrap();
    hands[1].replace(16, card).unwrap();
    secrets.server = secrets.server.derive(0);
}

#[test]
fn classic_shows_no_other_hand_before_the_end() {
    let play = |room: &mut Room| room.wait(room.config.pace * 14, true);
    assert_only_rivals_can_tell(
        &twin(Config::default(), |_| {}, play),
        &twin(Config::default(), swap_rivals_cards, play),
    );
}

#[test]
fn a_chosen_card_stays_secret_until_all_have_chosen() {
    let config = Config { kind: Kind::Sets, ..Config::default() };
    let choose_last = |room: &mut Room| {
        let card = room.guests[1]
            .session
            .as_ref()
            .unwrap()
            .view()
            .unwrap()
            .cards()
            .unwrap()
            .hand
            .get(16)
            .unwrap();
        room.type_line(1, &format!("pass {card}"));
        room.settle();
    };
    assert_only_rivals_can_tell(
        &twin(config.clone(), |_| {}, choose_last),
        &twin(config, swap_rivals_cards, choose_last),
    );
}

#[test]
fn a_racer_learns_only_how_far_rivals_have_come() {
    let layout = Layout::from_text("*...*\n.....\n*...*").unwrap();
    let field = Field { size: layout.size(), placement: None };
    let config = Config { kind: Kind::Race, field, layout: Some(layout), ..Config::default() };
    let moving = |moves: [&'static str; 2]| {
        move |room: &mut Room| {
            for line in moves {
                room.type_line(1, line);
                room.settle();
            }
        }
    };
    let move_mines = |setup: &mut Setup| {
        *setup = Setup::Field(Layout::from_text(".*.*.\n.....\n*...*").unwrap())
    };
    let one = twin(config.clone(), |_| {}, moving(["step 2 1", "flag 1 1"]));
    assert_only_rivals_can_tell(&one, &twin(config, move_mines, moving(["step 2 5", "flag 3 5"])));
}

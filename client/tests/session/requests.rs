//! Requests across lost connections.

use switch_games::{Denied, Kind, Request, ServerMessage};
use switch_protocol::{Secret, TableRef, Wish};

use crate::stage::{Stage, options, seeded_game, table};

#[test]
fn unanswered_requests_go_again_in_order_with_their_serials_and_only_after_ready() {
    let mut stage = Stage::seated(options(), table(Kind::Sets));
    stage.type_line("say one");
    stage.hear([ServerMessage::Done(1)]);
    stage.type_line("say two");
    assert_eq!(stage.requests().len(), 2);
    stage.session.disconnected();
    stage.type_line("say three");
    stage.expect("goes when it is back");

    assert_eq!(stage.dial().dial.sent, 2);
    assert_eq!(stage.requests(), []);
    stage.admit(table(Kind::Sets), Vec::new());
    let said = |text: &str| Request::Say(text.into());
    assert_eq!(stage.requests(), [(2, said("two")), (3, said("three"))]);
    assert_eq!(stage.reports("connection").len(), 1);
}

#[test]
fn each_greeting_of_a_run_is_later_than_the_last_and_asks_for_what_was_missed() {
    let game = seeded_game(Kind::Sets);
    let mut stage = Stage::playing(options(), &game);
    let [first, second] = [(); 2].map(|()| stage.dial());
    assert_eq!(first.dial.run, second.dial.run);
    assert!(first.dial.attempt < second.dial.attempt);
    let back = Wish::Back { table: TableRef::Number(1), watching: false, mid_game: true };
    assert_eq!(second.wish, back);
    assert_eq!(second.seen.map(|cursor| (cursor.key, cursor.events)), Some((7, 1)));
}

#[test]
fn only_a_key_that_was_accepted_is_shown_again_on_each_connection() {
    let (right, wrong) = (Secret::seeded(8), Secret::seeded(9));
    let mut stage = Stage::seated(options(), table(Kind::Sets));
    stage.type_line(&format!("host {}", right.to_hex()));
    stage.hear([ServerMessage::Done(1)]);
    stage.type_line(&format!("host {}", wrong.to_hex()));
    stage.hear([ServerMessage::Refused(2, Denied::WrongKey)]);
    for serial in 3..5 {
        stage.dial();
        stage.admit(table(Kind::Sets), Vec::new());
        assert_eq!(stage.requests(), [(serial, Request::Host(right))]);
        stage.hear([ServerMessage::Done(serial)]);
    }
}

#[test]
fn what_is_typed_during_an_outage_is_bounded() {
    let mut stage = Stage::seated(options(), table(Kind::Sets));
    stage.session.disconnected();
    for _ in 0..300 {
        stage.type_line("say hello?");
    }
    assert_eq!((stage.session.unanswered().count(), stage.reports("error").len()), (256, 44));
}

#[test]
fn a_claimant_is_told_to_wait_and_the_link_knows_that_the_server_has_answered() {
    let mut stage = Stage::new(options());
    stage.dial();
    assert!(!stage.session.is_answered());
    stage.hear([ServerMessage::Claiming { seconds: 60 }]);
    stage.expect("60 s");
    assert!(stage.session.is_answered() && !stage.session.is_connected());
}

//! When a script's lines are taken, and when it leaves.

use switch_client::{Exit, Input, Mode, Options};
use switch_games::{ClientMessage, Kind, Request, ServerMessage, TableInfo};
use switch_protocol::Phase;

use crate::stage::{Stage, events, options, seeded_game, table, told, turn};

fn script() -> Options {
    Options { scripted: true, ..options() }
}

#[test]
fn the_line_after_start_waits_until_the_game_is_ready_for_a_move() {
    let mut stage = Stage::seated(script(), table(Kind::Sets));
    stage.type_line("start");
    let at = |phase| told(TableInfo { phase, ..table(Kind::Sets) });
    let steps = [at(Phase::Dealing), ServerMessage::Done(1), at(Phase::Playing)];
    for message in steps.into_iter().chain(events(&seeded_game(Kind::Sets))) {
        stage.hear([message]);
        assert!(!stage.session.wants_line());
    }
    stage.hear([turn(&[], None)]);
    assert!(stage.session.wants_line());
}

#[test]
fn a_card_player_whose_input_has_ended_leaves_after_the_standings() {
    let mut stage = Stage::seated(script(), table(Kind::Classic));
    stage.input(Input::End);
    assert_eq!(stage.session.take_outgoing(), [ClientMessage::Unattended]);
    stage.dial();
    stage.admit(table(Kind::Classic), Vec::new());
    assert_eq!(stage.session.take_outgoing(), [ClientMessage::Unattended]);

    let mut game = seeded_game(Kind::Classic);
    while game.go_on() {}
    stage.hear(events(&game));
    assert_eq!(stage.session.exit(), None);
    stage.hear([ServerMessage::Standings(Vec::new())]);
    assert_eq!(stage.session.exit(), Some(&Exit::Finished));
}

#[test]
fn it_does_not_wait_for_standings_that_a_greeting_left_out() {
    let mut stage = Stage::seated(script(), table(Kind::Classic));
    stage.input(Input::End);
    let mut game = seeded_game(Kind::Classic);
    while game.go_on() {}
    stage.dial();
    stage.admit(table(Kind::Classic), events(&game));
    assert_eq!(stage.session.exit(), Some(&Exit::Finished));
}

#[test]
fn it_leaves_when_its_table_changes_to_a_game_that_nobody_can_play_for_it() {
    let mut stage = Stage::seated(script(), table(Kind::Sets));
    stage.input(Input::End);
    stage.hear([told(table(Kind::Mines))]);
    assert_eq!(stage.session.exit(), Some(&Exit::Finished));
}

#[test]
fn solo_fills_a_table_with_bots_unless_they_cannot_play() {
    for (kind, bots) in [(Kind::Sets, 3), (Kind::Mines, 0)] {
        let table = TableInfo { seats: 5, deals_when_full: true, ..table(kind) };
        let mut stage = Stage::seated(Options { mode: Mode::Solo, ..script() }, table);
        let requests: Vec<Request> = stage.requests().into_iter().map(|(_, it)| it).collect();
        assert_eq!(requests, vec![Request::Bot { table: None }; bots]);
    }
}

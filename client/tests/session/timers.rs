//! Turns, their timers, and the countdown for a racer who stalls.

use std::time::Duration;

use switch_games::{Event, Kind, Mover, ServerMessage, TableInfo};
use switch_protocol::{Name, Phase, Seat};

use crate::stage::{ANN, Stage, events, options, seeded_game, table, told, turn};

fn first_round() -> Stage {
    let mut game = seeded_game(Kind::Sets);
    game.go_on();
    Stage::playing(options(), &game)
}

#[test]
fn a_turn_is_announced_once_when_its_time_is_known_and_again_after_an_outage() {
    let mut stage = first_round();
    stage.hear([turn(&[], None)]);
    assert_eq!(stage.reports("turn"), []);
    stage.hear([turn(&[ANN, Seat(1)], Some(30))]);
    assert_eq!(stage.reports("turn")[0].keys["seconds"], 30);
    stage.wait(10);
    assert!(stage.prompt().contains("20 s"), "{}", stage.prompt());
    stage.hear([turn(&[ANN], Some(20))]);
    assert_eq!(stage.reports("turn"), []);

    stage.dial();
    let playing = TableInfo { phase: Phase::Playing, ..table(Kind::Sets) };
    stage.admit(playing, vec![turn(&[ANN], Some(9))]);
    assert_eq!(stage.reports("turn")[0].keys["seconds"], 9);
}

#[test]
fn a_turn_without_a_timer_is_announced_too() {
    let mut stage = first_round();
    stage.hear([turn(&[ANN], None)]);
    assert!(stage.reports("turn")[0].keys["seconds"].is_null());
    assert!(!stage.session.is_ticking());
}

#[test]
fn a_move_on_its_way_is_not_asked_for_again_unless_it_is_refused() {
    let mut stage = first_round();
    stage.hear([turn(&[ANN], Some(30))]);
    stage.type_line("pass 2C");
    stage.dial();
    stage.text();
    let playing = TableInfo { phase: Phase::Playing, ..table(Kind::Sets) };
    stage.admit(playing, vec![turn(&[ANN], Some(9))]);
    assert_eq!(stage.reports("turn"), []);
    stage.hear([ServerMessage::Refused(1, switch_games::Denied::TooFast)]);
    assert_eq!(stage.reports("turn").len(), 1);
}

#[test]
fn a_turn_is_not_announced_until_a_pause_is_over() {
    let mut stage = first_round();
    let playing = TableInfo { phase: Phase::Playing, ..table(Kind::Sets) };
    stage.hear([told(TableInfo { paused: true, ..playing.clone() }), turn(&[ANN], None)]);
    assert_eq!(stage.reports("turn"), []);
    stage.hear([told(playing), turn(&[ANN], Some(30))]);
    assert_eq!(stage.reports("turn").len(), 1);
}

#[test]
fn a_racer_who_stalls_is_counted_down_and_moving_does_not_repeat_the_warning() {
    let mut stage = Stage::playing(options(), &seeded_game(Kind::Race));
    stage.hear([turn(&[ANN], Some(120))]);
    stage.expect("without a move in 120 s, you are out");
    stage.wait(50);
    stage.hear([turn(&[ANN], Some(120))]);
    stage.wait(89);
    assert_eq!(stage.reports("notice"), []);
    assert!(stage.prompt().contains("31 s"), "{}", stage.prompt());
    stage.wait(1);
    stage.expect("in 30 s");
    stage.wait(20);
    stage.expect("in 10 s");
}

#[test]
fn no_time_is_counted_down_for_a_bot() {
    for kind in [Kind::Shed, Kind::Race] {
        let mut game = seeded_game(kind);
        let mut stage = Stage::playing(options(), &game);
        let told = events(&game).len();
        let action = stage.session.seen().unwrap().bot()[0];
        if !game.retire(ANN, Duration::ZERO) {
            game.act(Mover { seat: ANN, automatic: false }, action, Duration::ZERO).unwrap();
        }
        stage.hear(events(&game).split_off(told));
        stage.hear([turn(&[Seat(1)], Some(120))]);
        assert!(stage.prompt().contains("(120 s)"), "{}", stage.prompt());

        stage.hear([ServerMessage::Event(Event::Handed { seat: Seat(1), to: Name::bot(1) })]);
        stage.text();
        assert!(!stage.prompt().contains("120 s"), "{}", stage.prompt());
        stage.wait(115);
        assert_eq!(stage.reports("notice"), []);
    }
}

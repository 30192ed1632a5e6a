//! The session as the host's console.

use switch_client::{Exit, Input, Options};
use switch_games::{Answer, Overview, Request, ServerMessage};
use switch_protocol::{Name, Place, Wish};

use crate::stage::{Stage, options};

fn console(scripted: bool) -> Stage {
    let name = Name::host();
    let mut stage = Stage::new(Options { name, wish: Wish::Console, scripted, ..options() });
    stage.dial();
    let welcome = ServerMessage::Welcome(Name::host());
    stage.hear([welcome, ServerMessage::Placed(Place::Lobby), ServerMessage::Ready]);
    stage
}

#[test]
fn a_persons_console_asks_for_an_overview_once_a_second_and_silently() {
    let mut stage = console(false);
    assert_eq!(stage.requests(), [(1, Request::Overview)]);
    assert!(stage.session.wants_line());
    let overview = Overview { people: 4, tables: 0, lines: Vec::new() };
    let answer = ServerMessage::Answer(Box::new(Answer::Overview(overview.clone())));
    stage.hear([answer, ServerMessage::Done(1)]);
    assert_eq!(stage.session.overview(), Some(&overview));
    assert_eq!(stage.text(), "");
    assert_eq!(stage.requests(), []);
    stage.wait(1);
    stage.wait(5);
    assert_eq!(stage.requests(), [(2, Request::Overview)]);
    assert_eq!(stage.dial().wish, Wish::Console);
}

#[test]
fn a_piped_console_confirms_each_command_and_then_finishes() {
    let mut stage = console(true);
    stage.type_line("start 3");
    assert_eq!(stage.requests(), [(1, Request::Start { after: None, table: Some(3) })]);
    assert!(!stage.session.wants_line());
    stage.hear([ServerMessage::Done(1)]);
    assert_eq!(stage.text(), "* The table starts a game");
    stage.input(Input::End);
    assert_eq!(stage.session.exit(), Some(&Exit::Finished));
}

#[test]
fn the_console_says_what_its_commands_do_there() {
    let mut stage = console(true);
    for (line, wanted) in [
        ("standings", "a client that watches a table"),
        ("players", "`who` and `tables`"),
        ("standings 1", "in a client, `watch 1`"),
        ("help", "list every table"),
        ("help", "stop the server"),
    ] {
        stage.type_line(line);
        stage.expect(wanted);
    }
}

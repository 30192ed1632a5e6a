//! What a player reads of their table between games.

use switch_client::Exit;
use switch_games::{Kind, Notice, ServerMessage, TableInfo};
use switch_protocol::{Occupant, Phase, Place, Presence, Queuer, Standing, TableRef};

use crate::stage::{Stage, events, name, options, seeded_game, table, told};

fn after_a_game(table: TableInfo) -> Stage {
    let mut game = seeded_game(Kind::Classic);
    while game.go_on() {}
    let mut stage = Stage::playing(options(), &game);
    stage.hear([told(table)]);
    stage.text();
    stage
}

#[test]
fn after_a_result_the_owner_is_offered_another_game_and_sees_who_is_ready() {
    let mut waiting = table(Kind::Classic);
    let mut stage = after_a_game(waiting.clone());
    assert_eq!(stage.prompt(), "again, game GAME, quit");
    waiting.players.push(Occupant { name: name("Cy"), ready: true, ..waiting.players[1].clone() });
    waiting.players[1].ready = true;
    stage.hear([told(waiting)]);
    stage.expect("Ready for the next game: Bo and Cy");
    assert_eq!(stage.prompt(), "2 ready: again, game GAME");
    stage.hear([told(table(Kind::Sets))]);
    assert_eq!(stage.prompt(), "2 seated: start, game GAME");
}

#[test]
fn somebody_in_the_queue_is_told_the_truth_as_it_changes() {
    let queuer = |text, plays_next| Queuer {
        name: name(text),
        presence: Presence::Here,
        ready: false,
        plays_next,
    };
    let mut full = TableInfo { phase: Phase::Playing, owner: None, ..table(Kind::Sets) };
    full.players[0].name = name("Cy");
    full.queue = vec![queuer("Di", true), queuer("Ed", false), queuer("Ann", false)];
    let mut stage = Stage::new(options());
    stage.dial();
    stage.hear([told(full.clone()), ServerMessage::Placed(Place::Queued), ServerMessage::Ready]);
    stage.expect("The next game is full; you are number 2 in line");
    full.queue = vec![queuer("Ann", true)];
    stage.hear([told(full)]);
    stage.expect("You play in the next game");
}

#[test]
fn standings_are_shown_when_they_change_and_on_request_but_not_for_a_reconnection() {
    let row = |text, points| Standing { name: name(text), points, games: 3, wins: 1 };
    let standings = ServerMessage::Standings(vec![row("Bo", 2), row("Ann", 2), row("Cy", 1)]);
    let mut stage = after_a_game(table(Kind::Classic));
    stage.hear([standings.clone()]);
    stage.expect("Standings: Bo 2, Ann 2, Cy 1");
    stage.dial();
    stage.admit(table(Kind::Classic), vec![standings]);
    assert_eq!(stage.reports("standings"), []);
    stage.type_line("standings");
    let places: Vec<String> = stage.text().lines().skip(1).map(|row| row[..5].into()).collect();
    assert_eq!(places, ["   1.", "   1.", "   3."]);
}

#[test]
fn a_lost_seat_is_explained_with_the_way_back() {
    let mut stage = Stage::seated(options(), table(Kind::Sets));
    let lost = Notice::SeatLost { table: TableRef::Number(4), heir: Some(name("Di")) };
    stage.hear([ServerMessage::Notice(lost)]);
    stage.expect("(`join 4`) was given to Di");
}

#[test]
fn a_bare_admit_means_the_only_seat_that_is_claimed() {
    let mut claimed = table(Kind::Sets);
    claimed.players[1].claimed = true;
    let mut stage = Stage::seated(options(), claimed);
    stage.type_line("admit");
    let admit = switch_games::Request::Admit { name: "Bo".into(), allow: true };
    assert_eq!(stage.requests(), [(1, admit)]);
}

#[test]
fn a_server_that_tells_of_a_game_out_of_order_ends_the_session() {
    let mut game = seeded_game(Kind::Classic);
    game.go_on();
    let mut stage = Stage::seated(options(), table(Kind::Classic));
    stage.hear(events(&game).into_iter().skip(1));
    assert!(matches!(stage.session.exit(), Some(Exit::Faulty(_))));
}

//! The answer to `top`.

use switch_games::{Answer, Kind, Rankings, Rating, ServerMessage};
use switch_protocol::BestTime;

use crate::stage::{Stage, name, options, table};

#[test]
fn rankings_mark_the_players_own_place_and_give_times_in_seconds() {
    let rating = |place, text, own| Rating {
        game: Kind::Sets,
        place,
        name: name(text),
        rating: 1500,
        games: 2,
        wins: 1,
        own,
    };
    let time =
        BestTime { level: "expert".into(), place: 1, name: name("Bo"), millis: 14_317, own: false };
    let ratings = vec![rating(1, "Bo", false), rating(27, "Ann", true)];
    let rankings = Rankings { ratings, times: vec![time], more: Some(11) };
    let mut stage = Stage::seated(options(), table(Kind::Sets));
    stage.hear([ServerMessage::Answer(Box::new(Answer::Top(rankings)))]);
    let [top] = &stage.reports("top")[..] else { panic!("no one answer") };
    let lines: Vec<&str> = top.lines.iter().map(|line| line.text.as_str()).collect();
    assert!(lines[2].starts_with("> 27.") && lines[2].ends_with("Ann (you)"), "{lines:#?}");
    assert!(lines[4].ends_with(" 14.3 s  Bo") && lines[5].contains("`top 11`"), "{lines:#?}");
    assert_eq!(top.keys["times"][0]["millis"], 14_317);
}

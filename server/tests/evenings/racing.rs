//! The pace of racing bots, on a made-up clock.

use std::time::Duration;

use switch_protocol::mines::{Level, Placement};
use switch_protocol::{Field, Kind, Wish};
use switch_rules::{Fact, Setup};
use switch_server::Config;

use crate::room::Room;

#[test]
fn bots_keep_a_human_pace_only_while_a_person_races() {
    let field = Field { size: Level::Expert.size(), placement: Some(Placement::NoGuess) };
    let config = Config { kind: Kind::Race, seats: Some(2), field, ..Config::default() };
    let mut room = Room::new(config, 1, 1);
    room.launch(0, Wish::AnySeat);
    room.settle();
    room.type_line(0, "bot");
    room.settle();
    room.wait(Duration::from_secs(40), true);
    assert!(room.finished.is_empty());

    let Fact::Began(start) = &room.games[&room.latest[&1]].facts()[0] else { panic!() };
    let Setup::Field(layout) = &start.setup else { panic!() };
    let mine = layout.mines().next().unwrap();
    room.type_line(0, &format!("step {mine}"));
    room.wait(Duration::from_secs(40), true);
    assert_eq!(room.finished.len(), 1);
}

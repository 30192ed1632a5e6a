//! Typed lines, in the lobby and in each game: each is refused in words that are safe to print, or
//! fits a frame to the server.
#![no_main]

use std::sync::LazyLock;

use switch_games::command::{Command, Context};
use switch_games::{ClientMessage, Game, House, Kind, Lineup, Options, Seen, Series};
use switch_protocol::frame::{self, Decoder};
use switch_protocol::{Name, Seat, Secret, Text, Viewer};

static GAMES: LazyLock<Vec<Seen>> = LazyLock::new(|| Kind::ALL.iter().copied().map(deal).collect());

fn deal(kind: Kind) -> Seen {
    let house = House::default();
    let settings = house.settings(kind, &Options::default()).expect("the usual options");
    let players = vec![Name::bot(0), Name::bot(1)];
    let lineup = Lineup { key: 0, settings, players, first: Seat(0), seeded: true };
    let setup = Series::default().setup(lineup, &house, 0, Secret([0; 32]));
    let mut game = Game::begin(setup).expect("the usual options");
    game.go_on();
    let mut seen = None;
    for event in game.seen_by(Viewer::Player(Seat(0))) {
        Seen::fold(&mut seen, &event).expect("an honest game");
    }
    seen.expect("a game has a start")
}

libfuzzer_sys::fuzz_target!(|line: &str| {
    for seen in GAMES.iter().map(Some).chain([None]) {
        match Command::parse(line, Context { seen, ..Context::default() }) {
            Ok(Command::Request(request)) => check_sending(ClientMessage::Request(1, request)),
            Ok(_) => {}
            Err(error) => assert_eq!(Text::from(error.to_string()).as_str(), error.to_string()),
        }
    }
});

fn check_sending(sent: ClientMessage) {
    let mut bytes = Vec::new();
    frame::encode(&sent, &mut bytes);
    let mut heard = None;
    let fed = Decoder::default().feed(&bytes, |message| heard = Some(message));
    assert_eq!(heard, Some(sent), "{fed:?}");
}

//! Frames for a session that is told a game on the largest field.

use switch_client::{Input, Options};
use switch_protocol::mines::{Cell, Change, Move, Size};
use switch_protocol::{Began, Event, Field, Lineup, Seat, Secret, ServerMessage, Settings, Wish};

use super::*;

struct Page {
    session: Session,
    framer: Framer,
}

impl Page {
    fn greeting() -> Self {
        let mut session = Session::new(Options {
            name: "Ann".parse().unwrap(),
            token: Secret::seeded(1),
            randomness: Secret::seeded(2),
            wish: Wish::Lobby,
            scripted: false,
            verifies: false,
            alone: false,
        });
        session.look.data_only = true;
        session.connected();
        Self { session, framer: Framer::new("http://den/".into()) }
    }

    fn playing() -> Self {
        let mut page = Self::greeting();
        page.hear(deal());
        page.hear(ServerMessage::Done);
        page
    }

    fn hear(&mut self, message: ServerMessage) -> Option<Frame> {
        self.session.receive(message, Duration::ZERO);
        self.framer.next(&mut self.session, Duration::ZERO)
    }
}

fn deal() -> ServerMessage {
    let field = Field { size: Size::new(255, 255, 99).unwrap(), placement: None };
    let lineup = Lineup {
        key: 1,
        settings: Settings::Mines(field),
        players: vec!["Ann".parse().unwrap()],
        first: Seat(0),
        seeded: false,
    };
    let began = Began { lineup, seat: Some(Seat(0)), hand: Default::default() };
    ServerMessage::Event(Event::Began(Box::new(began)))
}

fn opened(indices: std::ops::Range<usize>) -> ServerMessage {
    let cell = |index| (Cell { row: (index / 255) as u8, col: (index % 255) as u8 }, 1);
    let change = Change::Opened { at: cell(indices.start).0, cells: indices.map(cell).collect() };
    ServerMessage::Event(Event::Moved(Box::new(Move { seat: Seat(0), millis: 0, change })))
}

#[test]
fn catching_up_after_a_greeting_or_a_request_makes_one_frame_with_a_short_log() {
    let mut asking = Page::greeting();
    asking.hear(ServerMessage::Done);
    asking.session.input(Input::Line("watch 1".into()), Duration::ZERO);
    for mut page in [Page::greeting(), asking] {
        assert_eq!(page.hear(deal()), None);
        for index in 0..BACKLOG + 50 {
            assert_eq!(page.hear(opened(index..index + 1)), None);
        }
        let frame = page.hear(ServerMessage::Done).unwrap();
        assert_eq!(frame.tiles.unwrap().find('#'), Some(BACKLOG + 50));
        assert_eq!(frame.reports.len(), BACKLOG);
        assert!(matches!(frame.reports[0].data, Data::Dealt { .. }));
    }
}

#[test]
fn a_step_sends_its_own_cells_and_no_news_sends_nothing() {
    let mut page = Page::playing();
    let frame = page.hear(opened(300..302)).unwrap();
    assert_eq!((frame.tiles, frame.changes), (None, vec![(300, '1'), (301, '1')]));
    assert_eq!(page.hear(ServerMessage::Pong), None);
}

#[test]
fn a_huge_opening_goes_as_the_whole_field_since_that_is_shorter() {
    let frame = Page::playing().hear(opened(0..60_000)).unwrap();
    assert!(serde_json::to_string(&frame).unwrap().len() < 66_000);
    assert_eq!(frame.tiles.unwrap().find('#'), Some(60_000));
}

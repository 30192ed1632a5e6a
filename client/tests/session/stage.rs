//! Ann's session, and the server's side of its conversation.

use std::time::Duration;

use switch_client::{Input, Mode, Options, Session};
use switch_games::{ClientMessage, Game, House, Kind, Lineup, Report, Request, Series};
use switch_games::{ServerMessage, TableInfo, Turn};
use switch_protocol::{Hello, Name, Occupant, Phase, Place, Presence, Seat, Secret, Serial};
use switch_protocol::{Viewer, Wish};

pub const ANN: Seat = Seat(0);

pub fn name(text: &str) -> Name {
    text.parse().unwrap()
}

/// Ann, who owns it, and Bo wait at table 1.
pub fn table(kind: Kind) -> TableInfo {
    let occupant = |text| Occupant {
        name: name(text),
        presence: Presence::Here,
        wins: 0,
        ready: false,
        claimed: false,
    };
    TableInfo {
        id: 1,
        code: None,
        settings: House::default().settings(kind, &Default::default()).unwrap(),
        seats: 2,
        deals_when_full: false,
        players: vec![occupant("Ann"), occupant("Bo")],
        queue: Vec::new(),
        watchers: Vec::new(),
        more_watchers: false,
        banned: Vec::new(),
        owner: Some(name("Ann")),
        phase: Phase::Waiting,
        paused: false,
        cut_off: false,
        locked: false,
        games: 0,
    }
}

pub fn lineup(kind: Kind) -> Lineup {
    let players = vec![name("Ann"), name("Bo")];
    Lineup { key: 7, settings: table(kind).settings, players, first: ANN, seeded: false }
}

pub fn seeded_game(kind: Kind) -> Game {
    let house = House { seed: Some(1), ..House::default() };
    let lineup = Lineup { seeded: true, ..lineup(kind) };
    Game::begin(Series::default().setup(lineup, &house, 0, Secret::seeded(0))).unwrap()
}

pub fn events(game: &Game) -> Vec<ServerMessage> {
    game.seen_by(Viewer::Player(ANN)).map(ServerMessage::Event).collect()
}

pub fn turn(awaited: &[Seat], seconds: Option<u32>) -> ServerMessage {
    let (awaited, time_left) = (awaited.iter().copied().collect(), seconds.map(|it| it * 1000));
    ServerMessage::Turn(Turn { clock: 0, awaited, time_left, offer: None })
}

pub fn told(table: TableInfo) -> ServerMessage {
    ServerMessage::Table(Box::new(table))
}

pub fn options() -> Options {
    Options {
        name: name("Ann"),
        token: Secret::seeded(1),
        device: Secret::seeded(2),
        randomness: Secret::seeded(3),
        wish: Wish::AnySeat,
        scripted: false,
        mode: Mode::Lan,
    }
}

pub struct Stage {
    pub session: Session,
    now: Duration,
}

impl Stage {
    pub fn new(options: Options) -> Self {
        Self { session: Session::new(options), now: Duration::ZERO }
    }

    /// Ann has her seat at `table`, and has read all that she was told.
    pub fn seated(options: Options, table: TableInfo) -> Self {
        let mut stage = Self::new(options);
        stage.dial();
        stage.admit(table, Vec::new());
        stage.session.take_reports();
        stage
    }

    /// As [`Stage::seated`], and has been told of `game` so far, but not whose turn it is.
    pub fn playing(options: Options, game: &Game) -> Self {
        let waiting = table(game.lineup().settings.kind());
        let mut stage = Self::seated(options, TableInfo { phase: Phase::Playing, ..waiting });
        stage.hear(events(game));
        stage.session.take_reports();
        stage
    }

    /// Loses any connection, and returns the greeting of the next.
    pub fn dial(&mut self) -> Hello {
        self.session.disconnected();
        self.session.connected();
        let [ClientMessage::Hello(hello)] = &self.session.take_outgoing()[..] else {
            panic!("no greeting")
        };
        Hello::clone(hello)
    }

    /// Answers a greeting with a seat at `table`, and what was `missed` there.
    pub fn admit(&mut self, table: TableInfo, missed: Vec<ServerMessage>) {
        let place = ServerMessage::Placed(Place::Seated(ANN));
        let start = [ServerMessage::Welcome(name("Ann")), told(table), place];
        self.hear(start.into_iter().chain(missed).chain([ServerMessage::Ready]));
    }

    /// The messages arrive together.
    pub fn hear(&mut self, messages: impl IntoIterator<Item = ServerMessage>) {
        for message in messages {
            self.session.receive(message, self.now);
        }
        self.session.settle(self.now);
    }

    pub fn wait(&mut self, seconds: u64) {
        self.now += Duration::from_secs(seconds);
        self.session.settle(self.now);
    }

    pub fn input(&mut self, input: Input) {
        assert!(self.session.wants_line(), "{input:?} is not wanted");
        self.session.input(input, self.now);
    }

    pub fn type_line(&mut self, line: &str) {
        self.input(Input::Line(line.into()));
    }

    /// The requests that have gone since the last call.
    pub fn requests(&mut self) -> Vec<(Serial, Request)> {
        let request = |message| match message {
            ClientMessage::Request(serial, request) => Some((serial, request)),
            _ => None,
        };
        self.session.take_outgoing().into_iter().filter_map(request).collect()
    }

    /// The reports of this `event` among those since the last call.
    pub fn reports(&mut self, event: &str) -> Vec<Report> {
        self.session.take_reports().into_iter().filter(|report| report.is(event)).collect()
    }

    /// The lines since the last call.
    pub fn text(&mut self) -> String {
        let lines = self.session.take_reports().into_iter().flat_map(|report| report.lines);
        lines.map(|line| line.text).collect::<Vec<_>>().join("\n")
    }

    /// The lines since the last call hold `wanted`.
    #[track_caller]
    pub fn expect(&mut self, wanted: &str) {
        let text = self.text();
        assert!(text.contains(wanted), "no {wanted:?} in {text:?}");
    }

    pub fn prompt(&self) -> String {
        self.session.prompt(self.now)
    }
}

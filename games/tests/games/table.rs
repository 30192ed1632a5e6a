//! A game with its journal and everybody's view of it, and no server.

use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use switch_games::command::{Command, Context};
use switch_games::{Action, Awaiting, Denied, Event, Facts, Game, House, Kind, Lineup, Look};
use switch_games::{Mover, Options, Press, Request, Seen, Series, Setup};
use switch_protocol::fair::Secrets;
use switch_protocol::{Outcome, Seat, Secret, Viewer};
use switch_rules::cards::{Card, Deck};
use switch_rules::mines::Layout;

const NAMES: [&str; 4] = ["Ann", "Bo", "Cy", "Di"];

/// The clock goes on by this much before each move.
const TICK: Duration = Duration::from_millis(1300);

pub fn lineup(house: &House, seats: usize) -> Lineup {
    let name = |seat: usize| NAMES.get(seat).map_or_else(|| format!("P{seat}"), |&it| it.into());
    Lineup {
        key: 0,
        settings: house.settings(house.kind, &Options::default()).unwrap(),
        players: (0..seats).map(|seat| name(seat).parse().unwrap()).collect(),
        first: Seat(0),
        seeded: house.seed.is_some(),
    }
}

pub fn house(kind: Kind) -> House {
    House { kind, ..House::default() }
}

pub fn with_layout(kind: Kind, layout: &str) -> House {
    House { layout: Some(Arc::new(Layout::from_text(layout).unwrap())), ..house(kind) }
}

/// The cards in `text`, in its order.
pub fn deck(text: &str) -> Deck {
    let mut deck = Deck::empty();
    for card in text.split_whitespace() {
        deck.add(card.parse().unwrap()).unwrap();
    }
    deck
}

pub struct Table {
    pub game: Game,
    pub clock: Duration,
    journal: Vec<u8>,
    /// By seat, and last a spectator's.
    views: Vec<Option<Seen>>,
    /// How many of the game's events the views have had.
    told: usize,
}

impl Table {
    pub fn new(game: Game) -> Self {
        let views = vec![None; game.names().len() + 1];
        let mut table = Self { game, clock: Duration::ZERO, journal: Vec::new(), views, told: 0 };
        table.catch_up();
        table
    }

    /// A game whose chance is the `house`'s, and otherwise follows from `seed`.
    pub fn of(house: &House, seats: usize, seed: i64) -> Self {
        let setup = Series::default().setup(lineup(house, seats), house, 0, Secret::seeded(seed));
        Self::new(Game::begin(setup).unwrap())
    }

    /// A game with the usual options, sealed if it can be. `seed` also says who is dealt first.
    pub fn usual(kind: Kind, seats: usize, seed: i64) -> Self {
        Self::sealed_if_possible(&house(kind), seats, seed)
    }

    pub fn sealed_if_possible(house: &House, seats: usize, seed: i64) -> Self {
        if !house.kind.info().is_sealed {
            return Self::of(house, seats, seed);
        }
        let first = Seat(seed.rem_euclid(seats as i64) as u8);
        let secrets = Secrets { server: Secret::seeded(seed), seats: vec![None; seats] };
        let setup = Setup::sealed(Lineup { first, ..lineup(house, seats) }, secrets);
        Self::new(Game::begin(setup).unwrap())
    }

    /// Stores the game's new facts, and tells everybody its new events.
    pub fn catch_up(&mut self) {
        self.journal.extend(self.game.take_facts().as_bytes());
        for (viewer, view) in self.viewers().into_iter().zip(&mut self.views) {
            for index in self.told..self.game.events() {
                if let Some(event) = self.game.event(index, viewer) {
                    Seen::fold(view, &event).unwrap();
                }
            }
        }
        self.told = self.game.events();
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.game.names().len())
    }

    pub fn viewers(&self) -> Vec<Viewer> {
        self.seats().map(Viewer::Player).chain([Viewer::Spectator]).collect()
    }

    pub fn view(&self, viewer: Viewer) -> &Seen {
        let index = viewer.seat().map_or(self.views.len() - 1, Seat::index);
        self.views[index].as_ref().unwrap()
    }

    pub fn seen(&self, seat: Seat) -> &Seen {
        self.view(Viewer::Player(seat))
    }

    pub fn facts(&self) -> Facts {
        self.journal.clone().into()
    }

    pub fn outcome(&self) -> &Outcome {
        self.game.outcome().expect("the game is not over")
    }

    /// The seats that may move.
    pub fn awaited(&self) -> Vec<Seat> {
        match self.game.awaiting() {
            Some(Awaiting::Choices(seats) | Awaiting::Moves(seats)) => seats.into(),
            Some(Awaiting::Dealer | Awaiting::Beat | Awaiting::Judgement) | None => Vec::new(),
        }
    }

    /// Does the next thing that needs no player, and returns whether there was one.
    pub fn go_on(&mut self) -> bool {
        let went_on = self.game.go_on();
        self.catch_up();
        went_on
    }

    pub fn settle(&mut self) {
        while self.go_on() {}
    }

    pub fn act(&mut self, seat: Seat, action: Action) -> Result<bool, Denied> {
        self.act_as(Mover { seat, automatic: false }, action)
    }

    pub fn act_as(&mut self, mover: Mover, action: Action) -> Result<bool, Denied> {
        let made = self.game.act(mover, action, self.clock + TICK);
        if made == Ok(true) {
            self.clock += TICK;
        }
        self.catch_up();
        made
    }

    /// Gives `seat` a hint.
    pub fn hint(&mut self, seat: Seat) -> Result<(), Denied> {
        self.game.allow_hint(seat)?;
        let hint = self.seen(seat).hint().unwrap().map_err(Denied::Move)?;
        self.game.give_hint(seat, hint)?;
        self.catch_up();
        Ok(())
    }

    /// Adds one fact: the dealer's, or the first move of a bot for one of the awaited seats, which
    /// take turns. Returns that move.
    pub fn advance(&mut self) -> Option<(Seat, Action)> {
        if self.go_on() {
            return None;
        }
        let awaited = self.awaited();
        let seat = awaited[self.clock.div_duration_f64(TICK).round() as usize % awaited.len()];
        let action = self.seen(seat).bot()[0];
        assert_eq!(self.act_as(Mover { seat, automatic: true }, action), Ok(true), "{action:?}");
        Some((seat, action))
    }

    pub fn read(&self, seat: Seat, line: &str) -> Result<Command, String> {
        let context = Context { seen: Some(self.seen(seat)), ..Context::default() };
        Command::parse(line, context).map_err(|error| error.to_string())
    }

    /// The answer to `hand`.
    pub fn hand(&self, seat: Seat) -> Vec<Card> {
        let Ok(Command::Show(report)) = self.read(seat, "hand") else { panic!("no hand") };
        serde_json::from_value(report.keys["cards"].clone()).unwrap()
    }

    /// The move that `line` is, if `seat` types it.
    pub fn typed(&self, seat: Seat, line: &str) -> Option<Action> {
        let Ok(Command::Request(Request::Act { action, .. })) = self.read(seat, line) else {
            return None;
        };
        Some(action)
    }

    /// Types each move for its seat, with all that follows by itself.
    #[track_caller]
    pub fn play(&mut self, moves: &[(u8, &str)]) {
        for &(seat, line) in moves {
            self.settle();
            let action = self.typed(Seat(seat), line).expect(line);
            assert_eq!(self.act(Seat(seat), action), Ok(true), "{line}");
        }
        self.settle();
    }

    /// Why `seat` cannot make the move in `line`, in a terminal's words.
    #[track_caller]
    pub fn refusal(&mut self, seat: u8, line: &str) -> String {
        if let Err(reason) = self.read(Seat(seat), line) {
            return reason;
        }
        let action = self.typed(Seat(seat), line).expect(line);
        let made = self.act(Seat(seat), action);
        let Err(Denied::Move(refusal)) = made else { panic!("`{line}` gave {made:?}") };
        refusal.to_string()
    }

    /// Every move that a terminal holds out to `seat`: by Tab, as a verb alone, or on a grid.
    pub fn offered(&self, seat: Seat) -> Vec<Action> {
        let seen = self.seen(seat);
        let mut lines: Vec<String> =
            seen.kind().info().verbs.iter().map(|verb| verb.usage.into()).collect();
        for (verb, words) in seen.completions() {
            lines.extend(words.iter().map(|word| format!("{verb} {word}")));
        }
        let mut moves: Vec<Action> = lines.iter().filter_map(|it| self.typed(seat, it)).collect();
        if let Some(grid) = seen.grid() {
            let (rows, cols) = grid.size();
            for at in 0..rows * cols {
                let presses = [Press::Primary, Press::Secondary].into_iter();
                moves.extend(presses.filter_map(|press| grid.press(at / cols, at % cols, press)));
            }
        }
        moves
    }

    /// The JSON events of a client that follows the game as `viewer`.
    pub fn reports(&self, viewer: Viewer) -> Vec<Value> {
        let mut view = None;
        let mut reports = Vec::new();
        for event in self.game.seen_by(viewer) {
            let seen = Seen::fold(&mut view, &event).unwrap();
            reports.extend(seen.narrate(&event, seen.scene(Look::default(), Duration::ZERO)));
        }
        reports.iter().map(|report| serde_json::to_value(report).unwrap()).collect()
    }

    /// The last of the viewer's JSON events of this kind.
    #[track_caller]
    pub fn last(&self, viewer: Viewer, event: &str) -> Value {
        self.reports(viewer).into_iter().rfind(|report| report["event"] == event).expect(event)
    }

    /// The `turn` event that `seat` has now, if any.
    pub fn turn(&self, seat: Seat) -> Option<Value> {
        let seen = self.seen(seat);
        let report = seen.your_turn(Some(30), seen.scene(Look::default(), Duration::ZERO))?;
        Some(serde_json::to_value(report).unwrap())
    }

    pub fn events(&self, viewer: Viewer) -> Vec<Event> {
        self.game.seen_by(viewer).collect()
    }
}

/// All that a server could send `viewer` of `game`.
pub fn sent(game: &Game, viewer: Viewer) -> String {
    let events: Vec<Event> = game.seen_by(viewer).collect();
    let offer = viewer.seat().map(|seat| game.offer(seat));
    format!("{events:?} {offer:?} {:?} {:?} {:?}", game.awaiting(), game.turn(), game.progress())
}

//! What a result does to the rankings, and finding one's own rows and games.

use std::time::Duration;

use switch_games::{Answer, Facts, House, Kind, Lineup, Options, Rankings, Rating};
use switch_protocol::{Digest, GameId, Name, Outcome, Query, Seat, SeatResult};
use switch_server::hall::{Count, Credit, Finished, Found, Inquiry, Reader, Record};
use switch_server::journal::{Journal, inquire};
use tempfile::TempDir;

use crate::host::{empty_hall, folder};

const NEWCOMER: i32 = 1000;

/// A journal that is told results directly.
pub struct Evening {
    journal: Journal,
    folder: TempDir,
}

fn person(name: &str) -> (Digest, Name) {
    (Digest::of(name.as_bytes()), name.parse().unwrap())
}

impl Evening {
    pub fn new() -> Self {
        let folder = folder();
        Self { journal: Journal::open(folder.path()).unwrap(), folder }
    }

    pub fn into_folder(self) -> TempDir {
        self.journal.close(&mut empty_hall()).unwrap();
        self.folder
    }

    /// Files a game of sets in which `names` are placed in this order, unless `change` says else.
    pub fn play(&mut self, names: &[&str], change: impl FnOnce(&mut Finished)) {
        let credit = |name: &&str| Credit {
            person: Some(person(name)),
            heir: None,
            count: Count::Placed,
            may_gain: true,
        };
        let result = |place| SeatResult { score: 0, place, automatic: 0 };
        let mut game = Finished {
            table: 1,
            lineup: Lineup {
                key: rand::random(),
                settings: House::default().settings(Kind::Sets, &Options::default()).unwrap(),
                players: names.iter().map(|name| person(name).1).collect(),
                first: Seat(0),
                seeded: false,
            },
            outcome: Outcome {
                seats: (1..=names.len() as u8).map(result).collect(),
                winners: vec![Seat(0)],
            },
            private: false,
            ranked: true,
            best_time: None,
            credits: names.iter().map(credit).collect(),
        };
        change(&mut game);
        let records = vec![Record::Finished(Box::new(game), Facts::default()), Record::Closed(1)];
        self.journal.commit_records(records, &mut empty_hall(), Duration::ZERO);
    }

    fn ask(&self, inquiry: Inquiry) -> Answer {
        let Ok(Found::Answer(answer)) = inquire(self.journal.path(), inquiry) else { panic!() };
        answer
    }

    fn query(&self, query: Query, asker: &str) -> Answer {
        self.ask(Inquiry::Query(query, Reader::Player(person(asker).0)))
    }

    fn top(&self, from: u32, asker: &str) -> Rankings {
        let Answer::Top(top) = self.query(Query::Top { from }, asker) else { panic!() };
        top
    }

    fn own(&self, name: &str) -> Option<Rating> {
        self.top(1, name).ratings.into_iter().find(|row| row.own)
    }

    fn rating(&self, name: &str) -> i32 {
        self.own(name).unwrap().rating
    }

    fn history(&self, before: Option<GameId>, own: bool, asker: &str) -> Vec<GameId> {
        let Answer::History(games) = self.query(Query::History { before, own }, asker) else {
            panic!()
        };
        games.iter().map(|game| game.id).collect()
    }
}

fn crowd(count: usize) -> Vec<String> {
    (0..count).map(|n| format!("P{n}")).collect()
}

#[test]
fn a_game_of_any_size_moves_a_rating_by_at_most_twice_what_a_game_of_two_could() {
    let mut evening = Evening::new();
    evening.play(&["Ann", "Bo"], |_| {});
    let (gain, loss) = (evening.rating("Ann") - NEWCOMER, NEWCOMER - evening.rating("Bo"));
    assert!(gain > 0 && loss > 0);
    for seats in [3, 4, 13] {
        let (mut evening, names) = (Evening::new(), crowd(seats));
        evening.play(&Vec::from_iter(names.iter().map(String::as_str)), |_| {});
        let ratings: Vec<i32> = names.iter().map(|name| evening.rating(name) - NEWCOMER).collect();
        assert!(ratings.is_sorted_by(|better, worse| better > worse), "{ratings:?}");
        // Each figure has been rounded.
        assert!(ratings[0] > gain && ratings[0] <= 2 * gain + 1, "{ratings:?}");
        assert!(ratings[seats - 1] >= -2 * loss - 1, "{ratings:?}");
    }
}

#[test]
fn bots_and_those_left_out_do_not_count_so_a_rating_needs_two_others() {
    let mut evening = Evening::new();
    evening.play(&["Ann", "Bot"], |game| game.credits[1].person = None);
    evening.play(&["Ann", "Kicked"], |game| game.credits[1].count = Count::LeftOut);
    evening.play(&["Ann", "Bo"], |game| game.ranked = false);
    assert_eq!(evening.top(1, "Ann").ratings, []);

    evening.play(&["Away", "Ann", "Bo"], |game| {
        game.credits[0].count = Count::LeftOut;
        game.credits[0].heir = Some(person("Heir").0);
        game.lineup.players[0] = person("Heir").1;
    });
    assert_eq!((evening.own("Away"), evening.own("Heir")), (None, None));
    assert!(evening.rating("Ann") > NEWCOMER && evening.rating("Bo") < NEWCOMER);
    assert_eq!(evening.history(None, true, "Heir"), [4]);
}

#[test]
fn whoever_kicks_or_is_counted_last_can_lose_but_not_gain() {
    let mut evening = Evening::new();
    evening.play(&["Kicker", "Ann"], |game| game.credits[0].may_gain = false);
    evening.play(&["Bo", "Giver"], |game| game.credits[1].may_gain = false);
    evening.play(&["Hinter", "Cy"], |game| {
        game.credits[0].count = Count::Last;
        game.best_time = Some((Seat(0), "beginner", 1));
    });
    evening.play(&["One", "Two"], |game| {
        game.credits.iter_mut().for_each(|credit| credit.count = Count::Last);
    });
    for name in ["Kicker", "One", "Two"] {
        assert_eq!(evening.own(name).map(|row| (row.rating, row.wins)), Some((NEWCOMER, 0)));
    }
    assert!(evening.rating("Giver") < NEWCOMER && evening.rating("Hinter") < NEWCOMER);
    assert!(evening.rating("Cy") > NEWCOMER);
    assert_eq!(evening.top(1, "Hinter").times, []);
}

#[test]
fn the_rankings_come_in_pages_with_the_askers_row_and_ties_share_a_place() {
    let (mut evening, names) = (Evening::new(), crowd(30));
    for (n, pair) in (0..).zip(names.chunks(2)) {
        let time = Some((Seat(0), "expert", 90_000 - n));
        evening.play(&[&pair[0], &pair[1]], |game| game.best_time = time);
    }
    let first = evening.top(1, "P29");
    let places = Vec::from_iter(first.ratings.iter().map(|row| (row.place, row.own)));
    assert_eq!(places, [vec![(1, false); 10], vec![(16, true)]].concat());
    let times = evening.top(11, "P28").times;
    assert_eq!(Vec::from_iter(times.iter().map(|row| row.place)), [1, 11, 12, 13, 14, 15]);
    assert!(times[0].own && times[0].name.as_str() == "P28");

    let (mut listed, mut from) = (Vec::new(), Some(1));
    while let Some(place) = from {
        let page = evening.top(place, "Stranger");
        listed.extend(page.ratings.iter().map(|row| row.name.to_string()));
        from = page.more;
    }
    listed.sort_by_key(|name| (name.len(), name.clone()));
    assert_eq!(listed, names);
    assert_eq!(evening.top(u32::MAX, "Stranger").more, None);
}

#[test]
fn a_players_own_games_are_found_among_any_number_of_others() {
    let mut evening = Evening::new();
    let is_own = |id: &GameId| id % 29 == 1;
    for id in 1..=800 {
        let names = if is_own(&id) { ["Bo", "Ann"] } else { ["Bo", "Cy"] };
        evening.play(&names, |game| game.private = id % 2 == 0);
    }
    let pages = |own| {
        let mut ids = evening.history(None, own, "Ann");
        while let page = evening.history(ids.last().copied(), own, "Ann")
            && !page.is_empty()
        {
            ids.extend(page);
        }
        ids
    };
    assert_eq!(pages(true), Vec::from_iter((1..=800).rev().filter(is_own)));
    assert_eq!(
        pages(false),
        Vec::from_iter((1..=800).rev().filter(|id| id % 2 == 1 || is_own(id)))
    );
}

#[test]
fn a_merge_leaves_one_record_that_both_identities_add_to() {
    let mut evening = Evening::new();
    evening.play(&["Ann", "Bo"], |game| game.best_time = Some((Seat(0), "beginner", 9000)));
    evening.play(&["Ann", "Bo"], |_| {});
    evening.play(&["Annie", "Bo"], |game| game.best_time = Some((Seat(0), "beginner", 7000)));
    let rating = evening.rating("Ann");
    let merge = || Inquiry::Merge { from: "annie".into(), into: "ANN".into() };
    assert_eq!(evening.ask(merge()), Answer::Merged(2));
    assert!(inquire(evening.journal.path(), merge()).is_err());
    assert_eq!(evening.rating("Annie"), rating);

    evening.play(&["Bo", "Annie"], |_| {});
    evening.play(&["Ann", "Annie"], |_| {});
    let top = evening.top(1, "Annie");
    let own = top.ratings.iter().find(|row| row.own).unwrap();
    assert_eq!((top.ratings.len(), own.name.as_str(), own.games, own.wins), (2, "Ann", 4, 3));
    assert_eq!(Vec::from_iter(top.times.iter().map(|row| row.millis)), [7000]);
    assert_eq!(evening.history(None, true, "Ann"), [5, 4, 3, 2, 1]);
}

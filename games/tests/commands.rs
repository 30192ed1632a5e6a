//! Commands, as people type them.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use switch_games::command::{Command, Context, Scope, help, interpret, rules, verbs};
use switch_games::{ClientMessage, Game, House, Kind, Lineup, Meaning, Options, Order, Request};
use switch_games::{Seen, Series};
use switch_protocol::frame::{Message, encode};
use switch_protocol::{Name, Query, Seat, Secret, Viewer};
use switch_rules::mines::Size;

/// A game of `kind` at its first move, as the first of two seats has seen it.
fn begun(kind: Kind) -> Seen {
    let house = House { seed: Some(1), ..House::default() };
    let settings = house.settings(kind, &Options::default()).unwrap();
    let players = vec![Name::bot(0), Name::bot(1)];
    let lineup = Lineup { key: 7, settings, players, first: Seat(0), seeded: true };
    let setup = Series::default().setup(lineup, &house, 0, Secret::seeded(0));
    let mut game = Game::begin(setup).unwrap();
    game.go_on();
    let mut seen = None;
    for event in game.seen_by(Viewer::Player(Seat(0))) {
        Seen::fold(&mut seen, &event).unwrap();
    }
    seen.unwrap()
}

fn command_in(seen: Option<&Seen>, line: &str) -> Command {
    Command::parse(line, Context { seen, ..Context::default() })
        .unwrap_or_else(|error| panic!("{line:?}: {error}"))
}

fn command(line: &str) -> Command {
    command_in(None, line)
}

/// Each line of each group is the same move, and no two groups are.
fn assert_moves(kind: Kind, groups: &[&[&str]]) {
    let seen = begun(kind);
    let mut moves = Vec::new();
    for lines in groups {
        let meant = command_in(Some(&seen), lines[0]);
        assert!(matches!(meant, Command::Request(Request::Act { game: 7, .. })), "{meant:?}");
        assert!(!moves.contains(&meant), "{lines:?}");
        for line in *lines {
            assert_eq!(command_in(Some(&seen), line), meant, "{line}");
        }
        moves.push(meant);
    }
}

#[test]
fn a_card_is_passed_however_it_is_typed() {
    assert_moves(
        Kind::Sets,
        &[
            &["pass 8C", "8c", "p 8c", "８ｃ", "ＰＡＳＳ　８Ｃ", "8♣\u{fe0f}", "/8c", "8c."],
            &["PASS 10h", "pass (TEN,HEARTS)", "pass （ＴＥＮ，ＨＥＡＲＴＳ）", "10H", "١٠h"],
        ],
    );
}

#[test]
fn a_cell_is_played_however_it_is_typed() {
    assert_moves(
        Kind::Mines,
        &[
            &[
                "step 13 7",
                "  STEP\t13   7 \r\n",
                "\u{feff}Step 13,7",
                "step (13, 7)",
                "/step 013\u{a0}7",
                "13 7",
                "13,7",
                "１３　７",
                "１３，７",
                "13、7。",
                "、ｓｔｅｐ　（１３，７）",
                "۱۳، ۷",
                "१३ ७",
            ],
            &["flag 13 7", "f 13 7", "Ｆ　１３　７"],
            &["chord 13 7", "c 13 7"],
        ],
    );
    for line in ["hint", "HİNT", "hınt"] {
        let hint = Command::Request(Request::Hint { game: 7 });
        assert_eq!(command_in(Some(&begun(Kind::Mines)), line), hint);
    }
}

#[test]
fn chat_and_names_stay_as_they_were_typed() {
    for (line, request) in [
        ("SAY  Good  Game ", Request::Say("Good  Game".into())),
        ("ｓａｙ　ＧＧ，８ｃ。", Request::Say("ＧＧ，８ｃ。".into())),
        ("say .", Request::Say(".".into())),
        ("Announce Food's here.", Request::Announce("Food's here.".into())),
        ("kick O´Brien Jr.", Request::Kick("O´Brien Jr.".into())),
        ("give ２ Mary Ann", Request::Give { seat: Seat(1), to: "Mary Ann".into() }),
        ("merge Bo 2 INTO Bo", Request::Merge { from: "Bo 2".into(), into: "Bo".into() }),
    ] {
        assert_eq!(command(line), Command::Request(request));
    }
}

#[test]
fn a_new_table_takes_its_options_in_any_order() {
    let options = Options { size: Size::new(20, 30, 60).ok(), ..Options::default() };
    let order = Order { kind: Some(Kind::Mines), seats: Some(2), options, private: true };
    for line in [
        "new mines rows 20 cols 30 mines 60 seats 2 private",
        "new mines 2 players, 20 rows, 30 cols, 60 mines, private",
        "new rows 20 columns 30 mines 60 seats 2 mines private",
        "NEW Mines --private --seats=2 --mines 60 --cols 30 --rows 20",
        "new mines —private —seats=2 —mines 60 —cols 30 —rows 20",
    ] {
        assert_eq!(command(line), Command::Request(Request::New(order.clone())), "{line}");
    }
}

#[test]
fn the_host_may_name_a_table() {
    let table = Some(3);
    let sets = Order { kind: Some(Kind::Sets), ..Order::default() };
    for (lines, request) in [
        (&["start 3", "start table 3"][..], Request::Start { after: None, table }),
        // The console knows no table's count of games, and a wrong one would deal nothing.
        (&["start"], Request::Start { after: None, table: None }),
        (&["bot 3", "bot #3"], Request::Bot { table }),
        (&["pause 3"], Request::Pause { on: true, table }),
        (&["unlock table 3"], Request::Lock { on: false, table }),
        (&["standings reset 3", "standings reset table 3"], Request::ResetStandings { table }),
        (
            &["game sets table 3", "game table 3 sets", "game 3 sets"],
            Request::Game { order: sets, table },
        ),
    ] {
        for line in lines {
            assert_eq!(command(line), Command::Request(request.clone()), "{line}");
        }
    }
}

#[test]
fn records_are_asked_for_a_page_at_a_time() {
    for (line, query) in [
        ("top", Query::Top { from: 1 }),
        ("top 0", Query::Top { from: 1 }),
        ("top 11", Query::Top { from: 11 }),
        ("history", Query::History { before: None, own: false }),
        ("history mine", Query::History { before: None, own: true }),
        ("history mine 40", Query::History { before: Some(40), own: true }),
        ("history 40", Query::History { before: Some(40), own: false }),
    ] {
        assert_eq!(command(line), Command::Request(Request::Query(query)));
    }
}

#[test]
fn the_programs_own_words_are_understood() {
    for (typed, meant) in [
        ("join Table 3", "join 3"),
        ("watch table  3", "watch 3"),
        ("replay game 12", "replay 12"),
        ("new race no guess", "new race no-guess"),
        ("help sets", "rules sets"),
        ("？", "help"),
    ] {
        assert_eq!(command(typed), command(meant));
    }
}

#[test]
fn a_bad_command_is_told_its_cause() {
    let (sets, mines) = (begun(Kind::Sets), begun(Kind::Mines));
    for (seen, line, cause) in [
        (None, "strat", "no command `strat`; did you mean `start`"),
        (None, "ks", "no command `ks`"),
        (None, "pass", "pass CARD"),
        (None, "pass KS", "no game"),
        (None, "join kitchen", "its number"),
        (None, "new poker", "`poker`"),
        (None, "new sets expert", "only mines and race"),
        (None, "new expert", "only mines and race"),
        (None, "new sets table 2", "new GAME"),
        (None, "new mines rows 9", "all three"),
        (None, "new race rows 10000 cols 10000 mines 5", "1 to 255"),
        (None, "game mines rounds 3", "have rounds"),
        (None, "give Ann", "give SEAT NAME"),
        (None, "merge Ann Bo", "merge NAME into NAME"),
        (None, "admit", "admit NAME"),
        (None, "standings now", "standings [reset]"),
        (None, "top ten", "top [FROM]"),
        (None, "rules poker", "no such game"),
        (Some(&sets), "pass", "pass CARD"),
        (Some(&sets), "p", "pass CARD"),
        (Some(&sets), "pass 1X", "not a card"),
        (Some(&mines), "step 3", "step ROW COL"),
        (Some(&mines), "f 3", "flag ROW COL"),
        (Some(&mines), "step 0 1", "count from 1"),
        (Some(&mines), "hand", "no cards"),
    ] {
        let context = Context { seen, ..Context::default() };
        let error = Command::parse(line, context).unwrap_err().to_string();
        assert!(error.contains(cause), "{line}: {error}");
    }
}

#[test]
fn every_games_rules_and_help_fit_one_screen() {
    for &kind in Kind::ALL {
        for report in [rules(Some(kind)), help(Scope::Table(kind))] {
            // Breaking at spaces wastes a little of each row.
            let rows = |text: &str| if text.len() <= 80 { 1 } else { text.len().div_ceil(72) };
            let rows: usize = report.lines.iter().map(|line| rows(&line.text)).sum();
            assert!((5..=22).contains(&rows), "{rows} rows: {report:#?}");
        }
    }
}

#[test]
fn a_bare_verb_from_a_page_is_done_or_explained() {
    for seen in Kind::ALL.iter().map(|&kind| Some(begun(kind))).chain([None]) {
        for verb in verbs() {
            match interpret(&format!("/{verb}"), seen.as_ref(), None) {
                Meaning::Mistake(why) => assert!(!why.as_str().contains("no command"), "{verb}"),
                Meaning::Lines(lines) => assert!(!lines.is_empty(), "{verb}"),
                _ => {}
            }
        }
    }
    assert_eq!(interpret("/help race", None, None), Meaning::Rules(Some(Kind::Race)));
    assert_eq!(interpret("/leave", None, None), Meaning::Request(Request::Leave));
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_line_is_a_request_that_fits_a_frame_or_one_clean_error(
        kind in prop::option::of(prop::sample::select(Kind::ALL)),
        verb in prop::sample::select(verbs().chain([""]).collect::<Vec<_>>()),
        rest in "( ?([0-9]{1,25}|-1|mines|rows|cols|seats|table|into|ﷺ|[\\x00-\\x7f]|\\PC)){0,8}",
        repeats in prop::sample::select(vec![1, 1, 1, 100]),
    ) {
        let seen = kind.map(begun);
        let context = Context { seen: seen.as_ref(), ..Context::default() };
        match Command::parse(&format!("{verb} {}", rest.repeat(repeats)), context) {
            Ok(Command::Request(request)) => {
                let mut frame = Vec::new();
                encode(&ClientMessage::Request(u32::MAX, request), &mut frame);
                prop_assert!(frame.len() <= ClientMessage::MAX_BYTES);
            }
            Ok(_) => {}
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}

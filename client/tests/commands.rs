//! Commands and addresses, as people type them.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use switch_client::address::Address;
use switch_client::command::{Command, verbs};
use switch_protocol::frame::{Message, encode};
use switch_protocol::mines::{Cell, Size};
use switch_protocol::{ClientMessage, Kind, Order, Request};

fn command(line: &str) -> Command {
    line.parse().unwrap_or_else(|error| panic!("{line:?}: {error}"))
}

#[test]
fn case_and_stray_spaces_do_not_matter() {
    for line in [
        "step 3 12",
        "  STEP\t3   12 \r\n",
        "\u{feff}Step 3,12",
        "step (3, 12)",
        "/step 03\u{a0}12",
    ] {
        assert_eq!(command(line), Command::Step(Cell { row: 2, col: 11 }));
    }
    assert_eq!(command("PASS 10h"), command("pass (TEN,HEARTS)"));
    assert_eq!(command("SAY  Good  Game "), Command::Request(Request::Say("Good  Game".into())));
}

#[test]
fn a_new_table_takes_its_options_in_any_order() {
    let size = Size::new(20, 30, 60).ok();
    let order =
        Order { kind: Some(Kind::Mines), seats: Some(2), size, private: true, ..Order::default() };
    for line in [
        "new mines rows 20 cols 30 mines 60 seats 2 private",
        "new mines 2 players, 20 rows, 30 cols, 60 mines, private",
        "new rows 20 columns 30 mines 60 seats 2 mines private",
        "NEW Mines --private --seats=2 --mines 60 --cols 30 --rows 20",
    ] {
        assert_eq!(command(line), Command::Request(Request::New(order.clone())));
    }
}

#[test]
fn the_programs_own_words_are_understood() {
    for (typed, meant) in [
        ("join Table 3", "join 3"),
        ("watch table  3", "watch 3"),
        ("replay game 12", "replay 12"),
        ("new race no guess", "new race no-guess"),
    ] {
        assert_eq!(command(typed), command(meant));
    }
}

#[test]
fn a_bad_command_is_told_its_cause() {
    let cases = [
        ("strat", "no command `strat`; did you mean `start`"),
        ("ks", "`pass KS`"),
        ("3 4", "`step 3 4`"),
        ("step 3", "step ROW COL"),
        ("step 0 1", "count from 1"),
        ("pass", "pass CARD"),
        ("pass 1X", "not a card"),
        ("join kitchen", "its number"),
        ("new poker", "`poker`"),
        ("new sets expert", "only mines and race"),
        ("new expert", "only mines and race"),
        ("new mines rows 9", "all three"),
        ("new race rows 10000 cols 10000 mines 5", "1 to 255"),
        ("give Ann", "give SEAT NAME"),
    ];
    for (line, cause) in cases {
        let error = line.parse::<Command>().unwrap_err().to_string();
        assert!(error.contains(cause), "{line}: {error}");
    }
}

#[test]
fn addresses_get_the_usual_port() {
    for (typed, meant) in [
        ("host", "host:5252"),
        (" 10.0.0.1:7 ", "10.0.0.1:7"),
        ("::1", "[::1]:5252"),
        ("[::1]", "[::1]:5252"),
        ("[::1]:7", "[::1]:7"),
    ] {
        assert_eq!(typed.parse::<Address>().unwrap().to_string(), meant);
    }
    assert!(
        ["", ":7", "host:0", "host:70000", "host:x", "a b"]
            .iter()
            .all(|typed| typed.parse::<Address>().is_err())
    );
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_line_is_a_request_that_fits_a_frame_or_one_clean_error(
        verb in prop::sample::select(verbs().collect::<Vec<_>>()),
        rest in "( ?([0-9]{1,25}|-1|mines|rows|cols|seats|[\\x00-\\x7f]|\\PC)){0,8}",
        repeats in prop::sample::select(vec![1, 1, 1, 100]),
    ) {
        match format!("{verb} {}", rest.repeat(repeats)).parse() {
            Ok(Command::Request(request)) => {
                let mut frame = Vec::new();
                encode(&ClientMessage::Request(request), &mut frame);
                prop_assert!(frame.len() <= ClientMessage::MAX_BYTES);
            }
            Ok(_) => {}
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}

//! Mines and race: results, hints, what is stored and sent, and the grid.

use std::time::Duration;

use serde_json::{Value, json};
use switch_games::command::{Command, Context};
use switch_games::mines::{MinesAction, MinesRefusal};
use switch_games::{
    Action, Denied, Event, Game, House, Kind, Look, Mark, Options, Press, Refusal, Seen,
    ServerMessage,
};
use switch_protocol::{Seat, Viewer, frame};
use switch_rules::mines::{Cell, Level, Placement};

use crate::table::{Table, house, with_layout};

/// Its opening shows `01###` over `02###` over `01###`.
const LAYOUT: &str = "o.*..\n.....\n..*..";
const ANN: Viewer = Viewer::Player(Seat(0));
const BO: Viewer = Viewer::Player(Seat(1));

fn table(kind: Kind, seats: usize) -> Table {
    Table::of(&with_layout(kind, LAYOUT), seats, 0)
}

fn places(result: &Value) -> Vec<&Value> {
    result["players"].as_array().unwrap().iter().map(|player| &player["place"]).collect()
}

fn lines(report: &Value) -> Vec<&str> {
    report["text"].as_str().unwrap().lines().collect()
}

#[test]
fn racers_who_get_equally_far_tie() {
    let mut table = table(Kind::Race, 3);
    table.play(&[(0, "2 3"), (2, "1 4"), (0, "1 3"), (1, "1 3"), (2, "3 3")]);
    let result = table.last(BO, "result");
    assert_eq!(result["winners"], json!(["Ann", "Cy"]));
    assert_eq!(places(&result), [1, 3, 1]);
    assert_eq!(
        lines(&result)[3..],
        [
            "  Ann hit the mine at 1 3",
            "  Bo hit the mine at 1 3",
            "  Cy hit the mine at 3 3",
            "A tie between Ann and Cy, who got equally far, after 6.5 s, 3BV 3",
        ]
    );
}

fn replay(game: &Game) -> Vec<Event> {
    (0..game.events()).filter_map(|index| game.replayed(index)).collect()
}

#[test]
fn a_finished_race_is_replayed_on_the_best_placed_field_without_its_hints() {
    let mut table = table(Kind::Race, 2);
    table.hint(Seat(1)).unwrap();
    table.play(&[(1, "f 3 3"), (1, "2 3"), (0, "3 3")]);
    assert_eq!(replay(&table.game), table.events(Viewer::Spectator));
    table.play(&[(1, "1 3")]);

    let look = Look::default();
    let mut seen = None;
    let mut reports = Vec::new();
    for event in replay(&table.game) {
        let seen = Seen::fold(&mut seen, &event).unwrap();
        assert_eq!(seen.seat(), None);
        reports.extend(seen.narrate(&event, seen.scene(look, Duration::ZERO)));
    }
    let told = Vec::from_iter(reports.iter().flat_map(|it| &it.lines).map(|it| it.text.as_str()));
    let moves = [
        "* Bo stepped on 1 1 and opened 6 cells",
        "* Bo flagged 3 3",
        "* Bo stepped on 2 3 and opened 1 cell",
        "* Ann is out, having stepped on a mine",
        "* Bo stepped on a mine at 1 3",
        "    Bo's field",
    ];
    assert!(told.windows(moves.len()).any(|lines| lines == moves), "{told:#?}");
}

#[test]
fn a_shared_field_is_replayed_as_it_was_watched() {
    let mut table = table(Kind::Mines, 2);
    table.hint(Seat(0)).unwrap();
    table.play(&[(0, "2 3"), (1, "1 3")]);
    assert_eq!(replay(&table.game), table.events(Viewer::Spectator));
}

#[test]
fn a_lone_racer_who_hits_a_mine_has_lost() {
    let mut table = table(Kind::Race, 1);
    table.play(&[(0, "2 3"), (0, "1 3")]);
    let result = table.last(ANN, "result");
    assert_eq!(result["winners"], json!([]));
    assert_eq!(lines(&result).last(), Some(&"Game lost after 2.6 s, 3BV 3"));
}

#[test]
fn a_shared_field_is_lost_by_one_and_cleared_by_all() {
    let mut lost = table(Kind::Mines, 2);
    lost.play(&[(0, "f 2 3"), (1, "c 1 2")]);
    assert!(lines(&lost.last(ANN, "result")).contains(&"  Bo hit the mine at 1 3"));
    assert_eq!(lost.outcome().winners, []);

    let mut won = table(Kind::Mines, 2);
    won.play(&[(0, "f 1 3"), (0, "c 1 2"), (0, "2,5")]);
    let result = won.last(BO, "result");
    assert_eq!(result["winners"], json!(["Ann", "Bo"]));
    assert_eq!(places(&result), [1, 1]);
    assert_eq!(lines(&result)[2], "Field cleared in 3.9 s, 3BV 3, 0.77 3BV/s");
}

#[test]
fn the_clock_stops_at_the_end() {
    let seconds = |table: &Table| {
        let seen = Some(table.seen(Seat(0)));
        let later = Context { seen, clock: Duration::from_secs(60), ..Context::default() };
        let Ok(Command::Show(field)) = Command::parse("field", later) else { panic!("no field") };
        field.keys["seconds"].clone()
    };
    let mut table = table(Kind::Mines, 1);
    assert_eq!(seconds(&table), 60);
    table.play(&[(0, "1 3")]);
    assert_eq!(seconds(&table), 1);
}

#[test]
fn a_best_time_needs_one_person_to_clear_a_usual_field() {
    for (kind, seats, counts) in
        [(Kind::Mines, 1, true), (Kind::Mines, 2, false), (Kind::Race, 2, true)]
    {
        let mut table = Table::usual(kind, seats, 1);
        while table.game.outcome().is_none() {
            table.advance();
        }
        let time = (table.outcome().winners[0], "beginner", table.clock.as_millis() as u32);
        assert_eq!(table.game.best_time(), counts.then_some(time), "{kind} for {seats}");
    }
}

#[test]
fn a_flood_of_the_largest_field_is_a_few_bytes_stored_and_sent() {
    let mut rows = vec![".".repeat(255); 255];
    rows[0].replace_range(..1, "*");
    let mut table = Table::of(&with_layout(Kind::Mines, &rows.join("\n")), 1, 0);
    let before = table.facts().as_bytes().len();
    let step = table.typed(Seat(0), "200 200").unwrap();
    table.act(Seat(0), step).unwrap();
    let stored = table.facts().as_bytes()[before..].to_vec();
    assert_eq!(stored, b"{\"move\":[0,{\"opened\":{\"at\":[199,199],\"millis\":1300}}]}\n");
    let mut frame = Vec::new();
    frame::encode(&ServerMessage::Event(table.events(ANN).remove(1)), &mut frame);
    assert!(frame.len() < 40, "{} bytes", frame.len());
    assert_eq!(table.last(ANN, "opened")["cells"].as_array().unwrap().len(), 65024);
}

#[test]
fn a_hint_is_its_takers_alone_survives_a_restart_and_marks_its_cells_until_it_is_used() {
    let mut table = Table::of(&with_layout(Kind::Mines, "o.*.\n....\n...."), 2, 0);
    table.hint(Seat(0)).unwrap();
    let mut table = Table::new(Game::restore(&table.facts()).unwrap());
    let hint = table.last(ANN, "hint");
    assert!(hint["text"].as_str().unwrap().ends_with("as last in standings and rankings."));
    assert_eq!(table.last(BO, "notice")["text"], "* Ann took a hint");
    assert!(table.reports(BO).iter().all(|report| report["event"] != "hint"));

    let [row, col] = ["row", "col"].map(|key| hint[key].as_u64().unwrap() as usize - 1);
    let marks = |table: &Table, seat| -> Vec<Mark> {
        let grid = table.seen(Seat(seat)).grid().unwrap();
        (0..12).filter_map(|at| grid.glyph(at / 4, at % 4).mark).collect()
    };
    let grid = table.seen(Seat(0)).grid().unwrap();
    assert_eq!((grid.focus(), grid.glyph(row, col).mark), ((row, col), Some(Mark::Safe)));
    assert!([Mark::Danger, Mark::Evidence].iter().all(|mark| marks(&table, 0).contains(mark)));
    assert_eq!(marks(&table, 1), []);

    let step = table.typed(Seat(1), &format!("{} {}", row + 1, col + 1)).unwrap();
    table.act(Seat(1), step).unwrap();
    assert_eq!(marks(&table, 0), [Mark::Teammate]);
}

#[test]
fn a_rival_hears_of_neither_flags_nor_hints() {
    let mut table = table(Kind::Race, 2);
    let before = table.events(BO);
    table.play(&[(0, "f 2 3")]);
    table.hint(Seat(0)).unwrap();
    assert_eq!(table.events(BO), before);
    assert!(table.view(Viewer::Spectator).grid().is_none());
}

#[test]
fn a_wrong_flag_on_the_safe_cell_is_taken_off_first() {
    let mut table = Table::of(&with_layout(Kind::Race, "o.*.\n....\n...."), 1, 0);
    table.play(&[(0, "f 1 4")]);
    table.hint(Seat(0)).unwrap();
    assert!(
        table.last(ANN, "hint")["text"].as_str().unwrap().contains("Take its flag off first.\n")
    );
    while table.game.outcome().is_none() {
        table.advance();
    }
    assert_eq!(table.outcome().winners, [Seat(0)]);
}

#[test]
fn a_press_is_a_step_a_flag_or_a_chord_and_a_teammate_does_not_move_the_focus() {
    let mut table = table(Kind::Mines, 2);
    table.play(&[(1, "f 1 3")]);
    let grid = table.seen(Seat(0)).grid().unwrap();
    assert_eq!(grid.focus(), (0, 0));
    let typed = |line| Some(table.typed(Seat(0), line).unwrap());
    let presses = |row, col| [Press::Primary, Press::Secondary].map(|it| grid.press(row, col, it));
    assert_eq!(presses(1, 2), [typed("step 2 3"), typed("flag 2 3")]);
    assert_eq!(presses(0, 2), [None, typed("flag 1 3")]);
    assert_eq!(presses(0, 1), [typed("chord 1 2"), None]);
    assert_eq!(presses(0, 0), [None, None]);
    let preview = |line| grid.preview(typed(line).unwrap()).map(|it| (it.0, it.1, it.2.symbol));
    assert_eq!([preview("f 2 3"), preview("f 1 3")], [Some((1, 2, 'F')), Some((0, 2, '#'))]);
    table.play(&[(1, "3 3")]);
    assert_eq!(table.seen(Seat(0)).grid().unwrap().press(1, 2, Press::Primary), None);
}

#[test]
fn flag_changes_are_limited_but_steps_are_not() {
    let mut table = table(Kind::Mines, 1);
    let flag = |set| Action::Mines(MinesAction::Flag { cell: Cell { row: 0, col: 2 }, set });
    for change in 0..1030 {
        assert_eq!(table.act(Seat(0), flag(change % 2 == 0)), Ok(true));
    }
    let spent = Denied::Move(Refusal::Mines(MinesRefusal::TooManyNotes(1030)));
    assert_eq!(table.act(Seat(0), flag(true)), Err(spent.clone()));
    assert_eq!(table.hint(Seat(0)), Err(spent));
    table.play(&[(0, "2 3")]);
}

#[test]
fn a_racer_who_is_put_out_can_do_no_more() {
    let mut table = table(Kind::Race, 2);
    assert!(table.game.retire(Seat(1), Duration::ZERO));
    assert!(!table.game.retire(Seat(1), Duration::ZERO));
    table.catch_up();
    assert!(table.refusal(1, "2 3").contains("out of this race"));
    assert_eq!(table.last(ANN, "out")["text"], "* Bo is out");
}

#[test]
fn the_hosts_layout_is_played_unranked_unless_another_field_is_asked_for() {
    let settings = |house: &House, asked| house.settings(Kind::Race, &asked).unwrap();
    let own = with_layout(Kind::Race, LAYOUT);
    let usual = settings(&own, Options::default());
    assert_eq!(usual.to_string(), "race, 3 by 5 with 2 mines, the host's layout");
    let expert = settings(&own, Options { size: Some(Level::Expert.size()), ..Options::default() });
    assert_eq!(expert.to_string(), "race, expert, no-guess");
    assert!(expert.is_ranked() && !usual.is_ranked());
    let anywhere = Options { placement: Some(Placement::Anywhere), ..Options::default() };
    assert_eq!(settings(&house(Kind::Race), anywhere).to_string(), "race, beginner, anywhere");
}

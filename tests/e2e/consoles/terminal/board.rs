//! A minefield drawn in place, under the keys and the mouse.

use vt100::Color;

use super::{CTRL_C, CTRL_D, DOWN, RIGHT, UP, open, place_of};
use crate::harness::{CLIENT, Machine, Server, Terminal};

const LEFT_BUTTON: u8 = 0;
const RIGHT_BUTTON: u8 = 2;
const WHEEL_DOWN: &str = "\x1b[<65;10;10M";
const PAGE_DOWN: &str = "\x1b[6~";
const END: &str = "\x1b[F";
const BEGINNER: &str = "solo --game mines --seed 1";
/// Only the top left cell is open, and no step opens more than its own cell.
const FIELD: &str = "o*..\n....\n*.*.\n";

/// The board's row with this number, without the number.
fn board_row(rows: &[String], number: u16) -> Option<&str> {
    rows.iter().rev().find_map(|row| row.strip_prefix(&format!("{number:>3} ")))
}

#[track_caller]
fn expect_row(terminal: &Terminal, number: u16, cells: &str) {
    terminal.expect_that(cells, |rows| board_row(rows, number) == Some(cells));
}

/// Where a cell is on a board that has not scrolled sideways.
fn cell(terminal: &Terminal, row: u16, column: u16) -> (u16, u16) {
    let rows: Vec<String> = terminal.screen().rows(0, u16::MAX).collect();
    let found = rows.iter().rposition(|text| text.starts_with(&format!("{row:>3} ")));
    (found.unwrap() as u16, 3 + 2 * column)
}

/// Ann at a terminal, on `FIELD`, which is dealt once it has `players`.
fn join(machine: &Machine, players: u8) -> (Server, Terminal) {
    machine.write("field", FIELD);
    let server = machine.server(&format!("--game mines --players {players} --layout field"));
    let ann = open(machine, &format!("{server} --name Ann"), 80);
    ann.expect("You are in seat");
    (server, ann)
}

#[test]
fn the_keys_play_a_field_that_is_drawn_once_and_printed_when_it_is_over() {
    let machine = Machine::new();
    let (_server, ann) = join(&machine, 1);
    expect_row(&ann, 1, " 1 # # #");
    ann.press(UP).press(RIGHT).press(" ");
    expect_row(&ann, 1, " 1[F]# #");
    ann.press(" ");
    expect_row(&ann, 1, " 1[#]# #");
    // A flag, and then Enter on the number that it satisfies, without waiting in between.
    ann.press(" \x1b[D\r");
    expect_row(&ann, 2, " 2 3 # #");
    assert_eq!(ann.rows().iter().filter(|row| row.contains("Mines left")).count(), 1);

    ann.press(DOWN).press(DOWN).press("\r").expect_prompt("again");
    let rows = ann.rows();
    assert!(board_row(&rows, 3).is_some() && !rows.concat().contains("Enter opens"), "{rows:#?}");
    ann.press("again\r").expect("Arrows or mouse");
    expect_row(&ann, 2, " # # # #");
}

#[test]
fn typed_commands_still_work_and_a_stray_enter_or_space_after_one_makes_no_move() {
    let machine = Machine::new();
    let (_server, ann) = join(&machine, 1);
    expect_row(&ann, 1, " 1 # # #");
    ann.press(UP).press(RIGHT).press("say hi\r\r \rflag 3 1\r");
    expect_row(&ann, 3, " F # # #");
    expect_row(&ann, 1, " 1 # # #");
}

#[test]
fn a_click_lands_on_its_cell_while_chat_arrives_and_a_teammates_move_is_marked() {
    let machine = Machine::new();
    let (server, ann) = join(&machine, 2);
    let bo = machine.seat(&server, "Bo");
    bo.expect("New game");
    expect_row(&ann, 3, " # # # #");
    ann.expect_prompt("ROW COL>");
    let (mine, safe) = (cell(&ann, 3, 1), cell(&ann, 2, 4));
    for number in 0..30 {
        bo.send(&format!("say line {number}"));
    }
    bo.send("step 1 3");
    expect_row(&ann, 1, " 1 #>1 #");
    assert_eq!(place_of(&ann, "<Bo> line 29").0, cell(&ann, 1, 1).0 - 2);
    assert_eq!(ann.rows().iter().filter(|row| row.starts_with("<Bo> line")).count(), 30);

    ann.click(RIGHT_BUTTON, mine).click(LEFT_BUTTON, (0, 0)).click(LEFT_BUTTON, safe);
    expect_row(&ann, 3, " F # # #");
    expect_row(&ann, 2, " # # #[1]");
}

#[test]
fn a_press_shows_before_the_server_answers() {
    let machine = Machine::new();
    let (server, ann) = join(&machine, 1);
    expect_row(&ann, 2, " # # # #");
    server.signal("STOP");
    ann.press(UP).press(DOWN).press("\r").press(RIGHT).press("\r");
    expect_row(&ann, 2, " _[_]# #");
    server.signal("CONT");
    expect_row(&ann, 2, " 2[3]# #");
}

#[test]
fn a_hint_marks_its_cell_and_takes_the_cursor_there() {
    let machine = Machine::new();
    let terminal = open(&machine, BEGINNER, 80);
    terminal.expect_prompt("ROW COL>").press("hint\r").expect("+#");
    let (row, column) = place_of(&terminal, "+#");
    assert_ne!(terminal.screen().cell(row, column + 1).unwrap().bgcolor(), Color::Default);
    terminal.press(UP).expect("[#");
    assert_eq!(place_of(&terminal, "[#"), (row, column));
}

#[test]
fn a_key_redraws_only_the_cells_that_it_changes() {
    let machine = Machine::new();
    let terminal = open(&machine, "solo --game mines --level expert --seed 1", 80);
    terminal.expect_prompt("ROW COL>").press(RIGHT).expect("Enter opens");
    let before = terminal.raw().len();
    let place = terminal.expect("At ");
    terminal.press(RIGHT).expect_that("a step", |rows| !rows.contains(&place));
    let written = &terminal.raw()[before..];
    assert!(!written.contains("# # #") && !written.contains("Mines left"), "{written:?}");
}

#[test]
fn an_expert_field_fits_80_by_24_in_colour() {
    let machine = Machine::new();
    let terminal = open(&machine, "solo --game mines --level expert --seed 1", 80);
    terminal.expect_prompt("step").press("flag 16 30\r").expect("Mines left: 98");
    terminal.expect_prompt("ROW COL>");
    let screen = terminal.screen();
    let rows: Vec<String> = screen.rows(0, 80).collect();
    let top = rows.iter().rposition(|row| row.starts_with("  1  ")).unwrap();
    assert!(rows[top - 1].trim_start().starts_with("1 2 3"), "{rows:#?}");
    for (number, row) in (1..=16).zip(&rows[top..]) {
        let words: Vec<&str> = row.split_whitespace().collect();
        assert_eq!((words[0], words.len()), (number.to_string().as_str(), 31));
    }
    let colour_of = |number: &str| {
        let cells = (top..top + 16).flat_map(|row| (4..64).map(move |col| (row as u16, col)));
        let mut cells = cells.map(|(row, col)| screen.cell(row, col).unwrap());
        cells.find(|cell| cell.contents() == number).unwrap().fgcolor()
    };
    assert_eq!(["1", "2"].map(colour_of), [Color::Idx(12), Color::Idx(2)]);
}

#[test]
fn a_large_field_scrolls_and_survives_any_change_of_size() {
    let machine = Machine::new();
    machine.write(
        "field",
        format!("o*{}\n", ".".repeat(253)) + &format!("{}\n", ".".repeat(255)).repeat(254),
    );
    let terminal = open(&machine, "solo --game mines --layout field", 80);
    terminal.expect("rows 1-14 of 255; columns 1-37 of 255");
    terminal.press(WHEEL_DOWN).expect("rows 4-17 of 255");
    terminal.press(&PAGE_DOWN.repeat(20)).press(&END.repeat(7)).press(" ").expect("[F]");
    terminal.expect("At 255 255");
    terminal.press("say still here\r").expect("<Player> still here");

    for (rows, columns) in [(16, 50), (40, 120), (20, 60)] {
        terminal.resize(rows, columns);
        let width = 4 + 2 * ((usize::from(columns) - 6) / 2);
        terminal.expect_that("the new width", |shown| {
            board_row(shown, 255).is_some_and(|row| row.len() + 4 == width && row.ends_with('F'))
        });
        terminal.expect_prompt("ROW COL>");
        let shown = terminal.screen().contents();
        assert_eq!(shown.matches("Mines left").count(), 1, "{shown}");
        assert!(terminal.rows().contains(&"<Player> still here".into()));
        assert_eq!(place_of(&terminal, "ROW COL>").0, rows - 1);
    }
    // Too small for a board, it is played by commands.
    terminal.resize(2, 3);
    terminal.resize(10, 80);
    terminal.expect_that("no board", |rows| {
        rows.iter().rev().take(10).all(|row| !row.contains("Arrows"))
    });
    terminal.press("flag 1 2\r").expect("Mines left: -1");
}

#[test]
fn every_way_out_of_a_field_gives_back_the_mouse_and_the_screen() {
    let machine = Machine::new();
    let leave = |leave: &dyn Fn(&Terminal)| {
        let mut terminal = open(&machine, BEGINNER, 80);
        terminal.expect_prompt("ROW COL>").press(RIGHT).expect("Enter opens");
        leave(&terminal);
        assert_eq!(terminal.wait(), 0);
        assert!(!terminal.rows().concat().contains("Mines left"));
    };
    for keys in ["quit\r", CTRL_C, CTRL_D] {
        leave(&|terminal| {
            terminal.press(keys);
        });
    }
    for signal in ["INT", "TERM", "HUP"] {
        leave(&|terminal| terminal.signal(signal));
    }
}

#[test]
fn a_dumb_terminal_gets_printed_fields() {
    let machine = Machine::new();
    let terminal = Terminal::spawn(machine.command(CLIENT, BEGINNER).env("TERM", "dumb"), 80);
    terminal.expect("Mines left: 10");
    terminal.press("field\r").expect_that("two fields", |rows| {
        rows.iter().filter(|row| row.contains("Mines left")).count() == 2
    });
    assert!(!terminal.raw().contains('\x1b'));
}

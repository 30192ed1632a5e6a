//! The Minesweeper model beyond the worked plays: its clock, bad cells and the largest field.

use std::time::Duration;

use switch_rules::mines::{Cell, Layout, Minesweeper, SizeError};

use crate::fields::{CORNER, seed};
use crate::support::on_small_stack;

const START: Duration = Duration::from_secs(50);

fn game(text: &str) -> Minesweeper {
    Minesweeper::new(Layout::from_text(text).unwrap(), START)
}

fn col(col: u8) -> Cell {
    Cell { row: 0, col }
}

#[test]
fn the_clock_runs_past_999_seconds_and_stops_at_a_loss() {
    let after = |millis| START + Duration::from_millis(millis);
    let mut game = game(".*.");
    assert_eq!(game.seconds(Duration::ZERO), 0);
    assert_eq!(game.seconds(after(1_000_999)), 1000);
    game.step(col(1), after(2_000_500)).unwrap();
    game.step(col(0), after(3_000_000)).unwrap();
    assert_eq!(game.elapsed(after(4_000_000)), Duration::from_millis(2_000_500));
}

#[test]
fn a_cell_off_the_field_is_an_error_and_changes_nothing() {
    let mut game = game(".*.");
    for cell in [col(3), Cell { row: 1, col: 0 }, Cell { row: 255, col: 255 }] {
        let errors = [
            game.step(cell, START).err(),
            game.toggle_flag(cell).err(),
            game.reach(&[col(0), cell]).err(),
            game.uncover(&[col(0), cell], START).err(),
            game.is_open(cell).err(),
            game.is_flagged(cell).err(),
            game.is_mine(cell).err(),
            game.number(cell).err(),
        ];
        assert_eq!(errors.to_vec(), vec![Some(SizeError::OffField { cell, rows: 1, cols: 3 }); 8]);
    }
    assert_eq!((game.opened(), game.flags()), (0, 0));
}

#[test]
fn reach_lists_each_hidden_cell_once_and_uncover_does_not_flood() {
    let mut game = game("....*.");
    game.uncover(&[col(0), col(0)], START).unwrap();
    assert_eq!(game.opened(), 1);
    let mut cells = game.reach(&[col(0), col(1), col(2), col(1), col(4)]).unwrap();
    cells.sort();
    assert_eq!(cells, [1, 2, 3, 4].map(col));
}

#[test]
fn nothing_is_reached_or_uncovered_after_the_end() {
    let mut game = game("*..");
    game.step(col(0), START).unwrap();
    assert_eq!(game.reach(&[col(2)]), Ok(vec![]));
    game.uncover(&[col(1), col(2)], START).unwrap();
    assert_eq!((game.opened(), game.is_won(), game.is_lost()), (0, false, true));
}

#[test]
fn moves_before_the_first_game_are_ignored_and_a_new_game_forgets_the_last() {
    let mut game = Minesweeper::default();
    game.step(CORNER, START).unwrap();
    assert_eq!((game.has_started(), game.is_over(), game.seconds(START)), (false, false, 0));
    game.start(1, 1, 0, seed(0), Duration::ZERO).unwrap();
    game.step(CORNER, START).unwrap();
    assert!(game.is_won());
    game.start(4, 5, 19, seed(0), START).unwrap();
    assert_eq!((game.is_over(), game.opened(), game.seconds(START)), (false, 0, 0));
    assert_eq!(game.layout().mines().count(), 19);
}

#[test]
fn an_oversized_field_is_refused_with_the_limit() {
    let refusal = Minesweeper::default().start(10_000, 10_000, 1, seed(0), START).unwrap_err();
    assert!(refusal.to_string().contains("255"));
}

#[test]
fn the_largest_flood_needs_no_stack() {
    on_small_stack(|| {
        let mut game = Minesweeper::default();
        game.start(255, 255, 0, seed(0), START).unwrap();
        game.step(Cell { row: 254, col: 254 }, START).unwrap();
        assert_eq!((game.opened(), game.is_won(), game.layout().bbbv()), (255 * 255, true, 1));
    });
}

//! The worked Minesweeper cases: plays for the model, positions for the solver.

use std::time::Duration;

use serde::Deserialize;
use switch_rules::mines::{
    Cell, HintError, Layout, Minesweeper, Sight, Tile, hint, next_steps, probabilities,
};

use crate::support::{cases, sight};

#[derive(Deserialize)]
struct Play {
    name: String,
    board: Layout,
    bbbv: usize,
    moves: Vec<(String, u8, u8)>,
    field: Vec<String>,
    flags: usize,
    state: String,
}

#[derive(Deserialize)]
struct Position {
    name: String,
    field: Vec<String>,
    total_mines: u64,
    safe: Option<Vec<Cell>>,
    mines: Option<Vec<Cell>>,
    probability: Option<Vec<Vec<Option<f64>>>>,
}

impl Position {
    fn sight(&self) -> Sight {
        sight(&self.field, self.total_mines)
    }
}

fn positions() -> Vec<Position> {
    cases(include_str!("../vectors/mines-positions.jsonl"), 20)
}

fn symbol(game: &Minesweeper, cell: Cell) -> char {
    let tile = match (game.is_open(cell).unwrap(), game.is_mine(cell).unwrap()) {
        (true, true) => Tile::Exploded,
        (true, false) => Tile::Open(game.number(cell).unwrap()),
        _ if game.is_flagged(cell).unwrap() => Tile::Flag,
        _ => Tile::Hidden,
    };
    tile.symbol()
}

#[test]
fn every_play_ends_as_worked_out() {
    for play in cases::<Play>(include_str!("../vectors/mines-plays.jsonl"), 20) {
        let (name, size) = (play.name, play.board.size());
        assert_eq!(play.board.bbbv(), play.bbbv, "{name}");
        let mut game = Minesweeper::new(play.board, Duration::ZERO);
        for (verb, row, col) in play.moves {
            match verb.as_str() {
                "step" => game.step(Cell { row, col }, Duration::ZERO).unwrap(),
                _ => game.toggle_flag(Cell { row, col }).unwrap(),
            }
        }
        let field: String =
            (0..size.cells()).map(|index| symbol(&game, size.cell(index))).collect();
        assert_eq!(field, play.field.concat(), "{name}");
        assert_eq!(game.flags(), play.flags, "{name}");
        let expected = (play.state == "won", play.state == "dead", play.state != "playing");
        assert_eq!((game.is_won(), game.is_lost(), game.is_over()), expected, "{name}");
    }
}

#[test]
fn every_position_has_the_worked_probabilities() {
    for position in positions() {
        let (name, sight) = (&position.name, position.sight());
        let Some(expected) = position.probability else {
            assert_eq!(probabilities(&sight), Err(HintError::Impossible), "{name}");
            continue;
        };
        let found = probabilities(&sight).unwrap();
        for (found, expected) in found.iter().zip(expected.concat()) {
            assert!((found.unwrap_or(-1.0) - expected.unwrap_or(-1.0)).abs() < 1e-9, "{name}");
        }
        let exactly = |risk| {
            let indices = (0..found.len()).filter(|&index| found[index] == Some(risk));
            Some(indices.map(|index| sight.size().cell(index)).collect())
        };
        assert_eq!((exactly(0.0), exactly(1.0)), (position.safe, position.mines), "{name}");
    }
}

#[test]
fn hints_and_bots_take_a_safe_cell_whenever_there_is_one() {
    for position in positions() {
        let (name, sight) = (&position.name, position.sight());
        let (Some(safe), Some(grid)) = (position.safe, position.probability) else {
            assert_eq!(hint(&sight), Err(HintError::Impossible), "{name}");
            continue;
        };
        let least = grid.concat().into_iter().flatten().fold(1.0, f64::min);
        if least == 1.0 {
            assert_eq!(hint(&sight), Err(HintError::Cleared), "{name}");
            assert_eq!(next_steps(&sight), [], "{name}");
            continue;
        }
        let (hint, steps) = (hint(&sight).unwrap(), next_steps(&sight));
        let worked = grid[usize::from(hint.cell.row)][usize::from(hint.cell.col)].unwrap();
        assert!((hint.risk - least).abs() < 1e-9 && (worked - least).abs() < 1e-9, "{name}");
        assert_eq!(hint.risk == 0.0, !safe.is_empty(), "{name}");
        if safe.is_empty() {
            assert_eq!(steps.len(), 1, "{name}");
        } else {
            assert!(!steps.is_empty() && steps.iter().all(|step| safe.contains(step)), "{name}");
        }
    }
}

#[test]
fn a_hint_names_the_mine_total_only_where_nothing_else_settles_it() {
    let by_total = ["eight", "count-clears-walled-cell", "count-low", "count-high"];
    for position in positions() {
        let name = position.name.as_str();
        let said = hint(&position.sight()).is_ok_and(|hint| hint.reason.contains("mine total"));
        assert_eq!(said, by_total.contains(&name) || name.ends_with("endgame-count"), "{name}");
    }
}

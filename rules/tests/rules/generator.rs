//! Generated fields: no-guess by a check that shares nothing with the solver, even, and repeatable.

use std::collections::{BTreeSet, HashSet};

use switch_rules::mines::{
    Cell, GenerateError, Layout, Level, Placement, Size, Tile, generate, hint,
};

use crate::fields::{Player, cells, seed, size};
use crate::support::on_small_stack;

fn no_guess(size: Size, number: u64) -> Result<Layout, GenerateError> {
    generate(size, Placement::NoGuess, seed(number))
}

/// A number's undecided neighbours, and the mines among them.
type Clue = (Vec<Cell>, usize);

/// The cells that are the same, mine or not, in every way to meet two clues, found by trying all.
fn forced(first: &Clue, second: &Clue) -> Vec<(Cell, bool)> {
    let cells = Vec::from_iter(first.0.iter().chain(&second.0).copied().collect::<BTreeSet<_>>());
    let mask =
        |clue: &Clue| clue.0.iter().map(|c| 1 << cells.binary_search(c).unwrap()).sum::<u32>();
    let sums = [(mask(first), first.1), (mask(second), second.1)];
    let fits =
        |way: &u32| sums.iter().all(|(mask, sum)| (way & mask).count_ones() as usize == *sum);
    let ways = (0..1 << cells.len()).filter(fits);
    let (always, ever) = ways.fold((u32::MAX, 0), |(always, ever), way| (always & way, ever | way));
    let fixed = cells.iter().enumerate().filter(|(bit, _)| (always ^ ever) >> bit & 1 == 0);
    fixed.map(|(bit, &cell)| (cell, always >> bit & 1 == 1)).collect()
}

/// Plays from the opening, on nothing but what [`forced`] and the mine total prove.
fn clears_without_guessing(layout: &Layout) -> bool {
    let (size, mut player, mut mines) =
        (layout.size(), Player::new(layout.clone()), HashSet::new());
    while !player.game.is_over() && mines.len() < size.mines() {
        let clue = |cell| {
            let Ok(Tile::Open(number)) = player.sight.get(cell) else { return None };
            let hidden = size.neighbours(cell).filter(|&c| player.sight.get(c) == Ok(Tile::Hidden));
            let (known, undecided): (Vec<_>, Vec<_>) = hidden.partition(|c| mines.contains(c));
            (!undecided.is_empty()).then(|| (undecided, usize::from(number) - known.len()))
        };
        let clues: Vec<Clue> = cells(size).filter_map(clue).collect();
        let mut found: Vec<_> = clues.iter().flat_map(|clue| forced(clue, clue)).collect();
        if found.is_empty() {
            for (index, first) in clues.iter().enumerate() {
                let sharing =
                    clues[..index].iter().filter(|c| c.0.iter().any(|c| first.0.contains(c)));
                found.extend(sharing.flat_map(|second| forced(first, second)));
            }
        }
        if found.is_empty() {
            return false;
        }
        mines.extend(found.iter().filter(|(_, mine)| *mine).map(|(cell, _)| *cell));
        player.step(&Vec::from_iter(found.iter().filter(|(_, mine)| !mine).map(|(cell, _)| *cell)));
    }
    !player.game.is_lost()
}

#[test]
fn no_guess_fields_pass_a_check_that_most_ordinary_fields_fail() {
    let sizes =
        Level::ALL.iter().map(|level| level.size()).chain([size(16, 30, 170), size(3, 60, 40)]);
    for size in sizes {
        for number in 0..40 {
            let layout = no_guess(size, number).unwrap();
            assert_eq!((layout.size(), layout.mines().count()), (size, size.mines()));
            assert!(clears_without_guessing(&layout), "seed {number}:\n{layout}");
        }
    }
    let ordinary =
        (0..40).map(|n| generate(Level::Expert.size(), Placement::Opening, seed(n)).unwrap());
    assert!(ordinary.filter(clears_without_guessing).count() < 15);
}

#[test]
fn at_rising_density_a_field_is_no_guess_or_refused() {
    for (rows, cols) in [(1, 1), (1, 2), (1, 9), (2, 2), (7, 2), (3, 3), (4, 5), (9, 9)] {
        for mines in 0..rows * cols {
            match no_guess(size(rows, cols, mines), mines) {
                Ok(layout) => assert!(clears_without_guessing(&layout), "{layout}"),
                Err(error) => assert!(rows.min(cols) < 4 || rows * cols - mines < 4, "{error}"),
            }
        }
    }
}

#[test]
fn a_refusal_names_the_ways_out_and_they_work() {
    let size = size(9, 9, 79);
    let message = no_guess(size, 0).unwrap_err().to_string();
    for way in
        ["9 by 9 with 79 mines", "fewer mines", "--placement opening", "--placement anywhere"]
    {
        assert!(message.contains(way), "{message}");
    }
    assert!(generate(size, Placement::Opening, seed(0)).unwrap().opening().is_some());
    assert!(generate(size, Placement::Anywhere, seed(0)).unwrap().opening().is_none());
}

#[test]
fn hints_alone_clear_a_no_guess_field() {
    for number in 0..5 {
        let mut player = Player::new(no_guess(Level::Expert.size(), number).unwrap());
        while !player.game.is_won() {
            let hint = hint(&player.sight).unwrap();
            assert_eq!((hint.risk, player.game.is_mine(hint.cell)), (0.0, Ok(false)));
            player.step(&[hint.cell]);
        }
    }
}

#[test]
fn the_opening_is_a_zero_and_leaves_something_to_play() {
    for placement in [Placement::NoGuess, Placement::Opening] {
        for size in [Level::Beginner.size(), size(5, 5, 2), size(9, 9, 3), size(6, 6, 24)] {
            for number in 0..100 {
                let layout = generate(size, placement, seed(number)).unwrap();
                let (opening, game) = (layout.opening().unwrap(), Player::new(layout).game);
                assert_eq!(
                    (game.number(opening), game.is_over()),
                    (Ok(0), false),
                    "{}",
                    game.layout()
                );
            }
        }
    }
}

#[test]
fn mines_are_spread_evenly_edges_included() {
    let size = size(100, 100, 2000);
    let mut counts = vec![0u32; size.cells()];
    for number in 0..100 {
        for mine in no_guess(size, number).unwrap().mines() {
            counts[size.index(mine).unwrap()] += 1;
        }
    }
    let assert_even = |name: String, part: &dyn Fn(Cell) -> bool| {
        let part = Vec::from_iter(cells(size).zip(&counts).filter(|&(cell, _)| part(cell)));
        let (draws, mines) = (100.0 * part.len() as f64, part.iter().map(|p| p.1).sum::<u32>());
        let deviations = (f64::from(mines) - 0.2 * draws) / (0.2 * 0.8 * draws).sqrt();
        assert!(deviations.abs() < 4.0, "{name} is {deviations:.1} standard deviations out");
    };
    for n in 0..100 {
        assert_even(format!("row {n}"), &|cell| cell.row == n);
        assert_even(format!("column {n}"), &|cell| cell.col == n);
        assert_even(format!("block {n}"), &|cell| cell.row / 10 * 10 + cell.col / 10 == n);
    }
    for n in 0..50 {
        assert_even(format!("ring {n}"), &|c| c.row.min(c.col).min(99 - c.row.max(c.col)) == n);
    }
}

#[test]
fn expert_fields_are_not_made_easy() {
    for (mines, least) in [(99, 160), (170, 185)] {
        let total: usize = (0..200).map(|n| no_guess(size(16, 30, mines), n).unwrap().bbbv()).sum();
        assert!(total / 200 >= least, "a mean 3BV of {} with {mines} mines", total / 200);
    }
}

#[test]
fn a_seed_fixes_the_field() {
    let field = |number| no_guess(size(4, 12, 12), number).unwrap().to_string();
    assert_eq!(field(1), "*...........\n*.....*...**\n*..o..**.*..\n*....**.....");
    assert_eq!((0..50).map(field).collect::<HashSet<_>>().len(), 50);
}

#[test]
fn the_largest_field_is_generated_and_played_on_a_small_stack() {
    on_small_stack(|| {
        for mines in [1, 13_000, 60_000] {
            assert!(Player::new(no_guess(size(255, 255, mines), 0).unwrap()).autoplay(|_| {}));
        }
    });
}

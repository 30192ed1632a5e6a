//! Probabilities, hints and bots: against brute force, in words, and on positions built to be hard.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use switch_rules::mines::{Cell, HintError, Level, Sight, Tile, hint, next_steps, probabilities};

use crate::fields::{Player, cells, peek, safe_corner_fields, size};
use crate::support::{on_small_stack, sight};

/// Tries every set of hidden cells.
fn brute_force(sight: &Sight) -> Result<Vec<Option<f64>>, HintError> {
    let size = sight.size();
    let mut hidden = 0u32;
    let mut sums = Vec::new();
    for (index, tile) in sight.tiles().iter().enumerate() {
        let round = size.neighbours(size.cell(index)).map(|cell| 1 << size.index(cell).unwrap());
        match *tile {
            Tile::Open(number) => sums.push((round.sum(), u32::from(number))),
            _ => hidden |= 1 << index,
        }
    }
    sums.push((hidden, size.mines() as u32));
    let subsets = std::iter::successors(Some(hidden), |set| Some(set.checked_sub(1)? & hidden));
    let fits = |set: &u32| sums.iter().all(|(cells, sum)| (set & cells).count_ones() == *sum);
    let ways: Vec<u32> = subsets.filter(fits).collect();
    let share =
        |bit| ways.iter().filter(|&way| way >> bit & 1 == 1).count() as f64 / ways.len() as f64;
    let risks = (0..size.cells()).map(|bit| (hidden >> bit & 1 == 1).then(|| share(bit)));
    if ways.is_empty() { Err(HintError::Impossible) } else { Ok(risks.collect()) }
}

/// Up to 20 cells. One in four has a number falsified, which mostly makes it impossible.
fn small_positions() -> impl Strategy<Value = Sight> {
    (1..5u64, 2..6u64, any::<u64>(), any::<[u32; 2]>(), 0..40u8).prop_map(
        |(rows, cols, number, [a, b], lie)| {
            let size = size(rows, cols, 1 + number % (rows * cols / 2));
            let mut sight =
                peek(size, number, |cell| (a & (b | a >> 9)) >> size.index(cell).unwrap() & 1 == 1);
            if lie < 10 {
                sight.set(size.cell(b as usize % size.cells()), Tile::Open(lie)).unwrap();
            }
            sight
        },
    )
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn small_positions_agree_with_brute_force(sight in small_positions()) {
        let Ok(expected) = brute_force(&sight) else {
            prop_assert_eq!(probabilities(&sight), Err(HintError::Impossible));
            prop_assert_eq!(hint(&sight), Err(HintError::Impossible));
            let hidden = |&cell: &Cell| sight.get(cell) == Ok(Tile::Hidden);
            prop_assert!(next_steps(&sight).iter().all(hidden));
            return Ok(());
        };
        for (found, expected) in probabilities(&sight).unwrap().into_iter().zip(&expected) {
            prop_assert_eq!(found == Some(0.0), *expected == Some(0.0));
            prop_assert!((found.unwrap_or(-1.0) - expected.unwrap_or(-1.0)).abs() < 1e-12);
        }
        let risk = |cell| expected[sight.size().index(cell).unwrap()].unwrap();
        let least = expected.iter().flatten().copied().fold(1.0, f64::min);
        let steps = next_steps(&sight);
        prop_assert_eq!(steps.is_empty(), least == 1.0);
        prop_assert!(steps.iter().all(|&step| risk(step) < 1.0 && (risk(step) == 0.0) == (least == 0.0)));
        match hint(&sight) {
            Ok(hint) => prop_assert!((hint.risk - least).abs() < 1e-12 && risk(hint.cell) == least),
            Err(error) => prop_assert_eq!((error, least), (HintError::Cleared, 1.0)),
        }
    }
}

#[test]
fn a_hint_gives_its_reason_in_words() {
    let cases: [(&[&str], u64, &str); 6] = [
        (&["0F#"], 1, "1 2: the 0 at 1 1 touches no mine"),
        (&["1#1##"], 2, "1 4: the 1 at 1 3 is already met by the certain mine at 1 2"),
        (
            &["####", "####", "11##"],
            3,
            "2 3: the 1 at 3 1 must have a mine among the cells that it shares with the 1 at 3 2, \
             and that is all that the 1 at 3 2 can take",
        ),
        (
            &["#1#1#", "1###2", "#1###", "#####"],
            5,
            "2 3: with a mine there, the 1 at 1 2, the 1 at 1 4, the 1 at 3 2 and the numbers \
             nearby could not all be right",
        ),
        (
            &["#1##"],
            1,
            "1 4: only the mine total settles it: with a mine there, the numbers and a total \
             of 1 could not both be right",
        ),
        (&["#1#"], 1, "1 1: no cell is provably safe, and none is less likely to hold a mine"),
    ];
    for (rows, mines, words) in cases {
        let hint = hint(&sight(rows, mines)).unwrap();
        assert_eq!(format!("{}: {}", hint.cell, hint.reason), words);
    }
}

#[test]
fn a_hint_lists_the_cells_that_its_reason_names() {
    let cases: [(&[&str], u64, &str, &str); 4] = [
        (&["1#1##"], 2, "1 3", "1 2"),
        (&["####", "####", "11##"], 3, "3 1, 3 2", ""),
        (&["#1#1#", "1###2", "#1###", "#####"], 5, "1 2, 1 4, 3 2", ""),
        (&["#1#"], 1, "", ""),
    ];
    let list = |cells: &[Cell]| Vec::from_iter(cells.iter().map(Cell::to_string)).join(", ");
    for (rows, total, numbers, mines) in cases {
        let hint = hint(&sight(rows, total)).unwrap();
        assert_eq!([list(&hint.numbers), list(&hint.mines)], [numbers, mines], "{}", hint.reason);
    }
}

#[test]
fn thousands_of_regions_are_counted_exactly() {
    on_small_stack(|| {
        let sight = peek(size(255, 255, 13_000), 0, |cell| {
            cell.row % 4 == 1 && cell.col % 4 == 1 && cell.row < 100
        });
        assert_consistent(&sight);
        // Neighbouring numbers share a cell here, so regions have several possible totals.
        let sight = peek(size(255, 255, 13_000), 0, |cell| {
            cell.row % 4 == 1 && [1, 3].contains(&(cell.col % 6))
        });
        assert_consistent(&sight);
    });
}

/// The chances round each number add up to it, and all of them to the mine total.
fn assert_consistent(sight: &Sight) {
    let (size, risks) = (sight.size(), probabilities(sight).unwrap());
    let total: f64 = risks.iter().flatten().sum();
    assert!((total - size.mines() as f64).abs() < 1e-6, "{total}");
    for cell in cells(size) {
        if let Ok(Tile::Open(number)) = sight.get(cell) {
            let round: f64 =
                size.neighbours(cell).filter_map(|c| risks[size.index(c).unwrap()]).sum();
            assert!((round - f64::from(number)).abs() < 1e-9);
        }
    }
}

#[test]
fn a_position_too_hard_to_count_is_refused_but_a_bot_still_guesses() {
    on_small_stack(|| {
        let size = size(255, 255, 30_000);
        let mut sight = peek(size, 0, |cell| cell.row % 2 == 1 && cell.col % 2 == 1);
        for cell in cells(size) {
            if matches!(sight.get(cell), Ok(Tile::Open(0..=2 | 6..))) {
                sight.set(cell, Tile::Hidden).unwrap();
            }
        }
        assert_eq!(probabilities(&sight), Err(HintError::TooHard));
        assert_eq!(hint(&sight), Err(HintError::TooHard));
        let steps = next_steps(&sight);
        assert_eq!(Vec::from_iter(steps.iter().map(|&step| sight.get(step))), [Ok(Tile::Hidden)]);

        // A proof does not need the count.
        sight.set(Cell { row: 0, col: 0 }, Tile::Open(0)).unwrap();
        assert_eq!(hint(&sight).map(|hint| hint.risk), Ok(0.0));
    });
}

#[test]
fn the_bot_wins_its_share_of_ordinary_expert_fields() {
    let fields = safe_corner_fields(Level::Expert.size(), 0).take(400);
    let wins = fields.map(|layout| Player::new(layout).autoplay(|_| {})).filter(|&won| won).count();
    assert!((130..200).contains(&wins), "{wins} of 400");
}

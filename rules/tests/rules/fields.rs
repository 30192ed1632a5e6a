//! What the Minesweeper tests and the benchmark share: seeds, and a game beside its player's sight.

use std::time::Duration;

use switch_rules::mines::{
    Cell, Layout, Minesweeper, Placement, Sight, Size, Tile, generate, next_steps,
};

pub const CORNER: Cell = Cell { row: 0, col: 0 };

pub fn seed(number: u64) -> [u8; 32] {
    let mut seed = [0; 32];
    seed[..8].copy_from_slice(&number.to_le_bytes());
    seed
}

pub fn size(rows: u64, cols: u64, mines: u64) -> Size {
    Size::new(rows, cols, mines).unwrap()
}

/// Uniformly random fields, less those with a mine in [`CORNER`].
pub fn safe_corner_fields(size: Size, first_seed: u64) -> impl Iterator<Item = Layout> {
    let fields = (first_seed..).map(move |n| generate(size, Placement::Anywhere, seed(n)).unwrap());
    fields.filter(|layout| layout.mines().next() != Some(CORNER))
}

pub struct Player {
    pub game: Minesweeper,
    pub sight: Sight,
}

impl Player {
    /// Begins with a step on the opening, or else on [`CORNER`].
    pub fn new(layout: Layout) -> Self {
        let (sight, first) = (Sight::new(layout.size()), layout.opening().unwrap_or(CORNER));
        let mut player = Self { game: Minesweeper::new(layout, Duration::ZERO), sight };
        player.step(&[first]);
        player
    }

    pub fn step(&mut self, steps: &[Cell]) {
        let cells = self.game.reach(steps).unwrap();
        self.game.uncover(&cells, Duration::ZERO).unwrap();
        for cell in cells {
            let number = Tile::Open(self.game.number(cell).unwrap());
            let tile = if self.game.is_mine(cell).unwrap() { Tile::Exploded } else { number };
            self.sight.set(cell, tile).unwrap();
        }
    }

    /// Lets the bot play to the end, shows `watch` each position that it meets, and says if it won.
    pub fn autoplay(mut self, mut watch: impl FnMut(&Self)) -> bool {
        while !self.game.is_over() {
            watch(&self);
            let opened = self.game.opened();
            self.step(&next_steps(&self.sight));
            assert!(self.game.is_lost() || self.game.opened() > opened, "the bot made no move");
        }
        self.game.is_won()
    }
}

pub fn cells(size: Size) -> impl Iterator<Item = Cell> {
    (0..size.cells()).map(move |index| size.cell(index))
}

/// A random field with the safe cells that `shown` picks open, and no floods.
pub fn peek(size: Size, number: u64, shown: impl Fn(Cell) -> bool) -> Sight {
    let layout = generate(size, Placement::Anywhere, seed(number)).unwrap();
    let (game, mut sight) = (Minesweeper::new(layout, Duration::ZERO), Sight::new(size));
    for cell in cells(size).filter(|&cell| shown(cell) && !game.is_mine(cell).unwrap()) {
        sight.set(cell, Tile::Open(game.number(cell).unwrap())).unwrap();
    }
    sight
}

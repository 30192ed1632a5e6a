//! A minefield as it looks. Hints and bots work from this alone, so they cannot cheat.

use super::{Cell, Size, SizeError};

/// How one cell looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Hidden,
    Flag,
    /// Open, with the number of mines that touch it.
    Open(u8),
    /// The mine that was stepped on.
    Exploded,
    /// After the end: a mine without a flag.
    Mine,
    /// After the end: a flag without a mine.
    WrongFlag,
}

impl Tile {
    /// The tile's character in a row of text.
    pub fn symbol(self) -> char {
        match self {
            Self::Hidden => '#',
            Self::Flag | Self::WrongFlag => 'F',
            Self::Open(number) => char::from_digit(number.into(), 9).unwrap_or('?'),
            Self::Exploded => 'X',
            Self::Mine => '*',
        }
    }
}

/// Every tile of a field, with running counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sight {
    size: Size,
    tiles: Vec<Tile>,
    flags: usize,
    opened: usize,
}

impl Sight {
    /// A field with every cell hidden.
    pub fn new(size: Size) -> Self {
        Self { size, tiles: vec![Tile::Hidden; size.cells()], flags: 0, opened: 0 }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles in row-major order.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub fn flags(&self) -> usize {
        self.flags
    }

    /// How many safe cells are open.
    pub fn opened(&self) -> usize {
        self.opened
    }

    pub fn get(&self, cell: Cell) -> Result<Tile, SizeError> {
        Ok(self.tiles[self.size.index(cell)?])
    }

    pub fn set(&mut self, cell: Cell, tile: Tile) -> Result<(), SizeError> {
        let old = std::mem::replace(&mut self.tiles[self.size.index(cell)?], tile);
        let flag = |tile| usize::from(matches!(tile, Tile::Flag | Tile::WrongFlag));
        let open = |tile| usize::from(matches!(tile, Tile::Open(_)));
        self.flags = self.flags + flag(tile) - flag(old);
        self.opened = self.opened + open(tile) - open(old);
        Ok(())
    }

    /// A string of [`Tile::symbol`]s for each row.
    pub fn rows(&self) -> Vec<String> {
        let text = |row: &[Tile]| row.iter().map(|tile| tile.symbol()).collect();
        self.tiles.chunks(self.size.cols()).map(text).collect()
    }
}

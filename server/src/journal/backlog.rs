//! Finished games that have yet to be stored. Unless the disk is failing, that is one turn's.

use super::filing::Filing;
use super::wal::PAGE_BYTES;

/// While the disk fails, games are held up to this many bytes, and later ones are lost.
const MOST_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(super) struct Backlog {
    games: Vec<Filing>,
    bytes: usize,
    lost: usize,
}

impl Backlog {
    pub fn games(&self) -> &[Filing] {
        &self.games
    }

    /// About how much filing them writes: their own bytes, and a page of each relation and index.
    pub fn bytes_to_write(&self) -> usize {
        if self.games.is_empty() { 0 } else { self.bytes + 8 * PAGE_BYTES }
    }

    /// How many have been given up since the start.
    pub fn lost(&self) -> usize {
        self.lost
    }

    pub fn add(&mut self, game: Filing) {
        self.bytes += game.bytes();
        self.games.push(game);
    }

    /// They have been stored.
    pub fn clear(&mut self) {
        self.games = Vec::new();
        self.bytes = 0;
    }

    /// They have not been stored, so only as many as fit stay.
    pub fn shed_excess(&mut self) {
        while self.bytes > MOST_BYTES
            && let Some(game) = self.games.pop()
        {
            self.bytes -= game.bytes();
            self.lost += 1;
        }
    }
}

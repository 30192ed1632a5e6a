//! Libraries that need no table: playing [`cards`], and Minesweeper's model, generator and solver
//! in [`mines`]. Nothing here does IO, reads a clock or draws on a global generator.

pub mod cards;
pub mod mines;

mod lines;

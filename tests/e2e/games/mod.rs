//! Each game, played through the real programs.

mod classic;
mod mines;
mod sets;
mod shed;

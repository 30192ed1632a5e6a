//! Cards and Minesweeper, through their public API.

mod cards;
mod fields;
mod generator;
mod layouts;
mod model;
mod solver;
mod support;
mod worked;

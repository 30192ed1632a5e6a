//! The programs at a terminal.

mod board;
mod host;
mod player;

use vt100::Color;

use crate::harness::{CLIENT, Machine, Terminal};

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";

/// Runs the client.
fn open(machine: &Machine, arguments: &str, columns: u16) -> Terminal {
    Terminal::spawn(&machine.command(CLIENT, arguments), columns)
}

/// The row and column in view at which the last `text` starts.
fn place_of(terminal: &Terminal, text: &str) -> (u16, u16) {
    let rows: Vec<String> = terminal.screen().rows(0, u16::MAX).collect();
    let row = rows.iter().rposition(|row| row.contains(text)).unwrap();
    let column = rows[row].split_once(text).unwrap().0.chars().count();
    (row as u16, column as u16)
}

fn colour_of(terminal: &Terminal, text: &str) -> Color {
    let (row, column) = place_of(terminal, text);
    terminal.screen().cell(row, column).unwrap().fgcolor()
}

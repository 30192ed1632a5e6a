//! The shared log's fixed lines. Scripts depend on them.

use super::Card;
use crate::Name;

pub fn round(number: u16) -> String {
    format!("-Starting ROUND {number}-")
}

pub fn switch(from: &Name, card: Card, to: &Name) -> String {
    format!("switch from {from}: card {card}, switch to {to}")
}

pub fn winner(name: &Name, points: u32) -> String {
    format!("Winner is: {name} with {points} points")
}

//! The shared log's fixed lines. Scripts depend on them.

use std::fmt::{Display, from_fn};

use super::Card;
use crate::Name;

pub fn round(number: u16) -> impl Display {
    from_fn(move |f| write!(f, "-Starting ROUND {number}-"))
}

pub fn switch(from: &Name, card: Card, to: &Name) -> impl Display {
    from_fn(move |f| write!(f, "switch from {from}: card {card}, switch to {to}"))
}

pub fn winner(name: &Name, points: u32) -> impl Display {
    from_fn(move |f| write!(f, "Winner is: {name} with {points} points"))
}

//! Shed: the Switch that people know, in which the first to play all their cards wins.

mod bot;
mod card_set;
mod dealer;
mod info;
mod position;
mod rules;
mod unseen;
mod view;
mod wire;
mod words;

pub use position::{Direction, Effect, Position};
pub use rules::Shed;
pub use view::ShedView;
pub use wire::{Leftover, NoOptions, ShedAction, ShedDealt, ShedOffer, ShedRefusal, ShedStep};

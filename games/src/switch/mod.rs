//! SWITCH itself: `classic`, where the cards pass by themselves, and `sets`, where players choose.

mod bot;
mod info;
pub mod lines;
mod rules;
mod variant;
mod view;
mod wire;
mod words;

pub use rules::Switch;
pub use variant::set_bonus;
pub use view::SwitchView;
pub use wire::{Holding, Pass, Rounds, SwitchOffer, SwitchRefusal, SwitchStep};

pub type Classic = Switch<false>;
pub type Sets = Switch<true>;

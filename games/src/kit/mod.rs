//! What a game is written against, and what turns any game that is into a [`Game`] and a [`Seen`].

pub mod cards;
pub mod prose;

mod chance;
mod fact;
mod follow;
mod game;
mod grid;
mod house;
mod info;
mod kind;
mod list;
mod play;
mod report;
mod rules;
mod seen;
mod transcript;
mod view;
mod words;

pub use chance::{Chance, Series, Setup};
pub use fact::Facts;
pub use follow::Follow;
pub use game::Game;
pub use grid::{Glyph, Grid, Mark, Press};
pub use house::{BadOptions, House, Options};
pub use info::{Contest, Info, Tempo, Verb};
pub use list::Listing;
pub(crate) use list::{concrete, games};
pub use play::{Effort, Play};
pub use report::{Line, Look, Report, Tone};
pub use rules::{
    ActionOf, Awaiting, Corrupt, DealtOf, Judgement, Mover, Rules, ShownOf, StepOf, places,
};
pub use seen::{Hint, Seen};
pub use transcript::{Audience, Transcript};
pub use view::{Inconsistent, View};
pub use words::{Intent, Mistake, Scene, Summary, Words};

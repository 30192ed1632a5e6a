//! What a SWITCH player may know.

pub mod mines;

mod keywords;

pub use keywords::UnknownWord;
use keywords::keywords;

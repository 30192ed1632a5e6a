//! Options, names and files, as people write them.

pub mod layouts;
mod names;
mod options;
mod readme;

//! Tables: who sits where, and who may do what.

mod control;
mod lobby;

//! A session, against a server that the test plays by hand.

mod audit;
mod console;
mod records;
mod requests;
mod script;
mod stage;
mod table;
mod timers;

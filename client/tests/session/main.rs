//! A session, against a server that the test plays by hand.

mod audit;
mod console;
mod requests;
mod script;
mod stage;
mod table;
mod timers;

//! End-to-end tests: the real programs, over real sockets. `harness` says how to write one.

mod harness;
mod party;

mod consoles;
mod games;
mod inputs;
mod network;
mod storage;
mod tables;

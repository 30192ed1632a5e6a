//! What only the dealer knows.

pub mod mines;

//! The frames between the relay and its driver: a big-endian `u16` length, a tag, a byte a field.

/// To one client: its seat, then 13 cards.
pub const DEALT_LEN: usize = 17;
/// To the relay: a place in the hand.
pub const PASS_LEN: usize = 4;
/// To the table: from, to, card.
pub const SWITCHED_LEN: usize = 6;

//! The SWITCH line client: commands, wording, terminal and reconnection.

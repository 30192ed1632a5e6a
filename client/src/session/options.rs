//! What a session is given at its start.

use switch_protocol::{Name, Secret, Wish};

use super::Mode;

/// Who plays, and how.
#[derive(Clone, Debug)]
pub struct Options {
    pub name: Name,
    /// The person's identity with this server. At the host's console it is the host's key.
    pub token: Secret,
    /// The same for every name that this device uses with this server.
    pub device: Secret,
    /// Fresh for each session. Its shares of every deal are drawn from it.
    pub randomness: Secret,
    /// [`Wish::Console`] makes the session the host's console.
    pub wish: Wish,
    /// Commands come from a script, so each waits until the one before has taken effect.
    pub scripted: bool,
    pub mode: Mode,
}

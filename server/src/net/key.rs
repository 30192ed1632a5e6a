//! The file that holds the server's long-lived key.

use std::io::{self, ErrorKind};
use std::path::Path;

use switch_protocol::channel::ServerKey;
use switch_protocol::private;

/// In the data directory: the private key, in hexadecimal.
pub const KEY_FILE: &str = "server-key";

const WAYS_OUT: &str = "players know the server by it, so put it back from a backup, or start once with --new-key, after which they count as newcomers";

/// Why there is no key to serve with.
#[derive(Debug, thiserror::Error)]
pub enum KeyError {
    /// The file is absent or empty, though games are stored.
    #[error("the file {KEY_FILE} is missing or empty, though games are stored; {WAYS_OUT}")]
    Missing,
    /// The file holds something else.
    #[error("the file {KEY_FILE} is damaged; {WAYS_OUT}")]
    Damaged,
    /// The file is there, and cannot be opened.
    #[error("the file {KEY_FILE} cannot be read: {0}")]
    Unreadable(io::Error),
    /// There has been no key, and the disk takes none.
    #[error("{0}")]
    Unwritable(io::Error),
}

/// What to do where no key is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfLost {
    /// Games are stored, so a key has been lost.
    Fail,
    /// Nothing is stored, so a missing key is made. A damaged one is still an error.
    Begin,
    /// The host has asked for a new key in place of a missing or damaged one.
    Replace,
}

/// The key kept in `directory`. A sound key is never replaced.
pub fn load_key(directory: &Path, if_lost: IfLost) -> Result<ServerKey, KeyError> {
    let path = directory.join(KEY_FILE);
    let kept = match std::fs::read(&path) {
        Ok(bytes) => bytes,
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Vec::new()
        }
        Err(cause) => return Err(KeyError::Unreadable(cause)),
    };
    if let Ok(secret) = String::from_utf8_lossy(&kept).parse() {
        return Ok(ServerKey::new(secret));
    }
    match if_lost {
        IfLost::Fail if kept.is_empty() => return Err(KeyError::Missing),
        IfLost::Begin | IfLost::Replace if kept.is_empty() => {}
        IfLost::Fail | IfLost::Begin => return Err(KeyError::Damaged),
        // It may yet be mended, so it is set aside and not overwritten.
        IfLost::Replace => {
            std::fs::rename(&path, path.with_extension("damaged")).map_err(KeyError::Unwritable)?
        }
    }
    private::secret(&path).map(ServerKey::new).map_err(KeyError::Unwritable)
}

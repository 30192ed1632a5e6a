//! Why a session is over.

use switch_games::{Farewell, Inconsistent, Refusal};

use crate::wording;

/// Why a session is over. It prints as the cause in an `error:` line.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Exit {
    /// The player quit, or their script has ended.
    #[error("the player has finished")]
    Finished,
    /// The server closed the connection, and said why.
    #[error("{}", wording::farewell(.0))]
    Dismissed(Farewell),
    /// The server told of a game in a way that its rules do not allow.
    #[error("the server is faulty: {0}")]
    Faulty(#[from] Inconsistent),
    /// The first game of `solo` could not be laid.
    #[error("{0}")]
    NoGame(Refusal),
}

impl Exit {
    /// Whether the same server may take the player under another name.
    pub fn wants_another_name(&self) -> bool {
        matches!(
            self,
            Self::Dismissed(
                Farewell::BadName(_) | Farewell::NameTaken(_) | Farewell::NotAdmitted(_)
            )
        )
    }

    /// Whether the same greeting may succeed a moment later.
    pub fn may_pass(&self) -> bool {
        matches!(self, Self::Dismissed(Farewell::Full))
    }
}

//! What the host's console knows of the whole server.

use std::time::Duration;

use switch_games::Overview;

const ASK_EVERY: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub(super) struct Oversight {
    overview: Option<Overview>,
    next_ask: Duration,
    wants_invitation: bool,
}

impl Oversight {
    pub fn overview(&self) -> Option<&Overview> {
        self.overview.as_ref()
    }

    pub fn update(&mut self, overview: Overview) {
        self.overview = Some(overview);
    }

    /// Whether to ask for an overview now. If so, the next is due a second later.
    pub fn take_due(&mut self, now: Duration) -> bool {
        let is_due = now >= self.next_ask;
        if is_due {
            self.next_ask = now + ASK_EVERY;
        }
        is_due
    }

    pub fn invite(&mut self) {
        self.wants_invitation = true;
    }

    pub fn take_invite_wish(&mut self) -> bool {
        std::mem::take(&mut self.wants_invitation)
    }
}

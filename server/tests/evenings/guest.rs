//! One player in the room: their client, if it runs, and its connection.

use std::time::Duration;

use switch_client::{Exit, Session};
use switch_games::{Report, Seen, ServerMessage, TableInfo};
use switch_protocol::frame::Decoder;
use switch_protocol::{Digest, Name, Secret};
use switch_server::hall::ConnId;

pub struct Wire {
    pub conn: ConnId,
    pub decoder: Decoder<ServerMessage>,
    pub under_way: Vec<u8>,
    /// The server has closed it, which the guest finds after what is under way.
    pub is_closed: bool,
}

pub struct Guest {
    pub name: Name,
    pub token: Secret,
    pub device: Secret,
    pub session: Option<Session>,
    pub wire: Option<Wire>,
    /// Why their last client ended.
    pub exit: Option<Exit>,
    /// Every byte that the server has sent them, and all that their clients made of it.
    pub received: Vec<u8>,
    pub reports: Vec<Report>,
    /// When they last left, dropped, or had somebody try to kick them.
    pub disturbed_at: Option<Duration>,
    /// When they last tried to kick somebody, to give a seat away, or to pause.
    pub meddled_at: Option<Duration>,
}

impl Guest {
    pub fn new(index: usize) -> Self {
        Self {
            name: format!("Guest {}", char::from(b'A' + index as u8)).parse().unwrap(),
            token: Secret::seeded(index as i64),
            device: Secret::seeded(-1 - index as i64),
            session: None,
            wire: None,
            exit: None,
            received: Vec::new(),
            reports: Vec::new(),
            disturbed_at: None,
            meddled_at: None,
        }
    }

    pub fn identity(&self) -> Digest {
        self.token.digest()
    }

    #[track_caller]
    pub fn session(&self) -> &Session {
        self.session.as_ref().unwrap_or_else(|| panic!("{} has gone: {:?}", self.name, self.exit))
    }

    #[track_caller]
    pub fn table(&self) -> &TableInfo {
        self.session().table().expect("they are at a table")
    }

    pub fn running(&self) -> Option<&Seen> {
        self.session.as_ref()?.seen().filter(|seen| seen.ending().is_none())
    }

    /// How many of the lines that they have read hold `text`.
    pub fn has_read(&self, text: &str) -> usize {
        let lines = self.reports.iter().flat_map(|report| &report.lines);
        lines.filter(|line| line.text.contains(text)).count()
    }

    /// The keys of their latest report of this kind.
    #[track_caller]
    pub fn last(&self, event: &str) -> &serde_json::Value {
        &self.reports.iter().rfind(|report| report.is(event)).expect(event).keys
    }
}

//! A table's state in format 1, and the same in the JSON of format 2.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use switch_games::{Game, Settings};
use switch_protocol::{Code, Digest, Name, Seat, TableId};

#[derive(Deserialize)]
pub(super) struct OldTable {
    charter: Charter,
    chairs: Vec<Chair>,
    banned: Vec<Name>,
    locked: bool,
    paused: bool,
    games: u32,
    deals_when_full: bool,
    dealing: bool,
}

#[derive(Deserialize)]
struct Charter {
    id: TableId,
    code: Option<Code>,
    settings: Settings,
    seats: Option<u8>,
    takes_arrivals: bool,
}

#[derive(Deserialize)]
struct Chair {
    name: Name,
    /// Its hash, which is an identity today. A bot has none.
    token: Option<Digest>,
    holder: Holder,
    wins: u32,
    dealt: Option<Seat>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Holder {
    Person,
    Quit,
    Nobody,
    Bot,
}

impl OldTable {
    pub fn id(&self) -> TableId {
        self.charter.id
    }

    pub fn is_public(&self) -> bool {
        self.charter.code.is_none()
    }

    pub fn convert(&self, running: Option<&Game>) -> String {
        let Charter { id, code, settings, seats, takes_arrivals } = &self.charter;
        let member = |(ticket, chair): (u32, &Chair)| {
            let Chair { name, token, holder, dealt, .. } = chair;
            json!({
                "name": name, "identity": token, "holder": holder,
                "ticket": ticket, "streak": 0, "dealt": dealt,
            })
        };
        let insiders = self.chairs.iter().filter_map(|chair| Some((chair.tag()?, "player")));
        let ban = |name| json!({ "name": name, "identity": null, "device": null, "spared": [] });
        let call = if self.dealing {
            "ordered"
        } else if self.deals_when_full {
            "when_full"
        } else {
            "none"
        };
        let dealt_to = running.map_or(&[][..], |game| &game.lineup().players);
        let conduct = self.chairs.iter().zip(dealt_to).map(|(it, name)| self.conduct(it, name));
        let state = json!({
            "charter": { "id": id, "code": code, "is_for_arrivals": takes_arrivals },
            "plan": { "settings": settings, "seats": seats },
            "chairs": Value::from_iter((1..).zip(&self.chairs).map(member)),
            "queue": [],
            "gate": {
                "lock": self.locked.then(|| Vec::from_iter(insiders)),
                "bans": Value::from_iter(self.banned.iter().map(ban)),
            },
            "paused": self.paused,
            "games": self.games,
            "call": call,
            "standings": Value::from_iter(self.chairs.iter().filter_map(Chair::standing)),
            "conduct": Value::from_iter(conduct),
        });
        state.to_string()
    }

    fn conduct(&self, chair: &Chair, dealt_to: &Name) -> Value {
        let was_removed = chair.name != *dealt_to || self.banned.contains(&chair.name);
        let fate = match chair.holder {
            _ if was_removed => "removed",
            Holder::Person | Holder::Bot => "playing",
            Holder::Quit | Holder::Nobody => "left",
        };
        json!({ "person": chair.token.map(|token| (token, &chair.name)), "fate": fate })
    }

    /// The facts that say which seats of `running` have changed hands. Format 1 had none.
    pub fn handovers(&self, running: &Game) -> String {
        let seats = Seat::all(self.chairs.len()).zip(&self.chairs).zip(&running.lineup().players);
        let heirs = seats.filter(|((_, chair), dealt_to)| chair.name != **dealt_to);
        heirs
            .map(|((seat, heir), _)| json!({ "handed": (seat, &heir.name) }).to_string() + "\n")
            .collect()
    }
}

impl Chair {
    /// How format 2 shortens an identity.
    fn tag(&self) -> Option<u64> {
        Some(u64::from_be_bytes(*self.token?.0.first_chunk()?))
    }

    /// Format 1 counted only wins, so each stands for one game and one point.
    fn standing(&self) -> Option<Value> {
        let Self { name, wins, .. } = self;
        let row = json!({
            "identity": self.tag(), "name": name, "points": wins, "games": wins, "wins": wins,
        });
        (*wins > 0).then_some(row)
    }
}

//! Connections that ask for an absent player's seat, as a phone does that has lost its token.

use std::net::IpAddr;
use std::time::Duration;

use switch_games::{Denied, Farewell, ServerMessage};
use switch_protocol::{Digest, Hello, Name, Secret, Text};
use tracing::info;

use super::{ConnId, Hall, PersonId};
use crate::limits;

pub(super) struct Claim {
    conn: ConnId,
    from: IpAddr,
    hello: Hello,
    /// The absent player.
    name: Name,
    holder: Digest,
    until: Duration,
}

/// At most one for each absent player.
#[derive(Default)]
pub(super) struct Claims(Vec<Claim>);

impl Claims {
    pub fn deadline(&self) -> Option<Duration> {
        self.0.iter().map(|claim| claim.until).min()
    }

    pub fn has(&self, conn: ConnId) -> bool {
        self.0.iter().any(|claim| claim.conn == conn)
    }

    fn take(&mut self, is_meant: impl Fn(&Claim) -> bool) -> Option<Claim> {
        let index = self.0.iter().position(is_meant)?;
        Some(self.0.swap_remove(index))
    }
}

impl Hall {
    /// Has `conn` wait while the table of `holder`, who is absent, is asked to let it in.
    pub(super) fn claim(&mut self, conn: ConnId, from: IpAddr, hello: Hello, holder: PersonId) {
        let person = &self.world.people[holder];
        let (name, identity, table) = (person.name.clone(), person.identity, person.table);
        let is_contested = self.claims.0.iter().any(|claim| claim.holder == identity);
        if is_contested || self.claims.0.len() >= limits::CLAIMS {
            return self.turn_away(conn, from, Farewell::NameTaken(name));
        }
        info!(table, player = name.as_str(), %from, "asks to return from another device");
        let seconds = limits::TIME_TO_ADMIT.as_secs() as u32;
        self.world.out.send(conn, &ServerMessage::Claiming { seconds });
        let until = self.world.now + limits::TIME_TO_ADMIT;
        self.claims.0.push(Claim { conn, from, hello, name, holder: identity, until });
        self.update_table_of(holder, |table, world| table.mark_claimed(holder, true, world));
    }

    /// Ends the claim that `token` has made on an earlier connection, if any.
    pub(super) fn supersede_claim(&mut self, token: Secret) {
        if let Some(earlier) = self.claims.take(|claim| claim.hello.token == token) {
            self.world.out.dismiss(earlier.conn, Farewell::Replaced);
            self.withdraw(&earlier);
        }
    }

    /// Returns whether `conn` had a claim.
    pub(super) fn drop_claim(&mut self, conn: ConnId) -> bool {
        let Some(claim) = self.claims.take(|claim| claim.conn == conn) else { return false };
        self.withdraw(&claim);
        true
    }

    fn withdraw(&mut self, claim: &Claim) {
        if let Some(holder) = self.world.people.with_identity(claim.holder) {
            self.update_table_of(holder, |table, world| table.mark_claimed(holder, false, world));
        }
    }

    /// Ends the claims whose time is up, or whose player has come back or gone for good.
    pub(super) fn review_claims(&mut self) {
        loop {
            let (people, now) = (&self.world.people, self.world.now);
            let is_absent = |claim: &Claim| {
                people.with_identity(claim.holder).is_some_and(|id| people[id].conn.is_none())
            };
            let Some(claim) = self.claims.take(|claim| claim.until <= now || !is_absent(claim))
            else {
                return;
            };
            let has_lapsed = is_absent(&claim);
            self.withdraw(&claim);
            if has_lapsed {
                self.turn_away(claim.conn, claim.from, Farewell::NotAdmitted(claim.name));
            } else {
                self.greet(claim.conn, claim.from, claim.hello);
            }
        }
    }

    /// Lets the claimant of the seat of `typed` have it, or turns them away.
    pub(super) fn admit(&mut self, by: PersonId, typed: Text, allow: bool) -> Result<(), Denied> {
        let no_claim = || Denied::NoClaim(typed.clone());
        let holder = self.person_in_reach(by, &typed).map_err(|_| no_claim())?;
        let person = &self.world.people[holder];
        let identity = person.identity;
        let id = person.table.filter(|_| person.conn.is_none()).ok_or_else(no_claim)?;
        let claim = self.claims.0.iter().find(|claim| claim.holder == identity);
        let heir = claim.ok_or_else(no_claim)?.hello.token.digest();
        let table = self.tables.require(id)?;
        table.require_control(by, &self.world)?;
        if allow && (table.has_seated(heir) || self.world.people.with_identity(heir).is_some()) {
            return Err(Denied::SecondSeat(person.name.clone()));
        }
        let claim = self.claims.take(|claim| claim.holder == identity).ok_or_else(no_claim)?;
        if !allow {
            self.withdraw(&claim);
            self.turn_away(claim.conn, claim.from, Farewell::NotAdmitted(claim.name));
            return Ok(());
        }
        self.tables.change(id, &mut self.world, |table, world| {
            table.readmit(by, holder, heir, claim.from, world);
            Ok(())
        })?;
        self.greet(claim.conn, claim.from, claim.hello);
        Ok(())
    }
}

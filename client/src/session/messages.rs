//! What a session does with the server's messages.

use std::time::Duration;

use switch_games::{Answer, ClientMessage, Denied, Event, Inconsistent, Notice, Report, Request};
use switch_games::{ServerMessage, TableInfo};
use switch_protocol::{Place, Serial};

use super::{Exit, Options, Session, Typist, Visit};
use crate::wording;

impl Session {
    pub(super) fn hear(
        &mut self,
        message: ServerMessage,
        now: Duration,
    ) -> Result<(), Inconsistent> {
        match message {
            ServerMessage::Welcome(name) => {
                self.options.name = name;
                if self.has_arrived() {
                    self.report(wording::connection(true, "Connected again."));
                }
            }
            ServerMessage::Claiming { seconds } => {
                self.connection.claim();
                self.report(wording::claiming(self.name(), seconds));
            }
            ServerMessage::Ready => self.hear_ready(),
            ServerMessage::Table(info) => self.hear_table(*info),
            ServerMessage::Placed(place) => self.hear_place(place)?,
            ServerMessage::Standings(rows) => {
                let visit = self.visit.as_mut().ok_or(Inconsistent)?;
                self.reports.extend(visit.hear_standings(rows));
            }
            ServerMessage::Notice(notice) => self.hear_notice(notice),
            ServerMessage::Chat { from, text } => self.report(wording::chat(&from, &text)),
            ServerMessage::Seal(seal) => {
                if let Some(reveal) = self.audit.answer(*seal, now) {
                    self.connection.send(reveal);
                }
            }
            ServerMessage::Event(event) => self.hear_event(&event, now)?,
            ServerMessage::Turn(turn) => {
                self.visit.as_mut().ok_or(Inconsistent)?.hear_turn(&turn, now);
            }
            ServerMessage::Answer(answer) => match (*answer, &mut self.oversight) {
                (Answer::Overview(overview), Some(oversight)) => oversight.update(overview),
                (answer, _) => self.answers.word(answer, self.look, &mut self.reports)?,
            },
            ServerMessage::Done(serial) => self.hear_done(serial),
            ServerMessage::Refused(serial, denied) => self.hear_refusal(serial, &denied),
            ServerMessage::Pong => {}
            ServerMessage::Bye(farewell) => self.exit = Some(Exit::Dismissed(farewell)),
        }
        Ok(())
    }

    fn hear_ready(&mut self) {
        self.connection.open();
        if let Some(visit) = &mut self.visit {
            visit.expect_no_standings();
        }
        if self.typist == Typist::Gone {
            self.connection.send(ClientMessage::Unattended);
        }
        if !self.is_busy() {
            self.seat_bots(None);
        }
    }

    fn seat_bots(&mut self, after: Option<&Request>) {
        for _ in 0..self.table().map_or(0, |table| self.options.mode.bots(table, after)) {
            self.request(Request::Bot { table: None });
        }
    }

    fn hear_table(&mut self, info: TableInfo) {
        match &mut self.visit {
            Some(visit) if visit.info().id == info.id => {
                self.reports.extend(visit.hear_table(info, &self.options.name));
            }
            _ => self.visit = Some(Visit::new(info)),
        }
    }

    fn hear_place(&mut self, place: Place) -> Result<(), Inconsistent> {
        let Options { name, mode, .. } = &self.options;
        if place != Place::Lobby {
            let visit = self.visit.as_mut().ok_or(Inconsistent)?;
            self.reports.extend(visit.hear_place(place, name, *mode));
        } else if self.oversight.is_none() {
            self.visit = None;
            self.reports.push(wording::lobby(name));
        }
        Ok(())
    }

    fn hear_notice(&mut self, notice: Notice) {
        let is_needed = self.table().is_some_and(|table| self.options.mode.depends_on(table));
        match notice {
            Notice::NoGame(refusal) if is_needed => {
                self.exit = Some(Exit::NoGame(refusal));
            }
            Notice::Host if self.oversight.is_some() => {}
            // A terminal needs the page's address only when it has changed, to tell the phones.
            Notice::PageAt(_) if !self.is_connected() => {}
            notice => self.report(wording::notice(&notice, self.name())),
        }
    }

    fn hear_event(&mut self, event: &Event, now: Duration) -> Result<(), Inconsistent> {
        let visit = self.visit.as_mut().ok_or(Inconsistent)?;
        // The same game begins anew for somebody who is given a seat in it, and that is no deal.
        if let Event::Began(began) = event
            && visit.running().is_none_or(|seen| seen.lineup().key != began.lineup.key)
        {
            let is_behind = !self.connection.is_open() || self.connection.holds_a_secret();
            self.audit.game_began(began.seat, is_behind, now);
        }
        self.reports.extend(visit.hear_event(event, self.look, now)?);
        if let (Event::Ended(_), Some(seen)) = (event, self.seen())
            && let Some(verdict) = self.audit.judge(seen)
        {
            self.report(wording::verdict(seen, verdict));
        }
        Ok(())
    }

    fn hear_done(&mut self, serial: Serial) {
        let Some(request) = self.connection.done(serial) else { return };
        self.reports.extend(wording::confirmation(&request, self.table()));
        self.seat_bots(Some(&request));
    }

    fn hear_refusal(&mut self, serial: Serial, denied: &Denied) {
        if self.connection.refused(serial).is_some_and(|request| request != Request::Overview) {
            self.report(Report::error(wording::denied(denied)));
        }
    }
}

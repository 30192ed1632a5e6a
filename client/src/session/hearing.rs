//! What the session makes of the server's messages.

use std::time::Duration;

use switch_protocol::{
    ClientMessage, Event, Inconsistent, Notice, Phase, Place, Request, ServerMessage, TableInfo,
    Text,
};

use super::{Clocks, Connection, Exit, Pending, Session};
use crate::{Data, Line, Report, Tone, wording};

impl Session {
    /// Takes one message. Call [`Session::settle`] after all that arrived together.
    pub fn receive(&mut self, message: ServerMessage, now: Duration) {
        if self.exit.is_some() {
            return;
        }
        match self.hear(message, now) {
            Ok(()) => self.finish_if_done(),
            Err(fault) => self.exit = Some(fault.into()),
        }
    }

    fn hear(&mut self, message: ServerMessage, now: Duration) -> Result<(), Inconsistent> {
        match message {
            ServerMessage::Welcome(name) => self.options.name = name,
            ServerMessage::Table(info) => self.hear_table(*info),
            ServerMessage::Placed(place) => self.hear_place(place),
            ServerMessage::Notice(notice) => self.hear_notice(notice),
            ServerMessage::Chat { from, text } => {
                let mut line = Line::toned(Tone::Strong, format_args!("<{from}>"));
                line.push(None, format_args!(" {text}"));
                self.reports.push(Report::new(Data::Chat { from, message: text }, [line]));
            }
            ServerMessage::Seal(seal) => self.outgoing.extend(self.audit.answer(*seal)),
            ServerMessage::Event(event) => self.hear_event(event)?,
            ServerMessage::Clock { millis, turn_millis } => {
                let turn_left = turn_millis.map(|millis| Duration::from_millis(millis.into()));
                self.clocks = Some(Clocks {
                    told_at: now,
                    elapsed: Duration::from_millis(millis),
                    turn_left,
                });
                (self.is_settling, self.has_news) = (false, true);
            }
            ServerMessage::Answer(answer) => {
                self.answers.word(*answer, self.look, &mut self.reports)?
            }
            ServerMessage::Done => self.hear_outcome(None),
            ServerMessage::Refused(reason) => self.hear_outcome(Some(reason)),
            ServerMessage::Pong => {}
            ServerMessage::Bye(farewell) => self.exit = Some(farewell.into()),
        }
        Ok(())
    }

    fn hear_table(&mut self, info: TableInfo) {
        let before = self.table.take().filter(|before| before.id == info.id);
        if before.is_none() {
            self.forget_table();
        }
        // A newcomer reads where they are first, so their first report waits for their place.
        if before.is_some() {
            self.reports.push(wording::changes(self.name(), before.as_ref(), &info));
        }
        match info.phase {
            Phase::Dealing => (self.is_settling, self.owes_game) = (true, true),
            Phase::Waiting => self.is_settling = false,
            Phase::Playing => {}
        }
        if info.paused {
            self.clocks = self.clocks.map(|clocks| Clocks { turn_left: None, ..clocks });
        }
        self.table = Some(info);
    }

    fn forget_table(&mut self) {
        (self.table, self.view, self.clocks, self.place) = (None, None, None, Place::Lobby);
        (self.is_settling, self.owes_game) = (false, true);
    }

    fn hear_place(&mut self, place: Place) {
        if place == Place::Lobby {
            self.forget_table();
        }
        let before = std::mem::replace(&mut self.place, place);
        self.owes_game |= !matches!(before, Place::Seated(_));
        self.reports.push(wording::placed(self.name(), place, self.table.as_ref()));
        if let (Place::Lobby, Some(table)) = (before, &self.table) {
            let mut state = wording::changes(self.name(), None, table);
            // Alone, there is nobody to wait for.
            state.lines.retain(|_| !self.options.alone);
            self.reports.push(state);
        }
    }

    fn hear_notice(&mut self, notice: Notice) {
        match &notice {
            Notice::Host => {
                self.host_proof = self.pending.as_ref().map(|pending| pending.request.clone())
            }
            Notice::WantsGame { name, .. } => self.owes_game |= name == self.name(),
            Notice::Trouble(reason) if self.options.alone && !self.has_played => {
                self.exit = Some(Exit::NoGame(reason.clone()));
                return;
            }
            _ => {}
        }
        self.reports.push(wording::notice(&notice));
    }

    fn hear_event(&mut self, event: Event) -> Result<(), Inconsistent> {
        match &event {
            Event::Began(began) => {
                if self.running().is_some_and(|view| view.lineup.key != began.lineup.key) {
                    self.reports.push(Report::notice(
                        "The game that you were in ended while you were away; see `history`",
                    ));
                }
                // The same game begins anew for somebody who is given a seat in it.
                if self.running().is_none_or(|view| view.lineup.key != began.lineup.key) {
                    self.audit.game_began(began);
                    self.drop_stale_move();
                }
                self.has_played = true;
                (self.clocks, self.prompted, self.is_settling, self.owes_game) =
                    (None, None, true, true);
            }
            // The round's time follows in a message of its own.
            Event::Round(_) => {
                self.clocks = self.clocks.map(|clocks| Clocks { turn_left: None, ..clocks })
            }
            Event::Moved(made) if made.change.at().is_some() => self.has_news = true,
            Event::Chose { .. } => self.has_news = true,
            _ => {}
        }
        wording::narrate(&mut self.view, event, self.look, &mut self.reports)?;
        if let Some(view) = self.view.as_ref().filter(|view| view.ending.is_some()) {
            if self.options.verifies && self.audit.applies_to(view) {
                self.reports.push(wording::verdict(view, self.audit.check(view)));
            }
            (self.is_settling, self.has_news) = (false, false);
            self.owes_game &= view.seat.is_none();
        }
        Ok(())
    }

    /// A move that a lost connection left unanswered must not be made in a later game.
    fn drop_stale_move(&mut self) {
        let is_move =
            |pending: &mut Pending| matches!(pending.request, Request::Act(_) | Request::Hint);
        if !self.is_connected() && self.pending.take_if(is_move).is_some() {
            self.reports.push(Report::notice(
                "Your last move may not have been made before its game ended",
            ));
        }
    }

    /// The greeting, or a request, has been answered.
    fn hear_outcome(&mut self, refusal: Option<Text>) {
        self.is_settling &= self.table.as_ref().is_some_and(|table| table.phase == Phase::Dealing);
        if self.connection == Connection::Greeting {
            (self.connection, self.has_arrived) = (Connection::Open, true);
            self.fill_solo_table();
            self.backlog.extend(self.host_proof.take());
            self.outgoing.extend(self.input_ended.then_some(ClientMessage::Unattended));
            if let Some(pending) = &mut self.pending {
                pending.is_repeat = true;
                return self.outgoing.push(ClientMessage::Request(pending.request.clone()));
            }
        } else if let Some(pending) = self.pending.take().filter(|pending| !pending.is_repeat) {
            if refusal.is_none() && matches!(pending.request, Request::New(_) | Request::Join(_)) {
                self.fill_solo_table();
            }
            self.reports.extend(refusal.map(Report::error));
        }
        if let Some(request) = self.backlog.pop_front() {
            self.request(request);
        }
    }

    /// Says once what many messages would each have said: the field, or whose turn it is.
    pub fn settle(&mut self, now: Duration) {
        if !self.is_connected() || self.is_settling || !std::mem::take(&mut self.has_news) {
            return;
        }
        let Some(view) = self.running() else { return };
        let round = view.cards().map(|cards| cards.round);
        let report = match self.turn_seconds(now) {
            Some(_) if view.is_my_turn() && self.prompted == round => None,
            Some(seconds) if view.is_my_turn() => wording::turn(view, seconds, self.look),
            // A terminal has this in its prompt.
            Some(seconds) if self.options.scripted => {
                wording::waiting_for(view, seconds).map(Report::notice)
            }
            _ => wording::picture(view, self.clock(now), None, self.look),
        };
        if report.as_ref().is_some_and(|report| matches!(report.data, Data::Turn { .. })) {
            self.prompted = round;
        }
        self.reports.extend(report);
    }
}

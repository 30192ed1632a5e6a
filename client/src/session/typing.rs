//! What the session makes of the player's commands.

use std::time::Duration;

use switch_protocol::mines::{Cell, Tile};
use switch_protocol::{Action, ClientMessage, Phase, Place, Presence, Request, TableInfo, View};

use super::{Input, Session};
use crate::command::Command;
use crate::{Report, wording};

impl Session {
    /// Whether the next line may be given. [`Input::Interrupt`] always may.
    pub fn wants_line(&self) -> bool {
        let is_dealing = self.is_settling && self.table.as_ref().is_some_and(|table| !table.paused);
        match self.is_connected() {
            _ if self.input_ended || self.exit.is_some() => false,
            true => self.pending.is_none() && !(is_dealing && self.options.scripted),
            // A person may want `quit` or `hand` while the client is reconnecting.
            false => self.has_arrived && !self.options.scripted,
        }
    }

    pub fn input(&mut self, input: Input, now: Duration) {
        match input {
            Input::Line(line) => {
                if let Err(cause) = line
                    .parse()
                    .map_err(|error| format!("{error}"))
                    .and_then(|command| self.obey(command, now))
                {
                    self.reports.push(Report::error(cause));
                }
                if self.is_connected()
                    && self.pending.is_none()
                    && self.exit.is_none()
                    && self.is_idle()
                {
                    self.request(Request::Here);
                }
            }
            Input::End if self.options.scripted => {
                self.input_ended = true;
                self.outgoing.push(ClientMessage::Unattended);
                self.finish_if_done();
                let is_held = |table: &TableInfo| {
                    table.paused || (table.phase == Phase::Waiting && !table.deals_when_full)
                };
                if self.exit.is_none() && self.table.as_ref().is_some_and(is_held) {
                    self.reports.push(Report::notice(
                        "The input has ended, so this client stays until the table's game is over; a last line `quit` would leave at once",
                    ));
                }
            }
            Input::End | Input::Interrupt => self.finish(),
        }
    }

    fn is_idle(&self) -> bool {
        let (Place::Seated(seat), Some(table)) = (self.place, &self.table) else { return false };
        table.players.get(seat.index()).is_some_and(|me| me.presence == Presence::Idle)
    }

    fn obey(&mut self, command: Command, now: Duration) -> Result<(), String> {
        let (view, after) =
            (self.view.as_ref(), self.table.as_ref().map_or(0, |table| table.games));
        let request = match command {
            Command::Nothing => return Ok(()),
            Command::Quit => {
                self.finish();
                return Ok(());
            }
            Command::Help { all } => {
                // Only a screen is short of room.
                let here = self.table.as_ref().filter(|_| !all && !self.options.scripted);
                return self.show(Some(wording::help(here.map(|table| table.settings.kind()))), "");
            }
            Command::Explain(entry) => return self.show(Some(wording::explain(entry)), ""),
            Command::Hand => {
                let hand = view.and_then(|view| wording::hand(view, self.look));
                return self
                    .show(hand, "you hold no cards; they come with the deal of a card game");
            }
            Command::Players => {
                let players = self.table.as_ref().map(|table| wording::players(self.name(), table));
                return self.show(players, "you are not at a table; `tables` lists them");
            }
            Command::Field(centre) => {
                if let (Some(cell), Some(field)) = (centre, view.and_then(View::mines)) {
                    field.sight.get(cell).map_err(|off_field| off_field.to_string())?;
                }
                let field =
                    view.and_then(|view| wording::field(view, self.clock(now), centre, self.look));
                return self.show(
                    field,
                    "there is no field here; it comes with the start of a game of mines or race",
                );
            }
            Command::Step(cell) if matches!(self.tile(cell), Some(Tile::Open(_))) => {
                return self
                    .show(Some(Report::notice(format_args!("Cell {cell} is open already"))), "");
            }
            Command::Start => Request::Start { after },
            Command::Again => Request::Again { after },
            Command::Pass(card) => Request::Act(Action::Pass {
                round: view.and_then(View::cards).map_or(0, |cards| cards.round),
                card,
            }),
            Command::Step(cell) => Request::Act(Action::Step(cell)),
            Command::Chord(cell) => Request::Act(Action::Chord(cell)),
            Command::Flag(cell) => {
                Request::Act(Action::Flag { cell, set: self.tile(cell) != Some(Tile::Flag) })
            }
            Command::Request(Request::New(order)) => Request::New(self.with_solo_seats(order)),
            Command::Request(request) => request,
        };
        if !self.is_connected() {
            return Err("the connection is down; type that again when it is back".into());
        }
        self.request(request);
        Ok(())
    }

    /// How `cell` looks, if the player is at work on a field that has it.
    fn tile(&self, cell: Cell) -> Option<Tile> {
        self.running().filter(|view| view.seat.is_some())?.mines()?.sight.get(cell).ok()
    }

    fn show(&mut self, report: Option<Report>, otherwise: &str) -> Result<(), String> {
        self.reports.push(report.ok_or(otherwise)?);
        Ok(())
    }
}

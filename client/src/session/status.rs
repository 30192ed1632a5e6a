//! What can be done right now: the clocks, the prompt, and the words that Tab may complete.

use std::time::Duration;

use switch_protocol::mines::{Level, Placement};
use switch_protocol::{Kind, Phase, Place, TableInfo, View};

use super::Session;
use crate::wording;

impl Session {
    /// The Minesweeper clock.
    pub fn clock(&self, now: Duration) -> Duration {
        let last_move = self.view().and_then(View::mines).map_or(0, |field| field.millis);
        let ticking = self
            .running()
            .and(self.clocks)
            .map(|clocks| clocks.elapsed.saturating_add(now.saturating_sub(clocks.told_at)));
        ticking.unwrap_or_default().max(Duration::from_millis(last_move))
    }

    /// How long the table will still wait for cards, rounded up.
    pub fn turn_seconds(&self, now: Duration) -> Option<u64> {
        let clocks = self.running().and(self.clocks)?;
        Some((clocks.told_at + clocks.turn_left?).saturating_sub(now).as_secs_f64().ceil() as u64)
    }

    /// Whether the prompt changes by itself from second to second.
    pub fn is_ticking(&self) -> bool {
        self.running().is_some_and(|view| view.kind() != Kind::Classic)
    }

    pub fn prompt(&self, now: Duration) -> String {
        match (&self.table, self.running()) {
            _ if !self.is_connected() => "connecting".into(),
            (None, _) => "lobby: tables, join, new GAME".into(),
            (Some(table), _) if table.paused => "paused".into(),
            (Some(table), _) if table.phase == Phase::Dealing => "dealing".into(),
            (Some(_), Some(view)) => self.prompt_in_game(view, now),
            (Some(table), None) => self.prompt_between_games(table),
        }
    }

    fn prompt_in_game(&self, view: &View, now: Duration) -> String {
        if let Some(field) = view.mines() {
            let can_move = view.seat.is_some_and(|seat| !field.out.contains(seat));
            let rivals =
                view.seats().filter(|&seat| view.kind() == Kind::Race && Some(seat) != view.seat);
            let best = rivals.map(|seat| field.percent_cleared(seat)).max();
            return format!(
                "{} s{}: {}",
                self.clock(now).as_secs(),
                best.map(|percent| format!(", best rival {percent}%")).unwrap_or_default(),
                if can_move { "step, flag, chord ROW COL" } else { "watching" }
            );
        }
        let round = view.cards().map_or(0, |cards| cards.round);
        let waiting = self.turn_seconds(now).and_then(|seconds| match view.is_my_turn() {
            true => Some(format!("your turn ({seconds} s): pass CARD")),
            false => wording::waiting_for(view, seconds),
        });
        waiting.unwrap_or_else(|| {
            format!("round {round} of {}: say TEXT", view.lineup.settings.rounds().unwrap_or(0))
        })
    }

    fn prompt_between_games(&self, table: &TableInfo) -> String {
        let (Place::Seated(seat), players) = (self.place, table.players.len()) else {
            return "watching: join, leave".into();
        };
        match table.seats {
            _ if players < *table.settings.kind().players().start() => {
                "waiting for players: bot, help".into()
            }
            _ if self.view.is_some() => "again, new GAME, quit".into(),
            Some(seats) if table.deals_when_full => {
                format!("waiting for players ({players} of {seats})")
            }
            _ if table.owner == Some(seat) => format!("{players} seated: start"),
            _ => format!("{players} seated, the owner starts"),
        }
    }

    /// What may follow each verb that takes a word from a known list.
    pub fn arguments(&self) -> Vec<(&'static [&'static str], Vec<String>)> {
        let turn = self.running().filter(|view| view.is_my_turn()).and_then(View::cards);
        let mut cards: Vec<_> = turn.iter().flat_map(|cards| cards.passable()).collect();
        cards.sort_unstable();
        let seated = self
            .table
            .iter()
            .flat_map(|table| table.players.iter().map(|player| &player.name).chain(&table.queue));
        let options =
            [Kind::WORDS, Level::WORDS, Placement::WORDS, &["private", "rounds", "seats"]].concat();
        vec![
            (&["pass"], cards.into_iter().map(|card| card.code().to_owned()).collect()),
            (
                &["kick", "mute", "unmute"],
                seated.filter(|&name| name != self.name()).map(ToString::to_string).collect(),
            ),
            (&["new"], options.into_iter().map(String::from).collect()),
        ]
    }
}

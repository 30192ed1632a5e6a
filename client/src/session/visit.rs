//! The player's stay at one table: its state, their place, its standings and its game.

use std::time::Duration;

use switch_games::{Event, Inconsistent, Look, Report, Seen, TableInfo, Tempo, Turn};
use switch_protocol::{Name, Phase, Place, Presence, Standing, Wish};

use super::Mode;
use super::following::Following;
use crate::wording;

/// What a seated script still stays for, once its input has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Due {
    /// The coming or running game.
    Game,
    /// The standings that follow its result.
    Standings,
    Nothing,
}

#[derive(Debug)]
pub(super) struct Visit {
    info: TableInfo,
    /// `None` between the table's first message and the one that gives the place.
    place: Option<Place>,
    standings: Vec<Standing>,
    /// The running game, or the last one that the player saw here.
    game: Option<Following>,
    due: Due,
}

impl Visit {
    pub fn new(info: TableInfo) -> Self {
        Self { info, place: None, standings: Vec::new(), game: None, due: Due::Game }
    }

    pub fn info(&self) -> &TableInfo {
        &self.info
    }

    pub fn place(&self) -> Place {
        self.place.unwrap_or(Place::Lobby)
    }

    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    pub fn game(&self) -> Option<&Following> {
        self.game.as_ref()
    }

    pub fn game_mut(&mut self) -> Option<&mut Following> {
        self.game.as_mut()
    }

    pub fn running(&self) -> Option<&Seen> {
        self.game.as_ref().filter(|game| game.is_running()).map(Following::seen)
    }

    /// How to ask for this place again after a lost connection.
    pub fn way_back(&self) -> Wish {
        Wish::Back {
            table: self.info.reference(),
            watching: self.place == Some(Place::Watching),
            mid_game: self.running().is_some(),
        }
    }

    /// Takes the table's new state. A newcomer reads first where they are, so until they have a
    /// place there is no report.
    pub fn hear_table(&mut self, info: TableInfo, me: &Name) -> Option<Report> {
        let before = std::mem::replace(&mut self.info, info);
        let asks_again = self.info.players.iter().any(|player| player.ready && player.name == *me);
        if self.info.phase == Phase::Dealing || asks_again {
            self.due = Due::Game;
        }
        self.place.map(|_| wording::changes(me, Some(&before), &self.info))
    }

    pub fn hear_place(&mut self, place: Place, me: &Name, mode: Mode) -> Vec<Report> {
        let before = self.place.replace(place);
        if !matches!(before, Some(Place::Seated(_))) {
            self.due = Due::Game;
        }
        let mut reports = vec![wording::placed(me, place, &self.info)];
        if before.is_none() {
            let mut state = wording::changes(me, None, &self.info);
            if mode == Mode::Solo {
                // There is nobody to wait for.
                state.lines.clear();
            }
            reports.push(state);
        }
        reports
    }

    /// There is no report for standings that the player has had already.
    pub fn hear_standings(&mut self, rows: Vec<Standing>) -> Option<Report> {
        let is_news = self.due == Due::Standings || rows != self.standings;
        self.standings = rows;
        self.expect_no_standings();
        is_news.then(|| wording::standings_in_brief(&self.standings))
    }

    /// A greeting leaves out standings that are empty, so none follow its end.
    pub fn expect_no_standings(&mut self) {
        if self.due == Due::Standings {
            self.due = Due::Nothing;
        }
    }

    pub fn hear_event(
        &mut self,
        event: &Event,
        look: Look,
        now: Duration,
    ) -> Result<Vec<Report>, Inconsistent> {
        let mut reports = Vec::new();
        if let Event::Began(began) = event {
            if self.running().is_some_and(|seen| seen.lineup().key != began.lineup.key) {
                reports.push(Report::notice(
                    "The game that you were in ended while you were away; see `history`",
                ));
            }
            self.game = Some(Following::new(began)?);
            self.due = Due::Game;
        } else {
            self.game.as_mut().ok_or(Inconsistent)?.apply(event, now)?;
        }
        let game = self.game.as_ref().ok_or(Inconsistent)?;
        if !game.is_running() && game.seen().seat().is_some() {
            self.due = Due::Standings;
        }
        reports.extend(game.narrate(event, look, now));
        Ok(reports)
    }

    pub fn hear_turn(&mut self, turn: &Turn, now: Duration) {
        if let Some(game) = &mut self.game {
            game.hear_turn(turn, now);
        }
    }

    /// Whether a deal has begun, and the game is not yet ready for a move.
    pub fn is_dealing(&self) -> bool {
        match self.info.phase {
            _ if self.info.paused => false,
            Phase::Waiting => false,
            Phase::Dealing => true,
            Phase::Playing => !self.game.as_ref().is_some_and(Following::is_ready),
        }
    }

    /// Whether the table has stopped waiting for the player, until they show that they are there.
    pub fn is_idle(&self) -> bool {
        let Some(Place::Seated(seat)) = self.place else { return false };
        self.info.players.get(seat.index()).is_some_and(|me| me.presence == Presence::Idle)
    }

    /// Whether the player is due to play a game that the table can finish for them.
    pub fn keeps_a_script(&self) -> bool {
        matches!(self.place, Some(Place::Seated(_)))
            && self.info.settings.kind().info().tempo == Tempo::Turns
            && self.due != Due::Nothing
    }

    /// Whether nothing happens until somebody acts.
    pub fn needs_a_person(&self) -> bool {
        self.info.paused || (self.info.phase == Phase::Waiting && !self.info.deals_when_full)
    }

    pub fn prompt(&self, me: &Name, look: Look, now: Duration) -> String {
        match &self.game {
            _ if self.info.paused => "paused".into(),
            _ if self.info.cut_off => "waiting for the others: resume".into(),
            _ if self.info.phase == Phase::Dealing => "dealing".into(),
            Some(game) if game.is_running() => game.prompt(look, now),
            game => {
                let has_played_this = game.as_ref().map(|game| game.seen().lineup().settings);
                let is_rematch = has_played_this == Some(self.info.settings);
                wording::prompt_between_games(me, self.place(), &self.info, is_rematch)
            }
        }
    }
}

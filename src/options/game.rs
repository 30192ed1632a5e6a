//! The options of the server and of `solo` that say what is played.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::ensure;
use clap::Args;
use switch_games::{House, Kind, Options};
use switch_server::Config;

use super::FieldOptions;
use super::files::{read_deck, read_layout};
use super::values::{count, seed, time, whole, word};

#[derive(Args, Debug)]
#[command(next_help_heading = "Game")]
pub struct GameOptions {
    /// The game that tables start with; `game` changes it there
    #[arg(long, default_value_t, ignore_case = true, value_parser = word::<Kind>(Kind::WORDS))]
    game: Kind,
    /// Tables have N seats, and deal their first game as soon as they are full
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count::<usize>)]
    players: Option<usize>,
    /// Rounds, 0 to 1000 [default: 5 for classic, 8 for sets]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = whole(0..=Options::MAX_ROUNDS))]
    rounds: Option<u16>,
    /// Make deals and minefields reproducible; players are told, and games are not ranked
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = seed())]
    seed: Option<i64>,
    /// Deal these 52 cards unshuffled, the last first; players are told, and games are not ranked
    #[arg(long, value_name = "FILE")]
    deck: Option<PathBuf>,
    /// Pause between automatic moves [default: 600ms]
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, value_parser = time)]
    pace: Option<Duration>,
    /// Time to choose a card [default: 30s; solo waits for you]
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, value_parser = time)]
    turn_time: Option<Duration>,
    /// How long a dropped player's seat is kept [default: 10m]
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, value_parser = time)]
    grace: Option<Duration>,
    #[command(flatten)]
    field: FieldOptions,
    /// Play this field: text rows of * (mine), . (safe) and one o (the opening), or an .mbf file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["level", "rows", "placement"])]
    layout: Option<PathBuf>,
}

impl GameOptions {
    /// For a server, whose tables may play any game. It fails on a bad number or file.
    pub fn config(&self) -> anyhow::Result<Config> {
        if let Some(players) = self.players {
            let fits = self.game.info().players.contains(&players);
            ensure!(fits, "bad --players: {}", self.game.not_for(players));
        }
        let usual = Config::default();
        Ok(Config {
            house: self.house()?,
            seats: self.players.map(|players| players as u8),
            pace: self.pace.unwrap_or(usual.pace),
            turn_time: self.turn_time.or(usual.turn_time),
            grace: self.grace.unwrap_or(usual.grace),
            ..usual
        })
    }

    /// For one person and bots. It also fails on a field or a deck that the game would ignore.
    pub fn solo_config(&self) -> anyhow::Result<Config> {
        let (game, info) = (self.game, self.game.info());
        ensure!(
            info.has_field || (self.field.is_empty() && self.layout.is_none()),
            "{game} has no minefield; add --game mines or --game race"
        );
        ensure!(info.is_sealed || self.deck.is_none(), "{game} has no cards; leave --deck out");
        let config = self.config()?;
        let seats = config.seats.unwrap_or(info.solo_seats);
        ensure!(
            info.has_bots() || seats == 1,
            "bots do not play on a shared field; leave --players out, or play --game race"
        );
        Ok(Config { seats: Some(seats), turn_time: self.turn_time, ..config })
    }

    fn house(&self) -> anyhow::Result<House> {
        let options = Options {
            rounds: self.rounds,
            size: self.field.size()?,
            placement: self.field.placement(),
        };
        Ok(House {
            kind: self.game,
            options,
            layout: self.layout.as_deref().map(read_layout).transpose()?.map(Arc::new),
            deck: self.deck.as_deref().map(read_deck).transpose()?,
            seed: self.seed,
        })
    }
}

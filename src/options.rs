//! Options that more than one command takes.

use std::fmt::Display;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use switch_protocol::mines::{Level, Placement, Size};
use switch_protocol::{Field, Kind, MAX_ROUNDS, UnknownWord};
use switch_rules::mines::Layout;
use switch_server::Config;

const LONGEST_TIME: Duration = Duration::from_secs(24 * 60 * 60);
const LARGEST_LAYOUT: u64 = 1 << 20;

fn word<T>(words: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = UnknownWord> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(words).try_map(|word| word.parse::<T>())
}

/// Reads a whole number in `range`, and names the range if it cannot.
pub fn whole<T>(range: RangeInclusive<T>) -> impl TypedValueParser<Value = T>
where
    T: FromStr + PartialOrd + Display + Clone + Send + Sync + 'static,
{
    move |text: &str| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            format!("write a whole number from {} to {}", range.start(), range.end())
        })
    }
}

pub fn seed() -> impl TypedValueParser<Value = i64> {
    whole(i64::MIN..=i64::MAX)
}

/// Reads a number whose limits depend on other options, and so are checked later.
pub fn count<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.trim().parse().map_err(|_| "write a whole number in digits, like 4")
}

fn time(text: &str) -> Result<Duration, &'static str> {
    let time = humantime::parse_duration(text.trim()).ok().filter(|&time| time <= LONGEST_TIME);
    time.ok_or("write a time of up to 24h with its unit, like 600ms, 30s or 2m")
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Minefield")]
pub struct FieldOptions {
    /// One of the usual fields [default: beginner]
    #[arg(long, ignore_case = true, value_parser = word::<Level>(Level::WORDS), conflicts_with_all = ["rows", "cols", "mines"])]
    level: Option<Level>,
    /// Rows of a field of your own, up to 255
    #[arg(long, value_name = "R", requires_all = ["cols", "mines"], allow_negative_numbers = true, value_parser = count::<u64>)]
    rows: Option<u64>,
    /// Its columns, up to 255
    #[arg(long, value_name = "C", requires = "rows", allow_negative_numbers = true, value_parser = count::<u64>)]
    cols: Option<u64>,
    /// Its mines
    #[arg(long, value_name = "M", requires = "rows", allow_negative_numbers = true, value_parser = count::<u64>)]
    mines: Option<u64>,
    /// How mines are laid; the first two start with an opening shown [default: no-guess]
    #[arg(long, ignore_case = true, value_parser = word::<Placement>(Placement::WORDS))]
    placement: Option<Placement>,
}

impl FieldOptions {
    pub fn size(&self) -> anyhow::Result<Size> {
        Ok(match (self.rows, self.cols, self.mines) {
            (Some(rows), Some(cols), Some(mines)) => Size::new(rows, cols, mines)?,
            _ => self.level.map_or(Field::default().size, Level::size),
        })
    }

    pub fn placement(&self) -> Placement {
        self.placement.unwrap_or_default()
    }
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Game")]
pub struct GameOptions {
    /// The game to play; `new` opens tables for the others
    #[arg(long, default_value = "classic", ignore_case = true, value_parser = word::<Kind>(Kind::WORDS))]
    pub game: Kind,
    /// Tables have N seats, and deal their first game as soon as they are full
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count::<usize>)]
    pub players: Option<usize>,
    /// Rounds of a card game, 0 to 1000 [default: 5 for classic, 8 for sets]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole(0..=MAX_ROUNDS))]
    rounds: Option<u16>,
    /// Make deals and minefields reproducible; players are told, and games are not ranked
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = seed())]
    seed: Option<i64>,
    /// Pause between automatic moves [default: 600ms]
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, value_parser = time)]
    pace: Option<Duration>,
    /// Time to choose a card [default: 30s]
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, value_parser = time)]
    turn_time: Option<Duration>,
    /// How long a dropped player's seat is kept [default: 10m]
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, value_parser = time)]
    grace: Option<Duration>,
    #[command(flatten)]
    field: FieldOptions,
    /// Play this field: an .mbf file, or text rows of * (mine), . (safe) and one o (the opening)
    #[arg(long, value_name = "FILE", conflicts_with_all = ["level", "rows", "placement"])]
    layout: Option<PathBuf>,
}

impl GameOptions {
    pub fn names_a_field(&self) -> bool {
        let FieldOptions { level, rows, placement, .. } = &self.field;
        level.is_some() || rows.is_some() || placement.is_some() || self.layout.is_some()
    }

    pub fn config(&self) -> anyhow::Result<Config> {
        self.players
            .map(|players| self.game.check_players(players))
            .transpose()
            .context("bad --players")?;
        let read = |path: &Path| {
            read_layout(path).with_context(|| format!("cannot use the layout {}", path.display()))
        };
        let layout = self.layout.as_deref().map(read).transpose()?;
        let field = match &layout {
            Some(layout) => Field { size: layout.size(), placement: None },
            None => Field { size: self.field.size()?, placement: Some(self.field.placement()) },
        };
        let usual = Config::default();
        Ok(Config {
            kind: self.game,
            seats: self.players.map(|players| players as u8),
            rounds: self.rounds,
            field,
            layout,
            seed: self.seed,
            pace: self.pace.unwrap_or(usual.pace),
            turn_time: self.turn_time.unwrap_or(usual.turn_time),
            grace: self.grace.unwrap_or(usual.grace),
            host_key: None,
        })
    }
}

fn read_layout(path: &Path) -> anyhow::Result<Layout> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(LARGEST_LAYOUT + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= LARGEST_LAYOUT,
        "it is over the limit of 1 MiB; a field has at most 255 rows and 255 columns"
    );
    Ok(match path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("mbf")) {
        true => Layout::from_mbf(&bytes)?,
        false => Layout::from_text(&encoding_rs::UTF_8.decode(&bytes).0)?,
    })
}

#[derive(Args, Debug)]
pub struct DataDir {
    /// Where games and tokens are kept [default: switch, in your local data directory]
    #[arg(long, value_name = "DIR", global = true, help_heading = None::<&str>)]
    data_dir: Option<PathBuf>,
}

impl DataDir {
    pub fn path(&self) -> anyhow::Result<PathBuf> {
        let usual = || Some(directories::BaseDirs::new()?.data_local_dir().join("switch"));
        self.data_dir
            .clone()
            .or_else(usual)
            .context("you have no home directory; name a place with --data-dir DIR")
    }
}

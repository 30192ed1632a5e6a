//! Parsers of option values. Each refusal says what to write instead.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use switch_protocol::UnknownWord;

const LONGEST_TIME: Duration = Duration::from_secs(24 * 60 * 60);

/// Reads one of `words`, which help and completions then list.
pub fn word<T>(words: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = UnknownWord> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(words).try_map(|word| word.parse::<T>())
}

/// Reads a whole number in `range`.
pub fn whole<T>(range: RangeInclusive<T>) -> impl TypedValueParser<Value = T>
where
    T: FromStr + PartialOrd + Display + Clone + Send + Sync + 'static,
{
    move |text: &str| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.with_context(|| {
            format!("write a whole number from {} to {}", range.start(), range.end())
        })
    }
}

pub fn seed() -> impl TypedValueParser<Value = i64> {
    whole(i64::MIN..=i64::MAX)
}

/// Reads a number whose limits depend on other options, and so are checked later.
pub fn count<T: FromStr>(text: &str) -> anyhow::Result<T> {
    text.trim().parse().ok().context("write a whole number in digits, like 4")
}

pub fn time(text: &str) -> anyhow::Result<Duration> {
    let time = humantime::parse_duration(text.trim()).ok().filter(|&time| time <= LONGEST_TIME);
    time.context("write a time of up to 24h with its unit, like 600ms, 30s or 2m")
}

//! The time of an event. The calendar is consulted once a second, not once a line.

use std::cell::RefCell;
use std::thread::LocalKey;
use std::time::{SystemTime, UNIX_EPOCH};

use jiff::Timestamp;
use jiff::tz::TimeZone;

/// One second, as it is written.
struct Stamp {
    second: Option<u64>,
    text: String,
}

thread_local! {
    static UTC: RefCell<Stamp> = const { RefCell::new(Stamp { second: None, text: String::new() }) };
    static LOCAL: RefCell<Stamp> = const { RefCell::new(Stamp { second: None, text: String::new() }) };
}

/// `2027-01-02T19:15:03.000042Z`.
pub(super) fn write_utc(line: &mut Vec<u8>) {
    let micros = write_second(&UTC, &TimeZone::UTC, "%Y-%m-%dT%H:%M:%S.", line);
    // The million gives the leading zeros.
    line.extend_from_slice(&itoa::Buffer::new().format(1_000_000 + micros).as_bytes()[1..]);
    line.push(b'Z');
}

/// `20:15:03`.
pub(super) fn write_local(zone: &TimeZone, line: &mut Vec<u8>) {
    write_second(&LOCAL, zone, "%H:%M:%S", line);
}

/// Returns the microseconds that are left over.
fn write_second(
    last: &'static LocalKey<RefCell<Stamp>>,
    zone: &TimeZone,
    pattern: &str,
    line: &mut Vec<u8>,
) -> u32 {
    let now = SystemTime::now();
    let since_1970 = now.duration_since(UNIX_EPOCH).unwrap_or_default();
    last.with_borrow_mut(|stamp| {
        if stamp.second != Some(since_1970.as_secs()) {
            let time = zone.to_datetime(Timestamp::try_from(now).unwrap_or_default());
            stamp.second = Some(since_1970.as_secs());
            stamp.text = time.strftime(pattern).to_string();
        }
        line.extend_from_slice(stamp.text.as_bytes());
    });
    since_1970.subsec_micros()
}

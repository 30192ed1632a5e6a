//! `journal.tail`. Its first line names the snapshot that it continues, and each other is a turn.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::Path;

use super::room::{self, Record, Room};
use crate::journal::sweep::Reading;

/// Applies every record that can be read at `path` to `room`, which holds the snapshot.
pub(super) fn read(path: &Path, room: &mut Room) -> io::Result<Reading> {
    let text = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Reading::Whole),
        text => text?,
    };
    let mut lines = text.split_inclusive(|&byte| byte == b'\n');
    let Some(header) = lines.next() else { return Ok(Reading::Whole) };
    let named: Option<i64> = serde_json::from_slice(header).ok();
    let mut records = Vec::new();
    // If it was the header's line break that changed, the first turn is on this line.
    room::parse(header, &mut records);
    let mut reading = if named == Some(room.last_row) { Reading::Whole } else { Reading::Holed };
    for line in lines {
        let mut turn = Vec::new();
        let was_read = room::parse(line, &mut turn);
        // A crash can tear the last line, and nobody had been told of that turn.
        let is_torn = !line.ends_with(b"\n") && !line[..line.len() - 1].ends_with(b"}]");
        if was_read == Reading::Holed && is_torn {
            break;
        }
        if was_read == Reading::Holed {
            reading = Reading::Holed;
        }
        records.extend(turn);
    }
    // A kill between a snapshot and the emptying of the tail leaves one that names an earlier row.
    if named.is_some_and(|row| row < room.last_row) && !has_news(&records, room) {
        return Ok(Reading::Whole);
    }
    records.into_iter().for_each(|record| room.apply(record));
    Ok(reading)
}

/// Tells a tail whose header is damaged from one that the snapshot already includes.
fn has_news(records: &[Record], room: &Room) -> bool {
    let mut latest = BTreeMap::new();
    for record in records {
        match record {
            Record::Fact(table, fact) => drop(latest.insert(*table, fact)),
            Record::Closed(table) => drop(latest.remove(table)),
            Record::Table(_) | Record::Finished(..) => {}
        }
    }
    latest.into_iter().any(|(table, fact)| match room.has_had(table, fact) {
        Some(has_had) => !has_had,
        None => table > room.highest_table,
    })
}

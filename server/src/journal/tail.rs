//! The turns since the last snapshot, in a plain file. An SQLite commit costs more than all the
//! rest of a move, and one `write` survives the death of the process just as well.
//!
//! The first line names the row of `live` that the file continues. Each further line is one turn.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, Write};

use crate::hall::Record;

pub(super) struct Tail {
    file: File,
    bytes: usize,
    /// The row that the file continues. `None` while it may hold anything stale or torn.
    after: Option<i64>,
}

impl Tail {
    /// Adds to `records` the whole turns in `file`, if it continues the row `last`.
    pub fn read(file: File, last: i64, records: &mut Vec<Record>) -> io::Result<Self> {
        let bytes = file.metadata()?.len() as usize;
        if !read_turns(&file, last, records)? {
            tracing::error!("journal.tail IS DAMAGED: games go on from before the damage");
        }
        Ok(Self { file, bytes, after: (bytes == 0).then_some(last) })
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn can_append(&self) -> bool {
        self.after.is_some()
    }

    pub fn append(&mut self, line: &str) -> io::Result<()> {
        let is_first = self.bytes == 0;
        self.bytes += line.len();
        match self.after.filter(|_| is_first) {
            Some(row) => self.file.write_all(format!("{row}\n{line}").as_bytes()),
            None => self.file.write_all(line.as_bytes()),
        }
    }

    /// SQLite has everything up to and including `row`.
    pub fn restart(&mut self, row: i64) -> io::Result<()> {
        self.after = None;
        self.file.set_len(0)?;
        self.file.rewind()?;
        (self.bytes, self.after) = (0, Some(row));
        Ok(())
    }
}

/// `false` if it met damage.
fn read_turns(file: &File, last: i64, records: &mut Vec<Record>) -> io::Result<bool> {
    let (mut reader, mut line, mut is_header) = (BufReader::new(file), Vec::new(), true);
    // A crash can tear only the last line, and nobody had been told of that turn.
    while reader.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
        if std::mem::take(&mut is_header) {
            match serde_json::from_slice::<i64>(&line) {
                Ok(row) if row == last => {}
                // An earlier row means a crash between a snapshot and the emptying of this file.
                other => return Ok(other.is_ok_and(|row| row < last)),
            }
        } else {
            let Ok(turn) = serde_json::from_slice::<Vec<Record>>(&line) else { return Ok(false) };
            records.extend(turn);
        }
        line.clear();
    }
    Ok(true)
}

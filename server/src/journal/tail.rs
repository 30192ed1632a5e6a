//! The turns since SQLite's last commit, in a plain file. A commit costs more than all the rest of
//! a move, and one `write` survives the death of the process just as well.
//!
//! The first line names the row of `live` that the file continues. Each further line is one turn.

use std::fs::File;
use std::io::{self, Read, Seek, Write};

use crate::hall::Record;

pub(super) struct Tail {
    file: File,
    /// The lines that no row holds yet.
    lines: String,
    /// The row that the file continues. `None` while it holds anything stale or torn.
    after: Option<i64>,
}

impl Tail {
    /// Adds to `records` the whole turns in `file`, if it continues the row `last`.
    pub fn read(mut file: File, last: i64, records: &mut Vec<Record>) -> io::Result<Self> {
        let (mut bytes, mut lines) = (Vec::new(), String::new());
        file.read_to_end(&mut bytes)?;
        let text = String::from_utf8_lossy(&bytes);
        for line in
            text.strip_prefix(&format!("{last}\n")).unwrap_or_default().split_inclusive('\n')
        {
            let Ok(turn) = serde_json::from_str::<Vec<Record>>(line) else {
                // A crash can tear only the last line, and nobody had been told of that turn.
                if line.ends_with('\n') {
                    tracing::error!("journal.tail IS DAMAGED: games go on from before the damage");
                }
                break;
            };
            records.extend(turn);
            lines += line;
        }
        Ok(Self { file, lines, after: bytes.is_empty().then_some(last) })
    }

    pub fn lines(&self) -> &str {
        &self.lines
    }

    pub fn can_append(&self) -> bool {
        self.after.is_some()
    }

    pub fn append(&mut self, line: &str) -> io::Result<()> {
        match self.after.filter(|_| self.lines.is_empty()) {
            Some(row) => self.file.write_all(format!("{row}\n{line}").as_bytes())?,
            None => self.file.write_all(line.as_bytes())?,
        }
        self.lines += line;
        Ok(())
    }

    /// SQLite has everything up to and including `row`.
    pub fn restart(&mut self, row: i64) -> io::Result<()> {
        self.lines.clear();
        self.after = None;
        if self.file.stream_position()? > 0 {
            self.file.set_len(0)?;
            self.file.rewind()?;
        }
        self.after = Some(row);
        Ok(())
    }
}

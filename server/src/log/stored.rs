//! An event as files and programs get it. There is one a move, so nothing here allocates.
//!
//! Writing to a `Vec` cannot fail, and such results are ignored.

use std::fmt::Debug;
use std::io::Write;

use serde::Serialize;
use tracing::Event;
use tracing::field::{Field, Visit};

use super::{BRIEF, stamp};

/// `2027-01-02T19:15:03.000042Z  INFO joined table=1 player="Ann"`.
pub(super) fn write_text(event: &Event, line: &mut Vec<u8>) {
    stamp::write_utc(line);
    let level = event.metadata().level().as_str();
    line.resize(line.len() + " ERROR".len() - level.len(), b' ');
    line.extend_from_slice(level.as_bytes());
    event.record(&mut TextFields(line));
    line.push(b'\n');
}

/// `{"timestamp":"…","level":"INFO","message":"joined","table":1,"player":"Ann"}`.
pub(super) fn write_json(event: &Event, line: &mut Vec<u8>) {
    line.extend_from_slice(b"{\"timestamp\":\"");
    stamp::write_utc(line);
    line.extend_from_slice(b"\",\"level\":\"");
    line.extend_from_slice(event.metadata().level().as_str().as_bytes());
    line.push(b'"');
    event.record(&mut JsonFields(line));
    line.extend_from_slice(b"}\n");
}

struct TextFields<'a>(&'a mut Vec<u8>);

impl TextFields<'_> {
    /// Writes the field's name, and returns the line for its value if it is to have one.
    fn start(&mut self, field: &Field) -> Option<&mut Vec<u8>> {
        match field.name() {
            BRIEF => return None,
            "message" => self.0.push(b' '),
            name => {
                self.0.push(b' ');
                self.0.extend_from_slice(name.as_bytes());
                self.0.push(b'=');
            }
        }
        Some(self.0)
    }
}

impl Visit for TextFields<'_> {
    fn record_u64(&mut self, field: &Field, value: u64) {
        if let Some(line) = self.start(field) {
            line.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
        }
    }

    /// Players' text comes this way, so it is quoted and escaped.
    fn record_str(&mut self, field: &Field, value: &str) {
        let is_plain = |byte: u8| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\');
        if !value.bytes().all(is_plain) {
            return self.record_debug(field, &value);
        }
        if let Some(line) = self.start(field) {
            line.push(b'"');
            line.extend_from_slice(value.as_bytes());
            line.push(b'"');
        }
    }

    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        if let Some(line) = self.start(field) {
            let _ = write!(line, "{value:?}");
        }
    }
}

struct JsonFields<'a>(&'a mut Vec<u8>);

impl JsonFields<'_> {
    fn add(&mut self, field: &Field, value: impl Serialize) {
        if field.name() != BRIEF {
            self.0.extend_from_slice(b",\"");
            self.0.extend_from_slice(field.name().as_bytes());
            self.0.extend_from_slice(b"\":");
            let _ = serde_json::to_writer(&mut *self.0, &value);
        }
    }
}

impl Visit for JsonFields<'_> {
    fn record_u64(&mut self, field: &Field, value: u64) {
        self.add(field, value);
    }

    fn record_i64(&mut self, field: &Field, value: i64) {
        self.add(field, value);
    }

    fn record_f64(&mut self, field: &Field, value: f64) {
        self.add(field, value);
    }

    fn record_bool(&mut self, field: &Field, value: bool) {
        self.add(field, value);
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        self.add(field, value);
    }

    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        self.add(field, format_args!("{value:?}"));
    }
}

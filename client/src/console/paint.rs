//! Turning tones into styles, and lines into what a terminal shows.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use switch_games::{Line, Tone};

use super::row::Row;

/// Whether styles are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Paint {
    Plain,
    Colour,
}

impl Paint {
    pub fn style(self, style: Style) -> Style {
        match self {
            Self::Plain => Style::new(),
            Self::Colour => style,
        }
    }

    pub fn tone(self, tone: Option<Tone>) -> Style {
        self.style(tone.map(style_of).unwrap_or_default())
    }

    /// `line` with its escape sequences.
    pub fn text(self, line: &Line) -> String {
        let mut text = String::new();
        for (stretch, style) in self.stretches(line) {
            // Writing to a String cannot fail.
            let _ = write!(text, "{style}{stretch}{style:#}");
        }
        text
    }

    /// As much of `line` as fits a screen of `columns`.
    pub fn row(self, line: &Line, columns: usize) -> Row {
        let mut row = Row::new(columns);
        for (stretch, style) in self.stretches(line) {
            row.push(stretch, style);
        }
        row
    }

    fn stretches(self, line: &Line) -> Vec<(&str, Style)> {
        let mut stretches = Vec::new();
        let mut done = 0;
        for (range, tone) in &line.tones {
            stretches.push((&line.text[done..range.start], Style::new()));
            stretches.push((&line.text[range.clone()], self.tone(Some(*tone))));
            done = range.end;
        }
        stretches.push((&line.text[done..], Style::new()));
        stretches
    }
}

fn style_of(tone: Tone) -> Style {
    use AnsiColor::{Blue, BrightBlack, BrightBlue, BrightRed, Cyan, Green, Magenta, Red, Yellow};
    match tone {
        Tone::Strong | Tone::Number(7) => Style::new().bold(),
        Tone::Faint => Style::new().dimmed(),
        Tone::Own => Yellow.on_default().bold(),
        Tone::RedSuit | Tone::Number(3) => BrightRed.on_default(),
        Tone::Alarm => Red.on_default().bold(),
        Tone::Number(1) => BrightBlue.on_default(),
        Tone::Number(2) => Green.on_default(),
        Tone::Number(4) => Blue.on_default(),
        Tone::Number(5) => Magenta.on_default(),
        Tone::Number(6) => Cyan.on_default(),
        Tone::Number(_) => BrightBlack.on_default(),
    }
}

/// Breaks at spaces, so that no card is cut in two. The indent keeps a player's text from
/// starting a row, where it could pass for a line of the game.
pub(super) fn wrapped(text: &str, columns: usize) -> String {
    let options = textwrap::Options::new(columns.max(20)).subsequent_indent("    ");
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}

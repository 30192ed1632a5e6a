//! Turning lines into what a terminal shows.

use anstyle::{AnsiColor, Style};

use crate::{Line, Tone};

pub(super) fn has_colour() -> bool {
    !anstyle_query::no_color() && anstyle_query::term_supports_color()
}

/// A locale without UTF-8 has no suits. Where none is set, a Unix terminal is taken to have none.
pub(super) fn has_suits(is_terminal: bool) -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .iter()
        .find_map(|key| std::env::var(key).ok().filter(|value| !value.is_empty()));
    locale.map_or(!is_terminal || cfg!(windows), |locale| locale.to_lowercase().contains("utf"))
}

fn style(tone: Tone) -> Style {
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

pub(super) fn coloured(line: &Line) -> String {
    let (mut text, mut done) = (String::new(), 0);
    for (range, tone) in &line.tones {
        let style = style(*tone);
        text += &format!(
            "{}{style}{}{style:#}",
            &line.text[done..range.start],
            &line.text[range.clone()]
        );
        done = range.end;
    }
    text + &line.text[done..]
}

/// Breaks at spaces, so that no card is cut in two. The indent keeps a player's text from
/// starting a row, where it could pass for a line of the game.
pub(super) fn wrapped(text: String, columns: usize) -> String {
    let options = textwrap::Options::new(columns.max(20)).subsequent_indent("    ");
    textwrap::fill(&text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}

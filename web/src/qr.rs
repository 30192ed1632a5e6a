//! QR codes, for the page and for the server's terminal. Both are dark on light, as cameras expect.

use qrcode::QrCode;
use qrcode::render::{svg, unicode::Dense1x2};

const BLACK_ON_WHITE: &str = "\x1b[38;5;16;48;5;231m";
const RESET: &str = "\x1b[0m";

pub(crate) fn svg(url: &str) -> Option<String> {
    Some(QrCode::new(url).ok()?.render::<svg::Color>().module_dimensions(1, 1).build())
}

/// `url` as lines of block characters. Without `colour`, the terminal is taken to be dark.
pub fn terminal_qr(url: &str, colour: bool) -> Option<String> {
    let code = QrCode::new(url).ok()?;
    let mut renderer = code.render::<Dense1x2>();
    if !colour {
        renderer.dark_color(Dense1x2::Light).light_color(Dense1x2::Dark);
    }
    let (before, after) = if colour { (BLACK_ON_WHITE, RESET) } else { ("", "") };
    Some(renderer.build().lines().map(|line| format!("{before}{line}{after}\n")).collect())
}

//! A QR code for the server's terminal, dark on light as cameras expect.

use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

const BLACK_ON_WHITE: &str = "\x1b[38;5;16;48;5;231m";
const RESET: &str = "\x1b[0m";

/// `url` as lines of block characters. Without `colour`, the terminal is taken to be dark.
/// `None` if it is too long for a QR code.
pub fn terminal_qr(url: &str, colour: bool) -> Option<String> {
    let code = QrCode::new(url).ok()?;
    let mut renderer = code.render::<Dense1x2>();
    if !colour {
        renderer.dark_color(Dense1x2::Light).light_color(Dense1x2::Dark);
    }
    let (before, after) = if colour { (BLACK_ON_WHITE, RESET) } else { ("", "") };
    Some(renderer.build().lines().map(|line| format!("{before}{line}{after}\n")).collect())
}

//! Measures the generator beside Simon Tatham's Mines, exact probabilities, and automatic play.
//!
//! `cargo run --release --example minefields [-- fields|odds|limits|play]`
//!
//! Times are CPU time, user and system, which only Unix gives for another program.

#[cfg(unix)]
mod clock;
#[cfg(unix)]
mod fields;
#[cfg(unix)]
#[path = "../../rules/tests/rules/fields.rs"]
mod mines_support;
#[cfg(unix)]
mod solving;

#[cfg(unix)]
fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let parts: [(&str, fn()); 4] = [
        ("fields", fields::beside_tatham),
        ("limits", fields::at_the_limits),
        ("odds", solving::probabilities_in_mid_games),
        ("play", solving::automatic_play),
    ];
    for (name, part) in parts {
        if args.is_empty() || args.iter().any(|arg| arg == name) {
            part();
            println!();
        }
    }
}

#[cfg(not(unix))]
fn main() {
    eprintln!("this benchmark reads CPU time as Unix gives it; run it on Linux or macOS");
}

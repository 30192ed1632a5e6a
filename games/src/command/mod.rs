//! The commands that people type: at a terminal, at the host's console, or after a slash on the page.
//!
//! ```
//! use switch_games::Request;
//! use switch_games::command::{Command, Context};
//!
//! let command = Command::parse("ＪＯＩＮ　table ３", Context::default())?;
//! assert_eq!(command, Command::Request(Request::Join(Some("3".parse()?))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod interpret;
mod manual;
mod order;
mod parser;
mod typed;

pub use interpret::interpret;
pub use manual::{Scope, help, rules, verbs};
pub use order::order_words;
pub use parser::{Command, CommandError, Context, MAX_LINE_BYTES};

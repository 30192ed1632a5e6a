//! What both programs do first and last.

use std::io::ErrorKind;
use std::process::ExitCode;

use anyhow::Context;
use clap::Parser;
use clap::error::{ContextKind, ErrorKind as UsageError};
use switch_client::console::Printer;
use switch_games::Report;

const BAD_USAGE: u8 = 2;

/// Parses the arguments and does `work`. Whatever goes wrong becomes one `error:` line.
pub fn run<A: Parser>(work: impl FnOnce(A) -> anyhow::Result<()>) -> ExitCode {
    let (cause, code) = match A::try_parse().map(work) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        // The reader of a pipe has all that it wants.
        Ok(Err(error)) if is_broken_pipe(&error) => return ExitCode::SUCCESS,
        Ok(Err(error)) => (format!("{error:#}"), ExitCode::FAILURE),
        Err(help) if !help.use_stderr() => help.exit(),
        Err(usage) => (on_one_line(&usage), BAD_USAGE.into()),
    };
    let json = std::env::args_os().any(|argument| argument == "--json");
    // There is nowhere left to report a failure to print.
    let _ = Printer::new(json).print(vec![Report::error(cause)]);
    code
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<std::io::Error>().is_some_and(|io| io.kind() == ErrorKind::BrokenPipe)
}

fn on_one_line(usage: &clap::Error) -> String {
    // clap takes any stray word for a command.
    if let (UsageError::ArgumentConflict, Some(word)) =
        (usage.kind(), usage.get(ContextKind::InvalidSubcommand))
    {
        return format!(
            "'{word}' is out of place; write an address as HOST:PORT, a name with spaces in quotes, and a command such as solo first"
        );
    }
    let text = usage.render().to_string();
    let is_advice =
        |line: &&str| !line.starts_with("Usage:") && !line.starts_with("For more information");
    // No address starts with a dash, so the tip on how to pass one that does would mislead.
    let helps = |line: &&str| !line.is_empty() && !line.contains("as a value, use");
    let lines: Vec<&str> =
        text.lines().map(str::trim).take_while(is_advice).filter(helps).collect();
    format!(
        "{}; --help lists the options",
        lines.join(" ").trim_start_matches("error: ").replace(" tip:", ";")
    )
}

/// Runs `task` on a runtime of one thread, and does not wait for blocking work that it leaves.
pub fn block_on<T>(task: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .context("cannot start")?;
    let result = runtime.block_on(task);
    runtime.shutdown_background();
    result
}

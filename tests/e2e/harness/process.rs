//! A running program with pipes for its standard streams.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

use super::eventually;
use super::watched::Watched;

const LINES_SHOWN: usize = 80;

#[derive(Default)]
struct Printed {
    lines: Vec<String>,
    /// How many of them the test has gone past.
    passed: usize,
    has_ended: bool,
}

struct Stream(Watched<Printed>);

impl Stream {
    fn follow(pipe: Option<impl Read + Send + 'static>) -> Self {
        let printed = Watched::new(Printed { has_ended: pipe.is_none(), ..Printed::default() });
        if let Some(pipe) = pipe {
            let printed = printed.clone();
            std::thread::spawn(move || {
                for line in BufReader::new(pipe).split(b'\n').map_while(Result::ok) {
                    let line = String::from_utf8_lossy(&line).into_owned();
                    printed.change(|printed| printed.lines.push(line));
                }
                printed.change(|printed| printed.has_ended = true);
            });
        }
        Self(printed)
    }

    fn next(&self, fits: impl Fn(&str) -> bool) -> Option<String> {
        let mut found = None;
        drop(self.0.wait(|printed| {
            while found.is_none()
                && let Some(line) = printed.lines.get(printed.passed)
            {
                found = fits(line).then(|| line.clone());
                printed.passed += 1;
            }
            found.is_some() || printed.has_ended
        }));
        found
    }

    fn whole(&self) -> Vec<String> {
        self.0.wait(|printed| printed.has_ended).lines.clone()
    }

    fn show(&self, mark: char) {
        let printed = self.0.lock();
        for line in &printed.lines[printed.lines.len().saturating_sub(LINES_SHOWN)..] {
            eprintln!("{mark} {:.400}", line.replace(char::is_control, "\u{fffd}"));
        }
    }
}

/// Dropping it kills the program.
pub struct Process {
    command: String,
    child: Child,
    stdout: Stream,
    stderr: Stream,
}

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        Self::spawn_with(command, Stdio::piped(), Stdio::piped())
    }

    pub fn spawn_with(command: &mut Command, stdin: Stdio, stdout: Stdio) -> Self {
        let mut child = command.stdin(stdin).stdout(stdout).stderr(Stdio::piped()).spawn().unwrap();
        let stdout = Stream::follow(child.stdout.take());
        let stderr = Stream::follow(child.stderr.take());
        let command = format!("{:?} {:.300?}", command.get_program(), command.get_args());
        Self { command, child, stdout, stderr }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// A program that has gone takes no input; the wait that follows reports that.
    pub fn write(&self, bytes: &[u8]) -> &Self {
        let _ = self.child.stdin.as_ref().expect("the input is open").write_all(bytes);
        self
    }

    pub fn send(&self, line: &str) -> &Self {
        self.write(format!("{line}\n").as_bytes())
    }

    pub fn close_input(&mut self) {
        self.child.stdin = None;
    }

    /// The next line of standard output that holds `text`. Lines before it are passed over.
    #[track_caller]
    pub fn expect(&self, text: &str) -> String {
        self.expect_that(text, |line| line.contains(text))
    }

    #[track_caller]
    pub fn expect_that(&self, what: &str, fits: impl Fn(&str) -> bool) -> String {
        let Some(line) = self.stdout.next(fits) else {
            panic!("no {what:?} came from {}", self.command)
        };
        line
    }

    /// The very next line of standard error, which must be an `error:` line that holds `cause`.
    #[track_caller]
    pub fn expect_error(&self, cause: &str) -> String {
        let line = self.stderr.next(|_| true).unwrap_or_default();
        assert!(line.starts_with("error: ") && line.contains(cause), "no {cause:?} in {line:?}");
        line
    }

    /// Sends `command`, which must be refused for `cause`.
    #[track_caller]
    pub fn refused(&self, command: &str, cause: &str) -> String {
        self.send(command).expect_error(cause)
    }

    /// Standard output so far.
    pub fn lines(&self) -> Vec<String> {
        self.stdout.0.lock().lines.clone()
    }

    /// Waits for the program to end by itself, with its input still open.
    #[track_caller]
    pub fn wait(&mut self) -> Outcome {
        let what = format!("the end of {}", self.command);
        let code = eventually(&what, || self.child.try_wait().unwrap()).code();
        Outcome { code, stdout: self.stdout.whole(), stderr: self.stderr.whole() }
    }

    /// Ends the input, and waits for the program to end.
    #[track_caller]
    pub fn finish(&mut self) -> Outcome {
        self.close_input();
        self.wait()
    }

    /// As `kill -9`.
    pub fn kill(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        signal(self.id(), name);
    }
}

#[cfg(unix)]
pub(super) fn signal(process: u32, name: &str) {
    let kill = format!("kill -s {name} {process}");
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            eprintln!("---- {}", self.command);
            self.stdout.show('|');
            self.stderr.show('!');
        }
    }
}

/// How a program ended. `code` is `None` if a signal ended it.
#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: Vec<String>,
    pub stderr: Vec<String>,
}

impl Outcome {
    /// It exited 0 without a complaint. Returns its output.
    #[track_caller]
    pub fn succeeded(self) -> Vec<String> {
        assert!(self.code == Some(0) && self.stderr.is_empty(), "{self:#?}");
        self.stdout
    }

    /// It exited non-zero with one `error:` line, which holds `cause`. Returns that line.
    #[track_caller]
    pub fn failed(mut self, cause: &str) -> String {
        let is_explained = matches!(self.stderr.as_slice(), [line] if line.starts_with("error: ") && line.contains(cause));
        assert!(matches!(self.code, Some(1 | 2)) && is_explained, "no {cause:?} in {self:#?}");
        self.stderr.remove(0)
    }
}

/// The lines of a card game that everybody sees alike: rounds, switches and the winner.
pub fn shared_log(lines: &[String]) -> Vec<String> {
    let starts = ["-Starting ROUND ", "switch from ", "Winner is: "];
    lines
        .iter()
        .filter(|line| starts.iter().any(|start| line.starts_with(start)))
        .cloned()
        .collect()
}

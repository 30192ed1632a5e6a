//! One user's computer: a scratch directory, and the programs run from it.
//! Arguments are given as one string, and split at spaces.

use std::fmt::Display;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use super::{Outcome, Process, Server};

pub const SERVER: &str = env!("CARGO_BIN_EXE_switch-server");
pub const CLIENT: &str = env!("CARGO_BIN_EXE_switch-client");

/// What a program would otherwise inherit from whoever runs the tests.
const UNSET: [&str; 6] =
    ["RUST_LOG", "NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "LC_ALL", "LC_CTYPE"];

pub struct Machine {
    home: TempDir,
    /// The process that holds its network namespace, if it has one of its own.
    pub(super) network: Option<Process>,
}

impl Machine {
    pub fn new() -> Self {
        Self { home: TempDir::new().unwrap(), network: None }
    }

    /// A path in the directory that programs start in.
    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// Where the programs keep their data unless told otherwise.
    pub fn data_dir(&self) -> PathBuf {
        self.path("switch")
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(self.network.as_ref().map_or(program, |_| "nsenter"));
        if let Some(holder) = &self.network {
            command.arg(format!("--target={}", holder.id()));
            command.args(["--user", "--net", "--preserve-credentials", program]);
        }
        command.args(arguments.split_whitespace()).current_dir(&self.home);
        command.env("XDG_DATA_HOME", self.home.path()).env("HOME", self.home.path());
        command.env("LANG", "C.UTF-8").env("TERM", "xterm-256color");
        for key in UNSET {
            command.env_remove(key);
        }
        command
    }

    /// Runs the client to its end, with `input` piped in.
    #[track_caller]
    pub fn run(&self, arguments: &str, input: &str) -> Outcome {
        let mut client = Process::spawn(&mut self.command(CLIENT, arguments));
        client.write(input.as_bytes());
        client.finish()
    }

    /// The command for a server on a free loopback port, unless `arguments` has `--listen`.
    pub fn server_command(&self, arguments: &str) -> Command {
        let mut command = self.command(SERVER, arguments);
        if !arguments.contains("--listen") {
            command.args(["--listen", "127.0.0.1:0"]);
        }
        if !arguments.contains("--data-dir") {
            command.arg("--data-dir").arg(self.data_dir());
        }
        command
    }

    /// Starts a server, and waits until it listens.
    #[track_caller]
    pub fn server(&self, arguments: &str) -> Server {
        Server::start(&mut self.server_command(arguments))
    }

    /// Starts a piped client. `address` is a server, a proxy or any text.
    pub fn client(&self, address: impl Display, name: &str, arguments: &str) -> Process {
        let mut command = self.command(CLIENT, &format!("{address} {arguments}"));
        Process::spawn(command.args(["--name", name, "--data-dir"]).arg(self.data_dir()))
    }

    /// Starts a piped client, and waits until it has a seat.
    #[track_caller]
    pub fn seat(&self, address: impl Display, name: &str) -> Process {
        let client = self.client(address, name, "");
        client.expect("You are in seat ");
        client
    }

    /// As [`Machine::seat`], with `--json`.
    #[track_caller]
    pub fn seat_json(&self, address: impl Display, name: &str) -> Process {
        let client = self.client(address, name, "--json");
        client.event("seated");
        client
    }
}

//! What a client keeps for each server: a token for each name, and a mark for this device.
//!
//! A token's file is locked while a client uses it, so a second client never displaces a running
//! one: it gets a token of its own, and the server tells it that the name is taken.

use std::fs::{File, TryLockError};
use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use switch_protocol::channel::PublicKey;
use switch_protocol::{Digest, Name, Secret, private};

use crate::Witness;
use crate::link::Connection;

/// A token, and this process's claim on it.
#[derive(Debug)]
pub struct Token {
    pub secret: Secret,
    /// The last deal that its holder took part in. It follows the token in the file.
    pub witness: Option<Witness>,
    file: File,
}

impl Token {
    /// The token kept in the data `directory` for `name` at `server`; `fresh` is kept if there is
    /// none. `None` if another client is using it.
    ///
    /// Servers go by the key that they have proved, so none can ask for another's tokens.
    pub fn claim(
        directory: &Path,
        server: &Connection,
        name: &Name,
        fresh: Secret,
    ) -> io::Result<Option<Self>> {
        let path = token_path(directory, &server.key().0, name);
        if !path.exists() {
            adopt(&token_path(directory, by_address(server.address()).as_bytes(), name), &path)?;
        }
        let mut file = private::open(&path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Ok(None),
            locked => locked?,
        }
        let mut secret = fresh;
        if file.read_exact(&mut secret.0).is_err() {
            secret = fresh;
            file.rewind()?;
            file.write_all(&secret.0)?;
        }
        let witness = serde_json::from_reader(BufReader::new(&file)).ok();
        Ok(Some(Self { secret, witness, file }))
    }

    /// Replaces the witness in the file.
    pub fn keep(&mut self, witness: &Witness) -> io::Result<()> {
        let start = self.file.seek(SeekFrom::Start(self.secret.0.len() as u64))?;
        let json = serde_json::to_vec(witness)?;
        self.file.write_all(&json)?;
        self.file.set_len(start + json.len() as u64)
    }
}

/// What the server with `key` knows this device by, under every name. No two servers can link
/// theirs, and machines that share a data `directory` differ by their `host_name`.
pub fn device(directory: &Path, key: PublicKey, host_name: &[u8]) -> io::Result<Secret> {
    let secret = private::secret(&directory.join("device"))?;
    Ok(Secret(Digest::of(&[&secret.0[..], &key.0, host_name].concat()).0))
}

fn token_path(directory: &Path, server: &[u8], name: &Name) -> PathBuf {
    let label = [server, b" ", name.as_str().to_lowercase().as_bytes()].concat();
    directory.join("tokens").join(format!("{:.32}", Digest::of(&label)))
}

/// How release 0.1 named a server.
fn by_address(server: SocketAddr) -> String {
    let ip = server.ip().to_canonical();
    let host = if ip.is_loopback() { "localhost".to_owned() } else { ip.to_string() };
    format!("{host} {}", server.port())
}

/// A token that was filed by address moves to the first key met there, so no later one gets it.
fn adopt(by_address: &Path, by_key: &Path) -> io::Result<()> {
    match std::fs::rename(by_address, by_key) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
        renamed => renamed,
    }
}
